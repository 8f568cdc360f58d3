package dev.texel.ops.linalg;

import dev.texel.data.Buffer;
import dev.texel.data.Doubles;
import dev.texel.data.Ints;
import dev.texel.data.SparseMatrix;
import dev.texel.kernel.Task;
import dev.texel.ops.VectorAccess;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;

/**
 * Multiplies a sparse matrix whose rows read all over a vector that is too large for the cache, as a large graph's do.
 * The matrix is cut into panels of columns, each of which reads a part of the vector that stays cached, and their
 * products are added in order.
 */
record PanelMultiplier<T, V extends Buffer>(RealType<T, V> real, int rows, List<Multiplier<T, V>> panels)
        implements Multiplier<T, V> {
    /** What a large GPU's second-level cache keeps of a vector while a matrix streams through it. */
    static final long CACHED_BYTES = 16 << 20;

    /** Each panel costs a pass over the result, which pays only if it has this many entries a row on average. */
    private static final int FEWEST_ENTRIES = 4;

    /** Returns the panels of a matrix that gains by them, given how much of the vector stays cached. */
    static <T, V extends Buffer> Optional<Multiplier<T, V>> of(
            SparseMatrix matrix, RealType<T, V> real, SparseLayout layout, long cachedBytes) {
        long cachedColumns = cachedBytes / (real.bufferType() == Doubles.class ? Double.BYTES : Float.BYTES);
        long affordable = matrix.values().length() / matrix.rows() / FEWEST_ENTRIES;
        int count = (int) Math.min(Math.ceilDiv(matrix.columns(), cachedColumns), affordable);
        if (count < 2) {
            return Optional.empty();
        }
        int[] starts = matrix.rowStarts().toArray();
        int[] columns = matrix.columnIndices().toArray();
        if (scatteredEntries(starts, columns, cachedColumns) < columns.length / 2) {
            return Optional.empty();
        }
        List<Multiplier<T, V>> panels = new ArrayList<>();
        for (int i = 0; i < count; i++) {
            long first = (long) matrix.columns() * i / count;
            long end = matrix.columns() * (i + 1L) / count;
            int[] kept = IntStream.range(0, columns.length)
                    .filter(k -> columns[k] >= first && columns[k] < end)
                    .toArray();
            try (SparseMatrix panel = part(matrix, starts, columns, kept)) {
                panels.add(SparseMultiplier.whole(panel, real, layout));
            }
        }
        return Optional.of(new PanelMultiplier<>(real, matrix.rows(), List.copyOf(panels)));
    }

    /** Counts the entries of the rows that span more columns than stay cached. */
    private static long scatteredEntries(int[] starts, int[] columns, long cachedColumns) {
        return IntStream.range(0, starts.length - 1)
                .filter(row -> starts[row + 1] > starts[row]
                        && columns[starts[row + 1] - 1] - columns[starts[row]] > cachedColumns)
                .mapToLong(row -> starts[row + 1] - starts[row])
                .sum();
    }

    /** Returns a matrix of the same size with only the entries at these positions. */
    private static SparseMatrix part(SparseMatrix matrix, int[] starts, int[] columns, int[] kept) {
        IntStream keptStarts = Arrays.stream(starts)
                .map(start -> Arrays.binarySearch(kept, start))
                .map(at -> at < 0 ? ~at : at);
        return new SparseMatrix(
                matrix.rows(),
                matrix.columns(),
                Ints.of(keptStarts.toArray()),
                Ints.of(Arrays.stream(kept).map(k -> columns[k]).toArray()),
                Doubles.of(Arrays.stream(kept).mapToDouble(matrix.values()::get).toArray()));
    }

    @Override
    public List<Task> passes(V x, V y, VectorAccess access) {
        List<Task> passes = new ArrayList<>(panels.getFirst().passes(x, y, access));
        V more = real.scratch(rows);
        RealType<T, V> numbers = real;
        for (Multiplier<T, V> panel : panels.subList(1, panels.size())) {
            passes.addAll(panel.passes(x, more, access));
            passes.add(Task.forEach(
                    rows, row -> numbers.set(y, row, numbers.add(numbers.get(y, row), numbers.get(more, row)))));
        }
        return passes;
    }

    @Override
    public void close() {
        panels.forEach(Multiplier::close);
    }
}
