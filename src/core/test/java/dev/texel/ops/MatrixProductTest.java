package dev.texel.ops;

import static dev.texel.ops.TestMatrices.dense;
import static dev.texel.ops.TestMatrices.sparse;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;
import static org.assertj.core.api.Assertions.within;

import dev.texel.data.Buffer;
import dev.texel.data.DenseMatrix;
import dev.texel.data.Doubles;
import dev.texel.data.Floats;
import dev.texel.data.Matrix;
import dev.texel.data.SparseMatrix;
import dev.texel.device.Device;
import dev.texel.io.Matrices;
import dev.texel.kernel.Graph;
import dev.texel.kernel.Task;
import dev.texel.ops.TestMatrices.RowSum;
import dev.texel.testing.OnEveryDevice;
import dev.texel.testing.Samples;
import dev.texel.testing.TestDevices;
import java.io.IOException;
import java.util.Arrays;
import java.util.List;
import java.util.function.IntToDoubleFunction;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class MatrixProductTest {
    @OnEveryDevice
    void multipliesEvenRows(Device device) {
        check(device, sparse(1000, 777, _ -> 16));
        check(device, sparse(33, 100, row -> 7 - row % 2));
        check(device, sparse(5, 64, _ -> 64));
        check(device, sparse(1, 1, _ -> 1));
    }

    @OnEveryDevice
    void multipliesUnevenRows(Device device) {
        check(device, sparse(4500, 9000, row -> 9000 / (1 + row * 7 % 4500) - 2));
        check(device, sparse(130, 130, row -> row));
        check(device, sparse(100, 50, row -> row % 9 == 0 ? 50 : 0));
    }

    /** The second matrix is even in slices of 4 rows, but not in slices of 32. */
    @OnEveryDevice
    void theLayoutsOfAllDevicesGiveTheSameBits(Device device) {
        for (SparseMatrix matrix :
                List.of(sparse(35, 40, _ -> 9), sparse(66, 70, row -> row & -4), sparse(130, 130, row -> row))) {
            Doubles x = Doubles.of(TestMatrices.vector(matrix.columns()));
            Doubles forGpu = Doubles.allocate(matrix.rows());
            Doubles forCpu = Doubles.allocate(matrix.rows());

            device.run(
                    MatrixProduct.ofDoubles(matrix).task(x, forGpu),
                    MatrixProduct.ofDoubles(matrix, TestDevices.shared("cpu")).task(x, forCpu));

            assertThat(forCpu.toArray()).isEqualTo(forGpu.toArray());
            assertProduct(matrix, x.toArray(), forCpu::get, 0x1p-53);
        }
    }

    @OnEveryDevice
    void aMatrixWithNoEntriesGivesZeros(Device device) {
        check(device, sparse(40, 3, _ -> 0));
    }

    @OnEveryDevice
    void multipliesDenseMatricesOfEveryShape(Device device) {
        check(device, dense(1, 1));
        check(device, dense(301, 5));
        check(device, dense(67, 131));
        check(device, dense(3, 5000));
    }

    @OnEveryDevice
    void multipliesTheSamples(Device device) throws IOException {
        for (String name : List.of("cryg2500", "lp_afiro", "skew_fp64", "west0067")) {
            checkDoubles(device, Matrices.read(Samples.path("mtx/" + name + ".mtx")));
        }
    }

    @OnEveryDevice
    void anInfiniteElementReachesOnlyTheRowsThatUseIt(Device device) {
        for (SparseMatrix matrix : List.of(sparse(70, 90, row -> 15 + row % 2), sparse(90, 90, row -> row))) {
            double[] x = new double[90];
            x[0] = Double.POSITIVE_INFINITY;
            x[89] = Double.NaN;
            Doubles y = Doubles.allocate(matrix.rows());
            device.run(MatrixProduct.ofDoubles(matrix, device).task(Doubles.of(x), y));
            assertThat(y.toArray())
                    .contains(0, Double.POSITIVE_INFINITY)
                    .containsExactly(IntStream.range(0, matrix.rows())
                            .mapToDouble(
                                    row -> TestMatrices.multiply(matrix, row, x).value())
                            .toArray());
        }
    }

    @OnEveryDevice
    void choosingAnAccessLeavesTheProduct(Device device) {
        Floats y = Floats.allocate(2);
        var product = MatrixProduct.ofFloats(new DenseMatrix(2, 2, Floats.of(1, 2, 3, 4)));
        assertThat(product.fasterAccess(device, Floats.of(1, 10), y)).isIn(List.of(VectorAccess.values()));
        assertThat(y.toArray()).containsExactly(21, 43);
    }

    @Test
    void refusesVectorsThatDoNotFit() {
        var product = MatrixProduct.ofDoubles(dense(2, 3));
        assertThatIllegalArgumentException()
                .isThrownBy(() -> product.task(Doubles.allocate(2), Doubles.allocate(2)))
                .withMessage("the vector has 2 elements, but the matrix has 3 columns");
        assertThatIllegalArgumentException()
                .isThrownBy(() -> product.task(Doubles.allocate(3), Doubles.allocate(3)))
                .withMessage("the result has 3 elements, but the matrix has 2 rows");
        Doubles both = Doubles.allocate(2);
        assertThatIllegalArgumentException()
                .isThrownBy(() -> MatrixProduct.ofDoubles(dense(2, 2)).task(both, both))
                .withMessageContaining("overwrite its own vector");
    }

    @Test
    void closingFreesTheCopyAndLeavesTheMatrix() {
        for (Matrix matrix : List.of(dense(2, 2), sparse(2, 2, _ -> 2), sparse(2, 2, row -> 2 * row))) {
            double corner = matrix.get(1, 1);
            MatrixProduct.ofDoubles(matrix).close();
            var product = MatrixProduct.ofFloats(matrix);
            Task task = product.task(Floats.allocate(2), Floats.allocate(2));
            product.close();
            assertThat(matrix.get(1, 1)).isEqualTo(corner);
            assertThatIllegalStateException()
                    .isThrownBy(() -> TestDevices.shared("reference").run(task));
        }
    }

    private static void check(Device device, Matrix matrix) {
        checkDoubles(device, matrix);
        double[] x = TestMatrices.vector(matrix.columns());
        Floats narrow = Floats.allocate(x.length);
        IntStream.range(0, x.length).forEach(i -> narrow.set(i, (float) x[i]));
        Floats y = Floats.allocate(matrix.rows());
        Floats sampled = Floats.allocate(matrix.rows());
        verifyBothWays(device, MatrixProduct.ofFloats(matrix, device), narrow, y, sampled);
        assertThat(sampled.toArray()).isEqualTo(y.toArray());
        assertProduct(matrix, x, y::get, 0x1p-24);
    }

    private static void checkDoubles(Device device, Matrix matrix) {
        double[] x = TestMatrices.vector(matrix.columns());
        double[] stale = new double[matrix.rows()];
        Arrays.fill(stale, Double.NaN);
        Doubles y = Doubles.of(stale);
        Doubles sampled = Doubles.of(stale);
        verifyBothWays(device, MatrixProduct.ofDoubles(matrix, device), Doubles.of(x), y, sampled);
        assertThat(sampled.toArray()).isEqualTo(y.toArray());
        assertProduct(matrix, x, y::get, 0x1p-53);
    }

    private static <V extends Buffer> void verifyBothWays(
            Device device, MatrixProduct<V> product, V x, V y, V sampled) {
        try (product) {
            device.verify(Graph.of(product.task(x, y), product.task(x, sampled, VectorAccess.TEXTURE)))
                    .requireIdentical();
        }
    }

    private static void assertProduct(Matrix matrix, double[] x, IntToDoubleFunction y, double roundoff) {
        for (int row = 0; row < matrix.rows(); row++) {
            RowSum expected = TestMatrices.multiply(matrix, row, x);
            assertThat(y.applyAsDouble(row)).isCloseTo(expected.value(), within(expected.bound(roundoff)));
        }
    }
}
