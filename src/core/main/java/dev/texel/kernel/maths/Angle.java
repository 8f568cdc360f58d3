package dev.texel.kernel.maths;

import static java.lang.Math.fma;

/**
 * An angle reduced to whole quarter turns and a rest of about π/4 at most, with its sine, cosine and tangent in double
 * precision.
 */
public final class Angle {
    static final DoubleDouble HALF_PI = new DoubleDouble(0x1.921fb54442d18p0, 0x1.1a62633145c07p-54);
    private static final double HALF_PI_TAIL = -0x1.f1976b7ed8fbcp-110;
    private static final double TWO_OVER_PI = 0x1.45f306dc9c883p-1;
    private static final double HUGE = 0x1p30;

    private final int quadrant;
    private final DoubleDouble rest;

    private Angle(int quadrant, DoubleDouble rest) {
        this.quadrant = quadrant;
        this.rest = rest.normalized();
    }

    public static Angle of(double radians) {
        if (Math.abs(radians) >= HUGE && Double.isFinite(radians)) {
            return ofHuge(radians);
        }
        double turns = Math.rint(radians * TWO_OVER_PI);
        double exact = fma(-turns, HALF_PI.high(), radians);
        DoubleDouble excess = DoubleDouble.product(-turns, HALF_PI.low());
        DoubleDouble rest = DoubleDouble.sum(exact, excess.high());
        return new Angle(
                (int) turns, new DoubleDouble(rest.high(), rest.low() + fma(-turns, HALF_PI_TAIL, excess.low())));
    }

    private static Angle ofHuge(double radians) {
        long significand = (Double.doubleToRawLongBits(radians) & ((1L << 52) - 1)) | 1L << 52;
        QuarterTurns turns = QuarterTurns.of(significand, Math.getExponent(radians) - 52);
        // The 128 bits of the rest, in three pieces that each fit a double.
        double first = (double) (turns.high() >> 11) * 0x1p-53;
        double second = (double) ((turns.high() & 0x7FF) << 42 | turns.low() >>> 22) * 0x1p-106;
        double third = (double) (turns.low() & 0x3F_FFFF) * 0x1p-128;
        DoubleDouble most = DoubleDouble.orderedSum(first, second);
        DoubleDouble rest = new DoubleDouble(most.high(), most.low() + third).times(HALF_PI);
        return radians < 0 ? new Angle(-turns.quadrant(), rest.negated()) : new Angle(turns.quadrant(), rest);
    }

    public double sin() {
        return sineIn(quadrant);
    }

    public double cos() {
        return sineIn(quadrant + 1);
    }

    public double tan() {
        DoubleDouble sine = sineOfRest();
        DoubleDouble cosine = cosineOfRest();
        boolean even = (quadrant & 1) == 0;
        return (even ? sine : cosine.negated()).over(even ? cosine : sine).rounded();
    }

    private double sineIn(int quarter) {
        double value = (quarter & 1) == 0 ? sineOfRest().high() : cosineOfRest().high();
        return (quarter & 2) == 0 ? value : -value;
    }

    private DoubleDouble sineOfRest() {
        double x = rest.high();
        double square = x * x;
        double fromLow = rest.low() * fma(-0.5, square, 1);
        return DoubleDouble.orderedSum(x, fma(x * square, sineTail(square), fromLow));
    }

    private DoubleDouble cosineOfRest() {
        double x = rest.high();
        double square = x * x;
        double parabola = fma(-0.5 * x, x, 1);
        double lost = fma(-0.5 * x, x, 1 - parabola);
        return DoubleDouble.orderedSum(parabola, fma(square * square, cosineTail(square), fma(-x, rest.low(), lost)));
    }

    /** Returns (sin x - x) / x³, where z = x². */
    private static double sineTail(double z) {
        double p = fma(-0x1.ab0279a473c8ep-41, z, 0x1.61215a603b9e5p-33);
        p = fma(p, z, -0x1.ae6453e3ee399p-26);
        p = fma(p, z, 0x1.71de3a544548p-19);
        p = fma(p, z, -0x1.a01a01a019854p-13);
        p = fma(p, z, 0x1.111111111111p-7);
        return fma(p, z, -0x1.5555555555555p-3);
    }

    /** Returns (cos x - 1 + x²/2) / x⁴, where z = x². */
    private static double cosineTail(double z) {
        double p = fma(-0x1.906a308fae61cp-37, z, 0x1.1eeb4d95a38cp-29);
        p = fma(p, z, -0x1.27e4f9fd4e12cp-22);
        p = fma(p, z, 0x1.a01a019f39f67p-16);
        p = fma(p, z, -0x1.6c16c16c1690ep-10);
        return fma(p, z, 0x1.5555555555555p-5);
    }
}
