package dev.texel.ops.linalg;

import dev.texel.data.DenseMatrix;
import dev.texel.data.Doubles;
import dev.texel.data.Matrix;
import dev.texel.data.SparseMatrix;
import dev.texel.ops.SolverException;
import dev.texel.ops.SolverException.Reason;
import java.util.Arrays;
import java.util.function.BiFunction;

/** The diagonal preconditioner, and the checks that a matrix suits it. Messages count from 1, as matrix files do. */
public final class JacobiPreconditioner {
    /**
     * Mirrored elements may differ by this share of their diagonal elements' size, since assembling a matrix leaves
     * such rounding errors.
     */
    private static final double ASYMMETRY = 1e-12;

    private final Matrix matrix;
    private final BiFunction<Reason, String, SolverException> refusal;
    private final double[] diagonal;

    private JacobiPreconditioner(Matrix matrix, BiFunction<Reason, String, SolverException> refusal) {
        this.matrix = matrix;
        this.refusal = refusal;
        this.diagonal = new double[matrix.rows()];
        Arrays.setAll(diagonal, row -> matrix.get(row, row));
    }

    /**
     * Returns the inverse of the diagonal, or throws if a square matrix is plainly not symmetric and definite.
     *
     * @param refusal makes the exception, whose constructor is not public
     */
    public static Doubles inverseDiagonal(Matrix matrix, BiFunction<Reason, String, SolverException> refusal) {
        JacobiPreconditioner jacobi = new JacobiPreconditioner(matrix, refusal);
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
            throw refusal.apply(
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
                throw refusal.apply(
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
