package dev.texel.ops.linalg;

import static dev.texel.kernel.Reduction.MAX;
import static dev.texel.kernel.Reduction.SUM;

import dev.texel.data.Buffer;
import dev.texel.data.Doubles;
import dev.texel.data.Ints;
import dev.texel.data.Matrix;
import dev.texel.kernel.Task;
import dev.texel.ops.ConjugateGradients.Goal;
import dev.texel.ops.VectorAccess;
import java.util.ArrayList;
import java.util.List;

/**
 * The tasks of preconditioned conjugate gradients, in the usual letters: r is the residual, z the preconditioned one, p
 * the direction, and q = Ap. An iteration makes three passes over memory, each fused with a dot product. Every scalar
 * stays on the device, which also decides when to stop.
 *
 * <p>The vectors r, p and q are divided by a power of two near the size of b, so that their squares stay in range.
 */
public final class ConjugateGradientTasks {
    public enum Status {
        RUNNING(0),
        CONVERGED(1),
        EXHAUSTED(2),
        BROKEN(3);

        private final int code;

        Status(int code) {
            this.code = code;
        }
    }

    /**
     * The first run stops once the updated residual has fallen by this factor. By then it says nothing about the true
     * one, and it would go on shrinking until it underflowed.
     */
    private static final double FIRST_REDUCTION = 1e-20;

    /** A run after a restart stops at this factor. Each iteration adds rounding error to x, so these runs are short. */
    private static final double LATER_REDUCTION = 1.0 / 16;

    private static final int STATUS = 0;
    private static final int ITERATIONS = 1;

    private final List<Buffer> owned = new ArrayList<>();
    private final Ints progress = own(Ints.allocate(2));
    private final Doubles largest = vector(1);
    private final Doubles bb = vector(1);
    private final Doubles rr = vector(1);
    private final Doubles rz = vector(1);
    private final Doubles nextRz = vector(1);
    private final Doubles pq = vector(1);
    private final Doubles stoppingResidual = vector(1);

    private final int n;
    private final Goal goal;
    private final Doubles b;
    private final Doubles x;
    private final Doubles r;
    private final Doubles p;
    private final Doubles q;
    private final Doubles inverseDiagonal;
    private final Multiplier<Double, Doubles> multiplier;

    /** Prepares the tasks, and takes over the inverse of the matrix's diagonal, which {@link #close()} frees. */
    public ConjugateGradientTasks(
            Matrix matrix, Doubles inverseDiagonal, Doubles b, Doubles x, Goal goal, SparseLayout layout) {
        this.inverseDiagonal = own(inverseDiagonal);
        this.multiplier = Multiplier.of(matrix, new RealType.OfDouble(), layout);
        this.n = matrix.rows();
        this.goal = goal;
        this.b = b;
        this.x = x;
        this.r = vector(n);
        this.p = vector(n);
        this.q = vector(n);
        q.markScratch();
    }

    /** Returns the task that measures b, and begins at iteration 0. */
    public Task start() {
        return Task.sequence(
                "start conjugate gradients",
                List.of(
                        MAX.into(largest, n, i -> Math.abs(b.get(i))),
                        SUM.into(bb, n, this::measureRightHandSide),
                        Task.fill(progress, _ -> 0),
                        begin(FIRST_REDUCTION)));
    }

    /** Returns the task that begins again from the true residual of x, from which r drifts as it is updated. */
    public Task restart() {
        return begin(LATER_REDUCTION);
    }

    private Task begin(double reduction) {
        List<Task> tasks = new ArrayList<>(multiplier.passes(x, q, VectorAccess.LOADS));
        tasks.add(SUM.into(rr, n, this::resetResidual));
        tasks.add(SUM.into(rz, n, i -> r.get(i) * p.get(i)));
        tasks.add(Task.forEach(1, _ -> {
            stoppingResidual.set(0, Math.max(goal.tolerance(), reduction * relativeResidual()));
            reportProgress(goal.tolerance());
        }));
        return Task.sequence("restart conjugate gradients", tasks);
    }

    public Task iteration() {
        List<Task> tasks = new ArrayList<>(multiplyingDirection());
        tasks.add(SUM.into(nextRz, n, this::updateResidual));
        tasks.add(SUM.into(rr, n, this::updateSolutionAndDirection));
        tasks.add(Task.forEach(1, _ -> finishIteration()));
        return Task.sequence("conjugate gradients", tasks);
    }

    public Status status() {
        return Status.values()[progress.get(STATUS)];
    }

    public int iterations() {
        return progress.get(ITERATIONS);
    }

    /** Returns |r| / |b|, which is the true relative residual just after a start or a restart. */
    public double relativeResidual() {
        return rr.get(0) == 0 ? 0 : Math.sqrt(rr.get(0) / bb.get(0));
    }

    public boolean hasFiniteRightHandSide() {
        return Double.isFinite(largest.get(0));
    }

    public void close() {
        owned.forEach(Buffer::close);
        multiplier.close();
    }

    private List<Task> multiplyingDirection() {
        return multiplier.rowByRow(p).map(this::multiplyingInOnePass).orElseGet(this::multiplyingFirst);
    }

    private List<Task> multiplyingInOnePass(VectorView<Double> product) {
        return List.of(SUM.into(pq, n, i -> {
            double element = product.at(i);
            q.set(i, element);
            return p.get(i) * element;
        }));
    }

    private List<Task> multiplyingFirst() {
        List<Task> tasks = new ArrayList<>(multiplier.passes(p, q, VectorAccess.LOADS));
        tasks.add(SUM.into(pq, n, i -> p.get(i) * q.get(i)));
        return tasks;
    }

    private double measureRightHandSide(int i) {
        if (largest.get(0) == 0) {
            // If b is zero, so is the solution, and no other x has a finite relative residual.
            x.set(i, 0);
        }
        double element = b.get(i) / scale();
        return element * element;
    }

    private double resetResidual(int i) {
        double residual = (b.get(i) - q.get(i)) / scale();
        r.set(i, residual);
        p.set(i, residual * inverseDiagonal.get(i));
        return residual * residual;
    }

    private double updateResidual(int i) {
        double residual = r.get(i);
        double product = q.get(i);
        double inverse = inverseDiagonal.get(i);
        double alpha = alpha();
        if (isStepping(alpha)) {
            residual = Math.fma(-alpha, product, residual);
            r.set(i, residual);
        }
        return residual * (residual * inverse);
    }

    private double updateSolutionAndDirection(int i) {
        double residual = r.get(i);
        double direction = p.get(i);
        double z = residual * inverseDiagonal.get(i);
        double alpha = alpha();
        double beta = nextRz.get(0) / rz.get(0);
        double solution = Math.fma(alpha * scale(), direction, x.get(i));
        if (isStepping(alpha)) {
            x.set(i, solution);
            p.set(i, Math.fma(beta, direction, z));
        }
        return residual * residual;
    }

    private void finishIteration() {
        if (isStepping(alpha())) {
            rz.set(0, nextRz.get(0));
            progress.set(ITERATIONS, iterations() + 1);
            reportProgress(stoppingResidual.get(0));
        } else if (isRunning()) {
            report(Status.BROKEN);
        }
    }

    private void reportProgress(double tolerance) {
        if (relativeResidual() <= tolerance) {
            report(Status.CONVERGED);
        } else {
            report(iterations() < goal.maxIterations() ? Status.RUNNING : Status.EXHAUSTED);
        }
    }

    private void report(Status status) {
        progress.set(STATUS, status.code);
    }

    /** Returns the length of the step, which is positive for a matrix that is definite. */
    private double alpha() {
        return rz.get(0) / pq.get(0);
    }

    private boolean isStepping(double alpha) {
        return isRunning() && alpha > 0 && alpha < Double.POSITIVE_INFINITY;
    }

    private boolean isRunning() {
        return progress.get(STATUS) == Status.RUNNING.code;
    }

    /** Returns the power of two by which r, p and q are divided. */
    private double scale() {
        long exponentBits = Double.doubleToRawLongBits(largest.get(0)) & 0x7FFL << 52;
        return Math.max(Double.longBitsToDouble(exponentBits), Double.MIN_NORMAL);
    }

    private Doubles vector(int length) {
        return own(Doubles.allocate(length));
    }

    private <B extends Buffer> B own(B buffer) {
        owned.add(buffer);
        return buffer;
    }
}
