package dev.texel.contract;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Assumptions.assumeFalse;

import dev.texel.data.Floats;
import dev.texel.data.Format;
import dev.texel.data.Image;
import dev.texel.device.Device;
import dev.texel.device.DeviceException;
import dev.texel.kernel.Task;
import dev.texel.testing.OnEveryDevice;
import dev.texel.texture.Coordinates;
import dev.texel.texture.Mipmap;
import dev.texel.texture.Sampler;
import dev.texel.texture.Texture1D;
import dev.texel.texture.Texture2D;
import dev.texel.texture.Texture3D;
import dev.texel.texture.TextureCube;
import java.util.List;
import java.util.Map;

/** A verification with no GPU fails for what CUDA would refuse, in the same words. */
class GpuLimitsTest {
    private static final Sampler POINT = Sampler.point().withCoordinates(Coordinates.NORMALIZED);

    private final Floats out = Floats.allocate(1);
    private final Floats zero = Floats.allocate(1);

    private static Image image(int width, int height, int depth) {
        return Image.of(Format.GREY8, width, height, depth);
    }

    private Task reading(Texture1D texture) {
        return Task.fill(out, i -> texture.sample(i));
    }

    private Task reading(Texture2D texture) {
        return Task.fill(out, i -> texture.sample(i, 0));
    }

    private Task reading(Texture3D texture) {
        return Task.fill(out, i -> texture.sample(i, 0, 0));
    }

    private Task reading(TextureCube texture) {
        return Task.fill(out, i -> texture.sample(i, 0, 1));
    }

    @OnEveryDevice
    void aTexturePastALimitFails(Device device) {
        assumeFalse(device.name().startsWith("opencl"), "OpenCL's textures have no limits of their own");
        Mipmap tall = Mipmap.of(List.of(Image.of(Format.GREY8, 1, 32_769)));
        Map.of(
                        "layers is 3600, and the limit of cuda is 2048",
                        reading(Texture2D.layered(image(2, 2, 3600), POINT)),
                        "width of a layer is 32769",
                        reading(Texture1D.layered(image(32_769, 2, 1), POINT)),
                        "width of a 1D texture is 131073",
                        reading(Texture1D.of(image(131_073, 1, 1), POINT)),
                        "height of a 2D texture is 65537",
                        reading(Texture2D.of(image(1, 65_537, 1), POINT)),
                        "height of a 2D mipmap is 32769",
                        reading(Texture2D.of(tall, POINT)),
                        "depth of a 3D texture is 16385",
                        reading(Texture3D.of(image(1, 1, 16_385), POINT)),
                        "at 6 a cube, is 2052",
                        reading(TextureCube.layered(image(1, 1, 2052), POINT)))
                .forEach((cause, task) -> assertRefused(device, task, cause));
    }

    @OnEveryDevice
    void soDoesOneThatThisRunDoesNotRead(Device device) {
        assumeFalse(device.name().startsWith("opencl"), "OpenCL's textures have no limits of their own");
        Texture2D layers = Texture2D.layered(image(2, 2, 2049), POINT);

        assertRefused(device, Task.fill(out, i -> zero.get(0) > 0 ? layers.sample(i, 0) : 0f), "layers is 2049");
    }

    @OnEveryDevice
    void aTextureAtItsLimitPasses(Device device) {
        Image layers = image(2, 2, 2048);
        layers.set(0, 0, 0, 1f);

        device.verify(reading(Texture2D.layered(layers, POINT))).requireIdentical();

        assertThat(out.get(0)).isOne();
    }

    private static void assertRefused(Device device, Task task, String cause) {
        assertThatThrownBy(() -> device.verify(task).requireWithinBound())
                .isInstanceOf(device.name().startsWith("cuda") ? DeviceException.class : AssertionError.class)
                .hasMessageContaining(cause);
    }
}
