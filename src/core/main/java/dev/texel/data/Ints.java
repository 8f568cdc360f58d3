package dev.texel.data;

import java.lang.foreign.MemorySegment;
import org.jspecify.annotations.Nullable;

/**
 * A buffer of {@code int} values.
 *
 * {@snippet :
 * int first = Ints.of(1, 2, 3).get(0);
 * }
 */
public final class Ints extends Buffer {
    private Ints(long length, @Nullable MemorySegment wrapped) {
        super(new Format(Component.INT32, 1), length, wrapped);
    }

    /** Returns a buffer of zeros. */
    public static Ints allocate(long length) {
        return new Ints(length, null);
    }

    /** Returns a buffer with a copy of these values. */
    public static Ints of(int... values) {
        Ints buffer = allocate(values.length);
        buffer.copyFrom(MemorySegment.ofArray(values));
        return buffer;
    }

    /** Returns a view of native memory, which its owner may read and change between runs. */
    public static Ints wrap(MemorySegment segment) {
        return new Ints(segment.byteSize() / Integer.BYTES, segment);
    }

    /** Returns an element. */
    public int get(long index) {
        return memory.getInt(checked(index), 0, 0, 0);
    }

    /** Replaces an element. */
    public void set(long index, int value) {
        memory.putInt(checked(index), 0, 0, 0, value);
    }

    /** Adds to an element, as many indices may do at once. It returns no old value, which their order would decide. */
    public void atomicAdd(long index, int value) {
        memory.addInt(checked(index), value);
    }

    /** Returns a copy on the heap. */
    public int[] toArray() {
        int[] values = new int[arrayLength()];
        copyTo(MemorySegment.ofArray(values));
        return values;
    }
}
