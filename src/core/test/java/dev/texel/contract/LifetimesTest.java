package dev.texel.contract;

import static dev.texel.contract.Checks.ints;
import static dev.texel.contract.Checks.moved;
import static dev.texel.contract.Checks.ramp;
import static dev.texel.testing.Garbage.afterCollections;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.texel.data.Format;
import dev.texel.data.Image;
import dev.texel.data.Ints;
import dev.texel.device.Device;
import dev.texel.kernel.Graph;
import dev.texel.kernel.KernelRefusedException;
import dev.texel.kernel.Task;
import dev.texel.testing.ChildJvm;
import dev.texel.testing.Malloc;
import dev.texel.testing.OnEveryDevice;
import dev.texel.testing.TestDevices;
import dev.texel.texture.Address;
import dev.texel.texture.Sampler;
import dev.texel.texture.Texture2D;
import java.lang.management.ManagementFactory;
import java.lang.ref.WeakReference;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.stream.IntStream;

/** Closing, forgetting to close, and sharing a device among threads. */
class LifetimesTest {
    private static Task counting(Ints values) {
        return Task.fill(values, i -> values.get(i) + 1);
    }

    @OnEveryDevice
    void closedDataThrowsAndClosesAgainHarmlessly(Device device) {
        Ints values = ramp(10);
        Graph graph = Graph.of(counting(values));
        device.run(graph);

        values.close();
        values.close();

        assertThatIllegalStateException().isThrownBy(() -> values.get(0)).withMessageContaining("is closed");
        assertThatThrownBy(() -> device.run(graph)).hasMessageContaining("is closed");
        assertThatThrownBy(() -> device.run(counting(values))).hasMessageContaining("is closed");
    }

    @OnEveryDevice
    void aTextureOfAClosedImageThrows(Device device) {
        Image image = Image.of(Format.FLOAT, 4, 4);
        Graph graph = sampling(image, Image.like(image));
        device.run(graph);

        image.close();

        assertThatThrownBy(() -> device.run(graph)).hasMessageContaining("is closed");
    }

    @OnEveryDevice
    void aClosedDeviceThrowsAndClosesAgainHarmlessly(Device shared) {
        Device device = TestDevices.open(shared.name());
        Ints values = ramp(1_000_000);
        Graph graph = Graph.of(counting(values));
        IntStream.range(0, 5).forEach(_ -> device.run(graph));

        device.close();
        device.close();

        assertThat(values.toArray()).isEqualTo(ints(1_000_000, i -> i + 5));
        List.<Runnable>of(() -> device.run(graph), () -> device.verify(graph), device::finish)
                .forEach(use -> assertThatIllegalStateException()
                        .isThrownBy(use::run)
                        .withMessage("the device %s is closed", device.name()));
    }

    @OnEveryDevice
    void closingAnInputWaitsForTheTaskThatReadsIt(Device device) {
        Ints out = Ints.allocate(20_000);
        try (Ints in = ramp(200)) {
            device.run(Task.fill(out, i -> {
                int sum = 0;
                for (int k = 0; k < in.length(); k++) {
                    sum += in.get((k + i) % 200);
                }
                return sum;
            }));
        }
        device.run(counting(Ints.allocate(200)));

        assertThat(out.toArray()).containsOnly(19_900);
    }

    @OnEveryDevice
    void whatIsForgottenIsReclaimed(Device shared) throws InterruptedException {
        try (Device device = TestDevices.open(shared.name())) {
            WeakReference<Image> forgotten = runAndForget(device);

            assertThat(afterCollections(() -> forgotten.refersTo(null) && isEmpty(device)))
                    .as("%s", device.statistics())
                    .isTrue();
        }
    }

    /** Its kernel captures it, and so reaches its own graph. */
    private static final class Job {
        final Image image;
        final Graph graph;

        Job(Image image) {
            this.image = image;
            this.graph = Graph.of(Task.fill(image, (x, y) -> this.image.get(x, y) + 1));
        }
    }

    private static WeakReference<Image> runAndForget(Device device) {
        Image image = Image.of(Format.FLOAT, 100, 100);
        device.run(sampling(image, Image.like(image)));
        device.run(new Job(image).graph);
        assertThat(device.statistics().residentBytes()).isGreaterThanOrEqualTo(moved(device, 40_000));
        return new WeakReference<>(image);
    }

    @OnEveryDevice
    void cyclesOfMakingAndClosingLeaveNothing(Device shared) throws InterruptedException {
        int cycles = Integer.getInteger("texel.cycles", TestDevices.isThorough(shared) ? 100_000 : 2_000);
        try (Device device = TestDevices.open(shared.name())) {
            IntStream.range(0, 200).forEach(i -> cycle(device, i));
            long compilations = device.statistics().compilations();
            long heap = heapInUse();

            IntStream.range(0, cycles).forEach(i -> cycle(device, i));

            assertThat(isEmpty(device)).as("%s", device.statistics()).isTrue();
            assertThat(device.statistics().compilations()).isEqualTo(compilations);
            // A cycle allocates some kilobytes, so a leak would show. The mebibyte allows for tables that have grown,
            // and for the JVM's own objects.
            assertThat(afterCollections(() -> heapInUse() < heap + (1 << 20) + 16L * cycles))
                    .as("the heap grew from %,d to %,d bytes", heap, heapInUse())
                    .isTrue();
        }
    }

    @OnEveryDevice
    void cyclesLeaveTheHostsNativeMemoryFlat(Device device) throws Exception {
        assumeTrue(TestDevices.isThorough(device), "only a long run shows a small leak: set texel.thorough");
        Malloc.assumeMeasurable();

        String printed = ChildJvm.run(List.of(Malloc.TRACKING, "-XX:+UseSerialGC"), Cycles.class, device.name());

        assertThat(printed).contains("no leak");
    }

    /** Runs in a JVM of its own, where what other tests free cannot hide a leak. */
    static final class Cycles {
        public static void main(String[] arguments) throws Exception {
            Malloc malloc = new Malloc();
            int cycles = 100_000;
            try (Device device = TestDevices.open(arguments[0])) {
                IntStream.range(0, cycles / 4).forEach(i -> cycle(device, i));

                List<Long> readings = Malloc.requireNoLeak(cycles, malloc.inUseAtRest(), () -> {
                    IntStream.range(0, cycles).forEach(i -> cycle(device, i));
                    return malloc.inUseAtRest();
                });
                System.out.println("no leak: " + readings);
            }
        }

        private Cycles() {}
    }

    private static void cycle(Device device, int number) {
        try (Image image = Image.of(Format.FLOAT, 1 + number % 13, 1 + number % 5);
                Image out = Image.like(image)) {
            image.set(0, 0, (float) number);
            device.run(sampling(image, out));
            if (number % 10 == 0) {
                assertThatThrownBy(() -> device.run(sampling(image, image))).isInstanceOf(KernelRefusedException.class);
                assertThatIllegalArgumentException()
                        .isThrownBy(() -> Texture2D.of(image, Sampler.point().withAddress(Address.WRAP)));
            }
            assertThat(out.get(0, 0)).isEqualTo((float) number);
        }
    }

    private static Graph sampling(Image in, Image out) {
        Texture2D texture = Texture2D.of(in, Sampler.point());
        return Graph.of(Task.fill(out, (x, y) -> texture.sample(x, y)));
    }

    private static boolean isEmpty(Device device) {
        return device.statistics().residentBytes() == 0 && device.statistics().textures() == 0;
    }

    private static long heapInUse() {
        System.gc();
        return ManagementFactory.getMemoryMXBean().getHeapMemoryUsage().getUsed();
    }

    @OnEveryDevice
    void threadsOfBothKindsShareADeviceAndHearOnlyOfTheirOwnFailures(Device device) throws Exception {
        Ints common = ramp(500);
        for (Thread.Builder kind : List.of(Thread.ofPlatform(), Thread.ofVirtual())) {
            try (ExecutorService threads = Executors.newThreadPerTaskExecutor(kind.factory())) {
                List<Callable<int[]>> jobs = IntStream.range(0, 12)
                        .<Callable<int[]>>mapToObj(number -> () -> work(device, common, number))
                        .toList();
                List<Future<int[]>> results = threads.invokeAll(jobs);
                for (int number = 0; number < jobs.size(); number++) {
                    int factor = 20 * number;
                    assertThat(results.get(number).get()).isEqualTo(ints(500, i -> factor * i));
                }
            }
        }
    }

    private static int[] work(Device device, Ints common, int number) {
        try (Ints sums = Ints.allocate(500)) {
            for (int round = 0; round < 20; round++) {
                device.run(adding(common, number, sums));
                if (number % 4 == 0) {
                    Checks.assertFails(device, adding(common, 1, Ints.allocate(501)));
                }
                assertThat(sums.get(1)).isEqualTo((round + 1) * number);
            }
            return sums.toArray();
        }
    }

    private static Task adding(Ints terms, int factor, Ints sums) {
        return Task.fill(sums, i -> sums.get(i) + factor * terms.get(i));
    }
}
