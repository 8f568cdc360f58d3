package dev.texel.kernel.maths;

import static java.lang.Math.fma;

/** A number as the unevaluated sum of two doubles, which has nearly twice the precision of one. */
record Wide(double high, double low) {
    static Wide of(double value) {
        return new Wide(value, 0);
    }

    /** Returns the exact sum. */
    static Wide sum(double a, double b) {
        double high = a + b;
        double fromB = high - a;
        return new Wide(high, (a - (high - fromB)) + (b - fromB));
    }

    /** Returns the exact sum, where the first term is zero or the larger in magnitude. */
    static Wide orderedSum(double large, double small) {
        double high = large + small;
        return new Wide(high, small - (high - large));
    }

    /** Returns the exact product. */
    static Wide product(double a, double b) {
        double high = a * b;
        return new Wide(high, fma(a, b, -high));
    }

    Wide plus(Wide other) {
        Wide highs = sum(high, other.high);
        return orderedSum(highs.high, highs.low + (low + other.low));
    }

    Wide times(double factor) {
        Wide highs = product(high, factor);
        return new Wide(highs.high, fma(low, factor, highs.low));
    }

    Wide times(Wide other) {
        Wide most = times(other.high);
        return new Wide(most.high, fma(high, other.low, most.low));
    }

    Wide over(Wide divisor) {
        double inverse = 1 / divisor.high;
        double quotient = high * inverse;
        double rest = fma(-quotient, divisor.high, high) + fma(-quotient, divisor.low, low);
        return new Wide(quotient, rest * inverse);
    }

    Wide squareRoot() {
        double root = Math.sqrt(high);
        return new Wide(root, root == 0 ? 0 : (fma(-root, root, high) + low) / (2 * root));
    }

    Wide negated() {
        return new Wide(-high, -low);
    }

    /** Returns the same number, with as much of it as fits in the high part. */
    Wide normalized() {
        return orderedSum(high, low);
    }

    double rounded() {
        return high + low;
    }
}
