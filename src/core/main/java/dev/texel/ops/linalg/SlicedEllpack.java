package dev.texel.ops.linalg;

import dev.texel.data.Buffer;
import dev.texel.data.Ints;
import dev.texel.kernel.Kernel;
import dev.texel.kernel.Task;
import java.util.function.IntToDoubleFunction;
import java.util.function.IntUnaryOperator;

/**
 * Sparse entries in the sliced ELLPACK layout. Each lane has one of the {@link RowSegments}. A slice of lanes stores
 * their first entries side by side, then their second ones, and so on.
 * Lanes shorter than the longest of their slice are padded.
 *
 * @param firstSteps where each slice starts, in steps of one entry for each lane, and where the last ends
 */
record SlicedEllpack<T, V extends Buffer>(
        RealType<T, V> real, SparseLayout layout, int lanes, Ints firstSteps, Ints columns, V values) {
    private static final int PADDING = -1;

    /** The column and the value at each position of a matrix in compressed rows. */
    record Entries(IntUnaryOperator columns, IntToDoubleFunction values) {}

    /** Gives each lane the place for its sum. */
    interface Places<T> extends Kernel {
        Place<T> of(int lane);
    }

    interface Place<T> {
        void set(T sum);
    }

    /** Lays out the segments, giving lane i the segment {@code order[i]}. */
    static <T, V extends Buffer> SlicedEllpack<T, V> of(
            RealType<T, V> real, SparseLayout layout, RowSegments segments, int[] order, Entries entries) {
        int[] firstSteps = firstSteps(layout, segments, order);
        long size = (long) firstSteps[firstSteps.length - 1] * layout.width();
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
                int position = layout.position(lane, firstSteps[layout.slice(lane)] + step);
                columns.set(position, entries.columns.applyAsInt(entry));
                real.set(values, position, real.nearest(entries.values.applyAsDouble(entry)));
            }
        }
        return new SlicedEllpack<>(real, layout, order.length, Ints.of(firstSteps), columns, values);
    }

    /** Returns the share of the layout that would be padding, with the segments in this order. */
    static double padding(SparseLayout layout, RowSegments segments, int[] order) {
        int[] firstSteps = firstSteps(layout, segments, order);
        long steps = 0;
        long used = 0;
        for (int lane = 0; lane < order.length; lane++) {
            steps += firstSteps[layout.slice(lane) + 1] - firstSteps[layout.slice(lane)];
            used += segments.length(order[lane]);
        }
        return (double) (steps - used) / Math.max(steps, 1);
    }

    private static int[] firstSteps(SparseLayout layout, RowSegments segments, int[] order) {
        int[] firstSteps = new int[Math.ceilDiv(order.length, layout.width()) + 1];
        for (int lane = 0; lane < order.length; lane++) {
            int slice = layout.slice(lane);
            firstSteps[slice + 1] = Math.max(firstSteps[slice + 1], firstSteps[slice] + segments.length(order[lane]));
        }
        return firstSteps;
    }

    /** Returns the task that puts each lane's product with a vector in its place. */
    Task multiplying(VectorView<T> x, Places<T> places) {
        return switch (layout) {
            case GPU -> Task.forEach(lanes, lane -> places.of(lane).set(multiply(lane, x)));
            case CPU -> Task.forEach(Math.ceilDiv(lanes, layout.width()), slice -> multiplySlice(slice, x, places));
        };
    }

    /** Returns the product of a lane's entries with a vector. */
    T multiply(int lane, VectorView<T> x) {
        int slice = layout.slice(lane);
        return UnrolledLoop.fold(firstSteps.get(slice), firstSteps.get(slice + 1L), real.zero(), (sum, step) -> {
            int column = columns.get(layout.position(lane, step));
            T more = real.fma(real.get(values, layout.position(lane, step)), x.at(Math.max(column, 0)), sum);
            // Padding is dropped rather than multiplied by zero, which would make NaN of an infinite element.
            return column == PADDING ? sum : more;
        });
    }

    private void multiplySlice(int slice, VectorView<T> x, Places<T> places) {
        T a = real.zero();
        T b = real.zero();
        T c = real.zero();
        T d = real.zero();
        for (int step = firstSteps.get(slice), end = firstSteps.get(slice + 1L); step < end; step++) {
            a = plusEntry(a, layout.position(0, step), x);
            b = plusEntry(b, layout.position(1, step), x);
            c = plusEntry(c, layout.position(2, step), x);
            d = plusEntry(d, layout.position(3, step), x);
        }
        int first = slice << layout.shift();
        put(a, first, places);
        put(b, first + 1, places);
        put(c, first + 2, places);
        put(d, first + 3, places);
    }

    /** A branch costs a processor less than the select in {@link #multiply} does, since padding is rare. */
    private T plusEntry(T sum, int position, VectorView<T> x) {
        int column = columns.get(position);
        return column == PADDING ? sum : real.fma(real.get(values, position), x.at(column), sum);
    }

    private void put(T sum, int lane, Places<T> places) {
        if (lane < lanes) {
            places.of(lane).set(sum);
        }
    }

    void close() {
        firstSteps.close();
        columns.close();
        values.close();
    }
}
