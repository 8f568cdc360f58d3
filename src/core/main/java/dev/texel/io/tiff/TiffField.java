package dev.texel.io.tiff;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.texel.io.spi.SampleRow;
import java.nio.ByteOrder;
import java.util.Arrays;

/** A tag with its values, ready to be written. */
final class TiffField {
    static final ByteOrder ORDER = ByteOrder.LITTLE_ENDIAN;

    static final int BYTE = 1;
    static final int ASCII = 2;
    static final int SHORT = 3;
    static final int LONG = 4;
    static final int RATIONAL = 5;
    static final int UNDEFINED = 7;
    static final int SIGNED_RATIONAL = 10;
    static final int FLOAT = 11;
    static final int DOUBLE = 12;
    static final int LONG8 = 16;

    final int code;
    final int type;

    /** The values, in {@link #ORDER}. */
    final byte[] bytes;

    TiffField(int code, int type, byte[] bytes) {
        this.code = code;
        this.type = type;
        this.bytes = bytes;
    }

    /** A rational takes two of the numbers. */
    static TiffField of(int code, int type, long... numbers) {
        byte[] bytes = new byte[numbers.length * numberBytes(type)];
        SampleRow row = new SampleRow(bytes, numberBytes(type), ORDER);
        for (int i = 0; i < numbers.length; i++) {
            row.set(i, numbers[i]);
        }
        return new TiffField(code, type, bytes);
    }

    static TiffField shorts(TiffTag tag, long... numbers) {
        return of(tag.code, SHORT, numbers);
    }

    static TiffField longs(TiffTag tag, long... numbers) {
        return of(tag.code, LONG, numbers);
    }

    static TiffField text(TiffTag tag, String text) {
        byte[] bytes = text.getBytes(UTF_8);
        return new TiffField(tag.code, ASCII, Arrays.copyOf(bytes, bytes.length + 1));
    }

    /** Returns the size of one value of a type, or 0 if TIFF has no such type. */
    static int valueBytes(int type) {
        return switch (type) {
            case BYTE, ASCII, 6, UNDEFINED -> 1;
            case SHORT, 8 -> 2;
            case LONG, 9, FLOAT, 13 -> 4;
            case RATIONAL, SIGNED_RATIONAL, DOUBLE, LONG8, 17, 18 -> 8;
            default -> 0;
        };
    }

    /** Returns the size of the numbers that a type's values are made of. */
    static int numberBytes(int type) {
        return type == RATIONAL || type == SIGNED_RATIONAL ? Integer.BYTES : valueBytes(type);
    }

    int count() {
        return bytes.length / valueBytes(type);
    }
}
