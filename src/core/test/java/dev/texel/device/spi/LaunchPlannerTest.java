package dev.texel.device.spi;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.texel.compiler.Arguments;
import dev.texel.compiler.ir.Label;
import dev.texel.compiler.ir.Program;
import dev.texel.compiler.ir.Statement;
import dev.texel.compiler.ir.Type;
import dev.texel.compiler.ptx.SampleKernels;
import dev.texel.data.Bytes;
import dev.texel.data.Floats;
import dev.texel.data.Format;
import dev.texel.data.Image;
import dev.texel.data.Ints;
import dev.texel.device.Device;
import dev.texel.device.reference.ReferenceDriver;
import dev.texel.kernel.Graph;
import dev.texel.kernel.KernelException;
import dev.texel.kernel.Reduction;
import dev.texel.kernel.Task;
import dev.texel.testing.TestDevices;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.TimeoutException;
import java.util.function.LongUnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Assumptions;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class LaunchPlannerTest {
    private static final Watchdog USUAL = new Watchdog(2000, 10);
    private static final long LIMIT_NANOS = 2_000_000_000;
    private static final Program LOOPS = new Program(
            3,
            Type.INT,
            List.of(),
            List.of(),
            List.of(),
            List.of(),
            List.of(new Statement.Loop(new Label(0), List.of())));

    private final Backend backend = new ReferenceDriver().open(0);
    private final LaunchPlanner planner = new LaunchPlanner(USUAL, backend, LOOPS);

    /** Runs blocks of 256 indices on paper, and requires that they come once each, in order. */
    private static final class Simulation implements LaunchPlanner.BlockLauncher {
        private final long[] blocks;
        private final LongUnaryOperator nanosOfBlock;
        private long next;
        private long longest;
        private int waits;

        Simulation(long[] blocks, LongUnaryOperator nanosOfBlock) {
            this.blocks = blocks;
            this.nanosOfBlock = nanosOfBlock;
        }

        @Override
        public void queue(long[] first, long[] count) {
            run(first, count);
        }

        @Override
        public long time(long[] first, long[] count) {
            waits++;
            return run(first, count);
        }

        private long run(long[] first, long[] count) {
            long size = count[0] * count[1] * count[2];
            assertThat(number(first[0], first[1], first[2])).isEqualTo(next);
            assertThat(number(first[0] + count[0] - 1, first[1] + count[1] - 1, first[2] + count[2] - 1))
                    .isEqualTo(next + size - 1);
            long nanos = LongStream.range(next, next + size).map(nanosOfBlock).sum();
            next += size;
            longest = Math.max(longest, nanos);
            return nanos;
        }

        private long number(long x, long y, long z) {
            return (z * blocks[1] + y) * blocks[0] + x;
        }
    }

    private Simulation launch(long x, long y, long z, LongUnaryOperator nanosOfBlock) {
        Arguments arguments = new Arguments(LOOPS);
        System.arraycopy(new long[] {256 * x, y, z}, 0, arguments.extents(), 0, 3);
        Simulation gpu = new Simulation(new long[] {x, y, z}, nanosOfBlock);
        planner.launch(gpu, gpu.blocks, arguments, true);
        assertThat(gpu.next).isEqualTo(x * y * z);
        return gpu;
    }

    @ParameterizedTest
    @CsvSource({"20011, 1, 1", "1, 20011, 1", "1, 1, 20011", "7, 3, 997", "257, 101, 1", "101, 13, 17"})
    void partsCoverTheBlocksOnceAndNearTheirAim(long x, long y, long z) {
        Simulation gpu = launch(x, y, z, _ -> 1_000_000);
        assertThat(gpu.longest).isBetween(LIMIT_NANOS / 40, LIMIT_NANOS / 20);
    }

    @Test
    void aQuickStartDoesNotLeadToAPartThatIsKilled() {
        assertThat(launch(256, 256, 1, block -> block < 30_000 ? 10 : 2_000_000).longest)
                .isLessThan(LIMIT_NANOS);
    }

    @Test
    void onlyWhatMayBeLongIsWaitedFor() {
        assertThat(launch(10, 1, 1, _ -> 10).waits).isZero();
        assertThat(launch(1000, 1, 1, _ -> 10).waits).isPositive();
        assertThat(launch(1000, 1, 1, _ -> 10).waits).isZero();
        backend.counters().uploadedBytes.incrementAndGet();
        assertThat(launch(1000, 1, 1, _ -> 10_000_000).longest).isLessThan(LIMIT_NANOS);
    }

    @Test
    void noPartFollowsAnInterruption() {
        LongUnaryOperator interrupting = block -> {
            assertThat(block).as("a block of the first part").isLessThan(USUAL.processors());
            Thread.currentThread().interrupt();
            return 10;
        };
        assertThatThrownBy(() -> launch(1000, 1, 1, interrupting))
                .isInstanceOf(LaunchPlanner.StoppedBetweenParts.class);
        assertThat(Thread.interrupted()).isTrue();
    }

    @Test
    void aBadSettingIsNamed() {
        DeviceSettings settings = DeviceSettings.defaults().with(DeviceSettings.Key.WATCHDOG, "2s");
        assertThatThrownBy(() -> Watchdog.of(settings, false, 1)).hasMessageStartingWith("texel.watchdog is \"2s\"");
    }

    private static Device openImpatient(String name) {
        Assumptions.assumeTrue(TestDevices.names().contains(name), "texel.devices leaves out " + name);
        return TestDevices.open(name, DeviceSettings.defaults().with(DeviceSettings.Key.WATCHDOG, "1"));
    }

    /** The sizes need several parts on an H100, and no block or tile divides them. */
    @ParameterizedTest
    @ValueSource(strings = {"opencl", "cuda"})
    void partsGiveTheSameResultsAndFailures(String name) {
        int width = 1031;
        int height = 67;
        int count = width * height * 5;
        Ints visits = Ints.allocate(count);
        Ints tooShort = Ints.allocate(count - 1);
        try (Device device = openImpatient(name)) {
            device.run(visit(visits, width, height));
            assertThat(IntStream.of(visits.toArray()).filter(n -> n != 1)).isEmpty();
            assertThatThrownBy(() -> device.time(Graph.of(visit(tooShort, width, height))))
                    .isInstanceOf(KernelException.class)
                    .hasMessageContaining("index %d is out of range".formatted(count - 1));
        }
    }

    private static Task visit(Ints visits, int width, int height) {
        return Task.forEach(width, height, 5, (x, y, z) -> visits.atomicAdd((z * height + y) * width + x, 1));
    }

    @ParameterizedTest
    @ValueSource(strings = {"opencl", "cuda"})
    void aSumInPartsIsRoundedAsAWholeOneIs(String name) {
        try (Device device = openImpatient(name)) {
            int count = name.equals("cuda") ? 50_000_017 : 1_000_003;
            device.verify(Reduction.SUM.into(Floats.allocate(1), count, i -> 1f / (i + 1)))
                    .requireIdentical();
        }
    }

    /** The kernel has no loop, and so no poll: only the planner can stop it. */
    @ParameterizedTest
    @ValueSource(strings = {"opencl", "cuda"})
    void aTimeLimitEndsALaunchBetweenPartsAndKeepsWhatTheyWrote(String name) {
        Ints visits = Ints.allocate(1 << 20);
        Ints seen = Ints.allocate(1);
        Task visit = Task.forEach((int) visits.length(), i -> visits.set(i, 1)).named("visit");
        try (Device device = openImpatient(name)) {
            assertThatThrownBy(() -> device.run(Graph.of(visit), Duration.ofNanos(1)))
                    .hasMessageStartingWith("task \"visit\" was stopped")
                    .hasCauseInstanceOf(TimeoutException.class);
            device.run(Task.fill(seen, i -> visits.get(i)));
            assertThat(visits.get(0)).isEqualTo(seen.get(0)).isOne();
            assertThat(visits.get(visits.length() - 1)).isZero();
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"opencl", "cuda"})
    void aStopThatAPartAlsoSeesIsThrownOnce(String name) {
        Task endless = Task.forEach(1 << 20, _ -> {
            while (true) {}
        });
        try (Device device = openImpatient(name)) {
            assertThatThrownBy(() -> device.run(Graph.of(endless), Duration.ofMillis(20)))
                    .hasCauseInstanceOf(TimeoutException.class);
            device.finish();
        }
    }

    @Test
    void partsOfTiledKernelsGiveTheSameBitsOnCuda() {
        Image in = SampleKernels.noise(Image.of(Format.GREY8, 2051, 1027));
        Bytes bytes = Bytes.allocate(3_000_017);
        try (Device device = openImpatient("cuda")) {
            device.verify(SampleKernels.rotation(in, Image.like(in))).requireIdentical();
            device.verify(Task.forEachLong(bytes.length(), i -> bytes.set(i, (byte) (bytes.get(i) + i))))
                    .requireIdentical();
        }
    }
}
