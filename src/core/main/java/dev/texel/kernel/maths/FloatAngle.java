package dev.texel.kernel.maths;

import static java.lang.Math.fma;

/** An {@link Angle} in single precision, whose rest is one float. */
public final class FloatAngle {
    private static final float HALF_PI = 0x1.921fb6p0f;
    private static final float HALF_PI_LOW = -0x1.777a5cp-25f;
    private static final float HALF_PI_TAIL = -0x1.ee59dap-50f;
    private static final float TWO_OVER_PI = 0x1.45f306p-1f;
    private static final float HUGE = 0x1p17f;

    private final int quadrant;
    private final float rest;

    private FloatAngle(int quadrant, float rest) {
        this.quadrant = quadrant;
        this.rest = rest;
    }

    public static FloatAngle of(float radians) {
        if (Math.abs(radians) >= HUGE && Float.isFinite(radians)) {
            return ofHuge(radians);
        }
        BiasedInteger turns = BiasedInteger.nearestProduct(radians, TWO_OVER_PI);
        float exact = fma(-turns.asFloat(), HALF_PI, radians);
        float rest = fma(-turns.asFloat(), HALF_PI_TAIL, fma(-turns.asFloat(), HALF_PI_LOW, exact));
        return new FloatAngle(turns.asInt(), rest);
    }

    private static FloatAngle ofHuge(float radians) {
        int significand = (Float.floatToRawIntBits(radians) & ((1 << 23) - 1)) | 1 << 23;
        QuarterTurns turns = QuarterTurns.of(significand, Math.getExponent(radians) - 23);
        float high = (float) turns.high();
        float low = (float) (turns.high() - (long) high);
        float rest = fma(high, HALF_PI, fma(low, HALF_PI, high * HALF_PI_LOW)) * 0x1p-64f;
        return radians < 0 ? new FloatAngle(-turns.quadrant(), -rest) : new FloatAngle(turns.quadrant(), rest);
    }

    public float sin() {
        return sineIn(quadrant);
    }

    public float cos() {
        return sineIn(quadrant + 1);
    }

    public float tan() {
        float square = rest * rest;
        float tangent = fma(rest * square, tangentTail(square), rest);
        return (quadrant & 1) == 0 ? tangent : -1 / tangent;
    }

    /** Returns the angle of the point (x, y). */
    public static float atan2(float y, float x) {
        float small = Math.min(Math.abs(x), Math.abs(y));
        float large = Math.max(Math.abs(x), Math.abs(y));
        float slope = large == 0 ? 0 : small == large ? 1 : small / large;
        float square = slope * slope;
        float inOctant = fma(slope * square, arcTangentTail(square), slope);
        boolean steep = Math.abs(y) > Math.abs(x);
        boolean left = Float.floatToRawIntBits(x) < 0;
        float turns = steep ? 1 : left ? 2 : 0;
        return Math.copySign(fma(turns, HALF_PI, fma(turns, HALF_PI_LOW, steep == left ? inOctant : -inOctant)), y);
    }

    private float sineIn(int quarter) {
        float square = rest * rest;
        float sine = fma(rest * square, sineTail(square), rest);
        float cosine = fma(square, fma(square, cosineTail(square), -0.5f), 1);
        float value = (quarter & 1) == 0 ? sine : cosine;
        return (quarter & 2) == 0 ? value : -value;
    }

    /** Returns (sin x - x) / x³, where z = x². */
    private static float sineTail(float z) {
        float p = fma(0x1.6da432p-19f, z, -0x1.a01356p-13f);
        p = fma(p, z, 0x1.11110ep-7f);
        return fma(p, z, -0x1.555556p-3f);
    }

    /** Returns (cos x - 1 + x²/2) / x⁴, where z = x². */
    private static float cosineTail(float z) {
        float p = fma(0x1.9bbdf4p-16f, z, -0x1.6c12ap-10f);
        return fma(p, z, 0x1.555554p-5f);
    }

    /** Returns (tan x - x) / x³, where z = x². */
    private static float tangentTail(float z) {
        float p = fma(0x1.02af4p-8f, z, 0x1.082ed6p-10f);
        p = fma(p, z, 0x1.4a204cp-7f);
        p = fma(p, z, 0x1.61b55cp-6f);
        p = fma(p, z, 0x1.ba5b5cp-5f);
        p = fma(p, z, 0x1.11106ep-3f);
        return fma(p, z, 0x1.555556p-2f);
    }

    /** Returns (atan x - x) / x³, where z = x² is at most 1. */
    private static float arcTangentTail(float z) {
        float p = fma(-0x1.38de56p-9f, z, 0x1.ba9f66p-7f);
        p = fma(p, z, -0x1.25dc12p-5f);
        p = fma(p, z, 0x1.0001c6p-4f);
        p = fma(p, z, -0x1.6295f8p-4f);
        p = fma(p, z, 0x1.c3f168p-4f);
        p = fma(p, z, -0x1.246cd2p-3f);
        p = fma(p, z, 0x1.99983cp-3f);
        return fma(p, z, -0x1.555554p-2f);
    }
}
