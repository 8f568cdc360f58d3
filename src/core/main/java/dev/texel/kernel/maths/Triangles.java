package dev.texel.kernel.maths;

import static java.lang.Math.fma;

/** The angles and the hypotenuse of a right triangle, in double precision. */
public final class Triangles {
    private static final DoubleDouble QUARTER_PI = Angle.HALF_PI.times(0.5);

    private Triangles() {}

    public static double atan2(double y, double x) {
        double rise = Math.abs(y);
        double run = Math.abs(x);
        double large = Math.max(rise, run);
        if (large == Double.POSITIVE_INFINITY) {
            rise = rise == large ? 1 : 0;
            run = run == large ? 1 : 0;
        } else if (large == 0) {
            run = 1;
        }
        // Scaled so that their sum cannot overflow, nor the remainder of their quotient underflow.
        double scale = large < 0x1p500 ? 0x1p200 : 0x1p-4;
        return Math.copySign(angle(DoubleDouble.of(rise * scale), DoubleDouble.of(run * scale), isNegative(x)), y);
    }

    public static double asin(double x) {
        return Math.copySign(angle(DoubleDouble.of(Math.abs(x)), otherLeg(x), false), x);
    }

    public static double acos(double x) {
        return angle(otherLeg(x), DoubleDouble.of(Math.abs(x)), isNegative(x));
    }

    public static double hypot(double x, double y) {
        double large = Math.max(Math.abs(x), Math.abs(y));
        double scale = large > 0x1p400 ? 0x1p-600 : large < 0x1p-400 ? 0x1p600 : 1;
        DoubleDouble squares =
                DoubleDouble.product(x * scale, x * scale).plus(DoubleDouble.product(y * scale, y * scale));
        double length = squares.squareRoot().rounded() / scale;
        return Double.isInfinite(x) || Double.isInfinite(y) ? Double.POSITIVE_INFINITY : length;
    }

    /** Returns √(1 - leg²). */
    private static DoubleDouble otherLeg(double leg) {
        return DoubleDouble.of(1).plus(DoubleDouble.product(-leg, leg)).squareRoot();
    }

    /** Measures from the nearest of the axes and diagonals, so that the polynomial sees slopes up to 1/2 only. */
    private static double angle(DoubleDouble rise, DoubleDouble run, boolean left) {
        boolean steep = rise.high() > run.high();
        DoubleDouble small = steep ? run : rise;
        DoubleDouble large = steep ? rise : run;
        boolean diagonal = 2 * small.high() > large.high();
        DoubleDouble slope =
                (diagonal ? small.plus(large.negated()) : small).over(diagonal ? small.plus(large) : large);
        DoubleDouble offset = arcTangent(slope);
        int inQuadrant = diagonal ? 1 : steep ? 2 : 0;
        DoubleDouble base = QUARTER_PI.times(left ? 4 - inQuadrant : inQuadrant);
        return base.plus(steep == left ? offset : offset.negated()).high();
    }

    private static DoubleDouble arcTangent(DoubleDouble slope) {
        double x = slope.high();
        double square = x * x;
        double derivative = fma(square, square - 1, 1);
        return new DoubleDouble(x, fma(x * square, arcTangentTail(square), slope.low() * derivative));
    }

    /** Returns (atan x - x) / x³, where z = x² is at most 1/4. */
    private static double arcTangentTail(double z) {
        double p = fma(0x1.f5c3523066abp-8, z, -0x1.633de283fb773p-6);
        p = fma(p, z, 0x1.166a8732cc738p-5);
        p = fma(p, z, -0x1.56b2f82e012ddp-5);
        p = fma(p, z, 0x1.837a52499d8b8p-5);
        p = fma(p, z, -0x1.aecb542412942p-5);
        p = fma(p, z, 0x1.e1d8a9bad86p-5);
        p = fma(p, z, -0x1.1110befb7253cp-4);
        p = fma(p, z, 0x1.3b13ad5571f07p-4);
        p = fma(p, z, -0x1.745d172701e87p-4);
        p = fma(p, z, 0x1.c71c71c68a0c5p-4);
        p = fma(p, z, -0x1.2492492491932p-3);
        p = fma(p, z, 0x1.999999999998ep-3);
        return fma(p, z, -0x1.5555555555555p-2);
    }

    private static boolean isNegative(double x) {
        return Double.doubleToRawLongBits(x) < 0;
    }
}
