package dev.texel.texture.unit;

import static dev.texel.texture.unit.Encoding.INFINITY;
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

    private static final int LOW_BITS = 15;

    /** With any quad's sum added, this float keeps its exponent, and its last place is worth 2 to the {@link #LOW_BITS}. */
    private static final float ANCHOR = 0x1.8p38f;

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
        int unusual = taps[0].live() ? near.unusual() : SIGN;
        int result;
        if (taps.length == QUAD) {
            result = round(near.estimate() - ANCHOR, (float) near.low(), near.power());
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
        float away = even + Math.fma(even, 0x1p-40f, error);
        return Float.floatToRawIntBits(away * Float.intBitsToFloat(power - FROM_UNITS));
    }

    /**
     * A quad's weighted sum of 37 bits, as {@code estimate - ANCHOR + low}. Floats give its upper bits, and ints that
     * wrap round give the lower ones exactly.
     *
     * @param power the largest exponent field that has weight, at its place in a float's bits
     * @param unusual negative if a texel needs the general filter
     */
    private record Quad(float estimate, int low, int power, int unusual) {
        static Quad of(Tap[] taps, int first, int channel) {
            int largest = 0;
            for (int i = first; i < first + QUAD; i++) {
                // Negating a weight other than 0 sets all the bits of the exponent field.
                int exponent = taps[i].texel().get(channel) & INFINITY & -taps[i].weight();
                largest = i == first ? exponent : Math.max(largest, exponent);
            }
            int power = Math.max(largest, LEAST_EXPONENT << 23);
            float toUnits = Float.intBitsToFloat(TO_UNITS - power);
            float estimate = ANCHOR;
            int wrapped = 0;
            for (int i = first; i < first + QUAD; i++) {
                float scaled = Float.intBitsToFloat(taps[i].texel().get(channel)) * toUnits;
                estimate = Math.fma(scaled, (float) taps[i].weight(), estimate);
                wrapped += taps[i].weight() * (int) scaled;
            }
            int bits = Float.floatToRawIntBits(estimate);
            // This bit of the anchor's exponent is clear, and it is set in an infinity or a NaN.
            int notFinite = bits << 2;
            // A result of -0 needs a negative first texel and no exponent, and is made to look tiny.
            int size = largest | (taps[first].texel().get(channel) >>> 31);
            int tiny = -size & (size - (LEAST_EXPONENT << 23));
            return new Quad(estimate, wrapped - (bits << LOW_BITS), power, notFinite | tiny);
        }

        Sum sum() {
            long high = (long) Float.floatToRawIntBits(estimate) - Float.floatToRawIntBits(ANCHOR);
            return Sum.ofQuad((high << LOW_BITS) + low, power >> 23);
        }
    }
}
