package dev.texel.io.tiff;

import dev.texel.io.spi.FileRefusedException;
import dev.texel.io.spi.InputFile;
import dev.texel.io.spi.SampleRow;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** The tags of one page of a TIFF or BigTIFF file. A value is fetched only when asked for, and only if it is there. */
final class TiffDirectory {
    static final int SHORT = 3;
    static final int LONG = 4;
    static final int UNDEFINED = 7;
    static final int LONG8 = 16;

    private static final int MAX_TAGS = 4096;

    private final InputFile input;
    private final ByteOrder order;
    private final int word;
    private final Map<Integer, Entry> entries = new HashMap<>();
    private final long next;

    /** A tag's type and count, and its last word: the values if they fit there, else their position. */
    private record Entry(int type, long count, ByteBuffer tail) {}

    private TiffDirectory(InputFile input, ByteOrder order, int word, long position) throws IOException {
        this.input = input;
        this.order = order;
        this.word = word;
        int countBytes = word == Long.BYTES ? Long.BYTES : Short.BYTES;
        long count = unsigned(input, order, position, countBytes);
        if (count < 1 || count > MAX_TAGS) {
            throw input.bad("the file is corrupt: the page at byte %,d claims %,d tags".formatted(position, count));
        }
        ByteBuffer table = ByteBuffer.wrap(input.bytes(position + countBytes, count * (4 + 2L * word) + word));
        table.order(order);
        for (int i = 0; i < count; i++) {
            int code = table.getChar();
            entries.putIfAbsent(code, new Entry(table.getChar(), word(table), table.slice(table.position(), word)));
            table.position(table.position() + word);
        }
        next = word(table);
    }

    static List<TiffDirectory> readAll(InputFile input) throws IOException {
        ByteOrder order = input.startsWith("II") ? ByteOrder.LITTLE_ENDIAN : ByteOrder.BIG_ENDIAN;
        int word = input.startsWith("II+", "MM\0+") ? Long.BYTES : Integer.BYTES;
        List<TiffDirectory> directories = new ArrayList<>();
        Set<Long> seen = new HashSet<>();
        long tags = 0;
        for (long at = unsigned(input, order, word, word); at != 0; at = directories.getLast().next) {
            if (!seen.add(at)) {
                throw input.bad("the file is corrupt: its pages form a loop");
            }
            directories.add(new TiffDirectory(input, order, word, at));
            tags += directories.getLast().entries.size();
            input.requireBytes(0, 12.0 * tags);
        }
        if (directories.isEmpty()) {
            throw input.bad("the file has no pages");
        }
        return directories;
    }

    private static long unsigned(InputFile input, ByteOrder order, long position, int size) throws IOException {
        return new SampleRow(input.bytes(position, size), size, order).get(0);
    }

    private long word(ByteBuffer bytes) {
        return word == Long.BYTES ? bytes.getLong() : Integer.toUnsignedLong(bytes.getInt());
    }

    ByteOrder order() {
        return order;
    }

    boolean has(TiffTag tag) {
        return entries.containsKey(tag.code);
    }

    long count(TiffTag tag) {
        Entry entry = entries.get(tag.code);
        return entry == null ? 0 : entry.count;
    }

    /** Returns a tag's values as they are stored: none, if it is absent. */
    byte[] bytes(TiffTag tag) throws IOException {
        Entry entry = entries.get(tag.code);
        if (entry == null) {
            return new byte[0];
        }
        double length = (double) entry.count * size(tag, entry.type);
        if (length < 0 || length > word) {
            return input.bytes(word(entry.tail.duplicate().order(order)), (long) length);
        }
        byte[] bytes = new byte[(int) length];
        entry.tail.get(0, bytes);
        return bytes;
    }

    long[] numbers(TiffTag tag) throws IOException {
        Entry entry = entries.get(tag.code);
        if (entry == null) {
            return new long[0];
        }
        SampleRow stored = new SampleRow(bytes(tag), size(tag, entry.type), order);
        long[] numbers = new long[(int) entry.count];
        for (int i = 0; i < numbers.length; i++) {
            numbers[i] = stored.get(i);
        }
        return numbers;
    }

    /** Returns a tag's one value, which a tag that has one for each channel must repeat. */
    long number(TiffTag tag, long otherwise) throws IOException {
        long[] numbers = numbers(tag);
        for (long number : numbers) {
            if (number != numbers[0]) {
                throw input.bad("the %s must be the same for all channels, but has both %d and %d"
                        .formatted(tag, numbers[0], number));
            }
        }
        return numbers.length == 0 ? otherwise : numbers[0];
    }

    private int size(TiffTag tag, int type) throws FileRefusedException {
        return switch (type) {
            case 1, 2, 6, UNDEFINED -> 1;
            case SHORT, 8 -> 2;
            case LONG, 9, 13 -> 4;
            case LONG8, 17, 18 -> 8;
            default ->
                throw input.bad("the file is corrupt: the %s has type %d, not an integer's".formatted(tag, type));
        };
    }
}
