package dev.texel.kernel.maths;

import static java.lang.Math.fma;

/** A number as the unevaluated sum of two doubles, which has nearly twice the precision of one. */
record DoubleDouble(double high, double low) {
    static DoubleDouble of(double value) {
        return new DoubleDouble(value, 0);
    }

    /** Returns the exact sum, by Knuth's TwoSum. */
    static DoubleDouble sum(double a, double b) {
        double high = a + b;
        double fromB = high - a;
        return new DoubleDouble(high, (a - (high - fromB)) + (b - fromB));
    }

    /** Returns the exact sum, by Dekker's Fast2Sum. The first term must be zero or the larger in magnitude. */
    static DoubleDouble orderedSum(double large, double small) {
        double high = large + small;
        return new DoubleDouble(high, small - (high - large));
    }

    /** Returns the exact product. */
    static DoubleDouble product(double a, double b) {
        double high = a * b;
        return new DoubleDouble(high, fma(a, b, -high));
    }

    DoubleDouble plus(DoubleDouble other) {
        DoubleDouble highs = sum(high, other.high);
        return orderedSum(highs.high, highs.low + (low + other.low));
    }

    DoubleDouble times(double factor) {
        DoubleDouble highs = product(high, factor);
        return new DoubleDouble(highs.high, fma(low, factor, highs.low));
    }

    DoubleDouble times(DoubleDouble other) {
        DoubleDouble most = times(other.high);
        return new DoubleDouble(most.high, fma(high, other.low, most.low));
    }

    DoubleDouble over(DoubleDouble divisor) {
        double inverse = 1 / divisor.high;
        double quotient = high * inverse;
        double rest = fma(-quotient, divisor.high, high) + fma(-quotient, divisor.low, low);
        return new DoubleDouble(quotient, rest * inverse);
    }

    DoubleDouble squareRoot() {
        double root = Math.sqrt(high);
        return new DoubleDouble(root, root == 0 ? 0 : (fma(-root, root, high) + low) / (2 * root));
    }

    DoubleDouble negated() {
        return new DoubleDouble(-high, -low);
    }

    /** Returns the same number, with as much of it as fits in the high part. */
    DoubleDouble normalized() {
        return orderedSum(high, low);
    }

    double rounded() {
        return high + low;
    }
}
