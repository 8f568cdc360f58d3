package dev.texel.ops;

import dev.texel.data.Buffer;
import dev.texel.data.Ints;
import dev.texel.data.SparseMatrix;
import dev.texel.kernel.Task;
import dev.texel.ops.Reals.Source;
import dev.texel.ops.Slices.Entries;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.function.IntUnaryOperator;
import java.util.stream.IntStream;

/** Multiplies a sparse matrix from a copy in {@link Slices}. */
sealed interface SparseMultiplier<T, V extends Buffer> extends Multiplier<T, V> {
    /** Up to this share of padding costs less than sorting the rows does. */
    double TOLERABLE_PADDING = 0.125;

    static <T, V extends Buffer> Multiplier<T, V> of(SparseMatrix matrix, Reals<T, V> reals) {
        return Panels.of(matrix, reals, Panels.CACHED_BYTES).orElseGet(() -> whole(matrix, reals));
    }

    static <T, V extends Buffer> Multiplier<T, V> whole(SparseMatrix matrix, Reals<T, V> reals) {
        Pieces pieces = new Pieces(matrix.rowStarts().toArray());
        Entries entries = new Entries(matrix.columnIndices()::get, matrix.values()::get);
        int[] inOrder = IntStream.range(0, pieces.count()).toArray();
        return pieces.count() == matrix.rows() && Slices.padding(pieces, inOrder) <= TOLERABLE_PADDING
                ? new Even<>(Slices.of(reals, pieces, inOrder, entries))
                : new Uneven<>(List.copyOf(Layer.all(reals, pieces, entries, row -> row)));
    }

    /** For short rows of about one length, where lane i is simply row i. */
    record Even<T, V extends Buffer>(Slices<T, V> slices) implements SparseMultiplier<T, V> {
        @Override
        public List<Task> passes(V x, V y, VectorAccess access) {
            Source<T> vector = slices.reals().source(x, access);
            return List.of(Task.forEach(
                    slices.lanes(), row -> slices.reals().set(y, row, slices.multiply(row, vector))));
        }

        @Override
        public Optional<Source<T>> rowByRow(V x) {
            Source<T> vector = slices.reals().source(x, VectorAccess.LOADS);
            return Optional.of(row -> slices.multiply(row, vector));
        }

        @Override
        public void close() {
            slices.close();
        }
    }

    /**
     * For any rows. The pieces of a long row leave partial sums, and adding those is one more sparse product, with a
     * matrix of ones. So each layer multiplies the partial sums of the one before, until none are left.
     */
    record Uneven<T, V extends Buffer>(List<Layer<T, V>> layers) implements SparseMultiplier<T, V> {
        @Override
        public List<Task> passes(V x, V y, VectorAccess access) {
            Reals<T, V> reals = layers.getFirst().slices.reals();
            List<Task> passes = new ArrayList<>();
            Source<T> vector = reals.source(x, access);
            for (Layer<T, V> layer : layers) {
                V partialSums = reals.scratch(layer.partialSums);
                passes.add(layer.multiplying(vector, y, partialSums));
                vector = reals.source(partialSums, VectorAccess.LOADS);
            }
            return passes;
        }

        @Override
        public void close() {
            for (Layer<T, V> layer : layers) {
                layer.slices.close();
                layer.targets.close();
            }
        }
    }

    /**
     * Pieces sorted by length, so that a slice needs little padding.
     *
     * @param targets for each lane, its row of the result, or the complement of its place among the partial sums
     */
    record Layer<T, V extends Buffer>(Slices<T, V> slices, Ints targets, int partialSums) {
        private static final int SORTED_WINDOW = 4096;

        /** Returns the layer of these pieces, and those that add up its partial sums. */
        static <T, V extends Buffer> List<Layer<T, V>> all(
                Reals<T, V> reals, Pieces pieces, Entries entries, IntUnaryOperator resultRow) {
            int[] cutRows = pieces.cutRows();
            int[] firstSums = new int[cutRows.length + 1];
            for (int cut = 0; cut < cutRows.length; cut++) {
                firstSums[cut + 1] = firstSums[cut] + pieces.countIn(cutRows[cut]);
            }
            int[] order = pieces.sortedWithin(SORTED_WINDOW);
            IntStream targets = Arrays.stream(order).map(piece -> {
                int cut = Arrays.binarySearch(cutRows, pieces.row(piece));
                return cut < 0 ? resultRow.applyAsInt(pieces.row(piece)) : ~(firstSums[cut] + pieces.rank(piece));
            });
            List<Layer<T, V>> layers = new ArrayList<>();
            layers.add(new Layer<>(
                    Slices.of(reals, pieces, order, entries), Ints.of(targets.toArray()), firstSums[cutRows.length]));
            if (cutRows.length > 0) {
                Entries ones = new Entries(position -> position, _ -> 1);
                layers.addAll(all(reals, new Pieces(firstSums), ones, cut -> resultRow.applyAsInt(cutRows[cut])));
            }
            return layers;
        }

        Task multiplying(Source<T> x, V y, V sums) {
            return Task.forEach(slices.lanes(), lane -> {
                int target = targets.get(lane);
                T sum = slices.multiply(lane, x);
                if (target >= 0) {
                    slices.reals().set(y, target, sum);
                } else {
                    slices.reals().set(sums, ~target, sum);
                }
            });
        }
    }
}
