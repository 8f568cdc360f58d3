package dev.texel.device.cuda;

import static org.assertj.core.api.Assertions.assertThat;

import dev.texel.compiler.ptx.SampleKernels;
import dev.texel.data.Longs;
import dev.texel.device.Device;
import dev.texel.kernel.Graph;
import dev.texel.kernel.Task;
import dev.texel.testing.TestDevices;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class CudaLaunchShapeTest {
    @ParameterizedTest
    @ValueSource(
            strings = {"1x1/32x8", "1x4/4x32", "2x2/8x4x4", "2x4/16x8", "4x1/128x1", "4x4/8x8", "8x2/16x16", "16x1/32x1"
            })
    void resultsDoNotDependOnTheShape(String shape) {
        try (Device device = TestDriver.GPU.openWithShape(shape)) {
            for (Task task : SampleKernels.all()) {
                device.verify(Graph.of(task)).requireIdentical();
            }
        }
    }

    @Test
    void everyIndexRunsOnceInSpacesThatTakeSeveralGrids() {
        int count = 3 * 65_535 * 64 + 5;
        Longs sums = Longs.allocate(2);
        Graph graph = Graph.of(
                Task.forEach(4, count, (x, y) -> sums.atomicAdd(0, x == 3 ? y : 0)),
                Task.forEach(1, 1, count, (_, _, z) -> sums.atomicAdd(1, z)));
        try (Device device = TestDriver.GPU.openWithShape("1x2/4x8")) {
            device.time(graph);
        }
        assertThat(sums.toArray()).containsOnly((long) count * (count - 1) / 2);
    }

    @Test
    void indicesGoPastTheRangeOfInts() {
        Longs found = Longs.allocate(1);
        long count = (1L << 32) + 3;
        TestDevices.shared("cuda").run(Task.forEachLong(count, i -> {
            if (i >= count - 5) {
                found.atomicAdd(0, i);
            }
        }));
        assertThat(found.get(0)).isEqualTo(5 * (count - 3));
    }
}
