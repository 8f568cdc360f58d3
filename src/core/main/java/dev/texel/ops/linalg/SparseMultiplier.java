package dev.texel.ops.linalg;

import dev.texel.data.Buffer;
import dev.texel.data.Ints;
import dev.texel.data.SparseMatrix;
import dev.texel.kernel.Task;
import dev.texel.ops.VectorAccess;
import dev.texel.ops.linalg.SlicedEllpack.Entries;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.function.IntUnaryOperator;
import java.util.stream.IntStream;

/** Multiplies a sparse matrix from a copy in {@link SlicedEllpack}. */
sealed interface SparseMultiplier<T, V extends Buffer> extends Multiplier<T, V> {
    /** Up to this share of padding costs less than sorting the rows does. */
    double TOLERABLE_PADDING = 0.125;

    static <T, V extends Buffer> Multiplier<T, V> of(SparseMatrix matrix, RealType<T, V> real, SparseLayout layout) {
        return PanelMultiplier.of(matrix, real, layout, PanelMultiplier.CACHED_BYTES)
                .orElseGet(() -> whole(matrix, real, layout));
    }

    static <T, V extends Buffer> Multiplier<T, V> whole(SparseMatrix matrix, RealType<T, V> real, SparseLayout layout) {
        RowSegments segments = new RowSegments(matrix.rowStarts().toArray());
        Entries entries = new Entries(matrix.columnIndices()::get, matrix.values()::get);
        int[] inOrder = IntStream.range(0, segments.count()).toArray();
        return segments.count() == matrix.rows()
                        && SlicedEllpack.padding(layout, segments, inOrder) <= TOLERABLE_PADDING
                ? new Even<>(SlicedEllpack.of(real, layout, segments, inOrder, entries))
                : new Uneven<>(List.copyOf(SortedPass.all(real, layout, segments, entries, row -> row)));
    }

    /** For short rows of about one length, where lane i is simply row i. */
    record Even<T, V extends Buffer>(SlicedEllpack<T, V> ellpack) implements SparseMultiplier<T, V> {
        @Override
        public List<Task> passes(V x, V y, VectorAccess access) {
            VectorView<T> vector = ellpack.real().view(x, access);
            RealType<T, V> real = ellpack.real();
            return List.of(ellpack.multiplying(vector, row -> sum -> real.set(y, row, sum)));
        }

        @Override
        public Optional<VectorView<T>> rowByRow(V x) {
            VectorView<T> vector = ellpack.real().view(x, VectorAccess.LOADS);
            // The CPU's layout is fast only where one index takes a whole slice.
            return ellpack.layout() == SparseLayout.GPU
                    ? Optional.of(row -> ellpack.multiply(row, vector))
                    : Optional.empty();
        }

        @Override
        public void close() {
            ellpack.close();
        }
    }

    /**
     * For any rows. The segments of a long row leave partial sums, and adding those is one more sparse product, with a
     * matrix of ones. So each pass multiplies the partial sums of the one before, until none are left.
     */
    record Uneven<T, V extends Buffer>(List<SortedPass<T, V>> sortedPasses) implements SparseMultiplier<T, V> {
        @Override
        public List<Task> passes(V x, V y, VectorAccess access) {
            RealType<T, V> real = sortedPasses.getFirst().ellpack.real();
            List<Task> passes = new ArrayList<>();
            VectorView<T> vector = real.view(x, access);
            for (SortedPass<T, V> pass : sortedPasses) {
                V partialSums = real.scratch(pass.partialSums);
                passes.add(pass.multiplying(vector, y, partialSums));
                vector = real.view(partialSums, VectorAccess.LOADS);
            }
            return passes;
        }

        @Override
        public void close() {
            for (SortedPass<T, V> pass : sortedPasses) {
                pass.ellpack.close();
                pass.targets.close();
            }
        }
    }

    /**
     * Segments sorted by length, so that a slice needs little padding.
     *
     * @param targets for each lane, its row of the result, or the complement of its place among the partial sums
     */
    record SortedPass<T, V extends Buffer>(SlicedEllpack<T, V> ellpack, Ints targets, int partialSums) {
        private static final int SORTED_WINDOW = 4096;

        /** Returns the pass over these segments, and those that add up its partial sums. */
        static <T, V extends Buffer> List<SortedPass<T, V>> all(
                RealType<T, V> real,
                SparseLayout layout,
                RowSegments segments,
                Entries entries,
                IntUnaryOperator resultRow) {
            int[] cutRows = segments.cutRows();
            int[] firstSums = new int[cutRows.length + 1];
            for (int cut = 0; cut < cutRows.length; cut++) {
                firstSums[cut + 1] = firstSums[cut] + segments.countIn(cutRows[cut]);
            }
            int[] order = segments.sortedWithin(SORTED_WINDOW);
            IntStream targets = Arrays.stream(order).map(segment -> {
                int cut = Arrays.binarySearch(cutRows, segments.row(segment));
                return cut < 0
                        ? resultRow.applyAsInt(segments.row(segment))
                        : ~(firstSums[cut] + segments.rank(segment));
            });
            List<SortedPass<T, V>> sortedPasses = new ArrayList<>();
            sortedPasses.add(new SortedPass<>(
                    SlicedEllpack.of(real, layout, segments, order, entries),
                    Ints.of(targets.toArray()),
                    firstSums[cutRows.length]));
            if (cutRows.length > 0) {
                Entries ones = new Entries(position -> position, _ -> 1);
                sortedPasses.addAll(
                        all(real, layout, new RowSegments(firstSums), ones, cut -> resultRow.applyAsInt(cutRows[cut])));
            }
            return sortedPasses;
        }

        Task multiplying(VectorView<T> x, V y, V sums) {
            return ellpack.multiplying(x, lane -> {
                int target = targets.get(lane);
                return sum -> {
                    if (target >= 0) {
                        ellpack.real().set(y, target, sum);
                    } else {
                        ellpack.real().set(sums, ~target, sum);
                    }
                };
            });
        }
    }
}
