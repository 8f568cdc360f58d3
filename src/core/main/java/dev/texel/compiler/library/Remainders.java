package dev.texel.compiler.library;

/**
 * Java's {@code %} on floats and doubles, which GPUs have no exact instruction for. The compiler inlines these instead.
 *
 * <p>This is long division with large digits. Each digit of the quotient is small enough to be found to within one by a
 * floating division, and a fused multiply-add takes it away with no rounding.
 */
public final class Remainders {
    private static final float FLOAT_RADIX = 0x1p20f;
    private static final double DOUBLE_RADIX = 0x1p49;

    private Remainders() {}

    /** Returns {@code x % y}. */
    public static float remainder(float x, float y) {
        float rest = Math.abs(x);
        float divisor = Math.abs(y);
        if (!(rest < Float.POSITIVE_INFINITY && divisor > 0)) {
            return Float.NaN;
        }
        float multiple = divisor;
        while (multiple * FLOAT_RADIX <= rest) {
            multiple *= FLOAT_RADIX;
        }
        while (rest >= divisor) {
            float signed = Math.fma(-(float) Math.rint(rest / multiple), multiple, rest);
            rest = signed < 0 ? signed + multiple : signed;
            multiple *= 1 / FLOAT_RADIX;
        }
        return Math.copySign(rest, x);
    }

    /** Returns {@code x % y}. */
    public static double remainder(double x, double y) {
        double rest = Math.abs(x);
        double divisor = Math.abs(y);
        if (!(rest < Double.POSITIVE_INFINITY && divisor > 0)) {
            return Double.NaN;
        }
        double multiple = divisor;
        while (multiple * DOUBLE_RADIX <= rest) {
            multiple *= DOUBLE_RADIX;
        }
        while (rest >= divisor) {
            double signed = Math.fma(-Math.rint(rest / multiple), multiple, rest);
            rest = signed < 0 ? signed + multiple : signed;
            multiple *= 1 / DOUBLE_RADIX;
        }
        return Math.copySign(rest, x);
    }
}
