package dev.texel.texture.unit;

import static dev.texel.texture.unit.Encoding.INFINITY;
import static dev.texel.texture.unit.Encoding.LEAST_NORMAL;
import static dev.texel.texture.unit.Encoding.SIGN;
import static dev.texel.texture.unit.Tap.QUAD;

import dev.texel.texture.unit.FloatFilter.Sum;

/**
 * Gives {@link FloatFilter}'s results for one or two quads of ordinary float32 texels, in a third of the operations and
 * almost wholly in 32 bits. Infinities, NaNs, -0 and values below 2⁻⁹¹ fall back to that filter. Each of those
 * conditions is the sign bit of an int, so that they combine into one branch.
 */
final class Float32Shortcut {
    /**
     * From this exponent field on, aligning a denormal texel truncates it to 0 with no test, and no result is denormal.
     */
    private static final int LEAST_EXPONENT = 36;

    private static final int LOW_BITS = 14;

    /**
     * Subtracting a quad's {@code power} from this gives the bits of the float that scales its largest texel to an
     * integer of 28 bits.
     */
    private static final int TO_UNITS = (2 * 127 + 27) << 23;

    /** Scaling the sum back to a float undoes those 27 binary places, and the 8 of the weights. */
    private static final int FROM_UNITS = (27 + 8) << 23;

    private Float32Shortcut() {}

    static int filter(Tap[] taps, int channel) {
        if (taps.length > 2 * QUAD) {
            return generalFilter(taps, channel);
        }
        Quad near = Quad.of(taps, 0, channel);
        int first = taps[0].texel().get(channel);
        int mayBeNegativeZero = taps[0].live() ? first & ((first & ~SIGN) - LEAST_NORMAL) : SIGN;
        int unusual = mayBeNegativeZero | near.unusual();
        int result;
        if (taps.length == QUAD) {
            result = round((float) near.high() * (1 << LOW_BITS), (float) near.low(), near.power());
        } else {
            Quad far = Quad.of(taps, QUAD, channel);
            Sum total = near.sum().plus(far.sum());
            float high = (float) (int) (total.value() >> 16) * (1 << 16);
            result = round(high, (float) ((int) total.value() & 0xffff), total.scale() << 23);
            unusual |= far.unusual();
        }
        return unusual < 0 ? generalFilter(taps, channel) : result;
    }

    private static int generalFilter(Tap[] taps, int channel) {
        int[] values = new int[taps.length];
        for (int i = 0; i < taps.length; i++) {
            values[i] = taps[i].texel().get(channel);
        }
        return FloatFilter.filter(Encoding.FLOAT32, taps, values);
    }

    /**
     * Rounds an integer below 2³⁹, given as two exact floats. Java's addition breaks ties towards even, so its exact
     * error is added again with a push away from zero, too small to change anything but a tie.
     */
    private static int round(float high, float low, int power) {
        float even = high + low;
        float error = (high - even) + low;
        float away = even + (error + even * 0x1p-40f);
        return Float.floatToRawIntBits(away * Float.intBitsToFloat(power - FROM_UNITS));
    }

    /**
     * A quad's weighted sum of 37 bits, as {@code (high << LOW_BITS) + low}.
     *
     * @param power the largest exponent field that has weight, at its place in a float's bits
     * @param unusual negative if a texel needs the general filter
     */
    private record Quad(int high, int low, int power, int unusual) {
        static Quad of(Tap[] taps, int first, int channel) {
            int largest = 0;
            int largestWeighted = 0;
            for (int i = first; i < first + QUAD; i++) {
                int magnitude = taps[i].texel().get(channel) & ~SIGN;
                // A weight other than 0 clears only low bits: no exponent changes, and a denormal counts as 0 anyway.
                int weighted = magnitude & -taps[i].weight();
                largest = i == first ? magnitude : Math.max(largest, magnitude);
                largestWeighted = i == first ? weighted : Math.max(largestWeighted, weighted);
            }
            int power = Math.max(largestWeighted & INFINITY, LEAST_EXPONENT << 23);
            float toUnits = Float.intBitsToFloat(TO_UNITS - power);
            int high = 0;
            int wrapped = 0;
            for (int i = first; i < first + QUAD; i++) {
                int aligned = (int) (Float.intBitsToFloat(taps[i].texel().get(channel)) * toUnits);
                high += (aligned >> LOW_BITS) * taps[i].weight();
                wrapped += aligned * taps[i].weight();
            }
            int tiny = -largestWeighted & (largestWeighted - (LEAST_EXPONENT << 23));
            return new Quad(high, wrapped - (high << LOW_BITS), power, tiny | (INFINITY - 1 - largest));
        }

        Sum sum() {
            return Sum.ofQuad(((long) high << LOW_BITS) + low, power >> 23);
        }
    }
}
