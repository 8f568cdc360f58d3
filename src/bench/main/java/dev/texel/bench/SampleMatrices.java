package dev.texel.bench;

import dev.texel.data.Doubles;
import dev.texel.data.Ints;
import dev.texel.data.SparseMatrix;
import java.util.function.IntUnaryOperator;
import java.util.stream.IntStream;

/** The sparse matrices of the benchmarks. The peers build the same ones. */
final class SampleMatrices {
    private SampleMatrices() {}

    /** Returns 16 entries a row, in a band of 20,000 columns. */
    static SparseMatrix even(int rows) {
        return random(rows, 20_000, _ -> 16);
    }

    /**
     * Returns rows of 3 to 100,000 entries in any columns. As in a web graph, their lengths have a Pareto distribution
     * of shape 1.2.
     */
    static SparseMatrix powerLaw(int rows) {
        return random(rows, rows, row -> (int) Math.min(3 / Math.pow(1.0 - Noise.unit(row), 1 / 1.2), 100_000));
    }

    /** Returns the five-point Laplacian of a square grid. */
    static SparseMatrix poisson(int side) {
        int rows = side * side;
        SparseMatrix.Builder builder = SparseMatrix.builder(rows, rows);
        for (int row = 0; row < rows; row++) {
            builder.add(row, row, 4);
            if (row % side > 0) {
                builder.add(row, row - 1, -1).add(row - 1, row, -1);
            }
            if (row >= side) {
                builder.add(row, row - side, -1).add(row - side, row, -1);
            }
        }
        return builder.build();
    }

    /** A row's band is cut into equal stretches with one entry in each, so its columns ascend. */
    private static SparseMatrix random(int rows, int band, IntUnaryOperator length) {
        int[] starts = new int[rows + 1];
        for (int row = 0; row < rows; row++) {
            starts[row + 1] = starts[row] + length.applyAsInt(row);
        }
        int[] columns = new int[starts[rows]];
        double[] values = new double[starts[rows]];
        IntStream.range(0, rows).parallel().forEach(row -> {
            int stretch = band / (starts[row + 1] - starts[row]);
            for (int k = starts[row]; k < starts[row + 1]; k++) {
                int first = Math.min(row, rows - band) + (k - starts[row]) * stretch;
                columns[k] = first + Integer.remainderUnsigned(Noise.hash(k), stretch);
                values[k] = Noise.unit(k);
            }
        });
        return new SparseMatrix(rows, rows, Ints.of(starts), Ints.of(columns), Doubles.of(values));
    }
}
