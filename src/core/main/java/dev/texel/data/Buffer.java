package dev.texel.data;

import dev.texel.data.memory.Memory;
import java.lang.foreign.MemorySegment;
import org.jspecify.annotations.Nullable;

/**
 * A row of elements that the host and kernels read and write by index. An index out of range throws, on every device.
 *
 * {@snippet :
 * Floats x = Floats.of(1, 2, 3);
 * x.set(0, x.get(1) + x.get(2));
 * }
 */
public abstract sealed class Buffer extends Data permits Bytes, Shorts, Ints, Longs, Floats, Doubles, Elements {
    Buffer(Format format, long length, @Nullable MemorySegment wrapped) {
        super(new Memory(format, requireLength(length), 1, 1, wrapped));
    }

    private static long requireLength(long length) {
        if (length < 0) {
            throw new IllegalArgumentException("a buffer's length cannot be negative: " + length);
        }
        return length;
    }

    /** Returns the number of elements. */
    public final long length() {
        return memory.width();
    }

    final long checked(long index) {
        return Memory.checkIndex(index, memory.width());
    }

    final void copyFrom(MemorySegment values) {
        write(bytes -> bytes.copyFrom(values));
    }

    final void copyTo(MemorySegment values) {
        read(values::copyFrom);
    }

    final int arrayLength() {
        if (length() > Integer.MAX_VALUE - 8) {
            throw new IllegalStateException("%,d elements do not fit a Java array: use read".formatted(length()));
        }
        return (int) length();
    }

    @Override
    public final String toString() {
        return getClass().getSimpleName() + "[" + length() + "]";
    }
}
