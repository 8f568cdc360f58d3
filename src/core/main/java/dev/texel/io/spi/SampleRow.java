package dev.texel.io.spi;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;

/** A row's bytes seen as unsigned integers of 1, 2, 4 or 8 bytes. */
public final class SampleRow {
    private final ByteBuffer bytes;
    private final int size;

    public SampleRow(byte[] row, int size, ByteOrder order) {
        this.bytes = ByteBuffer.wrap(row).order(order);
        this.size = size;
    }

    public SampleRow(byte[] row, int size) {
        this(row, size, ByteOrder.nativeOrder());
    }

    /** Maps 0 to {@code max} onto 0 to {@code white}, rounding to the nearest. */
    public static long stretch(long value, long max, long white) {
        return Long.divideUnsigned(value * white + max / 2, max);
    }

    public long get(int index) {
        return switch (size) {
            case 1 -> Byte.toUnsignedLong(bytes.get(index));
            case 2 -> Short.toUnsignedLong(bytes.getShort(2 * index));
            case 4 -> Integer.toUnsignedLong(bytes.getInt(4 * index));
            default -> bytes.getLong(8 * index);
        };
    }

    /** Stores the value's low bytes. */
    public void set(int index, long value) {
        switch (size) {
            case 1 -> bytes.put(index, (byte) value);
            case 2 -> bytes.putShort(2 * index, (short) value);
            case 4 -> bytes.putInt(4 * index, (int) value);
            default -> bytes.putLong(8 * index, value);
        }
    }
}
