package dev.texel.ops;

import dev.texel.data.DenseMatrix;
import dev.texel.data.Doubles;
import dev.texel.data.Matrix;
import dev.texel.data.SparseMatrix;
import java.util.SplittableRandom;
import java.util.function.IntUnaryOperator;

/** Seeded matrices, and their products by plain loops. Random values fit a float, so both precisions see the same. */
public final class TestMatrices {
    /**
     * One element of a product.
     *
     * @param magnitude the sum of the terms' magnitudes
     */
    record RowSum(double value, double magnitude, int terms) {
        static final RowSum EMPTY = new RowSum(0, 0, 0);

        RowSum plus(double term) {
            return new RowSum(value + term, magnitude + Math.abs(term), terms + 1);
        }

        /**
         * Bounds the distance to the same sum in any order, with this unit roundoff. Each of the two errs by at most
         * γ = ku / (1 - ku) of the magnitude, for k terms (Higham, Accuracy and Stability of Numerical Algorithms).
         */
        double bound(double roundoff) {
            return (gamma(roundoff) + gamma(0x1p-53)) * magnitude;
        }

        private double gamma(double roundoff) {
            return terms * roundoff / (1 - terms * roundoff);
        }
    }

    private TestMatrices() {}

    static double[] vector(int length) {
        return new SplittableRandom(length)
                .doubles(length, -1, 1)
                .map(value -> (float) value)
                .toArray();
    }

    static DenseMatrix dense(int rows, int columns) {
        return new DenseMatrix(rows, columns, Doubles.of(vector(rows * columns)));
    }

    public static SparseMatrix sparse(int rows, int columns, IntUnaryOperator rowLength) {
        var random = new SplittableRandom(rows);
        SparseMatrix.Builder builder = SparseMatrix.builder(rows, columns);
        for (int row = 0; row < rows; row++) {
            int length = rowLength.applyAsInt(row);
            for (int entry = 0; entry < length; entry++) {
                int stretch = columns / length;
                builder.add(row, entry * stretch + random.nextInt(stretch), random.nextFloat(-1, 1));
            }
        }
        return builder.build();
    }

    /** Returns a multiple of the five-point Laplacian of a square grid. */
    static SparseMatrix laplacian(int side, double factor) {
        SparseMatrix.Builder builder = SparseMatrix.builder(side * side, side * side);
        for (int i = 0; i < side * side; i++) {
            builder.add(i, i, 4 * factor);
            if (i % side > 0) {
                builder.add(i, i - 1, -factor).add(i - 1, i, -factor);
            }
            if (i >= side) {
                builder.add(i, i - side, -factor).add(i - side, i, -factor);
            }
        }
        return builder.build();
    }

    static RowSum multiply(Matrix matrix, int row, double[] x) {
        RowSum sum = RowSum.EMPTY;
        if (matrix instanceof SparseMatrix sparse) {
            for (int at = sparse.rowStarts().get(row); at < sparse.rowStarts().get(row + 1L); at++) {
                sum = sum.plus(
                        sparse.values().get(at) * x[sparse.columnIndices().get(at)]);
            }
        } else {
            for (int column = 0; column < x.length; column++) {
                sum = sum.plus(matrix.get(row, column) * x[column]);
            }
        }
        return sum;
    }
}
