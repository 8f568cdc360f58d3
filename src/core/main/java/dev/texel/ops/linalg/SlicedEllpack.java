package dev.texel.ops.linalg;

import dev.texel.data.Buffer;
import dev.texel.data.Ints;
import java.util.function.IntToDoubleFunction;
import java.util.function.IntUnaryOperator;

/**
 * Sparse entries in the sliced ELLPACK layout. Each lane has one of the {@link RowSegments}. A slice of 32 lanes stores
 * their first entries side by side, then their second ones, and so on, so neighbouring indices read neighbouring
 * addresses. Lanes shorter than the longest of their slice are padded.
 *
 * @param firstSteps where each slice starts, in steps of 32 entries, and where the last ends
 */
record SlicedEllpack<T, V extends Buffer>(RealType<T, V> real, int lanes, Ints firstSteps, Ints columns, V values) {
    private static final int SHIFT = 5;
    private static final int WIDTH = 1 << SHIFT;
    private static final int PADDING = -1;

    /** The column and the value at each position of a matrix in compressed rows. */
    record Entries(IntUnaryOperator columns, IntToDoubleFunction values) {}

    /** Lays out the segments, giving lane i the segment {@code order[i]}. */
    static <T, V extends Buffer> SlicedEllpack<T, V> of(
            RealType<T, V> real, RowSegments segments, int[] order, Entries entries) {
        int[] firstSteps = firstSteps(segments, order);
        long size = size(firstSteps);
        if (size > Integer.MAX_VALUE) {
            throw new IllegalArgumentException(
                    "with padding the matrix has %,d entries, past the limit of %,d: multiply it in blocks of rows"
                            .formatted(size, Integer.MAX_VALUE));
        }
        Ints columns = Ints.allocate(size);
        columns.write(bytes -> bytes.fill((byte) PADDING));
        V values = real.allocate(size);
        for (int lane = 0; lane < order.length; lane++) {
            for (int step = 0, length = segments.length(order[lane]); step < length; step++) {
                int entry = segments.entry(order[lane], step);
                int position = position(lane, firstSteps[lane >> SHIFT] + step);
                columns.set(position, entries.columns.applyAsInt(entry));
                real.set(values, position, real.nearest(entries.values.applyAsDouble(entry)));
            }
        }
        return new SlicedEllpack<>(real, order.length, Ints.of(firstSteps), columns, values);
    }

    /** Returns the share of the layout that would be padding, with the segments in this order. */
    static double padding(RowSegments segments, int[] order) {
        int[] firstSteps = firstSteps(segments, order);
        long steps = 0;
        long used = 0;
        for (int lane = 0; lane < order.length; lane++) {
            steps += firstSteps[(lane >> SHIFT) + 1] - firstSteps[lane >> SHIFT];
            used += segments.length(order[lane]);
        }
        return (double) (steps - used) / Math.max(steps, 1);
    }

    private static int[] firstSteps(RowSegments segments, int[] order) {
        int[] firstSteps = new int[Math.ceilDiv(order.length, WIDTH) + 1];
        for (int lane = 0; lane < order.length; lane++) {
            int slice = lane >> SHIFT;
            firstSteps[slice + 1] = Math.max(firstSteps[slice + 1], firstSteps[slice] + segments.length(order[lane]));
        }
        return firstSteps;
    }

    private static long size(int[] firstSteps) {
        return (long) firstSteps[firstSteps.length - 1] * WIDTH;
    }

    private static int position(int lane, int step) {
        return (step << SHIFT) + (lane & (WIDTH - 1));
    }

    /** Returns the product of a lane's entries with a vector. */
    T multiply(int lane, VectorView<T> x) {
        int slice = lane >> SHIFT;
        return UnrolledLoop.fold(firstSteps.get(slice), firstSteps.get(slice + 1L), real.zero(), (sum, step) -> {
            int column = columns.get(position(lane, step));
            T more = real.fma(real.get(values, position(lane, step)), x.at(Math.max(column, 0)), sum);
            // Padding is dropped rather than multiplied by zero, which would make NaN of an infinite element.
            return column == PADDING ? sum : more;
        });
    }

    void close() {
        firstSteps.close();
        columns.close();
        values.close();
    }
}
