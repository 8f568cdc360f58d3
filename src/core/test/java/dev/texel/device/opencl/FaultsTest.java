package dev.texel.device.opencl;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.texel.compiler.Arguments;
import dev.texel.compiler.ir.Program;
import dev.texel.data.Floats;
import dev.texel.data.Format;
import dev.texel.data.Image;
import dev.texel.data.Ints;
import dev.texel.data.memory.Memory;
import dev.texel.device.Device;
import dev.texel.device.DeviceMemoryException;
import dev.texel.device.Filtering;
import dev.texel.device.Statistics;
import dev.texel.device.spi.DeviceSettings;
import dev.texel.device.spi.Executable;
import dev.texel.kernel.KernelException;
import dev.texel.kernel.Task;
import dev.texel.kernel.launch.Launch;
import dev.texel.testing.TestDevices;
import dev.texel.texture.Sampler;
import dev.texel.texture.Texture2D;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.locks.LockSupport;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

class FaultsTest {
    private static final int CYCLES = Integer.getInteger("texel.cycles", 1000);
    private static final int CONTEXT_REFERENCE_COUNT = 0x1080;

    @AutoClose
    private final Device device = TestDevices.open("opencl", Filtering.NATIVE);

    /** Passes a number through a texture and a kernel, and closes all that it made. */
    private static float roundTrip(Device device, float value) {
        try (Image image = Image.of(Format.FLOAT, 8, 8);
                Floats out = Floats.allocate(4)) {
            image.set(3, 2, value);
            Texture2D texture = Texture2D.of(image, Sampler.point());
            device.run(Task.fill(out, i -> texture.sample(i, 2)));
            return out.get(3);
        }
    }

    private void askForTooMuch() {
        try (Floats small = Floats.allocate(10);
                Floats huge = Floats.allocate(device.limits().memoryBytes())) {
            device.run(Task.fill(small, i -> huge.get(i)));
        }
    }

    @Test
    void cyclesLeaveNothingBehind() {
        for (int cycle = 0; cycle < CYCLES; cycle++) {
            assertThat(roundTrip(device, cycle)).isEqualTo(cycle);
            if (cycle % (CYCLES / 2) == 0) {
                assertThatThrownBy(this::askForTooMuch).isInstanceOf(DeviceMemoryException.class);
            }
        }
        assertThat(device.statistics())
                .extracting(Statistics::residentBytes, Statistics::textures, Statistics::compilations)
                .containsExactly(0L, 0L, 2L);
    }

    /** PoCL counts a reference to the context for each object in it, so there this sees any that leaks. */
    @Test
    void aClosedDeviceLeavesNothingInItsContext() {
        OpenClContext context = OpenClContext.create(Rig.hardware());
        long before = references(context);
        try (OpenClGuest guest = new OpenClGuest(
                context.handle().address(), context.hardware().id.address(), DeviceSettings.defaults(), () -> {})) {
            Texture2D texture = Texture2D.of(Image.of(Format.FLOAT, 8, 8), Sampler.point());
            Task task = Task.fill(Floats.allocate(4), i -> texture.sample(i, 2));
            guest.backend().time(guest.backend().prepare("test", Launch.of(task).getFirst())::run);
            assertThat(references(context)).isGreaterThan(before);
        }
        assertThat(referencesOnceAtMost(before, context)).isEqualTo(before);
        context.release();
    }

    @Test
    void anUnloadedKernelFinishesItsLaunch() {
        try (OpenClBackend backend = Rig.open()) {
            Program program = Rig.increment();
            Memory out = Rig.blank(2);
            Arguments arguments = Rig.arguments(program, 2, out, Rig.longs(4, 8));
            Executable kernel = backend.load(program);
            kernel.launcher("test", arguments).run();
            kernel.unload();
            assertThat(Rig.read(out)).containsExactly(5, 9);
        }
    }

    @Test
    void anUnloadedKernelLeavesNothingInTheContext() {
        try (OpenClBackend backend = Rig.open()) {
            long before = references(backend.context);
            backend.load(Rig.increment()).unload();
            assertThat(referencesOnceAtMost(before, backend.context)).isEqualTo(before);
        }
    }

    /** A driver's own threads may hold the last commands for a moment. */
    private static long referencesOnceAtMost(long count, OpenClContext context) {
        for (int wait = 0; wait < 500 && references(context) > count; wait++) {
            LockSupport.parkNanos(10_000_000);
        }
        return references(context);
    }

    private static long references(OpenClContext context) {
        return context.api()
                .ask(OpenClFunction.GET_CONTEXT_INFO, context.handle(), CONTEXT_REFERENCE_COUNT)
                .number();
    }

    @Test
    void aShortageGivesBothSizesAndLeavesTheDeviceUsable() {
        long memory = device.limits().memoryBytes();
        assertThatExceptionOfType(DeviceMemoryException.class)
                .isThrownBy(this::askForTooMuch)
                .satisfies(full -> {
                    assertThat(full.requestedBytes()).isEqualTo(Float.BYTES * memory);
                    assertThat(full.freeBytes()).isBetween(1L, memory);
                });
        assertThat(roundTrip(device, 5)).isEqualTo(5);
    }

    @Test
    void aDeviceThatWasReallyFullWorksAgainOnceDataIsClosed() {
        long memory = device.limits().memoryBytes();
        assumeTrue(
                Rig.hardware().isGpu() || memory <= 1 << 30,
                "this would fill the host's memory: set POCL_MEMORY_LIMIT=1");
        List<Floats> held = new ArrayList<>();
        try {
            assertThatExceptionOfType(DeviceMemoryException.class).isThrownBy(() -> {
                for (int i = 0; i <= 256; i++) {
                    Floats more = Floats.allocate(memory / 256 / Float.BYTES);
                    held.add(more);
                    device.run(Task.forEach(1, x -> more.set(x, 1)));
                }
            });
        } finally {
            held.forEach(Floats::close);
        }
        assertThat(roundTrip(device, 5)).isEqualTo(5);
        assertThat(device.statistics().residentBytes()).isZero();
    }

    @Test
    void threadsShareTheDeviceAndHearOnlyOfTheirOwnFailures() throws Exception {
        List<Future<?>> results = new ArrayList<>();
        try (ExecutorService virtual = Executors.newVirtualThreadPerTaskExecutor();
                ExecutorService platform = Executors.newFixedThreadPool(4)) {
            for (int thread = 0; thread < 32; thread++) {
                int number = thread;
                results.add((thread % 2 == 0 ? virtual : platform).submit(() -> work(number)));
            }
        }
        for (Future<?> result : results) {
            result.get();
        }
        assertThat(device.statistics().residentBytes()).isZero();
    }

    private void work(int thread) {
        for (int round = 0; round < 10; round++) {
            assertThat(roundTrip(device, 100 * thread + round)).isEqualTo(100 * thread + round);
            try (Ints out = Ints.allocate(4)) {
                int divisor = thread % 3;
                device.run(Task.fill(out, i -> 2 * i / divisor));
                if (divisor == 0) {
                    assertThatThrownBy(() -> out.get(3)).isInstanceOf(KernelException.class);
                } else {
                    assertThat(out.get(3)).isEqualTo(6 / divisor);
                }
            }
        }
    }

    @Test
    void twoDevicesShareAnImageAndClosingBringsResultsHome() {
        Image image = Image.of(Format.FLOAT, 64, 64);
        Floats out = Floats.allocate(4);
        Texture2D texture = Texture2D.of(image, Sampler.point());
        try (Device other = TestDevices.open("opencl", Filtering.NATIVE)) {
            other.run(Task.fill(image, (x, y) -> x + y));
            device.run(Task.fill(out, i -> texture.sample(i, 2)));
        }
        device.close();
        assertThat(out.toArray()).containsExactly(2, 3, 4, 5);
        assertThat(device.statistics().residentBytes()).isZero();
    }
}
