package dev.texel.io.nifti;

import static java.nio.ByteOrder.BIG_ENDIAN;
import static java.nio.ByteOrder.LITTLE_ENDIAN;
import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;

/** The bytes of a header of either version, as fields of numbers. One that was read is never changed. */
record NiftiHeader(ByteBuffer bytes) {
    static final int LENGTH_1 = 348;
    static final int LENGTH_2 = 540;

    /** The letters of the axes, fastest first. The standard gives the last two no meaning. */
    static final String AXES = "XYZTCPI";

    /** Returns the header of a single file, in which every field is 0. */
    static NiftiHeader blank(boolean version2) {
        int length = version2 ? LENGTH_2 : LENGTH_1;
        ByteBuffer bytes = ByteBuffer.allocate(length).order(LITTLE_ENDIAN).putInt(0, length);
        bytes.put(version2 ? 4 : 344, (version2 ? "n+2\0\r\n\032\n" : "n+1\0").getBytes(ISO_8859_1));
        return new NiftiHeader(bytes);
    }

    /** Returns the header that some bytes start with. Its first field is its length, which shows the byte order. */
    static Optional<NiftiHeader> in(byte[] start) {
        for (ByteOrder order : List.of(LITTLE_ENDIAN, BIG_ENDIAN)) {
            int length =
                    start.length < 4 ? 0 : ByteBuffer.wrap(start).order(order).getInt();
            if (length == LENGTH_1 || length == LENGTH_2) {
                return Optional.of(new NiftiHeader(
                        ByteBuffer.wrap(Arrays.copyOf(start, length)).order(order)));
            }
        }
        return Optional.empty();
    }

    int length() {
        return bytes.capacity();
    }

    boolean isVersion2() {
        return length() == LENGTH_2;
    }

    String magic() {
        return ISO_8859_1.decode(bytes.slice(isVersion2() ? 4 : 344, 4)).toString();
    }

    int code(NiftiField field) {
        return (int) get(field, 0);
    }

    double[] get(NiftiField field) {
        double[] values = new double[field.count];
        Arrays.setAll(values, i -> get(field, i));
        return values;
    }

    double get(NiftiField field, int index) {
        int at = isVersion2() ? field.place2 : field.place1;
        return switch (isVersion2() ? field.type2 : field.type1) {
            case BYTE -> Byte.toUnsignedInt(bytes.get(at + index));
            case SHORT -> bytes.getShort(at + 2 * index);
            case INT -> bytes.getInt(at + 4 * index);
            case LONG -> (double) bytes.getLong(at + 8 * index);
            case FLOAT -> bytes.getFloat(at + 4 * index);
            case DOUBLE -> bytes.getDouble(at + 8 * index);
        };
    }

    /** Returns the number that a field's was most likely rounded from: 0.104 rather than 0.10400000214576721. */
    double decimal(double stored) {
        return isVersion2() ? stored : Double.parseDouble(Float.toString((float) stored));
    }

    /** Sets a field's first numbers. */
    void set(NiftiField field, double... values) {
        for (int i = 0; i < values.length; i++) {
            setAt(field, i, values[i]);
        }
    }

    void setAt(NiftiField field, int index, double value) {
        int at = isVersion2() ? field.place2 : field.place1;
        switch (isVersion2() ? field.type2 : field.type1) {
            case BYTE -> bytes.put(at + index, (byte) value);
            case SHORT -> bytes.putShort(at + 2 * index, (short) value);
            case INT -> bytes.putInt(at + 4 * index, (int) value);
            case LONG -> bytes.putLong(at + 8 * index, (long) value);
            case FLOAT -> bytes.putFloat(at + 4 * index, (float) value);
            case DOUBLE -> bytes.putDouble(at + 8 * index, value);
        }
    }

    void copy(NiftiHeader from, NiftiField... fields) {
        for (NiftiField field : fields) {
            set(field, from.get(field));
        }
    }

    /** Tells whether any of some fields starts with a number other than 0. */
    boolean says(NiftiField... fields) {
        return Arrays.stream(fields).anyMatch(field -> get(field, 0) != 0);
    }
}
