package dev.texel.device.guest;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.texel.data.Float4;
import dev.texel.data.Floats;
import dev.texel.data.Format;
import dev.texel.data.Image;
import dev.texel.data.Size;
import dev.texel.device.Device;
import dev.texel.kernel.KernelRefusedException;
import dev.texel.kernel.Task;
import dev.texel.testing.OnEveryDevice;
import dev.texel.texture.Sampler;
import dev.texel.texture.Texture2D;
import java.util.List;
import org.junit.jupiter.api.Test;

class GuestTaskTest {
    private final Picture3 in = new Picture3().set(1, 2, 3, 4, 5, 6);
    private final Picture3 out = new Picture3();

    @Test
    void knowsWhatItTouchesAndRunsOnTheJvm() {
        GuestTask task = in.mirrorInto(out);
        assertThat(task.objects()).containsExactlyInAnyOrder(in, out);
        assertThat(task.written()).containsExactly(out);
        task.runOnJvm();
        assertThat(out.toArray()).containsExactly(4, 5, 6, 1, 2, 3);
    }

    @Test
    void mayNotWriteWhatItSamples() {
        assertThatThrownBy(() -> in.mirrorInto(in)).isInstanceOf(KernelRefusedException.class);
    }

    @Test
    void aViewSeesEachWriteToUnpaddedPixels() {
        Texture2D texture = Texture2D.of(in.view(), Sampler.linear());
        assertThat(texture.sample4(1, 0.5f)).isEqualTo(new Float4(2.5f, 3.5f, 4.5f, 0));
        in.set(0, 0, 0, -2, -4, -6);
        assertThat(texture.sample4(1, 0.5f)).isEqualTo(new Float4(-1, -2, -3, 0));
    }

    @OnEveryDevice
    void outsideTheirOwnersGraphUnpaddedPixelsAreReadAsTheHostHasThem(Device device) {
        Image mirrored = Image.like(in.view());
        Task mirror = in.mirror(mirrored);
        device.run(mirror);
        assertThat(mirrored.get4(0, 0)).isEqualTo(new Float4(4, 5, 6, 0));
        in.set(0, 0, 0, 7, 8, 9);
        device.run(mirror);
        assertThat(mirrored.get4(0, 0)).isEqualTo(new Float4(7, 8, 9, 0));
    }

    @OnEveryDevice
    void unpaddedPixelsFollowATaskThatWritesTheirArray(Device device) {
        Image mirrored = Image.like(in.view());
        Task mirror = in.mirror(mirrored);
        device.run(mirror, Task.fill(Floats.wrap(in.bytes), i -> 10f * i), mirror);
        assertThat(mirrored.get4(0, 0)).isEqualTo(new Float4(30, 40, 50, 0));
    }

    @OnEveryDevice
    void outsideTheirOwnersGraphOnlyPlainJavaWritesUnpaddedPixels(Device device) {
        Task mirror = in.mirror(out.view());
        if (device.name().equals("reference")) {
            device.run(mirror);
            assertThat(out.toArray()).containsExactly(4, 5, 6, 1, 2, 3);
        } else {
            assertThatThrownBy(() -> device.run(mirror)).hasMessageContaining("the graph that owns its array");
        }
    }

    @Test
    void aWriteThatWouldMissUnpaddedPixelsIsRefused() {
        assertThatThrownBy(() -> in.view().write(bytes -> bytes.fill((byte) 0)))
                .hasMessageContaining("no raw contents to write");
    }

    @Test
    void aPaddedCopyMayNotBeUsedBesideWritesToItsArray() {
        Image pixels = in.view();
        Floats numbers = Floats.wrap(in.bytes);
        assertThatThrownBy(() -> GuestTask.of(
                        "t", () -> Task.fill(numbers, _ -> pixels.get(0, 0)), Picture3::describe, List.of(in)))
                .hasMessageContaining("both as an image of three channels");
    }

    @Test
    void anImageMustFitItsArray() {
        assertThatIllegalArgumentException()
                .isThrownBy(() -> new ForeignData(Format.FLOAT, Size.of(7, 1), in.bytes))
                .withMessage("an image of 7 x 1 needs 7 numbers, but its array holds 6");
    }
}
