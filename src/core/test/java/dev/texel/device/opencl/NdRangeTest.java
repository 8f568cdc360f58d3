package dev.texel.device.opencl;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The shapes that a GPU is given, with NVIDIA's limits. */
class NdRangeTest {
    private static final long[] LONGEST = {1024, 1024, 64};

    @ParameterizedTest
    @CsvSource({
        "1, 1, 1, 1, 1, 1, 1",
        "1000, 1, 1, 256, 1, 1, 1",
        "8192, 8192, 1, 16, 16, 1, 1",
        "1920, 3, 1, 64, 4, 1, 1",
        "3, 5000000, 1, 4, 64, 1, 2",
        "1, 1, 5000000, 1, 1, 64, 2",
        "512, 512, 70000, 16, 16, 1, 2",
        "5000000000, 1, 1, 256, 1, 1, 5"
    })
    void piecesOfWholeGroupsCoverTheSpaceOnce(long width, long height, long depth, long x, long y, long z, int pieces) {
        long[] extents = {width, height, depth};
        NdRange grid = new NdRange(true, 1024, LONGEST, 16);
        grid.divide(extents);
        grid.start(new long[3], grid.groups);
        assertThat(grid.group).containsExactly(x, y, z);
        long covered = 0;
        int count = 0;
        do {
            long inside = 1;
            for (int axis = 0; axis < 3; axis++) {
                assertThat(grid.size[axis] % grid.group[axis]).isZero();
                assertThat(grid.size[axis])
                        .isLessThanOrEqualTo(axis == 0 ? Integer.MAX_VALUE : 65_535 * grid.group[axis]);
                inside *= Math.min(grid.size[axis], extents[axis] - grid.origin[axis]);
            }
            covered += inside;
            count++;
        } while (grid.advance());
        assertThat(covered).isEqualTo(width * height * depth);
        assertThat(count).isEqualTo(pieces);
    }
}
