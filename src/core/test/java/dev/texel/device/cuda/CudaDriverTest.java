package dev.texel.device.cuda;

import static dev.texel.testing.Garbage.afterCollections;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.sun.management.ThreadMXBean;
import dev.texel.compiler.ptx.SampleKernels;
import dev.texel.data.Format;
import dev.texel.data.Image;
import dev.texel.data.Ints;
import dev.texel.device.Availability;
import dev.texel.device.Device;
import dev.texel.device.DeviceAccess;
import dev.texel.device.DeviceException;
import dev.texel.device.DeviceMemoryException;
import dev.texel.device.cuda.texture.TextureResource;
import dev.texel.device.spi.DeviceSettings;
import dev.texel.kernel.Graph;
import dev.texel.kernel.Task;
import java.lang.management.ManagementFactory;
import java.lang.ref.WeakReference;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** What only a fake driver can show: faults of its own, and exactly which calls it gets. */
@ExtendWith(FakeDriver.class)
class CudaDriverTest {
    private static Graph rotation(int side) {
        Image image = Image.of(Format.GREY8, side, side);
        return Graph.of(SampleKernels.rotation(image, Image.like(image)));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            version    | 11020 | the driver is for CUDA 11.2, and 11.4 (driver 470) is the oldest that serves: update it
            major      | 3     | Fake 0, compute capability 3.0, CUDA 13.0; too old, since compute capability 5.0 is needed
            initStatus | 100   | cuInit failed with CUDA_ERROR_NO_DEVICE (none is detected)
            initStatus | 12345 | cuInit failed with error 12345 (unknown to the driver)
            gpus       | 0     | NVIDIA's driver finds no GPU
            capacity   | 0     | cuMemAlloc_v2 failed with error 2 (unknown to the driver)
            """)
    void aBadDriverGivesOneLineAndAutoFallsBack(String variable, long value, String cause) {
        FakeDriver.set(variable, value);
        assertThatThrownBy(TestDriver.FAKE::open)
                .isInstanceOf(DeviceException.class)
                .hasMessage("cuda is not available: " + cause);
        try (Device device = DeviceAccess.open("auto", TestDriver.FAKE.settings())) {
            assertThat(device.passedOver()).contains(new Availability.Missing("cuda", cause));
        }
    }

    @Test
    void aMissingDriverSaysWhatToInstall() {
        DeviceSettings settings = DeviceSettings.defaults().with(DeviceSettings.Key.CUDA_LIBRARY, "libabsent.so");
        assertThatThrownBy(() -> DeviceAccess.open("cuda", settings))
                .hasMessage("cuda is not available: libabsent.so could not be loaded: install NVIDIA's driver");
    }

    @Test
    void aShapeInTheSettingsIsUsed() {
        try (Device device = TestDriver.FAKE.openWithShape("4x2/8x8")) {
            assertThat(device.source(rotation(64))).startsWith("// Tile and block: 4x2/8x8\n");
        }
    }

    @Test
    void aBadShapeIsRefusedByTheFirstLaunch() {
        try (Device device = TestDriver.FAKE.openWithShape("4x2")) {
            assertThatThrownBy(() -> device.run(rotation(64)))
                    .isInstanceOf(IllegalArgumentException.class)
                    .hasMessageStartingWith("texel.cuda.shape is \"4x2\"");
        }
    }

    @Test
    void eachGpuHasItsName() {
        FakeDriver.set("gpus", 2);
        try (Device device = DeviceAccess.open("cuda:1", TestDriver.FAKE.settings())) {
            assertThat(device).hasToString("cuda:1 (Fake 1, compute capability 9.0, CUDA 13.0)");
        }
    }

    @ParameterizedTest
    @ValueSource(ints = {0, 1})
    void runningAgainIsOneCallAndNoAllocation(int watchdog) {
        FakeDriver.set("watchdog", watchdog);
        ThreadMXBean threads = (ThreadMXBean) ManagementFactory.getThreadMXBean();
        Graph graph = rotation(256);
        int runs = 10_000;
        try (Device device = TestDriver.FAKE.open()) {
            long calls = 0;
            long allocated = 0;
            // The first round links and warms the method handles.
            for (int round = 0; round < 2; round++) {
                calls = FakeDriver.get("calls");
                allocated = threads.getCurrentThreadAllocatedBytes();
                for (int run = 0; run < runs; run++) {
                    device.run(graph);
                }
                allocated = threads.getCurrentThreadAllocatedBytes() - allocated;
            }
            assertThat(allocated / runs).isZero();
            assertThat(FakeDriver.get("calls") - calls).isEqualTo(runs);
        }
    }

    @Test
    void severalGridsCoverWhatOneCannot() {
        Ints out = Ints.allocate(1);
        FakeDriver.set("threads", 0);
        try (Device device = TestDriver.FAKE.open()) {
            device.run(Task.forEach(1, 1 << 30, (x, y) -> out.set(0, y)));
            device.run(Task.forEach(1, 1, 1 << 30, (x, y, z) -> out.set(0, z)));
            device.run(Task.forEachLong(1L << 45, i -> out.set(0, (int) i)));
            assertThat(FakeDriver.get("threads")).isBetween(1L << 43, (1L << 45) + (1L << 31));
        }
    }

    @Test
    void dataThatWasForgottenMakesRoom() {
        FakeDriver.set("capacity", 7 << 19);
        try (Device device = TestDriver.FAKE.open()) {
            device.run(rotation(1024));
            device.run(rotation(1024));
            assertThat(device.statistics().launches()).isEqualTo(2);
        }
    }

    @Test
    void aForgottenDeviceLastsAsLongAsItsData() throws InterruptedException {
        try (Ints result = Ints.allocate(10)) {
            WeakReference<Device> device = fillAndForget(result);
            assertThat(afterCollections(() -> device.refersTo(null))).isTrue();
            assertThat(FakeDriver.get("retained")).isOne();
            assertThat(result.toArray()).hasSize(10);
        }
        assertThat(afterCollections(() -> FakeDriver.get("retained") == 0)).isTrue();
    }

    private static WeakReference<Device> fillAndForget(Ints result) {
        Device device = TestDriver.FAKE.open();
        device.run(Task.fill(result, i -> i));
        return new WeakReference<>(device);
    }

    @Test
    void dataTakesTheRoomOfAnArrayThatOnlySavedTime() {
        FakeDriver.set("capacity", 7 << 19);
        Graph graph = rotation(1024);
        Ints more = Ints.allocate(1 << 18);
        try (Device device = TestDriver.FAKE.open()) {
            for (int run = 0; run <= TextureResource.USES_BEFORE_PROMOTION; run++) {
                device.run(graph);
            }
            assertThat(device.statistics().residentBytes()).isEqualTo(3 << 20);
            device.run(Task.fill(more, i -> i));
            device.run(graph);
            assertThat(device.statistics().residentBytes()).isEqualTo(3 << 20);
            assertThatThrownBy(() -> device.run(Task.fill(Ints.allocate(1 << 18), i -> more.get(i))))
                    .isInstanceOf(DeviceMemoryException.class);
        }
    }
}
