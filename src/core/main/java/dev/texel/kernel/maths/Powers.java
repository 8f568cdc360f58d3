package dev.texel.kernel.maths;

import static java.lang.Math.fma;

/** The exponential function, and those that are built on it, in double precision. */
public final class Powers {
    private static final double LOG2_E = 0x1.71547652b82fep0;
    private static final DoubleDouble THIRD = DoubleDouble.of(1).over(DoubleDouble.of(3));
    private static final double OVERFLOWS = 710;
    private static final double UNDERFLOWS = -746;

    /** Past this, the hyperbolic tangent rounds to 1. */
    private static final double SATURATES = 20;

    private Powers() {}

    public static double exp(double x) {
        return exp(DoubleDouble.of(x));
    }

    public static double pow(double base, double exponent) {
        double magnitude = exp(new Logarithm(Math.abs(base)).to68Bits().times(exponent));
        boolean whole = Math.rint(exponent) == exponent;
        boolean odd = whole && Math.rint(exponent / 2) != exponent / 2;
        boolean complex = !whole && base < 0 && base > Double.NEGATIVE_INFINITY;
        return exponent == 0 ? 1 : complex ? Double.NaN : odd ? Math.copySign(magnitude, base) : magnitude;
    }

    public static double cbrt(double x) {
        double root = exp(new Logarithm(Math.abs(x)).to58Bits().times(THIRD));
        return x == 0 || !Double.isFinite(x) ? x : Math.copySign(root, x);
    }

    public static double tanh(double x) {
        double twice = 2 * Math.min(Math.abs(x), SATURATES);
        double doublings = Math.rint(twice * LOG2_E);
        DoubleDouble grown = expOfRest(DoubleDouble.of(twice), doublings).times(twoTo((int) doublings));
        return Math.copySign(
                grown.plus(DoubleDouble.of(-1))
                        .over(grown.plus(DoubleDouble.of(1)))
                        .rounded(),
                x);
    }

    private static double exp(DoubleDouble x) {
        double doublings = Math.rint(x.high() * LOG2_E);
        int half = (int) doublings >> 1;
        // In two steps, since the whole power of two may be out of range though the result is not.
        double result = expOfRest(x, doublings).rounded() * twoTo(half) * twoTo((int) doublings - half);
        return x.high() > OVERFLOWS ? Double.POSITIVE_INFINITY : x.high() < UNDERFLOWS ? 0 : result;
    }

    /** Returns e^x / 2^doublings. */
    private static DoubleDouble expOfRest(DoubleDouble x, double doublings) {
        double rest = fma(-doublings, Logarithm.LN_2.high(), x.high());
        double restLow = fma(-doublings, Logarithm.LN_2.low(), x.low());
        DoubleDouble line = DoubleDouble.orderedSum(1, rest);
        double curve = fma(rest * rest, expTail(rest), line.low());
        return new DoubleDouble(line.high(), fma(restLow, line.high() + curve, curve));
    }

    /** Returns (e^x - 1 - x) / x². */
    private static double expTail(double x) {
        double p = fma(0x1.1f6fee80e376ap-29, x, 0x1.af4df7749ddbfp-26);
        p = fma(p, x, 0x1.27e4dd0f6e8aap-22);
        p = fma(p, x, 0x1.71de022adf265p-19);
        p = fma(p, x, 0x1.a01a01a638acap-16);
        p = fma(p, x, 0x1.a01a01abea1c4p-13);
        p = fma(p, x, 0x1.6c16c16c16455p-10);
        p = fma(p, x, 0x1.11111111100d8p-7);
        p = fma(p, x, 0x1.5555555555556p-5);
        p = fma(p, x, 0x1.5555555555557p-3);
        return fma(p, x, 0x1p-1);
    }

    private static double twoTo(int exponent) {
        return Double.longBitsToDouble((long) (exponent + Double.MAX_EXPONENT) << 52);
    }
}
