package dev.texel.ops;

import java.io.Serial;

/**
 * {@link ConjugateGradients} cannot solve a system. The message gives the cause in one line.
 *
 * {@snippet :
 * Matrix lopsided = new DenseMatrix(2, 2, Doubles.of(2, 1, 0, 2));
 * try {
 *     ConjugateGradients.of(lopsided, Doubles.of(1, 1), Doubles.allocate(2)).close();
 * } catch (SolverException refused) {
 *     SolverException.Reason reason = refused.reason(); // NOT_SYMMETRIC
 * }
 * }
 */
public final class SolverException extends RuntimeException {
    @Serial
    private static final long serialVersionUID = 1;

    /**
     * What went wrong.
     *
     * {@snippet :
     * SolverException.Reason worthAnotherTry = SolverException.Reason.NO_CONVERGENCE;
     * }
     */
    public enum Reason {
        /** The matrix is not square, or differs from its transpose. */
        NOT_SYMMETRIC,
        /** The matrix is singular or indefinite, or a number overflowed. */
        BREAKDOWN,
        /** The tolerance was not reached. The solution's buffer holds the last estimate. */
        NO_CONVERGENCE
    }

    private final Reason reason;

    SolverException(Reason reason, String message) {
        super(message);
        this.reason = reason;
    }

    /** Returns what went wrong. */
    public Reason reason() {
        return reason;
    }
}
