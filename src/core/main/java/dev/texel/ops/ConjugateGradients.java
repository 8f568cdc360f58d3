package dev.texel.ops;

import dev.texel.data.Doubles;
import dev.texel.data.Matrix;
import dev.texel.device.Device;
import dev.texel.kernel.Graph;
import dev.texel.kernel.Task;
import dev.texel.ops.SolverException.Reason;
import dev.texel.ops.linalg.ConjugateGradientTasks;
import dev.texel.ops.linalg.ConjugateGradientTasks.Status;
import dev.texel.ops.linalg.JacobiPreconditioner;
import dev.texel.ops.linalg.SparseLayout;
import java.util.Locale;
import java.util.function.Consumer;

/**
 * Solves Ax = b for a symmetric, definite matrix, by conjugate gradients with the diagonal as preconditioner. The
 * iteration stays on the device, and every device takes the same steps to the same bits.
 *
 * <p>What x holds at the start is the first guess. To solve for another right-hand side, change b and solve again. The
 * matrix is prepared as a {@link MatrixProduct} is. Not thread-safe.
 *
 * {@snippet :
 * Matrix matrix = new DenseMatrix(2, 2, Doubles.of(4, 1, 1, 3));
 * Doubles x = Doubles.allocate(2);
 * try (Device device = Device.best();
 *         var solver = ConjugateGradients.of(matrix, Doubles.of(1, 2), x, ConjugateGradients.Goal.DEFAULT, device)) {
 *     double residual = solver.solve(device).relativeResidual();
 * }
 * }
 */
public final class ConjugateGradients implements AutoCloseable {
    /** The host waits for the device once in so many iterations. The result does not depend on it. */
    private static final int ITERATIONS_PER_CHECK = 16;

    /**
     * Near the limit of precision the true residual stops falling, so the solve ends after this many restarts in a row
     * that reach no new low.
     */
    private static final int FRUITLESS_RESTARTS = 8;

    /**
     * When to stop.
     *
     * {@snippet :
     * var rough = ConjugateGradients.Goal.DEFAULT.withTolerance(1e-4).withMaxIterations(200);
     * }
     *
     * @param tolerance the relative residual to reach, |b - Ax| / |b| in the Euclidean norm; positive
     * @param maxIterations how many iterations may be spent; not negative
     */
    public record Goal(double tolerance, int maxIterations) {
        /** A tolerance of 10⁻⁹, within 100,000 iterations. */
        public static final Goal DEFAULT = new Goal(1e-9, 100_000);

        /** Throws {@link IllegalArgumentException} unless the numbers are as described. */
        public Goal {
            if (!(tolerance > 0 && Double.isFinite(tolerance))) {
                throw new IllegalArgumentException("the tolerance must be positive and finite, not " + tolerance);
            }
            if (maxIterations < 0) {
                throw new IllegalArgumentException("the most iterations cannot be negative: " + maxIterations);
            }
        }

        /** Returns this goal with another tolerance. */
        public Goal withTolerance(double newTolerance) {
            return new Goal(newTolerance, maxIterations);
        }

        /** Returns this goal with another limit on iterations. */
        public Goal withMaxIterations(int newMaxIterations) {
            return new Goal(tolerance, newMaxIterations);
        }
    }

    /**
     * How a solve ended.
     *
     * {@snippet :
     * var result = new ConjugateGradients.Result(12, 4e-10);
     * }
     *
     * @param iterations how many were taken
     * @param relativeResidual |b - Ax| / |b|, computed afresh from x; 0 if b is zero
     */
    public record Result(int iterations, double relativeResidual) {}

    private final Goal goal;
    private final ConjugateGradientTasks tasks;
    private final Graph start;
    private final Graph restart;
    private final Graph iteration;

    private ConjugateGradients(Goal goal, ConjugateGradientTasks tasks) {
        this.goal = goal;
        this.tasks = tasks;
        this.start = Graph.of(tasks.start());
        this.restart = Graph.of(tasks.restart());
        this.iteration = Graph.of(tasks.iteration());
    }

    /** Prepares to solve for x, as far as {@link Goal#DEFAULT}. */
    public static ConjugateGradients of(Matrix matrix, Doubles b, Doubles x) {
        return of(matrix, b, x, Goal.DEFAULT);
    }

    /**
     * Prepares to solve for x.
     *
     * @throws SolverException if the matrix is not symmetric, or its diagonal shows that it is not definite
     * @throws IllegalArgumentException if a length does not fit, b and x are one buffer, or the matrix is not finite
     */
    public static ConjugateGradients of(Matrix matrix, Doubles b, Doubles x, Goal goal) {
        return of(matrix, b, x, goal, SparseLayout.GPU);
    }

    /** Does the same, in the layout that is fastest on a device. It still solves on any other, to the same bits. */
    public static ConjugateGradients of(Matrix matrix, Doubles b, Doubles x, Goal goal, Device device) {
        return of(matrix, b, x, goal, SparseLayout.of(device));
    }

    private static ConjugateGradients of(Matrix matrix, Doubles b, Doubles x, Goal goal, SparseLayout layout) {
        requireSquare(matrix);
        MatrixProduct.requireLength("right-hand side", b, matrix.rows(), "rows");
        MatrixProduct.requireLength("solution", x, matrix.columns(), "columns");
        if (b.equals(x)) {
            throw new IllegalArgumentException("the solution cannot overwrite b: give x a buffer of its own");
        }
        Doubles inverseDiagonal = JacobiPreconditioner.inverseDiagonal(matrix, SolverException::new);
        return new ConjugateGradients(goal, new ConjugateGradientTasks(matrix, inverseDiagonal, b, x, goal, layout));
    }

    /**
     * Iterates until the true residual of x is within the tolerance.
     *
     * @throws SolverException on a breakdown, or if the goal is not reached
     * @throws IllegalArgumentException if b is not finite
     */
    public Result solve(Device device) {
        return solve(device::run);
    }

    /** Solves as {@link #solve(Device)} does, and has the caller run each graph, perhaps to verify or time it. */
    public Result solve(Consumer<Graph> runner) {
        runner.accept(start);
        if (!tasks.hasFiniteRightHandSide()) {
            throw new IllegalArgumentException("the right-hand side must be finite, but it holds an infinity or NaN");
        }
        double lowest = Double.POSITIVE_INFINITY;
        for (int fruitless = 0; tasks.status() == Status.RUNNING && fruitless < FRUITLESS_RESTARTS; ) {
            iterateUntilStopped(runner);
            runner.accept(restart);
            fruitless = tasks.relativeResidual() < lowest ? 0 : fruitless + 1;
            lowest = Math.min(lowest, tasks.relativeResidual());
        }
        if (tasks.status() != Status.CONVERGED) {
            throw noConvergence();
        }
        return new Result(tasks.iterations(), tasks.relativeResidual());
    }

    /** Returns the task that begins from what b and x then hold, for a graph that runs its own iterations. */
    public Task start() {
        return start.tasks().getFirst();
    }

    /**
     * Returns the task of one iteration, to run any number of times after {@link #start()}. It leaves x alone once the
     * iteration has reached the goal by its own estimate, spent its iterations or broken down, and reports none of
     * these.
     */
    public Task iteration() {
        return iteration.tasks().getFirst();
    }

    /** Frees the working vectors and the prepared matrix. The matrix, b and x stay open. */
    @Override
    public void close() {
        tasks.close();
    }

    private static void requireSquare(Matrix matrix) {
        if (matrix.rows() != matrix.columns()) {
            throw new SolverException(
                    Reason.NOT_SYMMETRIC,
                    "the matrix is not symmetric, nor even square: it has %d rows and %d columns"
                            .formatted(matrix.rows(), matrix.columns()));
        }
    }

    private void iterateUntilStopped(Consumer<Graph> runner) {
        while (tasks.status() == Status.RUNNING) {
            for (int i = 0; i < ITERATIONS_PER_CHECK; i++) {
                runner.accept(iteration);
            }
        }
        if (tasks.status() == Status.BROKEN) {
            String cause = Double.isFinite(tasks.relativeResidual())
                    ? "the matrix is singular or not positive definite"
                    : "the residual is not finite; check the first guess, and that the matrix is not singular";
            throw new SolverException(
                    Reason.BREAKDOWN, "breakdown in iteration %d: %s".formatted(tasks.iterations() + 1, cause));
        }
    }

    private SolverException noConvergence() {
        String advice = tasks.status() == Status.EXHAUSTED
                ? "allow more iterations, or a larger tolerance"
                : "rounding errors keep it there, so ask for a larger tolerance";
        return new SolverException(
                Reason.NO_CONVERGENCE,
                String.format(
                        Locale.ROOT,
                        "no convergence: after %d iterations the relative residual is %.2e, above the tolerance %.2e; %s",
                        tasks.iterations(),
                        tasks.relativeResidual(),
                        goal.tolerance(),
                        advice));
    }
}
