package dev.texel.ops;

import dev.texel.data.DenseMatrix;
import dev.texel.data.Doubles;
import dev.texel.data.Matrix;
import dev.texel.data.SparseMatrix;
import dev.texel.ops.SolverException.Reason;
import java.util.Arrays;

/** The diagonal preconditioner, and the checks that a matrix suits it. Messages count from 1, as matrix files do. */
final class Jacobi {
    /** Mirrored elements may differ by this share of their diagonal's size: assembly leaves such rounding errors. */
    private static final double ASYMMETRY = 1e-12;

    private final Matrix matrix;
    private final double[] diagonal;

    private Jacobi(Matrix matrix) {
        this.matrix = matrix;
        this.diagonal = new double[matrix.rows()];
        Arrays.setAll(diagonal, row -> matrix.get(row, row));
    }

    static void requireSquare(Matrix matrix) {
        if (matrix.rows() != matrix.columns()) {
            throw new SolverException(
                    Reason.NOT_SYMMETRIC,
                    "the matrix is not symmetric, nor even square: it has %d rows and %d columns"
                            .formatted(matrix.rows(), matrix.columns()));
        }
    }

    /** Returns the inverse of the diagonal, or throws if a square matrix is plainly not symmetric and definite. */
    static Doubles inverseDiagonal(Matrix matrix) {
        Jacobi jacobi = new Jacobi(matrix);
        for (int row = 0; row < matrix.rows(); row++) {
            jacobi.checkRow(row);
        }
        jacobi.requireOneSign();
        return Doubles.of(
                Arrays.stream(jacobi.diagonal).map(element -> 1 / element).toArray());
    }

    private void checkRow(int row) {
        switch (matrix) {
            case DenseMatrix dense -> {
                for (int column = 0; column <= row; column++) {
                    check(row, column, dense.get(row, column));
                }
            }
            case SparseMatrix sparse -> {
                for (int at = sparse.rowStarts().get(row);
                        at < sparse.rowStarts().get(row + 1L);
                        at++) {
                    check(row, sparse.columnIndices().get(at), sparse.values().get(at));
                }
            }
        }
    }

    private void check(int i, int j, double value) {
        double mirrored = matrix.get(j, i);
        requireFinite(i, j, value);
        requireFinite(j, i, mirrored);
        double scale = Math.sqrt(Math.abs(diagonal[i])) * Math.sqrt(Math.abs(diagonal[j]));
        if (Math.abs(value - mirrored) > ASYMMETRY * scale) {
            throw new SolverException(
                    Reason.NOT_SYMMETRIC,
                    "the matrix is not symmetric, as conjugate gradients need: %s, but %s"
                            .formatted(describe(i, j, value), describe(j, i, mirrored)));
        }
    }

    private static void requireFinite(int i, int j, double value) {
        if (!Double.isFinite(value)) {
            throw new IllegalArgumentException("the matrix must be finite, but " + describe(i, j, value));
        }
    }

    private void requireOneSign() {
        for (int row = 0; row < diagonal.length; row++) {
            if (diagonal[row] * Math.signum(diagonal[0]) <= 0) {
                throw new SolverException(
                        Reason.BREAKDOWN,
                        "breakdown: the matrix is not positive definite, since its diagonal %s: %s"
                                .formatted(
                                        diagonal[row] == 0 ? "has a zero" : "changes sign",
                                        describe(row, row, diagonal[row])));
            }
        }
    }

    private static String describe(int row, int column, double value) {
        return "row %d, column %d holds %s".formatted(row + 1, column + 1, value);
    }
}
