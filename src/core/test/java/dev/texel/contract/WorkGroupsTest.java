package dev.texel.contract;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.texel.data.Doubles;
import dev.texel.data.Floats;
import dev.texel.data.Format;
import dev.texel.data.Image;
import dev.texel.data.Ints;
import dev.texel.data.Longs;
import dev.texel.data.Size;
import dev.texel.device.Device;
import dev.texel.device.Verification;
import dev.texel.kernel.Graph;
import dev.texel.kernel.Kernel;
import dev.texel.kernel.KernelException;
import dev.texel.kernel.KernelRefusedException;
import dev.texel.kernel.Task;
import dev.texel.kernel.WorkItem;
import dev.texel.testing.OnEveryDevice;
import dev.texel.texture.Sampler;
import dev.texel.texture.Texture2D;
import java.util.Arrays;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

@Timeout(120)
class WorkGroupsTest {
    private static int[] random(int count, int bound) {
        return new SplittableRandom(count).ints(count, 0, bound).toArray();
    }

    private static void verify(Device device, Task... tasks) {
        device.verify(tasks).requireIdentical();
    }

    @OnEveryDevice
    void eachItemKnowsWhereItIs(Device device) {
        Ints places = Ints.allocate(6 * 4 * 6);
        Ints sizes = Ints.allocate(6 * 4 * 6);
        verify(device, WorkItem.forEach(Size.of(6, 4, 6), Size.of(3, 1, 2), item -> {
            int i = (item.z() * 4 + item.y()) * 6 + item.x();
            int group = 100 * item.groupX() + 10 * item.groupY() + item.groupZ();
            int local = 100 * item.localX() + 10 * item.localY() + item.localZ();
            places.set(i, 10_000 * group + 10 * local + item.localIndex());
            int grid = 100 * item.width() + 10 * item.height() + item.depth();
            sizes.set(i, 1000 * grid + 100 * item.groupWidth() + 10 * item.groupHeight() + item.groupDepth());
        }));
        assertThat(places.get((5 * 4 + 3) * 6 + 4)).isEqualTo(132_101_4);
        assertThat(places.toArray()).doesNotHaveDuplicates();
        assertThat(sizes.toArray()).containsOnly(646_312);
    }

    @OnEveryDevice
    void aConvolutionReadsATileOfFetches(Device device) {
        Image in = Image.of(Format.FLOAT, 24, 8);
        Image tiled = Image.like(in);
        Image direct = Image.like(in);
        Texture2D source = Texture2D.of(in, Sampler.linear());
        device.run(Task.fill(in, (x, y) -> (x * 7 + y * 13) % 10));
        device.run(Task.fill(direct, (x, y) -> {
            float sum = 0;
            for (int tap = 0; tap < 9; tap++) {
                sum += tap * source.sample(x + tap % 3 - 0.25f, y + tap / 3 - 0.75f);
            }
            return sum;
        }));
        verify(device, WorkItem.forEach(24, 8, 8, 4, item -> {
            float[] tile = item.localFloats(10 * 6);
            for (int i = item.localIndex(); i < tile.length; i += 32) {
                tile[i] = source.sample(8 * item.groupX() + i % 10 - 0.25f, 4 * item.groupY() + i / 10 - 0.75f);
            }
            item.barrier();
            float sum = 0;
            for (int tap = 0; tap < 9; tap++) {
                sum += tap * tile[(item.localY() + tap / 3) * 10 + item.localX() + tap % 3];
            }
            tiled.set(item.x(), item.y(), sum);
        }));
        for (int i = 0; i < 24 * 8; i++) {
            assertThat(tiled.get(i % 24, i / 24)).isEqualTo(direct.get(i % 24, i / 24));
        }
    }

    @OnEveryDevice
    void oneTreeReductionServesGroupsOfAnySize(Device device) {
        int[] values = random(256, 1000);
        Ints in = Ints.of(values);
        Doubles sums = Doubles.allocate(256);
        WorkItem.Each reduce = item -> {
            double[] partial = item.localDoubles(item.groupWidth());
            int i = item.localX();
            partial[i] = in.get(item.x());
            for (int half = item.groupWidth() / 2; half > 0; half /= 2) {
                item.barrier();
                if (i < half) {
                    partial[i] += partial[i + half];
                }
            }
            if (i == 0) {
                sums.set(item.groupX(), partial[0]);
            }
        };
        for (int size : new int[] {1, 4, 128}) {
            verify(device, WorkItem.forEach(256, size, reduce));
            assertThat(sums.get(1))
                    .isEqualTo(Arrays.stream(values, size, 2 * size).sum());
        }
    }

    @OnEveryDevice
    void aHistogramStartsAsZerosInEachGroup(Device device) {
        int[] values = random(250, 8);
        Ints in = Ints.of(values);
        Ints counts = Ints.allocate(8);
        Longs totals = Longs.allocate(8);
        Task histogram = WorkItem.forEach(256, 32, item -> {
            int[] count = item.localInts(8);
            long[] total = item.localLongs(8);
            if (item.x() < 250) {
                item.atomicAdd(count, in.get(item.x()), 1);
                item.atomicAdd(total, in.get(item.x()), 3L << 30);
            }
            item.barrier();
            if (item.localX() < 8) {
                counts.atomicAdd(item.localX(), count[item.localX()]);
                totals.atomicAdd(item.localX(), total[item.localX()]);
            }
        });
        device.run(histogram);
        verify(device, histogram);
        int[] twice = new int[8];
        Arrays.stream(values).forEach(value -> twice[value] += 2);
        assertThat(counts.toArray()).isEqualTo(twice);
        assertThat(totals.get(5)).isEqualTo(twice[5] * (3L << 30));
    }

    @OnEveryDevice
    void aScanWorksInPlaceAndSwapsItsArrays(Device device) {
        int[] values = random(96, 100);
        Ints data = Ints.of(values);
        verify(device, WorkItem.forEach(96, 48, item -> {
            int[] from = item.localInts(48);
            int[] to = item.localInts(48);
            int i = item.localX();
            from[i] = data.get(item.x());
            for (int step = 1; step < 48; step *= 2) {
                item.barrier();
                to[i] = from[i] + (i >= step ? from[i - step] : 0);
                int[] spare = from;
                from = to;
                to = spare;
            }
            data.set(item.x(), from[i]);
        }));
        Arrays.parallelPrefix(values, 0, 48, Integer::sum);
        Arrays.parallelPrefix(values, 48, 96, Integer::sum);
        assertThat(data.toArray()).isEqualTo(values);
    }

    @OnEveryDevice
    void aTranspositionKeepsTheSignsOfNarrowNumbers(Device device) {
        Ints out = Ints.allocate(12 * 8);
        verify(device, WorkItem.forEach(12, 8, 4, 4, item -> {
            byte[] columns = item.localBytes(4 * 5 - 1);
            short[] rows = item.localShorts(4 * 5 - 1);
            columns[item.localY() * 5 + item.localX()] = (byte) -item.x();
            rows[item.localY() * 5 + item.localX()] = (short) (-1000 * item.y());
            item.barrier();
            int across = item.localX() * 5 + item.localY();
            int row = 4 * item.groupX() + item.localY();
            out.set(row * 8 + 4 * item.groupY() + item.localX(), columns[across] + rows[across]);
        }));
        assertThat(out.toArray())
                .isEqualTo(IntStream.range(0, 96)
                        .map(i -> -(i / 8) - 1000 * (i % 8))
                        .toArray());
    }

    @OnEveryDevice
    void eachGroupMayLoopOverBarriersItsOwnNumberOfTimes(Device device) {
        Ints turns = Ints.of(0, 1, 6);
        Ints out = Ints.allocate(12);
        verify(device, WorkItem.forEach(12, 4, item -> {
            int[] ring = item.localInts(4);
            int value = item.localX();
            for (int turn = 0; turn < turns.get(item.groupX()); turn++) {
                value = passLeft(item, ring, value);
            }
            out.set(item.x(), value);
        }));
        assertThat(out.toArray()).containsExactly(0, 1, 2, 3, 1, 2, 3, 0, 2, 3, 0, 1);
    }

    @OnEveryDevice
    void aBarrierMayBeInABranchThatTheWholeGroupTakes(Device device) {
        Ints modes = Ints.of(1, 0, 2);
        Ints out = Ints.allocate(12);
        verify(device, WorkItem.forEach(12, 4, item -> {
            int[] ring = item.localInts(4);
            int mode = modes.get(item.groupX());
            if (mode == 0) {
                return;
            }
            int value = item.localX();
            if (mode == 1) {
                value = passLeft(item, ring, value);
            } else {
                ring[3 - value] = 10 + value;
                item.barrier();
                value = ring[value];
            }
            out.set(item.x(), value);
        }));
        assertThat(out.toArray()).containsExactly(1, 2, 3, 0, 0, 0, 0, 0, 13, 12, 11, 10);
    }

    private static int passLeft(WorkItem item, int[] ring, int value) {
        ring[item.localX()] = value;
        item.barrier();
        int passed = ring[(item.localX() + 1) % ring.length];
        item.barrier();
        return passed;
    }

    @OnEveryDevice
    void itemsPassDataThroughABufferAcrossABarrier(Device device) {
        Ints data = Ints.of(1, 2, 3, 4, 5, 6, 7, 8);
        verify(device, WorkItem.forEach(8, 4, item -> {
            int opposite = data.get(item.x() ^ 3);
            item.barrier();
            data.set(item.x(), opposite);
            item.barrier();
            int neighbour = data.get(item.x() ^ 1);
            item.barrier();
            data.set(item.x(), 10 * opposite + neighbour);
        }));
        assertThat(data.toArray()).containsExactly(43, 34, 21, 12, 87, 78, 65, 56);
    }

    @OnEveryDevice
    void theLargestGroupFillsAllOfLocalMemory(Device device) {
        Floats out = Floats.allocate(1024);
        verify(device, WorkItem.forEach(1024, 1024, item -> {
            float[] all = item.localFloats(47 * 256);
            all[all.length - 1 - 11 * (1023 - item.x())] = item.x() == 0 ? Float.NaN : item.x();
            item.barrier();
            out.set(item.x(), all[all.length - 1 - 11 * item.x()] + all[item.x() / 2]);
        }));
        assertThat(out.get(0)).isEqualTo(1023);
        assertThat(out.get(1023)).isNaN();
    }

    @OnEveryDevice
    void anItemsOwnLongArraysOutliveABarrier(Device device) {
        Ints out = Ints.allocate(256);
        verify(device, WorkItem.forEach(256, 128, item -> {
            int[] narrow = new int[1024];
            long[] wide = new long[512];
            narrow[1023 - item.x() % 2] = item.x();
            wide[item.x() % 2] = 1000L * item.x();
            item.barrier();
            out.set(item.x(), narrow[1023] + 2 * narrow[1022] + (int) wide[1]);
        }));
        assertThat(out.toArray()).startsWith(0, 1002, 2, 3006).endsWith(254, 255_510);
    }

    @OnEveryDevice
    void aTaskMayHaveNoGroups(Device device) {
        Ints out = Ints.allocate(1);
        verify(device, WorkItem.forEach(0, 4, _ -> out.set(0, 1)));
        assertThat(out.get(0)).isZero();
    }

    @OnEveryDevice
    void aSampleIsOfWholeGroups(Device device) {
        Ints out = Ints.allocate(160);
        Graph reverse = Graph.of(WorkItem.forEach(160, 8, item -> {
            int[] tile = item.localInts(8);
            tile[item.localX()] = item.x();
            item.barrier();
            out.set(item.x(), tile[7 - item.localX()]);
        }));
        Verification sample = device.verify(reverse, 30);
        sample.requireIdentical();
        assertThat(sample.compared()).isEqualTo(24);
        assertThat(device.verify(reverse, 1).compared()).isEqualTo(8);
    }

    /** Runs a group whose third item fails between two barriers, and then one in which none does. */
    private static void assertFailsAndRecovers(Device device, int bad, String message, Store store) {
        Ints inputs = Ints.of(0, 1, bad, 3);
        Ints out = Ints.allocate(4);
        Task task = WorkItem.forEach(4, 4, item -> {
            int[] tile = item.localInts(4);
            item.barrier();
            store.run(item, tile, inputs.get(item.x()));
            item.barrier();
            out.set(item.x(), tile[3 - item.x()]);
        });
        assertThatThrownBy(() -> {
                    device.run(task);
                    device.finish();
                })
                .isInstanceOf(KernelException.class)
                .hasMessageContainingAll("failed at WorkGroupsTest.java:", message);
        inputs.set(2, 2);
        device.run(task);
        assertThat(out.toArray()).containsExactly(3, 2, 1, 0);
    }

    private interface Store extends Kernel {
        void run(WorkItem item, int[] tile, int input);
    }

    @OnEveryDevice
    void aLocalIndexIsChecked(Device device) {
        assertFailsAndRecovers(device, -7, "-7", (_, tile, i) -> tile[i] = i);
        assertFailsAndRecovers(
                device, 4, "index 4 is out of range for size 4", (item, tile, i) -> item.atomicAdd(tile, i, i));
    }

    @OnEveryDevice
    void anItemThatThrowsDoesNotLeaveTheOthersWaiting(Device device) {
        assertFailsAndRecovers(device, -1, "IllegalStateException", (_, tile, i) -> {
            if (i < 0) {
                throw new IllegalStateException();
            }
            tile[i] = i;
        });
    }

    @OnEveryDevice
    void tooMuchLocalMemoryIsRefused(Device device) {
        Ints out = Ints.allocate(1);
        Task task = WorkItem.forEach(1, 1, item -> out.set(0, item.localInts(47 * 256)[0] + item.localBytes(1)[0]));
        assertThatThrownBy(() -> device.run(task))
                .isInstanceOf(KernelRefusedException.class)
                .hasMessageContainingAll("local arrays", "48,128");
    }

    @Test
    void badShapesAreRefusedWhenTheTaskIsMade() {
        assertThatIllegalArgumentException()
                .isThrownBy(() -> WorkItem.forEach(64, 100, 8, 16, _ -> {}))
                .withMessageContainingAll("100 indices along y", "ask for 112");
        assertThatIllegalArgumentException()
                .isThrownBy(() -> WorkItem.forEach(64, 64, 64, 32, _ -> {}))
                .withMessageContainingAll("1 to 1,024 items", "64 x 32 x 1");
        assertThatIllegalArgumentException()
                .isThrownBy(() -> WorkItem.forEach(Size.of(1, 1, 128), Size.of(1, 1, 128), _ -> {}))
                .withMessageContaining("at most 64 along z");
        assertThatIllegalArgumentException().isThrownBy(() -> WorkItem.forEach(8, 0, _ -> {}));
        assertThatIllegalArgumentException().isThrownBy(() -> WorkItem.forEach(-8, 4, _ -> {}));
    }
}
