package dev.texel.zarr.codec;

/** Puts elements together again whose bytes, or bits, were sorted by their place in an element. */
public final class Shuffle {
    private Shuffle() {}

    /** Returns numcodecs' filter, which sorts the bytes of a whole chunk. */
    public static BytesCodec codec(int elementBytes) {
        return (stored, _) -> {
            byte[] plain = new byte[stored.length];
            undoBytes(stored, stored.length, elementBytes, plain, 0);
            return plain;
        };
    }

    /** Bytes past the last whole element were left in place. */
    static void undoBytes(byte[] sorted, int length, int size, byte[] plain, int into) {
        int count = length / size;
        for (int place = 0; place < size && count > 0; place++) {
            for (int i = 0, from = place * count, to = into + place; i < count; i++, to += size) {
                plain[to] = sorted[from + i];
            }
        }
        System.arraycopy(sorted, count * size, plain, into + count * size, length - count * size);
    }

    /** Each bit of an element has a row. A block whose elements do not fill the rows' bytes was left as it was. */
    static void undoBits(byte[] sorted, int length, int size, byte[] plain, int into) {
        int row = length / size % Byte.SIZE == 0 ? length / size / Byte.SIZE : 0;
        for (int place = 0; place < size; place++) {
            for (int column = 0; column < row; column++) {
                long square = 0;
                for (int bit = 0; bit < Byte.SIZE; bit++) {
                    square |= (sorted[(place * Byte.SIZE + bit) * row + column] & 0xffL) << (Byte.SIZE * bit);
                }
                square = transposed(square);
                for (int i = 0; i < Byte.SIZE; i++) {
                    plain[into + (column * Byte.SIZE + i) * size + place] = (byte) (square >>> (Byte.SIZE * i));
                }
            }
        }
        int done = row * Byte.SIZE * size;
        System.arraycopy(sorted, done, plain, into + done, length - done);
    }

    /** Transposes 8 × 8 bits, by swapping the off-diagonal corners of squares of 2, 4 and 8. */
    private static long transposed(long square) {
        long twos = swapped(square, 0x00aa00aa00aa00aaL, 7);
        return swapped(swapped(twos, 0x0000cccc0000ccccL, 14), 0x00000000f0f0f0f0L, 28);
    }

    private static long swapped(long bits, long mask, int distance) {
        long differing = (bits ^ (bits >>> distance)) & mask;
        return bits ^ differing ^ (differing << distance);
    }
}
