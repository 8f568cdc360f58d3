package dev.texel.data;

import java.lang.foreign.MemorySegment;
import org.jspecify.annotations.Nullable;

/**
 * A buffer of {@code long} values.
 *
 * {@snippet :
 * long first = Longs.of(1, 2, 3).get(0);
 * }
 */
public final class Longs extends Buffer {
    private Longs(long length, @Nullable MemorySegment wrapped) {
        super(new Format(Component.INT64, 1), length, wrapped);
    }

    /** Returns a buffer of zeros. */
    public static Longs allocate(long length) {
        return new Longs(length, null);
    }

    /** Returns a buffer with a copy of these values. */
    public static Longs of(long... values) {
        Longs buffer = allocate(values.length);
        buffer.copyFrom(MemorySegment.ofArray(values));
        return buffer;
    }

    /** Returns a view of native memory, which its owner may read and change between runs. */
    public static Longs wrap(MemorySegment segment) {
        return new Longs(segment.byteSize() / Long.BYTES, segment);
    }

    /** Returns an element. */
    public long get(long index) {
        return memory.getLong(checked(index), 0, 0, 0);
    }

    /** Replaces an element. */
    public void set(long index, long value) {
        memory.putLong(checked(index), 0, 0, 0, value);
    }

    /** Adds to an element, as many indices may do at once. It returns no old value, which their order would decide. */
    public void atomicAdd(long index, long value) {
        memory.addLong(checked(index), value);
    }

    /** Returns a copy on the heap. */
    public long[] toArray() {
        long[] values = new long[arrayLength()];
        copyTo(MemorySegment.ofArray(values));
        return values;
    }
}
