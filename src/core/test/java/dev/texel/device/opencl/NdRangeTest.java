package dev.texel.device.opencl;

import static org.assertj.core.api.Assertions.assertThat;

import dev.texel.device.spi.LaunchShape;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** How a launch is cut to fit a GPU's limits. */
class NdRangeTest {
    @ParameterizedTest
    @CsvSource({
        "1, 1, 1, 1x1/1x1, 1",
        "1000, 1, 1, 4x1/256x1, 1",
        "8191, 8191, 1, 2x4/16x16, 1",
        "3, 5000000, 1, 1x1/4x64, 2",
        "3, 5000000, 1, 1x2/4x64, 1",
        "1, 1, 5000000, 1x1/1x1x64, 2",
        "512, 512, 300000, 1x1x4/16x16, 2",
        "5000000000, 1, 1, 1x1/256x1, 5"
    })
    void piecesOfWholeGroupsCoverTheSpaceOnce(long width, long height, long depth, String text, int pieces) {
        long[] extents = {width, height, depth};
        LaunchShape shape = LaunchShape.parse(text).orElseThrow();
        NdRange grid = new NdRange(shape);
        grid.divide(extents);
        grid.start(new long[3], grid.groups);
        long covered = 0;
        int count = 0;
        do {
            long inside = 1;
            for (int axis = 0; axis < 3; axis++) {
                assertThat(grid.size[axis] % grid.group[axis]).isZero();
                assertThat(grid.size[axis])
                        .isLessThanOrEqualTo(axis == 0 ? Integer.MAX_VALUE : 65_535 * grid.group[axis]);
                int side = shape.tile().side(axis);
                inside *= Math.min(side * grid.size[axis], extents[axis] - side * grid.origin[axis]);
            }
            covered += inside;
            count++;
        } while (grid.advance());
        assertThat(covered).isEqualTo(width * height * depth);
        assertThat(count).isEqualTo(pieces);
    }

    @ParameterizedTest
    @CsvSource({
        "1024, 2x4/32x8, 2x4/32x8",
        "192, 2x4/32x8, 2x4/32x4",
        "16, 1x1/32x8x2, 1x1/16x1",
        "1024, 1x1/512x1, 1x1/256x1"
    })
    void aGroupIsCutDownToWhatItsKernelAllows(long items, String wanted, String fitted) {
        GroupLimits limits = new GroupLimits(items, new long[] {256, 256, 64});
        assertThat(limits.fit(LaunchShape.parse(wanted).orElseThrow())).hasToString(fitted);
    }
}
