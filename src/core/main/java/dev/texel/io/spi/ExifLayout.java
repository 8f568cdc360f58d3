package dev.texel.io.spi;

import static dev.texel.io.spi.ExifDirectories.MAKER_NOTE;
import static dev.texel.io.spi.ExifDirectories.fieldsOf;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;

/** Places EXIF's directories and their values in bytes that will lie at a known position of a TIFF structure. */
final class ExifLayout {
    private final Map<Integer, SortedMap<Integer, ExifField>> directories;
    private final boolean big;
    private final long start;
    private ByteBuffer bytes;
    private int free;
    private int noteStart;
    private int noteEnd;

    ExifLayout(Map<Integer, SortedMap<Integer, ExifField>> directories, ByteOrder order, boolean big, long start) {
        this.directories = directories;
        this.big = big;
        this.start = start;
        this.bytes = ByteBuffer.allocate(0).order(order);
        this.free = (int) (start % 2);
    }

    /** Keeps the maker's note at its old position, since its own offsets often count from the start of the block. */
    void pinMakerNote(int position, int length) {
        noteStart = position;
        noteEnd = position + length;
    }

    /** Returns a block as JPEG and PNG hold it: a TIFF header, and all directories. */
    byte[] block() {
        int header = allocate(8);
        int first = place(ExifDirectories.FIRST);
        bytes.position(header);
        bytes.putShort((short) (bytes.order().equals(ByteOrder.BIG_ENDIAN) ? 0x4d4d : 0x4949));
        bytes.putShort((short) 42).putInt(first);
        return bytes();
    }

    byte[] bytes() {
        return Arrays.copyOf(bytes.array(), Math.max(free, noteEnd));
    }

    /** Places the directories below one, and returns its fields with the pointers to them, by ascending tag. */
    List<ExifField> linked(int directory) {
        List<ExifField> fields =
                new ArrayList<>(fieldsOf(directory, directories).values());
        for (int child : children(directory)) {
            fields.add(ExifField.ofLong(child, start + place(child)));
        }
        fields.sort(Comparator.comparingInt(ExifField::tag));
        return fields;
    }

    private List<Integer> children(int directory) {
        return ExifDirectories.childrenOf(directory).stream()
                .filter(child -> !fieldsOf(child, directories).isEmpty())
                .toList();
    }

    private int place(int directory) {
        int count =
                fieldsOf(directory, directories).size() + children(directory).size();
        int word = big ? 8 : 4;
        int position = allocate((big ? 8 : 2) + count * (4 + 2 * word) + word);
        ByteBuffer table = ByteBuffer.allocate(free - position).order(bytes.order());
        put(table, big ? 8 : 2, count);
        for (ExifField field : linked(directory)) {
            byte[] values = field.bytes(bytes.order());
            table.putShort((short) field.tag()).putShort((short) field.type());
            put(table, word, field.count());
            if (values.length <= word) {
                table.put(Arrays.copyOf(values, word));
            } else {
                boolean pinned = directory == ExifDirectories.PHOTO && field.tag() == MAKER_NOTE && noteEnd > 0;
                int at = pinned ? noteStart : allocate(values.length);
                bytes.put(at, values);
                put(table, word, start + at);
            }
        }
        bytes.put(position, table.array());
        return position;
    }

    private static void put(ByteBuffer table, int size, long value) {
        switch (size) {
            case 2 -> table.putShort((short) value);
            case 4 -> table.putInt((int) value);
            default -> table.putLong(value);
        }
    }

    /** Returns the next even position with this much room. */
    private int allocate(int length) {
        int position = free < noteEnd && free + length > noteStart ? noteEnd + noteEnd % 2 : free;
        free = position + length + length % 2;
        if (Math.max(free, noteEnd) > bytes.capacity()) {
            bytes = ByteBuffer.wrap(Arrays.copyOf(bytes.array(), 2 * Math.max(free, noteEnd)))
                    .order(bytes.order());
        }
        return position;
    }
}
