package dev.texel.zarr.array;

import static java.lang.foreign.ValueLayout.JAVA_BYTE;
import static java.lang.foreign.ValueLayout.JAVA_INT_UNALIGNED;
import static java.lang.foreign.ValueLayout.JAVA_LONG_UNALIGNED;
import static java.lang.foreign.ValueLayout.JAVA_SHORT_UNALIGNED;

import java.io.IOException;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Arrays;
import java.util.Comparator;
import java.util.stream.IntStream;

/** A box of an array's elements, and the memory that holds them. */
public final class Window {
    private final int[] start;
    private final int[] count;
    private final MemorySegment memory;
    private final long[] steps;
    private final int elementBytes;

    /** Work on the part of a window that lies in one block, from whose corner that part counts. */
    interface BlockAction {
        void run(int[] block, Window part) throws IOException;
    }

    /** @param steps the bytes in memory from one element to the next, along each axis */
    public Window(int[] start, int[] count, MemorySegment memory, long[] steps, int elementBytes) {
        this.start = start;
        this.count = count;
        this.memory = memory;
        this.steps = steps;
        this.elementBytes = elementBytes;
    }

    /** Returns the same elements, with axis i being the old {@code order[i]}. */
    Window transposed(int[] order) {
        long[] moved = Arrays.stream(order).mapToLong(axis -> steps[axis]).toArray();
        return new Window(pick(start, order), pick(count, order), memory, moved, elementBytes);
    }

    static int[] pick(int[] values, int[] order) {
        return Arrays.stream(order).map(axis -> values[axis]).toArray();
    }

    void forEachBlock(int[] shape, boolean shared, BlockAction action) throws IOException {
        int[] across = new int[shape.length];
        Arrays.setAll(across, i -> (start[i] + count[i] - 1) / shape[i] - start[i] / shape[i] + 1);
        ParallelChunks.forEach(Arrays.stream(across).asLongStream().reduce(1, (a, b) -> a * b), shared, index -> {
            int[] block = new int[shape.length];
            int[] from = new int[shape.length];
            int[] length = new int[shape.length];
            long offset = 0;
            long rest = index;
            for (int i = shape.length - 1; i >= 0; i--) {
                block[i] = start[i] / shape[i] + (int) (rest % across[i]);
                rest /= across[i];
                int corner = block[i] * shape[i];
                from[i] = Math.max(start[i] - corner, 0);
                length[i] = Math.min(start[i] + count[i] - corner, shape[i]) - from[i];
                offset += (corner + from[i] - start[i]) * steps[i];
            }
            action.run(block, new Window(from, length, memory.asSlice(offset), steps, elementBytes));
        });
    }

    /** Returns the place of the first element in a block whose elements lie these steps apart. */
    long first(long[] blockSteps) {
        return IntStream.range(0, start.length)
                .mapToLong(i -> start[i] * blockSteps[i])
                .sum();
    }

    /** Returns the bytes from there to the end of the last. */
    long span(long[] blockSteps) {
        return elementBytes
                + IntStream.range(0, start.length)
                        .mapToLong(i -> (count[i] - 1) * blockSteps[i])
                        .sum();
    }

    /** Gives every element the same bits. */
    void fill(long bits) {
        int[] axes = loops();
        int inner = axes[axes.length - 1];
        ByteBuffer row = ByteBuffer.allocate(Math.multiplyExact(count[inner], elementBytes))
                .order(ByteOrder.nativeOrder());
        while (bits != 0 && row.hasRemaining()) {
            switch (elementBytes) {
                case 1 -> row.put((byte) bits);
                case 2 -> row.putShort((short) bits);
                case 4 -> row.putInt((int) bits);
                default -> row.putLong(bits);
            }
        }
        long[] repeating = new long[steps.length];
        repeating[inner] = elementBytes;
        copyFrom(MemorySegment.ofArray(row.array()), 0, repeating);
    }

    /** Takes the elements from other memory, where the first is at a given place. */
    public void copyFrom(MemorySegment source, long first, long[] sourceSteps) {
        copy(loops(), 0, source, first, sourceSteps, 0);
    }

    /** Returns the axes in the order that writes the memory from front to back. */
    private int[] loops() {
        return IntStream.range(0, steps.length)
                .boxed()
                .sorted(Comparator.comparingLong(axis -> count[axis] == 1 ? Long.MIN_VALUE : -steps[axis]))
                .mapToInt(axis -> axis)
                .toArray();
    }

    private void copy(int[] axes, int depth, MemorySegment source, long from, long[] sourceSteps, long to) {
        int axis = axes[depth];
        int inner = axes[axes.length - 1];
        if (axis == inner) {
            copyRow(source, from, sourceSteps[axis], to, steps[axis], count[axis]);
        } else if (depth == axes.length - 2 && sourceSteps[inner] == elementBytes && steps[inner] == elementBytes) {
            copyRuns(source, from, sourceSteps[axis], to, steps[axis], count[axis], (long) count[inner] * elementBytes);
        } else {
            for (int i = 0; i < count[axis]; i++) {
                copy(axes, depth + 1, source, from + i * sourceSteps[axis], sourceSteps, to + i * steps[axis]);
            }
        }
    }

    /** Nearly all pixels pass through here. A loop by itself is compiled soonest, and overlaps its waits for memory. */
    private void copyRuns(MemorySegment source, long from, long fromStep, long to, long toStep, int runs, long bytes) {
        for (int i = 0; i < runs; i++) {
            MemorySegment.copy(source, from + i * fromStep, memory, to + i * toStep, bytes);
        }
    }

    private void copyRow(MemorySegment source, long from, long fromStep, long to, long toStep, int length) {
        for (int i = 0; i < length; i++, from += fromStep, to += toStep) {
            switch (elementBytes) {
                case 1 -> memory.set(JAVA_BYTE, to, source.get(JAVA_BYTE, from));
                case 2 -> memory.set(JAVA_SHORT_UNALIGNED, to, source.get(JAVA_SHORT_UNALIGNED, from));
                case 4 -> memory.set(JAVA_INT_UNALIGNED, to, source.get(JAVA_INT_UNALIGNED, from));
                default -> memory.set(JAVA_LONG_UNALIGNED, to, source.get(JAVA_LONG_UNALIGNED, from));
            }
        }
    }

    /** Changes elements from a byte order to the machine's, or back. */
    public static void reorder(MemorySegment elements, int elementBytes, ByteOrder order) {
        if (elementBytes > 1 && !order.equals(ByteOrder.nativeOrder())) {
            ValueLayout layout = elementBytes == 2
                    ? JAVA_SHORT_UNALIGNED
                    : elementBytes == 4 ? JAVA_INT_UNALIGNED : JAVA_LONG_UNALIGNED;
            MemorySegment.copy(
                    elements, layout.withOrder(order), 0, elements, layout, 0, elements.byteSize() / elementBytes);
        }
    }

    /** Returns the steps of a block whose last axis is the fastest. */
    public static long[] stepsOf(int[] shape, int elementBytes) {
        long[] steps = new long[shape.length];
        long step = elementBytes;
        for (int i = shape.length - 1; i >= 0; i--) {
            steps[i] = step;
            step *= shape[i];
        }
        return steps;
    }
}
