package dev.texel.io.spi;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Arrays;

/**
 * One entry of an EXIF directory, as TIFF stores it.
 *
 * @param type TIFF's code, from 1 (BYTE) to 12 (DOUBLE), or EXIF's 129 (UTF-8)
 * @param values read-only, and big-endian
 */
public record ExifField(int tag, int type, ByteBuffer values) {
    static final int SHORT = 3;
    static final int LONG = 4;
    static final int RATIONAL = 5;

    private static final int SIGNED_RATIONAL = 10;
    private static final int USER_COMMENT = 37510;
    private static final byte[] UNICODE = {'U', 'N', 'I', 'C', 'O', 'D', 'E', 0};

    /** Takes the array for its own. */
    static ExifField of(int tag, int type, byte[] values, ByteOrder order) {
        return new ExifField(
                tag, type, ByteBuffer.wrap(reordered(tag, type, values, order)).asReadOnlyBuffer());
    }

    static ExifField ofShort(int tag, int value) {
        return of(tag, SHORT, ByteBuffer.allocate(2).putShort((short) value).array(), ByteOrder.BIG_ENDIAN);
    }

    static ExifField ofLong(int tag, long value) {
        return of(tag, LONG, ByteBuffer.allocate(4).putInt((int) value).array(), ByteOrder.BIG_ENDIAN);
    }

    static ExifField ofRational(int tag, double value) {
        long[] fraction = PixelDensity.fraction(value, Integer.MAX_VALUE);
        ByteBuffer bytes = ByteBuffer.allocate(8).putInt((int) fraction[0]).putInt((int) fraction[1]);
        return of(tag, RATIONAL, bytes.array(), ByteOrder.BIG_ENDIAN);
    }

    /** Returns the size of one value of a type, or 0 if EXIF has no such type. */
    static int sizeOf(int type) {
        return switch (type) {
            case 1, 2, 6, 7, 129 -> 1;
            case SHORT, 8 -> 2;
            case LONG, 9, 11 -> 4;
            case RATIONAL, SIGNED_RATIONAL, 12 -> 8;
            default -> 0;
        };
    }

    public int count() {
        return values.capacity() / sizeOf(type);
    }

    /** Returns the values for a file of this byte order. */
    public byte[] bytes(ByteOrder order) {
        byte[] bytes = new byte[values.capacity()];
        values.get(0, bytes);
        return reordered(tag, type, bytes, order);
    }

    /** Returns the first value, or NaN unless it is an unsigned number. */
    double number() {
        return switch (count() == 0 ? 0 : type) {
            case SHORT -> values.getChar(0);
            case LONG -> unsigned(0);
            case RATIONAL -> unsigned(0) / unsigned(4);
            default -> Double.NaN;
        };
    }

    private double unsigned(int at) {
        return (double) Integer.toUnsignedLong(values.getInt(at));
    }

    /** A comment in UTF-16 is typed as plain bytes, but follows the file's byte order all the same. */
    private static byte[] reordered(int tag, int type, byte[] bytes, ByteOrder order) {
        boolean wideText = tag == USER_COMMENT && Arrays.mismatch(bytes, UNICODE) == UNICODE.length;
        int size = wideText ? 2 : type == RATIONAL || type == SIGNED_RATIONAL ? 4 : sizeOf(type);
        if (order.equals(ByteOrder.LITTLE_ENDIAN)) {
            for (int first = wideText ? UNICODE.length : 0; first + size <= bytes.length; first += size) {
                for (int low = first, high = first + size - 1; low < high; low++, high--) {
                    byte swapped = bytes[low];
                    bytes[low] = bytes[high];
                    bytes[high] = swapped;
                }
            }
        }
        return bytes;
    }
}
