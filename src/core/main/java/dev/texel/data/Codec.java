package dev.texel.data;

/**
 * How a type of yours lies in a texel, so that buffers, images and textures can hold it. Kernels compile both
 * directions, and the value never leaves registers.
 *
 * <p>A texel is up to four 32-bit words, one for each channel of the format: an integer, extended to 32 bits, or the
 * bits of a float. A 64-bit channel takes two words, the low one first.
 *
 * {@snippet :
 * record Complex(float re, float im) {}
 *
 * class ComplexCodec implements Codec<Complex> {
 *     public Format format() {
 *         return new Format(Component.FLOAT32, 2);
 *     }
 *
 *     public Complex decode(Int4 words) {
 *         return new Complex(Float.intBitsToFloat(words.x()), Float.intBitsToFloat(words.y()));
 *     }
 *
 *     public Int4 encode(Complex z) {
 *         return new Int4(Float.floatToRawIntBits(z.re()), Float.floatToRawIntBits(z.im()), 0, 0);
 *     }
 * }
 * }
 *
 * @param <T> the element type
 */
public interface Codec<T> {
    /** Returns the format of one element, which takes at most 16 bytes. */
    Format format();

    /** Returns the value that these words hold. */
    T decode(Int4 words);

    /** Returns the words that hold a value. */
    Int4 encode(T value);

    /** Returns the codec of one {@code int}. */
    static Codec<Integer> ofInt() {
        return Codecs.INT;
    }

    /** Returns the codec of one {@code long}. */
    static Codec<Long> ofLong() {
        return Codecs.LONG;
    }

    /** Returns the codec of one {@code float}. */
    static Codec<Float> ofFloat() {
        return Codecs.FLOAT;
    }

    /** Returns the codec of one {@code double}, which keeps every bit: NaN payloads, -0 and subnormals. */
    static Codec<Double> ofDouble() {
        return Codecs.DOUBLE;
    }

    /** Returns the codec of four floats. */
    static Codec<Float4> ofFloat4() {
        return Codecs.FLOAT4;
    }
}
