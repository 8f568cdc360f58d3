package dev.texel.ops.linalg;

import dev.texel.data.Buffer;
import dev.texel.data.DenseMatrix;
import dev.texel.kernel.Task;
import dev.texel.ops.VectorAccess;
import java.util.ArrayList;
import java.util.List;

/**
 * Multiplies a row-major matrix where it lies. Each row is shared among lanes that take its columns in turn, so
 * neighbouring indices read neighbouring addresses. An index works on a band of four rows, to use each element of the
 * vector four times. Later passes add up the lanes.
 */
final class DenseMultiplier<T, V extends Buffer> implements Multiplier<T, V> {
    private static final int BAND = 4;

    /** About as many indices as a large GPU runs at once. */
    private static final int WANTED_INDICES = 1 << 18;

    /** A GPU reads at full speed when this many neighbours read together. */
    private static final int WANTED_LANES = 32;

    /** With fewer columns for each lane, the partial sums would be a large share of the memory traffic. */
    private static final int COLUMNS_PER_LANE = 16;

    /** The most partial sums that one index adds up. */
    private static final int FAN_IN = 64;

    private final RealType<T, V> real;
    private final int rows;
    private final int columns;
    private final V values;
    private final boolean copied;

    /** How many lanes share a row, which is a power of two. */
    private final int lanes;

    private record Band<T>(T first, T second, T third, T fourth) {}

    private DenseMultiplier(RealType<T, V> real, DenseMatrix matrix, V values) {
        this.real = real;
        this.rows = matrix.rows();
        this.columns = matrix.columns();
        this.values = values;
        this.copied = !values.equals(matrix.values());
        int wanted = Math.max(WANTED_INDICES / Math.ceilDiv(rows, BAND), WANTED_LANES);
        int most = Math.min(columns / COLUMNS_PER_LANE, Integer.MAX_VALUE / rows);
        this.lanes = Integer.highestOneBit(Math.clamp(most, 1, wanted));
    }

    static <T, V extends Buffer> DenseMultiplier<T, V> of(DenseMatrix matrix, RealType<T, V> real) {
        if (real.bufferType().isInstance(matrix.values())) {
            return new DenseMultiplier<>(real, matrix, real.bufferType().cast(matrix.values()));
        }
        V converted = real.allocate(matrix.values().length());
        for (int row = 0; row < matrix.rows(); row++) {
            for (int column = 0; column < matrix.columns(); column++) {
                real.set(converted, (long) row * matrix.columns() + column, real.nearest(matrix.get(row, column)));
            }
        }
        return new DenseMultiplier<>(real, matrix, converted);
    }

    @Override
    public List<Task> passes(V x, V y, VectorAccess access) {
        List<Task> passes = new ArrayList<>();
        V sums = sumsOf(lanes, y);
        passes.add(multiplying(real.view(x, access), sums));
        while (sums.length() > rows) {
            V fewer = sumsOf(Math.ceilDiv(sums.length() / rows, FAN_IN), y);
            passes.add(adding(sums, fewer));
            sums = fewer;
        }
        return passes;
    }

    /** Returns room for the sums of so many lanes, one lane after another. */
    private V sumsOf(long laneCount, V y) {
        return laneCount == 1 ? y : real.scratch(laneCount * rows);
    }

    private Task multiplying(VectorView<T> x, V sums) {
        int shift = Integer.numberOfTrailingZeros(lanes);
        return Task.forEach(Math.ceilDiv(rows, BAND) * lanes, index -> {
            int lane = index & (lanes - 1);
            int top = (index >> shift) * BAND;
            Band<T> band = multiply(x, top, lane, ((columns - 1 - lane) >> shift) + 1);
            store(sums, lane, top, band.first);
            store(sums, lane, top + 1, band.second);
            store(sums, lane, top + 2, band.third);
            store(sums, lane, top + 3, band.fourth);
        });
    }

    private Band<T> multiply(VectorView<T> x, int top, int lane, int steps) {
        Band<Long> starts = new Band<>(start(top), start(top + 1), start(top + 2), start(top + 3));
        T zero = real.zero();
        return UnrolledLoop.fold(0, steps, new Band<>(zero, zero, zero, zero), (sums, step) -> {
            int column = lane + step * lanes;
            T factor = x.at(column);
            return new Band<>(
                    real.fma(real.get(values, starts.first + column), factor, sums.first),
                    real.fma(real.get(values, starts.second + column), factor, sums.second),
                    real.fma(real.get(values, starts.third + column), factor, sums.third),
                    real.fma(real.get(values, starts.fourth + column), factor, sums.fourth));
        });
    }

    /** The last band may reach past the matrix; it then repeats the last row, and stores nothing for it. */
    private long start(int row) {
        return (long) Math.min(row, rows - 1) * columns;
    }

    private void store(V sums, int lane, int row, T sum) {
        if (row < rows) {
            real.set(sums, (long) lane * rows + row, sum);
        }
    }

    private Task adding(V sums, V fewer) {
        int count = (int) fewer.length();
        int terms = (int) (sums.length() / count);
        return Task.forEach(count, index -> {
            VectorView<T> term = step -> real.get(sums, (long) step * count + index);
            real.set(
                    fewer,
                    index,
                    UnrolledLoop.fold(0, terms, real.zero(), (sum, step) -> real.add(sum, term.at(step))));
        });
    }

    @Override
    public void close() {
        if (copied) {
            values.close();
        }
    }
}
