package dev.texel.compiler;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;

import dev.texel.data.Float4;
import dev.texel.data.Floats;
import dev.texel.data.Format;
import dev.texel.data.Image;
import dev.texel.data.Size;
import dev.texel.data.memory.OnHost;
import dev.texel.device.Device;
import dev.texel.kernel.KernelException;
import dev.texel.kernel.KernelRefusedException;
import dev.texel.kernel.Task;
import dev.texel.testing.OnEveryDevice;
import dev.texel.testing.TestDevices;
import dev.texel.texture.Address;
import dev.texel.texture.Sampler;
import dev.texel.texture.Texture2D;
import java.lang.foreign.MemorySegment;
import org.junit.jupiter.api.Test;

/** A kernel can make a sampler from constants, and hand it to the host, as the TornadoVM adapter's fetches do. */
class ConstantSamplersTest {
    private final Image ramp = Image.copyOf(Format.FLOAT, Size.of(2, 1), MemorySegment.ofArray(new float[] {2, 4}));
    private final Floats out = Floats.allocate(3);

    @OnHost
    static Texture2D texture(Image image, Sampler sampler) {
        return Texture2D.of(image, sampler);
    }

    @OnEveryDevice
    void withAChoiceOfFiltersAndABorder(Device device) {
        device.run(Task.fill(out, i -> {
            Sampler sampler = (i == 0 ? Sampler.point() : Sampler.linear())
                    .withAddress(i < 2 ? Address.CLAMP : Address.BORDER)
                    .withBorder(new Float4(10, 0, 0, 0));
            return texture(ramp, sampler).sample(Math.max(i, 1), 0.5f);
        }));

        assertThat(out.toArray()).containsExactly(4, 3, 7);
    }

    @Test
    void aComputedSettingIsRefused() {
        Task task = Task.fill(
                out, i -> texture(ramp, Sampler.linear().withLodBias(i)).sample(0, 0));

        assertThatExceptionOfType(KernelRefusedException.class)
                .isThrownBy(() -> TestDevices.shared("cpu").run(task))
                .withMessageContaining("a sampler that is made from constants");
    }

    @Test
    void aSettingOutOfRangeFailsTheRun() {
        Task task = Task.fill(
                out, _ -> texture(ramp, Sampler.linear().withLodBias(99)).sample(0, 0));

        assertThatExceptionOfType(KernelException.class)
                .isThrownBy(() -> TestDevices.shared("cpu").run(task))
                .withMessageContainingAll("ConstantSamplersTest.java:", "IllegalArgumentException");
    }
}
