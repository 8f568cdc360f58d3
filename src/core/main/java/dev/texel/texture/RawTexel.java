package dev.texel.texture;

import static java.lang.Float.intBitsToFloat;

import dev.texel.data.Bits4;
import dev.texel.data.Codec;
import dev.texel.data.Component;
import dev.texel.data.Double4;
import dev.texel.data.Float4;
import dev.texel.data.Format;
import dev.texel.data.Int4;
import dev.texel.texture.filter.Stencil;
import dev.texel.texture.unit.Encoding;

/**
 * A texel's stored numbers, with their conversions to what the user asked for.
 *
 * @param low the words as a {@link Codec} takes them
 * @param high the next four, of a pixel wider than a texel
 */
record RawTexel(Format format, ReadMode readMode, Int4 low, Int4 high) implements Stencil.Texel {
    static Float4 asFloats(Int4 bits) {
        return new Float4(
                intBitsToFloat(bits.x()), intBitsToFloat(bits.y()), intBitsToFloat(bits.z()), intBitsToFloat(bits.w()));
    }

    Float4 floats() {
        return new Float4(scaled(0), scaled(1), scaled(2), scaled(3));
    }

    /**
     * Returns the floats before their division by {@link #divisor}, so that a filter can divide once for all its taps.
     */
    @Override
    public Float4 dividends() {
        return divisor(format, readMode) == 1
                ? floats()
                : new Float4(dividend(0), dividend(1), dividend(2), dividend(3));
    }

    static int divisor(Format format, ReadMode readMode) {
        return readMode == ReadMode.SRGB ? 1 : format.component().scale();
    }

    Int4 ints() {
        Component component = format.component();
        if (component.isFloat() || component == Component.INT64) {
            InvalidRead.INTS_OF_OTHER_TYPE.refuse(component);
        }
        return words();
    }

    @Override
    public Double4 doubles() {
        return new Double4(number(0), number(1), number(2), number(3));
    }

    /** Returns each channel's bits as they lie in memory. It must not be called after {@link #widened()}. */
    Bits4 bits() {
        return new Bits4(bits(0), bits(1), bits(2), bits(3));
    }

    private long bits(int channel) {
        int bytes = format.component().bytes();
        if (channel >= format.channels()) {
            return 0;
        }
        return bytes == Long.BYTES ? longBits(channel) : low.get(channel) & (-1L >>> (Long.SIZE - Byte.SIZE * bytes));
    }

    /**
     * Turns float16 values, which a view of integers returns as they are stored, into the bits of float32 ones, as the
     * other methods expect.
     */
    RawTexel widened() {
        if (format.component() != Component.FLOAT16) {
            return this;
        }
        Int4 words = new Int4(widen(low.x()), widen(low.y()), widen(low.z()), widen(low.w()));
        return new RawTexel(format, readMode, words, words);
    }

    private static int widen(int half) {
        return Encoding.FLOAT16.unfiltered(half);
    }

    <T> T decode(Codec<T> codec) {
        if (codec.format().component() != format.component() || codec.format().channels() != format.channels()) {
            InvalidRead.refuseCodec(codec, format);
        }
        if (format.pixelBytes() > TexturePlan.TEXEL_BYTES) {
            InvalidRead.WIDE_BITS.refuse(format.component());
        }
        return codec.decode(words());
    }

    /**
     * Returns the four words. A pixel of three channels is padded to four, and the padding reads as 0 whatever it
     * holds.
     */
    private Int4 words() {
        return new Int4(low.x(), low.y(), low.z(), format.channels() == 3 ? 0 : low.w());
    }

    private float dividend(int channel) {
        int value = channel < format.channels() ? low.get(channel) : 0;
        return (float)
                (format.component().isSigned()
                        ? Math.max(value, -format.component().scale())
                        : value);
    }

    private float scaled(int channel) {
        if (channel >= format.channels()) {
            return 0;
        }
        Component component = format.component();
        return switch (component) {
            case UINT8, INT8, UINT16, INT16 ->
                intBitsToFloat(Encoding.of(component, format.channels(), channel, true, readMode == ReadMode.SRGB)
                        .unfiltered(low.get(channel)));
            case FLOAT16, FLOAT32 -> intBitsToFloat(low.get(channel));
            case INT64 -> (float) longBits(channel);
            case UINT32, INT32, FLOAT64 -> (float) number(channel);
        };
    }

    private double number(int channel) {
        if (channel >= format.channels()) {
            return 0;
        }
        return switch (format.component()) {
            case UINT8, INT8, UINT16, INT16, INT32 -> low.get(channel);
            case UINT32 -> (double) Integer.toUnsignedLong(low.get(channel));
            case FLOAT16, FLOAT32 -> intBitsToFloat(low.get(channel));
            case INT64 -> (double) longBits(channel);
            case FLOAT64 -> Double.longBitsToDouble(longBits(channel));
        };
    }

    private long longBits(int channel) {
        Int4 words = channel < 2 ? low : high;
        int first = 2 * (channel & 1);
        return Integer.toUnsignedLong(words.get(first)) | ((long) words.get(first + 1) << 32);
    }
}
