package dev.texel.device.opencl;

import static org.assertj.core.api.Assertions.assertThat;

import dev.texel.compiler.ptx.SampleKernels;
import dev.texel.device.Device;
import dev.texel.device.DeviceAccess;
import dev.texel.device.Filtering;
import dev.texel.device.spi.DeviceSettings;
import dev.texel.kernel.Graph;
import dev.texel.kernel.Task;
import dev.texel.testing.TestDevices;
import java.util.List;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Gives a GPU's tiles to any OpenCL device. */
class OpenClLaunchShapeTest {
    @ParameterizedTest
    @ValueSource(strings = {"4x2/16x4", "2x1x2/8x4x2"})
    void resultsDoNotDependOnTheShape(String shape) {
        boolean isThorough = TestDevices.isThorough(TestDevices.shared("opencl"));
        List<Task> tasks = isThorough
                ? SampleKernels.all()
                : List.of(SampleKernels.stores().getFirst());
        DeviceSettings settings = DeviceSettings.defaults()
                .with(DeviceSettings.Key.OPENCL_SHAPE, shape)
                .with(Filtering.EXACT);
        try (Device device = DeviceAccess.open("opencl", settings)) {
            assertThat(device.source(Graph.of(tasks.getFirst())))
                    .contains("// Tile and work-group: " + shape.substring(0, 3));
            for (Task task : tasks) {
                device.verify(Graph.of(task)).requireIdentical();
            }
        }
    }
}
