package dev.texel.device.opencl;

import static java.lang.foreign.ValueLayout.JAVA_LONG;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.texel.compiler.ptx.Toolkit;
import dev.texel.data.Ints;
import dev.texel.device.Device;
import dev.texel.device.DeviceException;
import dev.texel.device.spi.Backend;
import dev.texel.device.spi.DeviceSettings;
import dev.texel.device.spi.NativeLibrary;
import dev.texel.device.spi.Step;
import dev.texel.kernel.Graph;
import dev.texel.kernel.Task;
import dev.texel.kernel.launch.Launch;
import dev.texel.testing.TestDevices;
import java.io.IOException;
import java.io.InputStream;
import java.lang.foreign.MemorySegment;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A GPU with a watchdog and a clock of its own, played by PoCL behind {@code apple-gpu.c}. */
class DisplayGpuTest {
    private static String library = "";

    private final Ints out = Ints.allocate(1 << 16);
    private final Graph graph = numbering(out);

    private static Graph numbering(Ints out) {
        return Graph.of(Task.fill(out, i -> i));
    }

    @BeforeAll
    static void wrapTheLoader(@TempDir Path folder) throws IOException {
        assumeTrue(Rig.hardware().isPocl(), "the wrapper is for PoCL");
        assumeTrue(Files.exists(Path.of("/usr/include/CL/cl.h")), "cl.h is absent: install opencl-c-headers");
        library = folder.resolve("apple-gpu.so").toString();
        try (InputStream source = DisplayGpuTest.class.getResourceAsStream("apple-gpu.c")) {
            Toolkit.run(
                    new String(source.readAllBytes(), UTF_8),
                    "cc",
                    "-shared",
                    "-fPIC",
                    "-o",
                    library,
                    "-xc",
                    "-",
                    "-Wl,--no-as-needed",
                    "-l:libOpenCL.so.1");
        }
    }

    private static DeviceSettings settings() {
        return DeviceSettings.defaults()
                .with(DeviceSettings.Key.OPENCL_LIBRARY, library)
                .with(DeviceSettings.Key.CACHE, DeviceSettings.CACHE_OFF);
    }

    private static MemorySegment variable(String name) {
        return NativeLibrary.borrow(
                NativeLibrary.open("the wrapper", List.of(library))
                        .address(name)
                        .address(),
                Long.BYTES);
    }

    private static void set(String name, long value) {
        variable(name).set(JAVA_LONG, 0, value);
    }

    @AfterEach
    void mendTheDriver() {
        set("launchStatus", 0);
        set("finishStatus", 0);
    }

    @Test
    void aGpuThatDoesNotSayIsTakenToHaveAWatchdog() {
        set("launches", 0);
        try (Device device = TestDevices.open("opencl", settings())) {
            device.run(graph);
            assertThat(variable("launches").get(JAVA_LONG, 0)).isGreaterThan(1);
            assertThat(out.toArray()).isEqualTo(IntStream.range(0, 1 << 16).toArray());
        }
    }

    /** A pause between two commands is a time that is known without timing any kernel. */
    @Test
    void timesAreInNanosecondsWhateverTheEventsCount() {
        Duration pause = Duration.ofMillis(20);
        try (Backend device = new OpenClDriver(settings()).open(0)) {
            Step step = device.prepare(
                    "numbering", Launch.of(graph.tasks().getFirst()).getFirst());
            for (long nanosPerTick : new long[] {42, 1}) {
                set("nanosPerTick", nanosPerTick);
                long start = System.nanoTime();
                Duration time = device.time(() -> {
                    step.run();
                    for (long end = System.nanoTime() + pause.toNanos(); System.nanoTime() < end; ) {
                        LockSupport.parkNanos(pause.toNanos());
                    }
                    step.run();
                });
                assertThat(time).isBetween(pause, Duration.ofNanos(System.nanoTime() - start));
            }
        }
    }

    @Test
    void aLaunchThatIsRefusedLosesTheDeviceOnlyIfTheQueueIsDead() {
        try (Device device = TestDevices.open("opencl", settings())) {
            device.time(graph);
            set("launchStatus", OpenClStatus.OUT_OF_RESOURCES.code);
            assertThatExceptionOfType(DeviceException.class)
                    .isThrownBy(() -> device.run(graph))
                    .matches(refusal -> !refusal.isFatal());

            set("finishStatus", OpenClStatus.INVALID_COMMAND_QUEUE.code);
            assertThatExceptionOfType(DeviceException.class)
                    .isThrownBy(() -> device.run(graph))
                    .matches(DeviceException::isFatal)
                    .withMessageContaining("watchdog");

            mendTheDriver();
            List<Runnable> later = List.of(
                    device::finish,
                    () -> device.run(graph),
                    () -> device.run(numbering(Ints.allocate(4))),
                    () -> out.get(0));
            for (Runnable call : later) {
                assertThatExceptionOfType(DeviceException.class)
                        .isThrownBy(call::run)
                        .matches(DeviceException::isFatal)
                        .withMessageContaining("lost earlier");
            }
        }
    }
}
