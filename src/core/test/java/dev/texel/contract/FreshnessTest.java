package dev.texel.contract;

import static dev.texel.contract.Checks.ints;
import static dev.texel.contract.Checks.moved;
import static dev.texel.contract.Checks.ramp;
import static dev.texel.testing.Garbage.afterCollections;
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
import dev.texel.kernel.KernelRefusedException;
import dev.texel.kernel.Task;
import dev.texel.testing.OnEveryDevice;
import dev.texel.testing.TestDevices;
import dev.texel.texture.Address;
import dev.texel.texture.Sampler;
import dev.texel.texture.Storage;
import dev.texel.texture.Texture2D;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.util.List;

/** No reader is ever stale, and data moves only when it must. */
class FreshnessTest {
    private static Task doubling(Ints in, Ints out) {
        return Task.fill(out, i -> 2 * in.get(i));
    }

    private static Task sampling(Texture2D in, Image out) {
        return Task.fill(out, (x, y) -> in.sample(x, y));
    }

    @OnEveryDevice
    void aTaskSeesEveryKindOfHostWrite(Device device) {
        Ints in = ramp(3);
        Ints out = Ints.allocate(3);
        Graph graph = Graph.of(doubling(in, out));
        device.run(graph);

        in.set(1, 10);
        device.run(graph);
        assertThat(out.toArray()).containsExactly(0, 20, 4);

        in.write(bytes -> bytes.setAtIndex(JAVA_INT, 2, 7));
        in.atomicAdd(0, 5);
        device.run(graph);
        assertThat(out.toArray()).containsExactly(10, 20, 14);
    }

    @OnEveryDevice
    void aHostWriteKeepsTheRestOfWhatATaskWrote(Device device) {
        Ints middle = Ints.allocate(3);
        Ints out = Ints.allocate(3);
        device.run(doubling(ramp(3), middle));

        middle.set(0, 9);
        device.run(doubling(middle, out));

        assertThat(out.toArray()).containsExactly(18, 4, 8);
    }

    @OnEveryDevice
    void aLaunchReadsWhatWasThereWhenItWasMade(Device device) {
        Ints in = ramp(100_000);
        Ints out = Ints.allocate(100_000);

        device.run(doubling(in, out));
        in.write(bytes -> bytes.fill((byte) -1));

        assertThat(out.toArray()).isEqualTo(ints(100_000, i -> 2 * i));
    }

    @OnEveryDevice
    void aFetchSeesTheHostAnEarlierTaskAndAPaste(Device device) {
        for (Storage storage : Storage.values()) {
            Image image = Image.of(Format.FLOAT, 7, 5);
            Image out = Image.like(image);
            Graph copy = Graph.of(sampling(Texture2D.of(image, Sampler.point(), storage), out));
            device.run(copy);

            image.set(6, 4, 1f);
            device.run(copy);
            assertThat(out.get(6, 4)).as("host, %s", storage).isEqualTo(1);

            device.run(Task.fill(image, (x, y) -> x + 10 * y));
            device.run(copy);
            assertThat(out.get(6, 4)).as("task, %s", storage).isEqualTo(46);

            image.paste(image.crop(5, 3, 0, Size.of(2, 2)), 1, 0, 0);
            device.run(copy);
            assertThat(new float[] {out.get(0, 0), out.get(1, 0), out.get(2, 1), out.get(3, 1), out.get(6, 4)})
                    .as("paste, %s", storage)
                    .containsExactly(0, 35, 46, 13, 46);
        }
    }

    @OnEveryDevice
    void twoImagesTakeTurnsAsTextureAndTarget(Device device) {
        Image even = Image.of(Format.FLOAT, 33, 9);
        Image odd = Image.like(even);
        Graph twoSteps = Graph.of(step(even, odd), step(odd, even));

        for (int round = 0; round < 5; round++) {
            device.run(twoSteps);
        }

        assertThat(new float[] {even.get(3, 8), even.get(32, 0), odd.get(32, 8)})
                .containsExactly(4, 10, 9);
    }

    private static Task step(Image from, Image to) {
        Texture2D texture = Texture2D.of(from, Sampler.point().withAddress(Address.BORDER));
        return Task.fill(to, (x, y) -> texture.sample(x - 1, y) + 1);
    }

    @OnEveryDevice
    void theOwnerOfWrappedMemoryAnnouncesChangesAndGetsResults(Device device) {
        try (Arena arena = Arena.ofShared()) {
            MemorySegment source = arena.allocateFrom(JAVA_INT, 1, 2);
            MemorySegment target = arena.allocate(JAVA_INT, 2);
            try (Ints in = Ints.wrap(source);
                    Ints out = Ints.wrap(target)) {
                Graph graph = Graph.of(doubling(in, out));
                device.run(graph);
                device.finish();

                source.setAtIndex(JAVA_INT, 1, 50);
                in.markChanged();
                device.run(graph);

                assertThat(out.get(1)).isEqualTo(100);
            }
            assertThat(target.toArray(JAVA_INT)).containsExactly(2, 100);
        }
    }

    @OnEveryDevice
    void wrappedMemoryGetsResultsThatNobodyRead(Device shared) throws InterruptedException {
        try (Arena arena = Arena.ofShared()) {
            MemorySegment closed = arena.allocate(JAVA_INT, 3);
            // A whole number of a GPU's 32-byte rows, so that its copy there is no larger.
            MemorySegment forgotten = arena.allocate(JAVA_INT, 8);
            try (Device device = TestDevices.open(shared.name())) {
                try (Ints out = Ints.wrap(closed)) {
                    device.run(doubling(ramp(3), out));
                }
                assertThat(closed.toArray(JAVA_INT)).containsExactly(0, 2, 4);

                device.run(doubling(ramp(8), Ints.wrap(forgotten)));
                assertThat(afterCollections(() -> {
                            device.run();
                            return device.statistics().residentBytes() <= forgotten.byteSize();
                        }))
                        .isTrue();
            }
            assertThat(forgotten.toArray(JAVA_INT)).containsExactly(0, 2, 4, 6, 8, 10, 12, 14);
        }
    }

    @OnEveryDevice
    void aTaskSeesWhatIsWrittenDuringALoan(Device device) {
        Ints in = Ints.allocate(1);
        Ints out = Ints.allocate(1);
        Graph graph = Graph.of(doubling(in, out));
        in.write(bytes -> {
            for (int value = 1; value < 3; value++) {
                bytes.set(JAVA_INT, 0, value);
                device.run(graph);
                assertThat(out.get(0)).isEqualTo(2 * value);
            }
            bytes.set(JAVA_INT, 0, 50);
        });
        device.run(graph);
        assertThat(out.get(0)).isEqualTo(100);
    }

    @OnEveryDevice
    void writingWhatIsSampledIsRefusedAtEveryLaunch(Device device) {
        Image first = Image.of(Format.FLOAT, 4, 4);
        Image second = Image.like(first);
        first.set(1, 1, 3f);
        Texture2D texture = Texture2D.of(first, Sampler.point());
        Image[] target = {second};
        Graph graph = Graph.of(Task.forEach(4, 4, (x, y) -> target[0].set(x, y, texture.sample(x, y) + 1))
                .named("smear"));
        device.run(graph);

        target[0] = first;
        for (int launch = 0; launch < 2; launch++) {
            assertThatThrownBy(() -> device.run(graph))
                    .isInstanceOf(KernelRefusedException.class)
                    .hasMessageContainingAll("\"smear\" writes data that it also samples", "write to a second image");
        }

        target[0] = second;
        device.run(graph);
        assertThat(new float[] {first.get(1, 1), second.get(1, 1)}).containsExactly(3, 4);
    }

    @OnEveryDevice
    void dataStaysOnTheDeviceBetweenTasksAndRuns(Device device) {
        Ints in = ramp(1000);
        Ints middle = Ints.allocate(1000);
        Ints out = Ints.allocate(1000);
        Graph graph = Graph.of(doubling(in, middle), doubling(middle, out));
        Statistics before = device.statistics();

        device.run(graph);
        device.run(graph);
        assertThat(in.get(5)).isEqualTo(5);
        device.run(graph);
        assertThat(device.statistics().downloadedBytes()).isEqualTo(before.downloadedBytes());
        assertThat(out.get(5) + out.get(6)).isEqualTo(44);

        Statistics after = device.statistics();
        assertThat(after.launches() - before.launches()).isEqualTo(6);
        assertThat(after.uploadedBytes() - before.uploadedBytes()).isEqualTo(moved(device, 4000));
        assertThat(after.downloadedBytes() - before.downloadedBytes()).isEqualTo(moved(device, 4000));
    }

    @OnEveryDevice
    void aTargetThatIsFilledIsNotUploaded(Device device) {
        Ints out = ramp(1000);
        long before = device.statistics().uploadedBytes();

        device.run(doubling(Ints.allocate(1000), out));

        assertThat(out.toArray()).containsOnly(0);
        assertThat(device.statistics().uploadedBytes()).isEqualTo(before);
    }

    @OnEveryDevice
    void aPasteSendsOnlyItsPart(Device device) {
        Image image = Image.of(Format.FLOAT, 64, 64);
        image.set(0, 0, 1f);
        Graph copy = Graph.of(sampling(Texture2D.of(image, Sampler.point()), Image.like(image)));
        device.run(copy);
        long before = device.statistics().uploadedBytes();

        image.paste(Image.of(Format.FLOAT, 3, 2), 10, 20, 0);
        device.run(copy);

        assertThat(device.statistics().uploadedBytes() - before).isEqualTo(moved(device, 3 * 2 * Float.BYTES));
    }

    @OnEveryDevice
    void closingBringsBackResultsButNotScratch(Device shared) {
        Ints scratch = Ints.allocate(1000);
        Ints out = Ints.allocate(10);
        scratch.markScratch();
        Device device = TestDevices.open(shared.name());

        try (device) {
            device.run(doubling(ramp(1000), scratch), doubling(scratch, out));
        }

        assertThat(device.statistics().downloadedBytes()).isEqualTo(moved(device, 40));
        assertThat(device.statistics().residentBytes()).isZero();
        assertThat(out.toArray()).isEqualTo(ints(10, i -> 4 * i));
    }

    @OnEveryDevice
    void devicesTakeTurnsOnOneImage(Device device) {
        try (Device sameKind = TestDevices.open(device.name());
                Device jvm = Device.open("reference")) {
            Image even = Image.of(Format.FLOAT, 33, 9);
            Image odd = Image.like(even);
            Graph twoSteps = Graph.of(step(even, odd), step(odd, even));

            List.of(device, sameKind, device, jvm, sameKind, device).forEach(next -> next.run(twoSteps));

            assertThat(even.get(32, 8)).isEqualTo(12);
        }
    }
}
