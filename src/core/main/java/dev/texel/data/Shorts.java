package dev.texel.data;

import java.lang.foreign.MemorySegment;
import org.jspecify.annotations.Nullable;

/**
 * A buffer of {@code short} values.
 *
 * {@snippet :
 * short first = Shorts.of((short) 1, (short) 2).get(0);
 * }
 */
public final class Shorts extends Buffer {
    private Shorts(long length, @Nullable MemorySegment wrapped) {
        super(new Format(Component.INT16, 1), length, wrapped);
    }

    /** Returns a buffer of zeros. */
    public static Shorts allocate(long length) {
        return new Shorts(length, null);
    }

    /** Returns a buffer with a copy of these values. */
    public static Shorts of(short... values) {
        Shorts buffer = allocate(values.length);
        buffer.copyFrom(MemorySegment.ofArray(values));
        return buffer;
    }

    /** Returns a view of native memory, which its owner may read and change between runs. */
    public static Shorts wrap(MemorySegment segment) {
        return new Shorts(segment.byteSize() / Short.BYTES, segment);
    }

    /** Returns an element. */
    public short get(long index) {
        return (short) memory.getShort(checked(index), 0, 0, 0);
    }

    /** Replaces an element. */
    public void set(long index, short value) {
        memory.putShort(checked(index), 0, 0, 0, value);
    }

    /** Returns a copy on the heap. */
    public short[] toArray() {
        short[] values = new short[arrayLength()];
        copyTo(MemorySegment.ofArray(values));
        return values;
    }
}
