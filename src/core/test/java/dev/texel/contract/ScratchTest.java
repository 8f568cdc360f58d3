package dev.texel.contract;

import static dev.texel.contract.Checks.ramp;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;

import dev.texel.data.Format;
import dev.texel.data.Image;
import dev.texel.data.Ints;
import dev.texel.device.Device;
import dev.texel.kernel.Graph;
import dev.texel.kernel.Reduction;
import dev.texel.kernel.Task;
import dev.texel.testing.OnEveryDevice;
import dev.texel.testing.TestDevices;
import dev.texel.texture.Sampler;
import dev.texel.texture.Texture2D;
import java.util.List;
import java.util.stream.Stream;

/** Closing any device drops the scratch data that only it has used. */
class ScratchTest {
    private static Ints scratch() {
        Ints values = ramp(3);
        values.markScratch();
        return values;
    }

    private static Task doubling(Ints in, Ints out) {
        return Task.fill(out, i -> 2 * in.get(i));
    }

    private static void runAndClose(Device kind, Graph graph) {
        try (Device device = TestDevices.open(kind.name())) {
            device.run(graph);
        }
    }

    @OnEveryDevice
    void everyWayOfReadingItThrows(Device device) {
        Ints lost = scratch();
        Image image = Image.of(Format.FLOAT, 2, 2);
        image.markScratch();
        Texture2D texture = Texture2D.of(image, Sampler.point());
        runAndClose(
                device,
                Graph.of(doubling(ramp(3), lost), doubling(lost, Ints.allocate(3)), Task.fill(image, (x, y) -> 1f)));

        List.<Runnable>of(
                        () -> lost.get(0),
                        lost::toArray,
                        () -> lost.atomicAdd(0, 1),
                        () -> image.get(0, 0),
                        () -> device.run(doubling(lost, Ints.allocate(3))),
                        () -> device.run(doubling(lost, lost)),
                        () -> device.run(Task.forEach(1, _ -> lost.atomicAdd(0, 1))),
                        () -> device.verify(doubling(lost, lost)),
                        () -> device.run(Task.fill(Image.like(image), (x, y) -> texture.sample(x, y))))
                .forEach(read -> assertThatIllegalStateException()
                        .isThrownBy(read::run)
                        .withMessageContaining("is scratch, and was dropped"));
    }

    @OnEveryDevice
    void aWriteStartsItAgainFromZeros(Device device) {
        List<Ints> lost = Stream.generate(ScratchTest::scratch).limit(4).toList();
        Ints total = Ints.allocate(1);
        Graph sum = Graph.of(Reduction.SUM.into(total, 100, i -> i));
        runAndClose(
                device,
                Graph.of(Stream.concat(lost.stream().map(values -> doubling(ramp(3), values)), sum.tasks().stream())
                        .toList()));
        Ints partly = lost.get(1);

        lost.get(0).set(1, 7);
        device.run(Task.forEach(1, _ -> partly.set(1, 7)));
        device.run(doubling(ramp(3), lost.get(2)));
        device.verify(doubling(ramp(3), lost.get(3))).requireIdentical();
        device.run(sum);

        assertThat(lost.stream().map(Ints::toArray))
                .containsExactly(new int[] {0, 7, 0}, new int[] {0, 7, 0}, new int[] {0, 2, 4}, new int[] {0, 2, 4});
        assertThat(total.get(0)).isEqualTo(4950);
    }

    @OnEveryDevice
    void whatTheHostHasIsKept(Device shared) {
        Ints input = scratch();
        Ints read = scratch();
        Ints markedLate = Ints.allocate(3);
        try (Device device = TestDevices.open(shared.name())) {
            device.run(doubling(input, read), doubling(read, markedLate));
            assertThat(read.get(2)).isEqualTo(4);
        }
        markedLate.markScratch();

        assertThat(List.of(input.get(1), read.get(1), markedLate.get(1))).containsExactly(1, 2, 4);
    }
}
