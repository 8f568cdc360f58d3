package dev.texel.ops;

import static dev.texel.ops.TestMatrices.laplacian;
import static dev.texel.ops.TestMatrices.vector;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.within;

import dev.texel.data.DenseMatrix;
import dev.texel.data.Doubles;
import dev.texel.data.Matrix;
import dev.texel.data.SparseMatrix;
import dev.texel.device.Device;
import dev.texel.io.Matrices;
import dev.texel.kernel.Graph;
import dev.texel.ops.ConjugateGradients.Goal;
import dev.texel.ops.ConjugateGradients.Result;
import dev.texel.ops.SolverException.Reason;
import dev.texel.ops.TestMatrices.RowSum;
import dev.texel.testing.OnEveryDevice;
import dev.texel.testing.Samples;
import dev.texel.testing.TestDevices;
import java.io.IOException;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.DoubleStream;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;
import org.junit.jupiter.api.Test;

class ConjugateGradientsTest {
    /** What the first device to solve each sample got. The reference is too slow to solve them again for each. */
    private static final Map<String, Solved> FIRST_SOLUTIONS = new ConcurrentHashMap<>();

    private final Device reference = TestDevices.shared("reference");

    private record Solved(Result result, Doubles x) {}

    @OnEveryDevice
    void everyDeviceTakesTheSameStepsToTheSameBits(Device device) {
        int side = TestDevices.isThorough(device) ? 20 : 9;
        for (Matrix matrix : List.of(laplacian(side, 1), arrow(200), hilbertPlusIdentity(40))) {
            double[] b = vector(matrix.rows());
            Solved expected = solve(reference, matrix, b, Goal.DEFAULT);
            Doubles x = Doubles.allocate(b.length);
            try (var solver = ConjugateGradients.of(matrix, Doubles.of(b), x)) {
                assertThat(solver.solve(graph -> device.verify(graph).requireIdentical()))
                        .isEqualTo(expected.result);
            }
            assertThat(x.toArray()).isEqualTo(expected.x.toArray());
        }
    }

    @Test
    void theLayoutForTheCpuChangesNoBit() {
        Device cpu = TestDevices.shared("cpu");
        for (Matrix matrix : List.of(laplacian(9, 1), arrow(200))) {
            double[] b = vector(matrix.rows());
            Solved expected = solve(cpu, matrix, b, Goal.DEFAULT);
            Doubles x = Doubles.allocate(b.length);
            try (var solver = ConjugateGradients.of(matrix, Doubles.of(b), x, Goal.DEFAULT, cpu)) {
                assertThat(solver.solve(cpu)).isEqualTo(expected.result);
            }
            assertThat(x.toArray()).isEqualTo(expected.x.toArray());
        }
    }

    @OnEveryDevice
    void solvesIllConditionedSamplesToTheSameBits(Device device) throws IOException {
        for (String name : TestDevices.isThorough(device) ? List.of("1138_bus", "bcsstk13") : List.of("1138_bus")) {
            Matrix matrix = Matrices.read(Samples.path("mtx/" + name + ".mtx"));
            Solved solved = solve(device, matrix, ones(matrix.rows()), Goal.DEFAULT);
            assertThat(solved.result.relativeResidual()).isLessThanOrEqualTo(1e-9);
            Solved first = FIRST_SOLUTIONS.computeIfAbsent(name, _ -> solved);
            assertThat(solved.result).isEqualTo(first.result);
            assertThat(solved.x.toArray()).isEqualTo(first.x.toArray());
        }
    }

    @OnEveryDevice
    void iterationsPastConvergenceChangeNothingAndMoveNoData(Device device) {
        Matrix matrix = laplacian(6, 1);
        Solved expected = solve(reference, matrix, vector(36), Goal.DEFAULT);
        Doubles x = Doubles.allocate(36);
        try (var solver = ConjugateGradients.of(matrix, Doubles.of(vector(36)), x)) {
            device.run(solver.start(), solver.iteration());
            long moved =
                    device.statistics().uploadedBytes() + device.statistics().downloadedBytes();
            device.run(Graph.of(Collections.nCopies(expected.result.iterations() + 20, solver.iteration())));
            assertThat(device.statistics().uploadedBytes() + device.statistics().downloadedBytes())
                    .isEqualTo(moved);
        }
        assertThat(x.toArray()).isEqualTo(expected.x.toArray());
    }

    @OnEveryDevice
    void anIndefiniteMatrixBreaksDown(Device device) {
        Matrix indefinite = new DenseMatrix(2, 2, Doubles.of(1, 2, 2, 1));
        assertFails(
                () -> solve(device, indefinite, new double[] {1, -1}, Goal.DEFAULT),
                Reason.BREAKDOWN,
                "breakdown in iteration 1: the matrix is singular or not positive definite");
    }

    @OnEveryDevice
    void tooFewIterationsAreAnErrorThatKeepsTheEstimate(Device device) {
        Doubles x = Doubles.allocate(100);
        try (var solver = ConjugateGradients.of(laplacian(10, 1), Doubles.of(ones(100)), x, new Goal(1e-9, 3))) {
            assertFails(() -> solver.solve(device), Reason.NO_CONVERGENCE, "no convergence: after 3 iterations");
        }
        assertThat(x.get(55)).isPositive();
    }

    @Test
    void thePreconditionerSolvesADiagonalMatrixAtOnce() {
        Matrix diagonal = SparseMatrix.builder(3, 3)
                .add(0, 0, 2)
                .add(1, 1, 0x1p30)
                .add(2, 2, 0.25)
                .build();
        Solved solved = solve(reference, diagonal, ones(3), Goal.DEFAULT);
        assertThat(solved.result).isEqualTo(new Result(1, 0));
        assertThat(solved.x.toArray()).containsExactly(0.5, 0x1p-30, 4);
    }

    @Test
    void theSignAndScaleOfASystemDoNotMatter() {
        Solved plain = solve(reference, laplacian(6, 1), vector(36), Goal.DEFAULT);
        for (double scale : new double[] {0x1p-700, 0x1p700}) {
            Doubles b = Doubles.of(
                    Arrays.stream(vector(36)).map(element -> -scale * element).toArray());
            Doubles x = Doubles.allocate(36);
            assertThat(ConjugateGradients.of(laplacian(6, -1), b, x).solve(reference))
                    .isEqualTo(plain.result);
            assertThat(Arrays.stream(x.toArray())
                            .map(element -> element / scale)
                            .toArray())
                    .isEqualTo(plain.x.toArray());
        }
    }

    @Test
    void solvingAgainStartsFromTheLastSolutionAndTheNewRightHandSide() {
        Doubles b = Doubles.of(vector(36));
        Doubles x = Doubles.allocate(36);
        try (var solver = ConjugateGradients.of(laplacian(6, 1), b, x)) {
            assertThat(solver.solve(reference).iterations()).isPositive();
            assertThat(solver.solve(reference).iterations()).isZero();
            b.write(bytes -> bytes.fill((byte) 0));
            assertThat(solver.solve(reference)).isEqualTo(new Result(0, 0));
        }
        assertThat(x.toArray()).containsOnly(0);
    }

    @Test
    void aToleranceBelowRoundingEndsEarly() {
        assertFails(
                () -> solve(reference, laplacian(6, 1), vector(36), Goal.DEFAULT.withTolerance(1e-300)),
                Reason.NO_CONVERGENCE,
                "rounding errors keep it there");
    }

    @Test
    void refusesAMatrixThatIsNotSymmetric() {
        Matrix upper = SparseMatrix.builder(2, 2)
                .add(0, 0, 2)
                .add(0, 1, 1)
                .add(1, 1, 2)
                .build();
        assertFails(
                () -> prepare(upper), Reason.NOT_SYMMETRIC, "row 1, column 2 holds 1.0, but row 2, column 1 holds 0.0");
        assertFails(
                () -> prepare(new DenseMatrix(2, 2, Doubles.of(0, 1, -1, 0))), Reason.NOT_SYMMETRIC, "not symmetric");
        assertFails(() -> prepare(TestMatrices.dense(2, 3)), Reason.NOT_SYMMETRIC, "2 rows and 3 columns");
    }

    @Test
    void acceptsTheAsymmetryOfRounding() {
        solve(reference, new DenseMatrix(2, 2, Doubles.of(2, 0.1 + 0.2, 0.3, 2)), vector(2), Goal.DEFAULT);
    }

    @Test
    void refusesADiagonalThatCannotBeDefinite() {
        assertFails(
                () -> prepare(new DenseMatrix(2, 2, Doubles.of(0, 1, 1, 1))), Reason.BREAKDOWN, "has a zero: row 1");
        assertFails(
                () -> prepare(new DenseMatrix(2, 2, Doubles.of(1, 0, 0, -1))), Reason.BREAKDOWN, "changes sign: row 2");
    }

    @Test
    void refusesNumbersThatAreNotFinite() {
        assertThatIllegalArgumentException()
                .isThrownBy(() -> prepare(new DenseMatrix(2, 2, Doubles.of(1, Double.NaN, 0, 1))))
                .withMessage("the matrix must be finite, but row 1, column 2 holds NaN");
        assertThatIllegalArgumentException()
                .isThrownBy(() -> solve(reference, laplacian(1, 1), new double[] {Double.NaN}, Goal.DEFAULT))
                .withMessageContaining("the right-hand side must be finite");
        assertFails(
                () -> ConjugateGradients.of(laplacian(1, 1), Doubles.of(1), Doubles.of(Double.NaN))
                        .solve(reference),
                Reason.BREAKDOWN,
                "check the first guess");
    }

    @Test
    void refusesArgumentsThatDoNotFit() {
        Doubles four = Doubles.allocate(4);
        assertThatIllegalArgumentException()
                .isThrownBy(() -> ConjugateGradients.of(laplacian(2, 1), Doubles.allocate(3), four))
                .withMessage("the right-hand side has 3 elements, but the matrix has 4 rows");
        assertThatIllegalArgumentException()
                .isThrownBy(() -> ConjugateGradients.of(laplacian(2, 1), four, four))
                .withMessageContaining("cannot overwrite b");
        assertThatIllegalArgumentException().isThrownBy(() -> new Goal(0, 1)).withMessageContaining("positive");
        assertThatIllegalArgumentException().isThrownBy(() -> new Goal(1, -1)).withMessageContaining("negative");
    }

    /** Solves, and checks the reported residual against one from plain loops. */
    private static Solved solve(Device device, Matrix matrix, double[] b, Goal goal) {
        Doubles x = Doubles.allocate(b.length);
        Result result;
        try (var solver = ConjugateGradients.of(matrix, Doubles.of(b), x, goal)) {
            result = solver.solve(device);
        }
        double[] solution = x.toArray();
        double[] residual = new double[b.length];
        double[] bounds = new double[b.length];
        for (int row = 0; row < b.length; row++) {
            RowSum sum = TestMatrices.multiply(matrix, row, solution).plus(-b[row]);
            residual[row] = sum.value();
            bounds[row] = sum.bound(0x1p-53);
        }
        // By the triangle inequality, the two norms differ by at most the norm of the rows' bounds.
        assertThat(result.relativeResidual())
                .isLessThanOrEqualTo(goal.tolerance())
                .isCloseTo(norm(residual) / norm(b), within(norm(bounds) / norm(b)));
        return new Solved(result, x);
    }

    private static void prepare(Matrix matrix) {
        ConjugateGradients.of(matrix, Doubles.allocate(matrix.rows()), Doubles.allocate(matrix.rows()))
                .close();
    }

    private static void assertFails(ThrowingCallable call, Reason reason, String message) {
        assertThatExceptionOfType(SolverException.class)
                .isThrownBy(call)
                .withMessageContaining(message)
                .extracting(SolverException::reason)
                .isEqualTo(reason);
    }

    /** Returns a diagonal matrix with a full first row and column. */
    private static Matrix arrow(int size) {
        SparseMatrix.Builder builder = SparseMatrix.builder(size, size).add(0, 0, size);
        for (int i = 1; i < size; i++) {
            builder.add(i, i, 1 + i).add(0, i, 1).add(i, 0, 1);
        }
        return builder.build();
    }

    private static Matrix hilbertPlusIdentity(int size) {
        double[] values = new double[size * size];
        Arrays.setAll(values, at -> 1.0 / (1 + at / size + at % size) + (at / size == at % size ? 1 : 0));
        return new DenseMatrix(size, size, Doubles.of(values));
    }

    private static double[] ones(int length) {
        return DoubleStream.generate(() -> 1).limit(length).toArray();
    }

    private static double norm(double[] vector) {
        return Math.sqrt(Arrays.stream(vector).map(element -> element * element).sum());
    }
}
