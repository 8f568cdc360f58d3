package dev.texel.data;

import static java.lang.Float.floatToRawIntBits;
import static java.lang.Float.intBitsToFloat;

import java.io.Serializable;

/** The codecs of Java's own types. */
final class Codecs {
    static final Codec<Integer> INT = new Of<>(new Format(Component.INT32, 1), Int4::x, v -> new Int4(v, 0, 0, 0));

    static final Codec<Long> LONG = new Of<>(new Format(Component.INT64, 1), w -> join(w.x(), w.y()), Codecs::split);

    static final Codec<Float> FLOAT =
            new Of<>(Format.FLOAT, w -> intBitsToFloat(w.x()), v -> new Int4(floatToRawIntBits(v), 0, 0, 0));

    static final Codec<Double> DOUBLE = new Of<>(
            Format.DOUBLE, w -> Double.longBitsToDouble(join(w.x(), w.y())), v -> split(Double.doubleToRawLongBits(v)));

    static final Codec<Float4> FLOAT4 = new Of<>(
            Format.FLOAT4,
            w -> new Float4(intBitsToFloat(w.x()), intBitsToFloat(w.y()), intBitsToFloat(w.z()), intBitsToFloat(w.w())),
            v -> new Int4(
                    floatToRawIntBits(v.x()),
                    floatToRawIntBits(v.y()),
                    floatToRawIntBits(v.z()),
                    floatToRawIntBits(v.w())));

    private Codecs() {}

    static long join(int low, int high) {
        return Integer.toUnsignedLong(low) | ((long) high << 32);
    }

    private static Int4 split(long bits) {
        return new Int4((int) bits, (int) (bits >>> 32), 0, 0);
    }

    /** Returns the codec's format, or throws if four words cannot carry it. */
    static Format formatOf(Codec<?> codec) {
        Format format = codec.format();
        if (format.pixelBytes() > 16) {
            throw new IllegalArgumentException(
                    "a codec's format takes at most 16 bytes, but %s takes %d".formatted(format, format.pixelBytes()));
        }
        return format;
    }

    /** Serializable, because that is how the compiler finds a lambda's code. */
    private interface Conversion<A, B> extends Serializable {
        B apply(A value);
    }

    private record Of<T>(Format format, Conversion<Int4, T> decoder, Conversion<T, Int4> encoder) implements Codec<T> {
        @Override
        public T decode(Int4 words) {
            return decoder.apply(words);
        }

        @Override
        public Int4 encode(T value) {
            return encoder.apply(value);
        }
    }
}
