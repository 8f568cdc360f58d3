package dev.texel.device.reference;

import dev.texel.compiler.ir.Site;
import java.lang.foreign.MemorySegment;
import java.lang.reflect.Array;
import java.util.Arrays;
import java.util.List;
import java.util.function.IntConsumer;

/** An array that a work-group shares. Nothing can watch a plain array, so its changes are found against a copy. */
final class LocalArray {
    final Object elements;
    private final int number;
    private final Throwable allocation = new Throwable();
    private final Object seen;
    private final MemorySegment bytes;
    private final MemorySegment seenBytes;

    /** Makes the group's array with this number, counted from 1. */
    LocalArray(int number, Class<?> type, int length) {
        this.number = number;
        this.elements = Array.newInstance(type, length);
        this.seen = Array.newInstance(type, length);
        this.bytes = bytes(elements);
        this.seenBytes = bytes(seen);
    }

    private static MemorySegment bytes(Object array) {
        return switch (array) {
            case int[] ints -> MemorySegment.ofArray(ints);
            case long[] longs -> MemorySegment.ofArray(longs);
            case float[] floats -> MemorySegment.ofArray(floats);
            case double[] doubles -> MemorySegment.ofArray(doubles);
            case short[] shorts -> MemorySegment.ofArray(shorts);
            default -> MemorySegment.ofArray((byte[]) array);
        };
    }

    static int elementBytes(Class<?> type) {
        return (int) bytes(Array.newInstance(type, 1)).byteSize();
    }

    /** Returns the calls that asked for the array. */
    StackTraceElement[] allocatedAt() {
        return allocation.getStackTrace();
    }

    boolean is(Class<?> type, int length) {
        return elements.getClass().componentType() == type && Array.getLength(elements) == length;
    }

    /** Adds to an element in a way that does not count as a change. */
    void add(int index, long value) {
        if (elements instanceof int[] ints) {
            ints[index] += (int) value;
            ((int[]) seen)[index] += (int) value;
        } else {
            ((long[]) elements)[index] += value;
            ((long[]) seen)[index] += value;
        }
    }

    /** Passes on the index of each element that has changed since the last call. */
    void forEachChange(IntConsumer action) {
        long size = bytes.byteSize();
        for (long from = 0, found; (found = MemorySegment.mismatch(bytes, from, size, seenBytes, from, size)) >= 0; ) {
            long elementBytes = size / Array.getLength(elements);
            int index = (int) ((from + found) / elementBytes);
            System.arraycopy(elements, index, seen, index, 1);
            action.accept(index);
            from = (index + 1) * elementBytes;
        }
    }

    /** Returns a hash of the elements, in which all NaNs are alike. */
    int contentHash() {
        return Arrays.deepHashCode(new Object[] {elements});
    }

    @Override
    public String toString() {
        return "local array %d (%s[%d]%s)"
                .formatted(
                        number,
                        elements.getClass().componentType(),
                        Array.getLength(elements),
                        Site.where(List.of(allocatedAt())));
    }
}
