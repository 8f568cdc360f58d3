package dev.texel.data;

import java.lang.foreign.MemorySegment;
import org.jspecify.annotations.Nullable;

/**
 * A buffer of {@code byte} values.
 *
 * {@snippet :
 * byte first = Bytes.of((byte) 1, (byte) 2).get(0);
 * }
 */
public final class Bytes extends Buffer {
    private Bytes(long length, @Nullable MemorySegment wrapped) {
        super(new Format(Component.INT8, 1), length, wrapped);
    }

    /** Returns a buffer of zeros. */
    public static Bytes allocate(long length) {
        return new Bytes(length, null);
    }

    /** Returns a buffer with a copy of these values. */
    public static Bytes of(byte... values) {
        Bytes buffer = allocate(values.length);
        buffer.copyFrom(MemorySegment.ofArray(values));
        return buffer;
    }

    /** Returns a view of native memory, which its owner may read and change between runs. */
    public static Bytes wrap(MemorySegment segment) {
        return new Bytes(segment.byteSize(), segment);
    }

    /** Returns an element. */
    public byte get(long index) {
        return (byte) memory.getByte(checked(index), 0, 0, 0);
    }

    /** Replaces an element. */
    public void set(long index, byte value) {
        memory.putByte(checked(index), 0, 0, 0, value);
    }

    /** Returns a copy on the heap. */
    public byte[] toArray() {
        byte[] values = new byte[arrayLength()];
        copyTo(MemorySegment.ofArray(values));
        return values;
    }
}
