package dev.texel.data;

import java.lang.foreign.MemorySegment;
import org.jspecify.annotations.Nullable;

/**
 * A buffer of {@code float} values.
 *
 * {@snippet :
 * float first = Floats.of(0.5f, 1, 2).get(0);
 * }
 */
public final class Floats extends Buffer {
    private Floats(long length, @Nullable MemorySegment wrapped) {
        super(Format.FLOAT, length, wrapped);
    }

    /** Returns a buffer of zeros. */
    public static Floats allocate(long length) {
        return new Floats(length, null);
    }

    /** Returns a buffer with a copy of these values. */
    public static Floats of(float... values) {
        Floats buffer = allocate(values.length);
        buffer.copyFrom(MemorySegment.ofArray(values));
        return buffer;
    }

    /** Returns a view of native memory, which its owner may read and change between runs. */
    public static Floats wrap(MemorySegment segment) {
        return new Floats(segment.byteSize() / Float.BYTES, segment);
    }

    /** Returns an element. */
    public float get(long index) {
        return Float.intBitsToFloat(memory.getInt(checked(index), 0, 0, 0));
    }

    /** Replaces an element. */
    public void set(long index, float value) {
        memory.putInt(checked(index), 0, 0, 0, Float.floatToRawIntBits(value));
    }

    /** Returns a copy on the heap. */
    public float[] toArray() {
        float[] values = new float[arrayLength()];
        copyTo(MemorySegment.ofArray(values));
        return values;
    }
}
