package dev.texel.kernel.maths;

import static java.lang.Math.fma;

/** Exponentials and logarithms in single precision. {@link Powers} and {@link Logarithm} explain the steps. */
public final class FloatPowers {
    private static final FloatFloat LN_2 = new FloatFloat(0x1.62e43p-1f, -0x1.05c61p-29f);
    private static final FloatFloat TWO_THIRDS = new FloatFloat(0x1.555556p-1f, -0x1.555556p-26f);
    private static final float LOG2_E = 0x1.715476p0f;
    private static final int BITS_OF_ROOT_HALF = 0x3F35_04F3;
    private static final float OVERFLOWS = 89;
    private static final float UNDERFLOWS = -104;

    /** A number as the unevaluated sum of two floats. */
    private record FloatFloat(float high, float low) {
        /** Adds a number that is no larger than this one, unless this one is zero. */
        FloatFloat plus(FloatFloat small) {
            float sum = high + small.high;
            return new FloatFloat(sum, small.high - (sum - high) + (low + small.low));
        }

        FloatFloat times(float factor) {
            float product = high * factor;
            return new FloatFloat(product, fma(low, factor, fma(high, factor, -product)));
        }

        FloatFloat times(FloatFloat other) {
            FloatFloat most = times(other.high);
            return new FloatFloat(most.high, fma(high, other.low, most.low));
        }
    }

    /** A positive number as 2^exponent × (1 + fraction), where the second factor is between √½ and √2. */
    private record Split(float exponent, float fraction) {
        static Split of(float x) {
            boolean subnormal = x < Float.MIN_NORMAL;
            int bits = Float.floatToRawIntBits(subnormal ? x * 0x1p24f : x);
            int shift = (bits - BITS_OF_ROOT_HALF) >> 23;
            return new Split((float) (shift - (subnormal ? 24 : 0)), Float.intBitsToFloat(bits - (shift << 23)) - 1);
        }
    }

    private FloatPowers() {}

    public static float exp(float x) {
        return exp(new FloatFloat(x, 0));
    }

    public static float log(float x) {
        Split split = Split.of(x);
        float f = split.fraction;
        float nearOne = f + fma(f * f, fma(f, logTail(f), -0.5f), split.exponent * LN_2.low);
        return logOrSpecial(x, fma(split.exponent, LN_2.high, nearOne));
    }

    public static float pow(float base, float exponent) {
        float magnitude = exp(preciseLog(Math.abs(base)).times(exponent));
        float half = exponent * 0.5f;
        boolean whole = (float) Math.rint(exponent) == exponent;
        boolean odd = whole && (float) Math.rint(half) != half;
        boolean complex = !whole && base < 0 && base > Float.NEGATIVE_INFINITY;
        return exponent == 0 ? 1 : complex ? Float.NaN : odd ? Math.copySign(magnitude, base) : magnitude;
    }

    private static float exp(FloatFloat x) {
        BiasedInteger doublings = BiasedInteger.nearestProduct(x.high, LOG2_E);
        float rest = fma(-doublings.asFloat(), LN_2.high, x.high);
        float restLow = fma(-doublings.asFloat(), LN_2.low, x.low);
        float line = 1 + rest;
        float curve = fma(rest * rest, expTail(rest), rest - (line - 1));
        int half = doublings.lowBits() >> 1;
        float result = (line + fma(restLow, line + curve, curve)) * twoTo(half) * twoTo(doublings.lowBits() - half);
        return x.high > OVERFLOWS ? Float.POSITIVE_INFINITY : x.high < UNDERFLOWS ? 0 : result;
    }

    /** Returns the logarithm to about 34 bits, since a power multiplies the error by up to 104. */
    private static FloatFloat preciseLog(float x) {
        Split split = Split.of(x);
        FloatFloat ratio = ratio(split.fraction);
        FloatFloat square = ratio.times(ratio);
        float z = square.high + square.low;
        FloatFloat fromThird = TWO_THIRDS.plus(new FloatFloat(z * atanhTail(z), 0));
        FloatFloat series = new FloatFloat(2, 0).plus(square.times(fromThird)).times(ratio);
        FloatFloat total = LN_2.times(split.exponent).plus(series);
        return new FloatFloat(logOrSpecial(x, total.high), total.low);
    }

    /** Returns f / (2 + f). */
    private static FloatFloat ratio(float f) {
        float inverse = 1 / (2 + f);
        float quotient = f * inverse;
        return new FloatFloat(quotient, fma(-quotient, f, fma(-2, quotient, f)) * inverse);
    }

    private static float logOrSpecial(float x, float usual) {
        float special = x == 0 ? Float.NEGATIVE_INFINITY : x > 0 ? x : Float.NaN;
        return x > 0 && x < Float.POSITIVE_INFINITY ? usual : special;
    }

    /** Returns (e^x - 1 - x) / x². */
    private static float expTail(float x) {
        float p = fma(0x1.a121p-13f, x, 0x1.6d4336p-10f);
        p = fma(p, x, 0x1.1110e2p-7f);
        p = fma(p, x, 0x1.5554e8p-5f);
        p = fma(p, x, 0x1.555556p-3f);
        return fma(p, x, 0x1p-1f);
    }

    /** Returns (ln(1 + f) - f + f²/2) / f³. */
    private static float logTail(float f) {
        float p = fma(0x1.1d7b2ap-4f, f, -0x1.d63002p-4f);
        p = fma(p, f, 0x1.dea674p-4f);
        p = fma(p, f, -0x1.fcf5b6p-4f);
        p = fma(p, f, 0x1.23d1f8p-3f);
        p = fma(p, f, -0x1.555b44p-3f);
        p = fma(p, f, 0x1.999d5cp-3f);
        p = fma(p, f, -0x1.fffffcp-3f);
        return fma(p, f, 0x1.555554p-2f);
    }

    /** Returns 2 (atanh s - s - s³/3) / s⁵, where z = s². */
    private static float atanhTail(float z) {
        float p = fma(0x1.87975ap-3f, z, 0x1.c6c0dcp-3f);
        p = fma(p, z, 0x1.24928ep-2f);
        return fma(p, z, 0x1.99999ap-2f);
    }

    /** Only the exponent's last nine bits count. */
    private static float twoTo(int exponent) {
        return Float.intBitsToFloat((exponent << 23) + Float.floatToRawIntBits(1));
    }
}
