package dev.texel.ops.linalg;

import static dev.texel.ops.TestMatrices.sparse;
import static org.assertj.core.api.Assertions.assertThat;

import dev.texel.data.DenseMatrix;
import dev.texel.data.Doubles;
import dev.texel.data.Matrix;
import dev.texel.data.SparseMatrix;
import dev.texel.device.Device;
import dev.texel.kernel.Graph;
import dev.texel.ops.MatrixProduct;
import dev.texel.ops.VectorAccess;
import dev.texel.testing.OnEveryDevice;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** The tests of products that need to know how a matrix is laid out. */
class MultiplierTest {
    @OnEveryDevice
    void panelsOfColumnsAddUpToTheWholeProduct(Device device) {
        SparseMatrix.Builder builder = SparseMatrix.builder(70, 100);
        double[] expected = new double[70];
        for (int row = 0; row < 70; row++) {
            for (int column = row % 3; column < 100; column += 1 + row % 7) {
                builder.add(row, column, row - column);
                expected[row] += (row - column) * column;
            }
        }
        Doubles x = Doubles.of(IntStream.range(0, 100).asDoubleStream().toArray());
        Doubles y = Doubles.allocate(70);
        var panels = PanelMultiplier.of(
                        builder.build(), new RealType.OfDouble(), SparseLayout.of(device), 40 * Double.BYTES)
                .orElseThrow();

        device.verify(Graph.of(panels.passes(x, y, VectorAccess.LOADS))).requireIdentical();
        assertThat(y.toArray()).containsExactly(expected);
    }

    /** A bound for rounding is too wide to notice one lost term of many, but sums of small integers are exact. */
    @OnEveryDevice
    void everyEntryOfAHugeRowCountsOnce(Device device) {
        int length = RowSegments.LONGEST * RowSegments.LONGEST * RowSegments.LONGEST + 1;
        SparseMatrix.Builder builder = SparseMatrix.builder(1, length);
        IntStream.range(0, length).forEach(column -> builder.add(0, column, 1));
        SparseMatrix ones = builder.build();
        Doubles x = Doubles.of(IntStream.rangeClosed(1, length).asDoubleStream().toArray());
        for (Matrix matrix : List.of(ones, new DenseMatrix(1, length, ones.values()))) {
            Doubles y = Doubles.allocate(1);
            device.run(MatrixProduct.ofDoubles(matrix, device).task(x, y));
            assertThat(y.get(0)).isEqualTo(length * (length + 1.0) / 2);
        }
    }

    @Test
    void sortingKeepsThePaddingOfPowerLawRowsSmall() {
        SparseMatrix matrix = sparse(8192, 8192, row -> 2 + 8000 / (1 + row * 37 % 8192));
        RowSegments segments = new RowSegments(matrix.rowStarts().toArray());
        assertThat(SlicedEllpack.padding(
                        SparseLayout.GPU,
                        segments,
                        IntStream.range(0, segments.count()).toArray()))
                .isGreaterThan(SparseMultiplier.TOLERABLE_PADDING);
        // In a sorted window, each slice pads by at most 31 times its fall in length, and the falls total at most 64.
        double most = 31.0
                * RowSegments.LONGEST
                * Math.ceilDiv(segments.count(), 4096)
                / matrix.values().length();
        assertThat(SlicedEllpack.padding(SparseLayout.GPU, segments, segments.sortedWithin(4096)))
                .isLessThan(most);
    }
}
