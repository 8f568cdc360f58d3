package dev.texel.texture.unit;

import static dev.texel.texture.unit.Encoding.FLOAT16;
import static dev.texel.texture.unit.Encoding.FLOAT32;
import static dev.texel.texture.unit.Encoding.INFINITY;
import static dev.texel.texture.unit.Encoding.LEAST_NORMAL;
import static dev.texel.texture.unit.Encoding.SIGN;
import static dev.texel.texture.unit.Tap.QUAD;

/**
 * The filter of float32, float16 and sRGB texels. The hardware has no floating-point adder: it aligns each quad to
 * its largest exponent, dropping what falls off, adds integers, and rounds once.
 */
final class FloatFilter {
    // Flags that are ORed over the live taps, to find results that are infinite, NaN or -0. A NaN counts as infinities
    // of both signs.
    private static final int PLUS_INFINITY = 1;
    private static final int MINUS_INFINITY = 2;
    private static final int NAN = PLUS_INFINITY | MINUS_INFINITY;
    private static final int NOT_MINUS_ZERO = 4;

    private FloatFilter() {}

    /** Returns the bits of the result for one channel, whose stored value in each tap is given. */
    static int filter(Encoding encoding, Tap[] taps, int[] values) {
        Term[] terms = new Term[taps.length];
        for (int i = 0; i < taps.length; i++) {
            terms[i] = Term.of(encoding, values[i]);
        }
        Sum total = quad(taps, terms, 0);
        if (taps.length > QUAD) {
            total = total.plus(quad(taps, terms, QUAD));
        }
        if (taps.length > 2 * QUAD) {
            total = total.plus(quad(taps, terms, 2 * QUAD), quad(taps, terms, 3 * QUAD));
        }
        int seen = 0;
        for (int i = 0; i < taps.length; i++) {
            seen |= taps[i].live() ? terms[i].traits() : 0;
        }
        int rounded = round(encoding, total) | (total.value() < 0 ? SIGN : 0);
        int finite = seen == 0 ? SIGN : rounded;
        int nan = encoding == FLOAT32 ? Encoding.FLOAT32_NAN : Encoding.FLOAT16_NAN;
        int special = (seen & NAN) == NAN ? nan : INFINITY | ((seen & MINUS_INFINITY) == 0 ? 0 : SIGN);
        return (seen & NAN) == 0 ? finite : special;
    }

    private static Sum quad(Tap[] taps, Term[] terms, int first) {
        int largest = 0;
        for (int i = first; i < first + QUAD; i++) {
            largest = Math.max(largest, taps[i].weight() > 0 ? terms[i].exponent() : 0);
        }
        long sum = 0;
        for (int i = first; i < first + QUAD; i++) {
            sum += (long) terms[i].alignedTo(largest) * taps[i].weight();
        }
        return Sum.ofQuad(sum, largest);
    }

    /** Returns the bits of the magnitude, rounded to the result's format with ties away from zero. */
    private static int round(Encoding encoding, Sum total) {
        int narrowBias = encoding == FLOAT16 ? 29 : 22;
        int exponent = total.scale() - (encoding == FLOAT32 ? 154 : narrowBias) - 8;
        long magnitude = Math.abs(total.value());
        int length = Long.SIZE - Long.numberOfLeadingZeros(magnitude);
        int dropped = Math.max(0, encoding == FLOAT32 ? length - 24 : Math.max(length - 11, -24 - exponent));
        int kept = (int) ((((magnitude << 1) >> dropped) + 1) >> 1);
        int bits = Float.floatToRawIntBits((float) kept) + ((dropped + exponent) << 23);
        int unlessZero = bits < LEAST_NORMAL ? 0 : bits;
        return kept == 0 ? 0 : unlessZero;
    }

    /** A sum of weighted significands, and the exponent of its unit, which is a multiple of 4. */
    record Sum(long value, int scale) {
        static Sum ofQuad(long sum, int exponent) {
            return new Sum(sum << (exponent & 3), exponent & ~3);
        }

        /** Adds a volume's far slice, or the coarser level of another shape. */
        Sum plus(Sum other) {
            int largest = Math.max(scale, other.scale);
            return new Sum(at(largest) + other.at(largest), largest);
        }

        /**
         * Adds both slices of a volume's coarser level in one step. Two steps would give other bits, as each shift
         * drops some.
         */
        Sum plus(Sum near, Sum far) {
            int largest = Math.max(scale, Math.max(near.scale, far.scale));
            return new Sum(at(largest) + near.at(largest) + far.at(largest), largest);
        }

        private long at(int largerScale) {
            return value >> Math.min(largerScale - scale, 63);
        }
    }

    /** A texel taken apart. An infinity or a NaN is {@code special}, and a NaN has a {@code fraction}. */
    private record Term(boolean negative, int exponent, int significand, boolean special, int fraction) {
        static Term of(Encoding encoding, int value) {
            if (encoding == FLOAT32) {
                int field = (value >> 23) & 0xff;
                int fraction = value & 0x7fffff;
                int significand = field == 0 ? 0 : (fraction | LEAST_NORMAL) << 4;
                return new Term(value < 0, Math.max(field, 1), significand, field == 0xff, fraction);
            }
            if (encoding == FLOAT16) {
                int field = (value >> 10) & 0x1f;
                int fraction = value & 0x3ff;
                int significand = (field == 0 ? fraction : fraction | 0x400) << 4;
                return new Term(value > 0x7fff, Math.max(field, 1), significand, field == 0x1f, fraction);
            }
            int parts = MeasuredTables.SRGB_PARTS[value & 0xff];
            return new Term(false, parts >> 16, parts & 0xffff, false, 0);
        }

        /**
         * Shifts the significand to an exponent, truncating its magnitude. A term with a larger exponent has no weight,
         * so its result does not matter.
         */
        int alignedTo(int largest) {
            int magnitude = significand >> Math.min(largest - exponent, 31);
            return negative ? -magnitude : magnitude;
        }

        int traits() {
            int infinity = negative ? MINUS_INFINITY : PLUS_INFINITY;
            int ifSpecial = fraction == 0 ? infinity : NAN;
            int ifFinite = (significand | (negative ? 0 : 1)) == 0 ? 0 : NOT_MINUS_ZERO;
            return special ? ifSpecial : ifFinite;
        }
    }
}
