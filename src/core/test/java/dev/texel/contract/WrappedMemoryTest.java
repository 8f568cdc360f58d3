package dev.texel.contract;

import static dev.texel.contract.Checks.moved;
import static dev.texel.contract.Checks.ramp;
import static dev.texel.testing.Garbage.afterCollections;
import static java.lang.foreign.ValueLayout.JAVA_FLOAT;
import static java.lang.foreign.ValueLayout.JAVA_INT;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.texel.data.Format;
import dev.texel.data.Image;
import dev.texel.data.Ints;
import dev.texel.data.Size;
import dev.texel.device.Device;
import dev.texel.device.Statistics;
import dev.texel.kernel.Graph;
import dev.texel.kernel.KernelException;
import dev.texel.kernel.KernelRefusedException;
import dev.texel.kernel.Task;
import dev.texel.testing.OnEveryDevice;
import dev.texel.testing.TestDevices;
import dev.texel.texture.Sampler;
import dev.texel.texture.Storage;
import dev.texel.texture.Texture2D;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.util.List;

/** The owner of wrapped memory sees the same values, whichever device runs its tasks. */
class WrappedMemoryTest {
    private static MemorySegment segment(int... values) {
        return Arena.ofAuto().allocateFrom(JAVA_INT, values);
    }

    private static int[] contents(MemorySegment segment) {
        return segment.toArray(JAVA_INT);
    }

    private static Task doubling(Ints in, Ints out) {
        return Task.fill(out, i -> 2 * in.get(i));
    }

    private static Task counting(Ints values) {
        return Task.fill(values, i -> values.get(i) + 1);
    }

    @OnEveryDevice
    void theOwnerMayRewriteAndReadAsSoonAsARunReturns(Device device) {
        MemorySegment source = segment(0);
        MemorySegment target = segment(0);
        Graph graph = Graph.of(doubling(Ints.wrap(source.asReadOnly()), Ints.wrap(target)));

        for (int frame = 1; frame <= 3; frame++) {
            source.set(JAVA_INT, 0, frame);
            device.run(graph);
            source.fill((byte) -1);
            assertThat(contents(target)).containsExactly(2 * frame);
        }
    }

    @OnEveryDevice
    void aTextureSeesEachFrame(Device device) {
        for (Storage storage : Storage.values()) {
            MemorySegment pixels = Arena.ofAuto().allocate(JAVA_FLOAT, 15);
            Image out = Image.of(Format.FLOAT, 5, 3);
            Texture2D texture = Texture2D.of(Image.wrap(Format.FLOAT, Size.of(5, 3), pixels), Sampler.point(), storage);
            Graph graph = Graph.of(Task.fill(out, (x, y) -> texture.sample(x, y)));

            for (float frame = 1; frame <= 3; frame++) {
                pixels.setAtIndex(JAVA_FLOAT, 14, frame);
                device.run(graph);
                assertThat(out.get(4, 2)).as("%s", storage).isEqualTo(frame);
            }
        }
    }

    @OnEveryDevice
    void aRunMovesItOnceEachWayAndKeepsWhatTheOwnerChanged(Device device) {
        MemorySegment bytes = segment(10, 20, 30);
        Task count = counting(Ints.wrap(bytes));
        Graph thrice = Graph.of(count, count, count);
        Statistics before = device.statistics();

        device.run(thrice);
        device.finish();
        bytes.setAtIndex(JAVA_INT, 1, 0);
        device.run(thrice);

        assertThat(contents(bytes)).containsExactly(16, 3, 36);
        assertMoved(device, before, 24, 24);
    }

    @OnEveryDevice
    void announcedMemoryMovesOnlyWhenItMust(Device device) {
        MemorySegment bytes = segment(10, 20, 30);
        Ints values = Ints.wrap(bytes);
        values.announceChanges();
        Graph graph = Graph.of(counting(values));
        Statistics before = device.statistics();

        device.run(graph);
        device.run(graph);
        device.finish();
        assertThat(contents(bytes)).containsExactly(12, 22, 32);
        device.run(graph);
        device.finish();
        assertMoved(device, before, 12, 24);

        bytes.setAtIndex(JAVA_INT, 1, 0);
        values.markChanged();
        device.run(graph);
        values.close();
        assertThat(contents(bytes)).containsExactly(14, 1, 34);
    }

    @OnEveryDevice
    void verifyFindsAChangeThatWasNotAnnounced(Device device) {
        try (Arena arena = Arena.ofShared()) {
            MemorySegment bytes = arena.allocateFrom(JAVA_INT, 1, 2);
            Ints values = Ints.wrap(bytes);
            values.announceChanges();
            Graph graph = Graph.of(doubling(values, Ints.allocate(2)));
            List<Runnable> announced = List.of(
                    () -> {},
                    () -> values.set(0, 5),
                    () -> values.set(0, 6),
                    () -> device.run(counting(values)),
                    () -> {
                        bytes.set(JAVA_INT, 0, 9);
                        values.markChanged();
                    });
            for (Runnable change : announced) {
                change.run();
                device.verify(graph).requireIdentical();
            }

            bytes.set(JAVA_INT, 0, 10);

            assertThatThrownBy(device.verify(graph)::requireIdentical).hasMessageContaining("no call of markChanged()");
            values.close();
        }
    }

    @OnEveryDevice
    void aForgottenWrapDeliversItsResultsAndLeavesTheDeviceAtALaterRun(Device shared) throws InterruptedException {
        MemorySegment bytes = segment(1);
        try (Device device = TestDevices.open(shared.name())) {
            countAndForget(device, bytes);

            assertThat(afterCollections(() -> {
                        device.run();
                        return device.statistics().residentBytes() == 0;
                    }))
                    .isTrue();
            assertThat(contents(bytes)).containsExactly(2);
        }
    }

    private static void countAndForget(Device device, MemorySegment bytes) {
        Ints values = Ints.wrap(bytes);
        values.announceChanges();
        device.run(counting(values));
    }

    private static void assertMoved(Device device, Statistics before, long up, long down) {
        Statistics after = device.statistics();
        assertThat(after.uploadedBytes() - before.uploadedBytes()).isEqualTo(moved(device, up));
        assertThat(after.downloadedBytes() - before.downloadedBytes()).isEqualTo(moved(device, down));
    }

    @OnEveryDevice
    void tasksSeeEachOtherThroughWrapsThatOverlap(Device device) {
        for (boolean announced : new boolean[] {false, true}) {
            MemorySegment bytes = segment(0, 0, 0, 0);
            Ints left = Ints.wrap(bytes.asSlice(0, 12));
            Ints right = Ints.wrap(bytes.asSlice(4, 12));
            Ints all = Ints.wrap(bytes);
            Ints out = Ints.allocate(4);
            if (announced) {
                left.announceChanges();
                right.announceChanges();
                all.announceChanges();
            }
            Graph graph = Graph.of(counting(left), counting(right), counting(left), doubling(all, out));

            device.run(graph);
            device.run(graph);
            device.verify(graph).requireIdentical();

            assertThat(out.toArray()).containsExactly(12, 18, 18, 6);
            assertThat(contents(bytes)).containsExactly(6, 9, 9, 3);
        }
    }

    @OnEveryDevice
    void aWrapOfABuffersOwnBytesStaysInStepWithIt(Device device) {
        Ints own = ramp(3);
        Ints[] wrap = new Ints[1];
        own.write(bytes -> wrap[0] = Ints.wrap(bytes.asSlice(4)));

        device.run(counting(own), counting(wrap[0]), counting(own));
        assertThat(wrap[0].toArray()).containsExactly(4, 5);
        wrap[0].set(0, 40);
        wrap[0].close();
        device.run(counting(own));

        assertThat(own.toArray()).containsExactly(3, 41, 6);
    }

    @OnEveryDevice
    void lentBytesGetATasksResultsAndKeepLaterWrites(Device device) {
        Ints values = ramp(2);

        values.write(bytes -> {
            device.run(counting(values));
            assertThat(contents(bytes)).containsExactly(1, 2);
            bytes.set(JAVA_INT, 0, 7);
        });

        assertThat(values.toArray()).containsExactly(7, 2);
    }

    @OnEveryDevice
    void oneTaskMayNotWriteWhatItAlsoReachesThroughAnotherWrap(Device device) {
        MemorySegment bytes = segment(1, 2, 3, 4);
        Ints left = Ints.wrap(bytes.asSlice(0, 8));

        assertThatThrownBy(() -> device.run(doubling(left, Ints.wrap(bytes.asSlice(4, 8)))))
                .isInstanceOf(KernelRefusedException.class)
                .hasMessageContaining("use one image or buffer for both");
        device.run(doubling(left, Ints.wrap(bytes.asSlice(8, 8))));

        assertThat(contents(bytes)).containsExactly(1, 2, 2, 4);
    }

    @OnEveryDevice
    void devicesTakeTurnsWithTheOwnerAndSoDoesTiming(Device device) {
        MemorySegment bytes = segment(0);
        Graph graph = Graph.of(counting(Ints.wrap(bytes)));
        try (Device other = TestDevices.open(device.name())) {
            device.run(graph);
            other.run(graph);
            bytes.set(JAVA_INT, 0, 10 * contents(bytes)[0]);
            device.time(graph);
            bytes.set(JAVA_INT, 0, 10 * contents(bytes)[0]);
        }

        assertThat(contents(bytes)).containsExactly(210);
    }

    @OnEveryDevice
    void aFailedRunDeliversEarlierResultsAndLeavesTheMemoryToItsOwner(Device device) {
        MemorySegment good = segment(1);
        MemorySegment spoiled = segment(0, 0, 0);
        Ints out = Ints.wrap(spoiled);

        assertThatThrownBy(() -> device.run(counting(Ints.wrap(good)), doubling(ramp(2), out)))
                .isInstanceOf(KernelException.class);
        spoiled.copyFrom(segment(4, 5, 6));
        device.run(counting(out));

        assertThat(contents(good)).containsExactly(2);
        assertThat(contents(spoiled)).containsExactly(5, 6, 7);
    }

    @OnEveryDevice
    void memoryThatItsOwnerHasFreedThrows(Device device) {
        Graph graph;
        try (Arena arena = Arena.ofShared()) {
            Ints values = Ints.wrap(arena.allocate(JAVA_INT, 3));
            values.announceChanges();
            graph = Graph.of(counting(values));
            device.run(graph);
        }

        assertThatThrownBy(() -> device.run(graph))
                .isInstanceOf(IllegalStateException.class)
                .hasMessage("the arena of this wrapped memory is closed");
        device.finish();
    }
}
