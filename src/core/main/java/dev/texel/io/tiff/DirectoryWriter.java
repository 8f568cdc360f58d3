package dev.texel.io.tiff;

import java.io.IOException;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.WeakHashMap;

/** Writes a TIFF's header and directories down a stream. Pages that are given the same field share its values. */
final class DirectoryWriter {
    private final OutputStream stream;
    private final int word;
    private final Map<TiffField, Long> written = new WeakHashMap<>();
    private long position;

    /** Makes a writer whose positions have {@code word} bytes: 4, or 8 for BigTIFF. */
    DirectoryWriter(OutputStream stream, int word) {
        this.stream = stream;
        this.word = word;
    }

    boolean isBigTiff() {
        return word == Long.BYTES;
    }

    long position() {
        return position;
    }

    /** Returns a field of positions or lengths in this kind of file. */
    TiffField words(int code, long... numbers) {
        return TiffField.of(code, word == Long.BYTES ? TiffField.LONG8 : TiffField.LONG, numbers);
    }

    /** Writes the header, which the first directory must follow. */
    void writeHeader() throws IOException {
        ByteBuffer header = ByteBuffer.allocate(2 * word).order(TiffField.ORDER);
        header.put((byte) 'I').put((byte) 'I');
        if (word == Long.BYTES) {
            header.putShort((short) 43).putInt(word);
        } else {
            header.putShort((short) 42);
        }
        write(putWord(header, 2L * word).array());
    }

    /** Returns the size that a directory would have if it were written now, with the values that do not fit in it. */
    long size(List<TiffField> fields) {
        return tableBytes(fields)
                + fields.stream()
                        .filter(field -> field.bytes.length > word && !written.containsKey(field))
                        .mapToLong(field -> aligned(field.bytes.length))
                        .sum();
    }

    /** Writes a directory that names the next one's position, or 0. */
    void writeDirectory(List<TiffField> fields, long next) throws IOException {
        List<TiffField> sorted =
                fields.stream().sorted(Comparator.comparingInt(it -> it.code)).toList();
        List<TiffField> spilled = sorted.stream()
                .filter(field -> field.bytes.length > word && !written.containsKey(field))
                .toList();
        ByteBuffer table = ByteBuffer.allocate(tableBytes(fields)).order(TiffField.ORDER);
        long end = position + table.capacity();
        for (TiffField field : spilled) {
            written.put(field, end);
            end += aligned(field.bytes.length);
        }
        table.putShort((short) fields.size()).position(countBytes());
        for (TiffField field : sorted) {
            putWord(table.putShort((short) field.code).putShort((short) field.type), field.count());
            Long place = written.get(field);
            if (place == null) {
                table.put(Arrays.copyOf(field.bytes, word));
            } else {
                putWord(table, place);
            }
        }
        write(putWord(table, next).array());
        for (TiffField field : spilled) {
            write(field.bytes);
        }
    }

    /** Takes note of bytes that another has written to the stream, and pads them. */
    void passOver(long bytes) throws IOException {
        stream.write(new byte[(int) (aligned(bytes) - bytes)]);
        position += aligned(bytes);
    }

    /** TIFF wants directories and values at even positions, and samples are read fastest at multiples of 8. */
    static long aligned(long position) {
        return (position + 7) & -8;
    }

    void write(byte[] bytes) throws IOException {
        stream.write(bytes);
        passOver(bytes.length);
    }

    private int countBytes() {
        return word == Long.BYTES ? Long.BYTES : Short.BYTES;
    }

    private int tableBytes(List<TiffField> fields) {
        return (int) aligned(countBytes() + fields.size() * (4 + 2L * word) + word);
    }

    private ByteBuffer putWord(ByteBuffer bytes, long value) {
        return word == Long.BYTES ? bytes.putLong(value) : bytes.putInt((int) value);
    }
}
