package dev.texel.contract;

import static dev.texel.contract.Checks.ints;
import static dev.texel.contract.Checks.ramp;
import static dev.texel.contract.Checks.verify;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.texel.data.Bytes;
import dev.texel.data.Doubles;
import dev.texel.data.Floats;
import dev.texel.data.Ints;
import dev.texel.data.Longs;
import dev.texel.device.Device;
import dev.texel.kernel.Graph;
import dev.texel.kernel.Reduction;
import dev.texel.kernel.Task;
import dev.texel.testing.OnEveryDevice;
import dev.texel.testing.TestDevices;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;

/** The shapes that a task can have. */
class TasksTest {
    private static final int[] COUNTS = {0, 1, 7, 8, 9, 257, 8193, 300_007};
    private static final long PAST_AN_INT = (1L << 31) + 1000;

    @OnEveryDevice
    void everyIndexRunsOnce(Device device) {
        for (int[] size : new int[][] {{0, 3, 3}, {3, 0, 3}, {3, 3, 0}, {1, 1, 1}, {33, 5, 3}, {1025, 2, 2}}) {
            int width = size[0];
            int height = size[1];
            int count = width * height * size[2];
            Ints visits = Ints.allocate(count + 1L);

            device.run(Task.forEach(width, height, size[2], (x, y, z) -> {
                visits.atomicAdd(((long) z * height + y) * width + x, 1);
            }));

            assertThat(visits.toArray()).isEqualTo(ints(count + 1, i -> i < count ? 1 : 0));
        }
    }

    @OnEveryDevice
    void dataAccumulatesInPlace(Device device) {
        Ints sums = ramp(1001);
        Task add = Task.fill(sums, i -> sums.get(i) + i);
        Graph graph = Graph.of(add, Task.sequence("twice", List.of(add, add)));

        device.run(graph);
        device.run(graph);

        assertThat(sums.toArray()).isEqualTo(ints(1001, i -> 7 * i));
    }

    @OnEveryDevice
    void scatteredWritesLeaveTheRest(Device device) {
        Ints places = Ints.of(8, 0, 5);
        Ints out = ramp(9);

        device.run(Task.forEach(3, i -> out.set(places.get(i), -i - 1)));

        assertThat(out.toArray()).containsExactly(-2, 1, 2, 3, 4, -3, 6, 7, -1);
    }

    @OnEveryDevice
    void atomicAddsLoseNothing(Device device) {
        Ints counts = Ints.of(1, 0, Integer.MAX_VALUE);
        Longs total = Longs.of(5);

        device.run(Task.forEach(300_000, i -> {
            counts.atomicAdd(i % 3, 1);
            total.atomicAdd(0, -((long) i << 16));
        }));

        assertThat(counts.toArray()).containsExactly(100_001, 100_000, Integer.MIN_VALUE + 99_999);
        assertThat(total.get(0)).isEqualTo(5 - ((300_000L * 299_999 / 2) << 16));
    }

    @OnEveryDevice
    void reductionsOfIntegersAreExact(Device device) {
        Ints sum = Ints.of(99);
        Longs least = Longs.of(99);
        for (int count : COUNTS) {
            int[] values = new Random(count).ints(count).toArray();
            Ints in = Ints.of(values);

            device.run(
                    Reduction.SUM.into(sum, count, in::get),
                    Reduction.MIN.into(least, count, i -> (long) in.get(i) << 8));

            assertThat(sum.get(0))
                    .as("sum of %d", count)
                    .isEqualTo(IntStream.of(values).sum());
            assertThat(least.get(0))
                    .as("least of %d", count)
                    .isEqualTo(IntStream.of(values)
                            .mapToLong(v -> (long) v << 8)
                            .min()
                            .orElse(Long.MAX_VALUE));
        }
    }

    @OnEveryDevice
    void aSumOfFloatsHasTheSameBitsEverywhere(Device device) {
        for (int count : COUNTS) {
            Doubles in = Doubles.of(new Random(count).doubles(count, -1, 3).toArray());
            Floats sum = Floats.of(99);

            verify(device, Reduction.SUM.into(sum, count, i -> (float) in.get(i)));

            // A value is rounded once, and then at most 8 + 32 + 32 + 32 + 32 times on its way up the tree.
            double bound = 137 * 0x1p-24 * 3 * count;
            assertThat(Math.abs(sum.get(0) - Arrays.stream(in.toArray()).sum())).isLessThanOrEqualTo(bound);
        }
    }

    @OnEveryDevice
    void theGreatestIsAsMathMaxHasIt(Device device) {
        double[] many = new double[5000];
        Arrays.fill(many, -0.0);
        assertThat(greatest(device, many)).isEqualTo(Double.valueOf(-0.0));
        many[4321] = 0;
        assertThat(greatest(device, many)).isEqualTo(Double.valueOf(0.0));
        many[17] = Double.NaN;
        assertThat(greatest(device, many)).isNaN();
        assertThat(greatest(device)).isEqualTo(Double.NEGATIVE_INFINITY);
    }

    private static Double greatest(Device device, double... values) {
        Doubles result = Doubles.allocate(1);
        device.run(Reduction.MAX.into(result, values.length, Doubles.of(values)::get));
        return result.get(0);
    }

    @OnEveryDevice
    void theNextTaskReadsAReductionWithNoTripToTheHost(Device device) {
        Ints in = ramp(1000);
        Ints sum = Ints.allocate(1);
        long before = device.statistics().downloadedBytes();

        device.run(Reduction.SUM.into(sum, 1000, in::get), Task.fill(in, i -> in.get(i) - sum.get(0)));

        assertThat(device.statistics().downloadedBytes()).isEqualTo(before);
        assertThat(in.get(999)).isEqualTo(999 - 499_500);
    }

    @OnEveryDevice
    void indexSpacesGoPastAnInt(Device device) {
        assumeTrue(TestDevices.isThorough(device), "2³¹ indices take long here: set texel.thorough");
        Longs seen = Longs.allocate(4);

        device.run(
                Task.forEachLong(PAST_AN_INT, i -> {
                    if ((i & 0xfffffff) == 999) {
                        seen.atomicAdd(0, i);
                        seen.atomicAdd(1, 1);
                    }
                }),
                Task.forEach(65_536, 32_769, (x, y) -> {
                    if (x == 65_535 && (y & 0x3fff) == 0) {
                        seen.atomicAdd(2, y);
                        seen.atomicAdd(3, 1);
                    }
                }));

        assertThat(seen.toArray()).containsExactly(9 * 999 + 36 * (1L << 28), 9, 16_384 + 32_768, 3);
    }

    @OnEveryDevice
    void buffersGoPastAnInt(Device device) {
        assumeTrue(TestDevices.isThorough(device), "this takes 2 GiB: set texel.thorough");
        Ints out = Ints.allocate(3);
        try (Bytes bytes = Bytes.allocate(PAST_AN_INT)) {
            device.run(
                    Task.forEachLong(2000, i -> bytes.set(PAST_AN_INT - 1 - i, (byte) (i / 100 + 1))),
                    Task.fill(out, i -> bytes.get(PAST_AN_INT - 1 - 1000L * i)));

            assertThat(out.toArray()).containsExactly(1, 11, 0);
        }
    }

    /** A driver's compiler sees that these products are NaN, and PoCL's then took rounding them for impossible. */
    @OnEveryDevice
    void aNaNThatADriverForeseesCanBeRounded(Device device) {
        Doubles in = Doubles.of(1.5, -2);
        Doubles out = Doubles.allocate(6);
        device.run(Task.forEach(2, i -> {
            double nan = in.get(i) * Double.NaN;
            out.set(3L * i, Math.rint(nan));
            out.set(3 * i + 1, Math.ceil(nan));
            out.set(3 * i + 2, Math.floor(nan));
        }));
        assertThat(Arrays.stream(out.toArray())).allMatch(value -> value.isNaN());
    }
}
