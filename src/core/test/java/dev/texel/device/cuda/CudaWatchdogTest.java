package dev.texel.device.cuda;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;

import dev.texel.data.Ints;
import dev.texel.device.Device;
import dev.texel.device.DeviceException;
import dev.texel.device.spi.DeviceSettings;
import dev.texel.device.spi.Step;
import dev.texel.kernel.Graph;
import dev.texel.kernel.Task;
import dev.texel.kernel.launch.Launch;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** A GPU that stops long launches, and what becomes of a device whose context has ended. */
@ExtendWith(FakeDriver.class)
class CudaWatchdogTest {
    private static final int COUNT = 1 << 24;

    private final Ints out = Ints.allocate(1);
    private final Limit limit = new Limit();

    private static final class Limit {
        int count = 100;
    }

    /** It has a loop that its indices do not share, so each gets a thread. */
    private Graph loop() {
        Ints sum = out;
        Limit steps = limit;
        return Graph.of(Task.forEach(COUNT, i -> {
            for (int step = 0; step < steps.count + (i & 1); step++) {
                sum.atomicAdd(0, i);
            }
        }));
    }

    private static long launches(Runnable work) {
        long before = FakeDriver.get("launches");
        work.run();
        return FakeDriver.get("launches") - before;
    }

    @Test
    void onlyAGpuWithAWatchdogCutsALongLaunch() {
        FakeDriver.set("nanosPerThread", 1000);
        Graph graph = loop();
        try (Device device = TestDriver.FAKE.open()) {
            assertThat(launches(() -> device.run(graph))).isOne();
        }
        FakeDriver.set("watchdog", 1);
        FakeDriver.set("threads", 0);
        try (Device device = TestDriver.FAKE.open()) {
            assertThat(device.time(graph)).isGreaterThan(Duration.ofSeconds(16));
            assertThat(FakeDriver.get("threads")).isEqualTo(COUNT);
            assertThat(launches(() -> device.run(graph))).isBetween(160L, 200L);
        }
    }

    @Test
    void aShortLaunchGoesWholeWithNoWaitUntilItsLoopsMayBeLonger() {
        FakeDriver.set("watchdog", 1);
        Graph graph = loop();
        try (Device device = TestDriver.FAKE.open()) {
            device.run(graph);
            long waits = FakeDriver.get("waits");
            assertThat(launches(() -> device.run(graph))).isOne();
            assertThat(FakeDriver.get("waits")).isEqualTo(waits);

            limit.count *= 1000;
            FakeDriver.set("nanosPerThread", 1000);
            assertThat(device.time(graph)).isGreaterThan(Duration.ofSeconds(16));
        }
    }

    @Test
    void aCapturedLaunchIsCutWithNoWait() {
        FakeDriver.set("watchdog", 1);
        DeviceSettings settings = TestDriver.FAKE.settings();
        try (ForeignRuntime runtime = new ForeignRuntime(settings);
                CudaGuest guest = CudaGuest.inStream(runtime.context, settings, () -> runtime.stream)) {
            Step step = guest.backend()
                    .prepare("loop", Launch.of(loop().tasks().getFirst()).getFirst());
            guest.rehearse(step::run);
            assertThat(launches(() -> runtime.capture(step::run))).isGreaterThan(1);
        }
    }

    @ParameterizedTest
    @CsvSource({"700, memory that it does not own", "702, watchdog of a display", "719, crashed"})
    void aLostDeviceSaysWhyOnceAndThenFailsAtOnce(int error, String cause) {
        FakeDriver.set("launchError", error);
        Graph graph = loop();
        Ints other = Ints.allocate(1);
        try (Device device = TestDriver.FAKE.open()) {
            assertThatExceptionOfType(DeviceException.class)
                    .isThrownBy(() -> device.time(graph))
                    .matches(DeviceException::isFatal)
                    .withMessageStartingWith("cuda is lost")
                    .withMessageContaining(cause);
            long calls = FakeDriver.get("calls");
            List<Runnable> later = List.of(
                    device::finish,
                    () -> device.run(graph),
                    () -> device.run(Task.fill(other, i -> i)),
                    () -> out.get(0));
            for (Runnable call : later) {
                assertThatExceptionOfType(DeviceException.class)
                        .isThrownBy(call::run)
                        .matches(DeviceException::isFatal)
                        .withMessageStartingWith("cuda was lost earlier");
            }
            assertThat(FakeDriver.get("calls")).isEqualTo(calls);
        }
        assertThatExceptionOfType(RuntimeException.class)
                .as("a result that went with the device")
                .isThrownBy(() -> out.get(0));
    }

    @Test
    void dataClosesQuietlyOnALostDevice() {
        FakeDriver.set("launchError", 700);
        try (Device device = TestDriver.FAKE.open()) {
            assertThatExceptionOfType(DeviceException.class).isThrownBy(() -> device.time(loop()));
            out.close();
            assertThat(device.statistics().residentBytes()).isZero();
        }
    }

    @Test
    void aLossThatOnlyClosingFindsIsThrownOnce() {
        FakeDriver.set("launchError", 702);
        Device device = TestDriver.FAKE.open();
        device.run(loop());
        assertThatExceptionOfType(DeviceException.class)
                .isThrownBy(device::close)
                .matches(DeviceException::isFatal)
                .satisfies(lost -> assertThat(lost.getSuppressed()).isEmpty());
    }
}
