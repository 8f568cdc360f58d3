package dev.texel.io.tiff;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.texel.io.spi.InputFile;
import dev.texel.io.spi.SampleRow;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** The tags of one page of a TIFF or BigTIFF file. A value is fetched only when asked for, and only if it is there. */
final class TiffDirectory {
    private static final int MAX_TAGS = 4096;

    final InputFile input;
    final ByteOrder order;

    /** The size of a position: 4 bytes, or 8 in BigTIFF. */
    final int word;

    final long position;

    /** The position of the next page's directory, or 0. */
    final long next;

    private final Map<Integer, Entry> entries = new HashMap<>();

    /** TIFF allows one, but tifffile puts its own after the user's. */
    private final List<Entry> descriptions = new ArrayList<>();

    /** A tag's type and count, and its last word: the values if they fit there, else their position. */
    private record Entry(int type, long count, ByteBuffer tail) {}

    interface Visitor {
        void visit(TiffDirectory page) throws IOException;
    }

    private TiffDirectory(InputFile input, ByteOrder order, int word, long position) throws IOException {
        this.input = input;
        this.order = order;
        this.word = word;
        this.position = position;
        int countBytes = word == Long.BYTES ? Long.BYTES : Short.BYTES;
        long count = new SampleRow(input.bytes(position, countBytes), countBytes, order).get(0);
        if (count < 1 || count > MAX_TAGS) {
            throw input.bad("the file is corrupt: the page at byte %,d claims %,d tags".formatted(position, count));
        }
        ByteBuffer table = ByteBuffer.wrap(input.bytes(position + countBytes, count * (4 + 2L * word) + word));
        table.order(order);
        for (int i = 0; i < count; i++) {
            int code = table.getChar();
            Entry entry = new Entry(table.getChar(), word(table), table.slice(table.position(), word));
            entries.putIfAbsent(code, entry);
            if (code == TiffTag.DESCRIPTION.code && descriptions.size() < 2) {
                descriptions.add(entry);
            }
            table.position(table.position() + word);
        }
        next = word(table);
    }

    static boolean isTiff(InputFile input) throws IOException {
        return input.startsWith("II*\0", "MM\0*", "II+\0", "MM\0+");
    }

    static TiffDirectory first(InputFile input) throws IOException {
        if (!isTiff(input)) {
            throw input.bad("the contents are not TIFF");
        }
        ByteOrder order = input.startsWith("II") ? ByteOrder.LITTLE_ENDIAN : ByteOrder.BIG_ENDIAN;
        int word = input.startsWith("II+", "MM\0+") ? Long.BYTES : Integer.BYTES;
        long position = new SampleRow(input.bytes(word, word), word, order).get(0);
        if (position == 0) {
            throw input.bad("the file has no pages");
        }
        return new TiffDirectory(input, order, word, position);
    }

    /** Returns another directory of the same file. */
    TiffDirectory at(long other) throws IOException {
        return new TiffDirectory(input, order, word, other);
    }

    /** Visits this page and those that follow it, and keeps none in memory. */
    void forEachPage(Visitor visitor) throws IOException {
        Set<Long> seen = new HashSet<>();
        long tags = 0;
        for (TiffDirectory page = this; seen.add(page.position); page = at(page.next)) {
            tags += page.entries.size();
            input.requireBytes(0, 12.0 * tags);
            visitor.visit(page);
            if (page.next == 0) {
                return;
            }
        }
        throw input.bad("the file is corrupt: its pages form a loop");
    }

    private long word(ByteBuffer bytes) {
        return word == Long.BYTES ? bytes.getLong() : Integer.toUnsignedLong(bytes.getInt());
    }

    Set<Integer> codes() {
        return entries.keySet();
    }

    boolean has(TiffTag tag) {
        return entries.containsKey(tag.code);
    }

    long count(TiffTag tag) {
        Entry entry = entries.get(tag.code);
        return entry == null ? 0 : entry.count;
    }

    /** Returns where a tag says that its values are, for those that are longer than their count and type say. */
    long positionOf(TiffTag tag) {
        Entry entry = entries.get(tag.code);
        return entry == null ? 0 : word(entry.tail.duplicate().order(order));
    }

    /** Returns bytes of the file, to be read in its order. */
    ByteBuffer read(long start, long length) throws IOException {
        return ByteBuffer.wrap(input.bytes(start, length)).order(order);
    }

    /** Returns a tag's values as they are stored: none, if it is absent. */
    byte[] bytes(TiffTag tag) throws IOException {
        Entry entry = entries.get(tag.code);
        return entry == null ? new byte[0] : bytes(entry);
    }

    private byte[] bytes(Entry entry) throws IOException {
        double length = (double) entry.count * TiffField.valueBytes(entry.type);
        if (length < 0 || length > word) {
            return input.bytes(word(entry.tail.duplicate().order(order)), (long) length);
        }
        byte[] bytes = new byte[(int) length];
        entry.tail.get(0, bytes);
        return bytes;
    }

    /** Returns the description that says what the axes are, or no bytes. */
    byte[] layout() throws IOException {
        for (Entry description : descriptions) {
            byte[] text = untilNul(bytes(description));
            if (PageMeaning.givesAxes(new String(text, UTF_8))) {
                return text;
            }
        }
        return new byte[0];
    }

    private static byte[] untilNul(byte[] bytes) {
        int length = 0;
        while (length < bytes.length && bytes[length] != 0) {
            length++;
        }
        return Arrays.copyOf(bytes, length);
    }

    String text(TiffTag tag) throws IOException {
        return new String(untilNul(bytes(tag)), UTF_8);
    }

    long[] numbers(TiffTag tag) throws IOException {
        Entry entry = entries.get(tag.code);
        if (entry == null) {
            return new long[0];
        }
        if (TiffField.valueBytes(entry.type) == 0 || isReal(entry.type)) {
            throw input.bad("the file is corrupt: the %s has type %d, not an integer's".formatted(tag, entry.type));
        }
        return numbers(entry);
    }

    private long[] numbers(Entry entry) throws IOException {
        byte[] bytes = bytes(entry);
        int size = TiffField.numberBytes(entry.type);
        long[] numbers = new long[bytes.length / size];
        Arrays.setAll(numbers, new SampleRow(bytes, size, order)::get);
        return numbers;
    }

    private static boolean isReal(int type) {
        return type == TiffField.RATIONAL || (type >= TiffField.SIGNED_RATIONAL && type <= TiffField.DOUBLE);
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

    /** Returns one over a tag's value, which a rational gives with one rounding, or NaN if there is none. */
    double reciprocal(TiffTag tag) throws IOException {
        Entry entry = entries.get(tag.code);
        if (entry == null || entry.count != 1 || TiffField.valueBytes(entry.type) == 0) {
            return Double.NaN;
        }
        long[] numbers = numbers(entry);
        return switch (entry.type) {
            case TiffField.RATIONAL, TiffField.SIGNED_RATIONAL -> (double) numbers[1] / numbers[0];
            case TiffField.FLOAT -> 1.0 / Float.intBitsToFloat((int) numbers[0]);
            case TiffField.DOUBLE -> 1 / Double.longBitsToDouble(numbers[0]);
            default -> 1.0 / numbers[0];
        };
    }

    /** Returns a tag as another file would have it, if it is here and of a known type. */
    Optional<TiffField> field(int code) throws IOException {
        Entry entry = entries.get(code);
        if (entry == null || TiffField.valueBytes(entry.type) == 0) {
            return Optional.empty();
        }
        return Optional.of(
                TiffField.valueBytes(entry.type) == 1
                        ? new TiffField(code, entry.type, bytes(entry))
                        : TiffField.of(code, entry.type, numbers(entry)));
    }
}
