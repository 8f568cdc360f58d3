package dev.texel.data;

import java.lang.foreign.MemorySegment;
import org.jspecify.annotations.Nullable;

/**
 * A buffer of {@code double} values.
 *
 * {@snippet :
 * double first = Doubles.of(0.5, 1, 2).get(0);
 * }
 */
public final class Doubles extends Buffer {
    private Doubles(long length, @Nullable MemorySegment wrapped) {
        super(Format.DOUBLE, length, wrapped);
    }

    /** Returns a buffer of zeros. */
    public static Doubles allocate(long length) {
        return new Doubles(length, null);
    }

    /** Returns a buffer with a copy of these values. */
    public static Doubles of(double... values) {
        Doubles buffer = allocate(values.length);
        buffer.copyFrom(MemorySegment.ofArray(values));
        return buffer;
    }

    /** Returns a view of native memory, which its owner may read and change between runs. */
    public static Doubles wrap(MemorySegment segment) {
        return new Doubles(segment.byteSize() / Double.BYTES, segment);
    }

    /** Returns an element. */
    public double get(long index) {
        return Double.longBitsToDouble(memory.getLong(checked(index), 0, 0, 0));
    }

    /** Replaces an element. */
    public void set(long index, double value) {
        memory.putLong(checked(index), 0, 0, 0, Double.doubleToRawLongBits(value));
    }

    /** Returns a copy on the heap. */
    public double[] toArray() {
        double[] values = new double[arrayLength()];
        copyTo(MemorySegment.ofArray(values));
        return values;
    }
}
