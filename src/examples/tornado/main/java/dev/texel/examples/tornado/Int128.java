package dev.texel.examples.tornado;

import dev.texel.data.Codec;
import dev.texel.data.Component;
import dev.texel.data.Format;
import dev.texel.data.Int4;

/** A signed integer of 128 bits. In a {@link LongArray} it is two longs, the low one first. */
record Int128(long high, long low) {
    static final Int128 ZERO = new Int128(0, 0);
    static final Codec<Int128> CODEC = new Words();

    Int128 plus(Int128 other) {
        long sum = low + other.low;
        long carry = Long.compareUnsigned(sum, low) < 0 ? 1 : 0;
        return new Int128(high + other.high + carry, sum);
    }

    Int128 times(Int128 other) {
        long carry = Math.unsignedMultiplyHigh(low, other.low);
        return new Int128(high * other.low + low * other.high + carry, low * other.low);
    }

    private record Words() implements Codec<Int128> {
        @Override
        public Format format() {
            return new Format(Component.INT32, 4);
        }

        @Override
        public Int128 decode(Int4 words) {
            return new Int128(join(words.w(), words.z()), join(words.y(), words.x()));
        }

        @Override
        public Int4 encode(Int128 n) {
            return new Int4((int) n.low(), (int) (n.low() >> 32), (int) n.high(), (int) (n.high() >> 32));
        }

        private static long join(int high, int low) {
            return (long) high << 32 | Integer.toUnsignedLong(low);
        }
    }
}
