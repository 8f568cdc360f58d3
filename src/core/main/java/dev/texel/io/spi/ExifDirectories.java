package dev.texel.io.spi;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.IntPredicate;

/**
 * Reads the directories of EXIF with their values as plain bytes. The libraries at hand decode text and numbers, and
 * could not write them back unchanged. Damaged entries are passed over, since the pixels do not depend on them.
 */
final class ExifDirectories {
    /** Each directory but the first is known by the tag that points to it. */
    static final int FIRST = 0;

    static final int PHOTO = 34665;
    static final int GPS = 34853;
    static final int INTEROPERABILITY = 40965;
    static final int MAKER_NOTE = 37500;

    private static final int BIG_TIFF = 43;
    private static final int MAX_BYTES = 1 << 24;

    final Map<Integer, SortedMap<Integer, ExifField>> fields = new HashMap<>();
    ByteOrder order = ByteOrder.BIG_ENDIAN;
    long makerNoteAt;

    private final ByteStore file;
    private final long size;
    private final IntPredicate wanted;
    private boolean big;

    /** Entries may share their bytes, so this keeps a small file from taking much memory. */
    private long bytesLeft;

    /** Reads a TIFF structure. Of its first directory, only the wanted tags are taken. */
    ExifDirectories(ByteStore file, long size, IntPredicate wanted) throws IOException {
        this.file = file;
        this.size = size;
        this.wanted = wanted;
        this.bytesLeft = Math.min(4 * size, MAX_BYTES);
        ByteBuffer header = bytes(0, Math.min(16, size));
        if (header.capacity() == 16 && (header.get(0) == 'I' || header.get(0) == 'M')) {
            order = header.get(0) == 'I' ? ByteOrder.LITTLE_ENDIAN : ByteOrder.BIG_ENDIAN;
            big = header.order(order).getShort(2) == BIG_TIFF;
            read(FIRST, word(header.position(big ? 8 : 4)));
        }
    }

    static List<Integer> childrenOf(int directory) {
        return directory == FIRST ? List.of(PHOTO, GPS) : directory == PHOTO ? List.of(INTEROPERABILITY) : List.of();
    }

    static SortedMap<Integer, ExifField> fieldsOf(int directory, Map<Integer, SortedMap<Integer, ExifField>> all) {
        return all.getOrDefault(directory, Collections.emptySortedMap());
    }

    private void read(int directory, long position) throws IOException {
        ByteBuffer head = bytes(position, big ? 8 : 2);
        if (position < 8 || !head.hasRemaining() || fields.containsKey(directory)) {
            return;
        }
        SortedMap<Integer, ExifField> found = new TreeMap<>();
        fields.put(directory, Collections.unmodifiableSortedMap(found));
        long start = position + head.capacity();
        int entryBytes = big ? 20 : 12;
        long count =
                Math.clamp(big ? head.getLong() : head.getChar(), 0, Math.min(0xffff, (size - start) / entryBytes));
        ByteBuffer entries = bytes(start, count * entryBytes);
        for (int at = 0; at < entries.capacity(); at += entryBytes) {
            readEntry(directory, entries.slice(at, entryBytes).order(order), found);
        }
    }

    private void readEntry(int directory, ByteBuffer entry, Map<Integer, ExifField> found) throws IOException {
        int tag = entry.getChar();
        int type = entry.getChar();
        long length = Math.clamp(word(entry), 0, MAX_BYTES + 1) * (long) ExifField.sizeOf(type);
        if (childrenOf(directory).contains(tag)) {
            read(tag, type == ExifField.LONG || !big ? Integer.toUnsignedLong(entry.getInt()) : entry.getLong());
        } else if (length > 0 && (directory != FIRST || wanted.test(tag))) {
            byte[] values;
            if (length <= entry.remaining()) {
                values = new byte[(int) length];
                entry.get(values);
            } else {
                long position = word(entry);
                values = bytes(position, length).array();
                makerNoteAt = directory == PHOTO && tag == MAKER_NOTE ? position : makerNoteAt;
            }
            if (values.length == length) {
                found.put(tag, ExifField.of(tag, type, values, order));
            }
        }
    }

    private long word(ByteBuffer bytes) {
        return big ? bytes.getLong() : Integer.toUnsignedLong(bytes.getInt());
    }

    /** Returns no bytes unless all are there. */
    private ByteBuffer bytes(long position, long length) throws IOException {
        if (position < 0 || position > size - length || length > bytesLeft) {
            return ByteBuffer.allocate(0);
        }
        bytesLeft -= length;
        byte[] bytes = new byte[(int) length];
        file.readFully(position, ByteBuffer.wrap(bytes));
        return ByteBuffer.wrap(bytes).order(order);
    }
}
