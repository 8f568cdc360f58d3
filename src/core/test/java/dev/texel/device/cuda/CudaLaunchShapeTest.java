package dev.texel.device.cuda;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import dev.texel.compiler.ptx.SampleKernels;
import dev.texel.data.Longs;
import dev.texel.device.Device;
import dev.texel.device.cuda.launch.LaunchShape;
import dev.texel.kernel.Graph;
import dev.texel.kernel.Task;
import dev.texel.testing.TestDevices;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class CudaLaunchShapeTest {
    @ParameterizedTest
    @CsvSource({
        "2x4/16x8,   4096, 4096, 1,  2x4/16x8",
        "2x4/16x8,   4096, 1,    1,  2x1/128x1",
        "2x4/16x8,   1,    4096, 1,  1x4/1x128",
        "4x4/32x8,   3,    2,    99, 4x2/1x1x64",
        "1x1/16x8x2, 99,   99,   1,  1x1/32x8",
        "8x8/32x8,   1,    1,    1,  1x1/1x1"
    })
    void noAxisGetsMoreThanItCanUse(String shape, long width, long height, long depth, String fitted) {
        assertThat(LaunchShape.parse(shape).orElseThrow().within(new long[] {width, height, depth}))
                .hasToString(fitted);
    }

    @ParameterizedTest
    @ValueSource(strings = {"4x2", "3x1/32x8", "0x1/32x8", "32x1/32x8", "1x1/32x32", "1x1/1x1x128"})
    void aBadPropertyIsRefusedWithAnExample(String text) {
        assertThatIllegalArgumentException()
                .isThrownBy(() -> TestDriver.with(LaunchShape.PROPERTY, text, LaunchShape::forced))
                .withMessageContainingAll(text, "4x2/32x8");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {"1x1/32x8", "1x4/4x32", "2x2/8x4x4", "2x4/16x8", "4x1/128x1", "4x4/8x8", "8x2/16x16", "16x1/32x1"
            })
    void resultsDoNotDependOnTheShape(String shape) {
        Device device = TestDevices.shared("cuda");
        for (Task task : SampleKernels.all()) {
            TestDriver.with(LaunchShape.PROPERTY, shape, () -> device.verify(Graph.of(task)))
                    .requireIdentical();
        }
    }

    @Test
    void everyIndexRunsOnceInSpacesThatTakeSeveralGrids() {
        Device device = TestDevices.shared("cuda");
        int count = 3 * 65_535 * 64 + 5;
        Longs sums = Longs.allocate(2);
        Graph graph = Graph.of(
                Task.forEach(4, count, (x, y) -> sums.atomicAdd(0, x == 3 ? y : 0)),
                Task.forEach(1, 1, count, (_, _, z) -> sums.atomicAdd(1, z)));
        TestDriver.with(LaunchShape.PROPERTY, "1x2/4x8", () -> device.time(graph));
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
