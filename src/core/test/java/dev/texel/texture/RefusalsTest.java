package dev.texel.texture;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.texel.data.Bytes;
import dev.texel.data.Codec;
import dev.texel.data.Component;
import dev.texel.data.Format;
import dev.texel.data.Image;
import dev.texel.data.Size;
import dev.texel.device.Device;
import dev.texel.kernel.Kernel;
import dev.texel.testing.OnEveryDevice;
import java.util.List;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;
import org.junit.jupiter.api.Test;

class RefusalsTest {
    private static final Sampler UNIT = Sampler.linear().withCoordinates(Coordinates.NORMALIZED);

    private final Image grey = Image.of(Format.GREY8, 8, 4);
    private final Image faces = Image.of(Format.FLOAT, 4, 4, 6);

    @Test
    void whatTheHardwareWouldSubstitute() {
        refused(() -> Texture2D.of(grey, Sampler.linear().withAddress(Address.WRAP)), "WRAP", "Coordinates.NORMALIZED");
        refused(() -> Texture2D.of(grey, Sampler.point().withAddress(Address.CLAMP, Address.MIRROR)), "MIRROR");
        refused(() -> Texture2D.of(Mipmap.of(grey), Sampler.linear()), "mipmap", "Coordinates.NORMALIZED");
        refused(() -> Texture3D.of(faces, Sampler.point().withReadMode(ReadMode.SRGB)), "uint8", "float32");
        refused(() -> TextureCube.of(faces, Sampler.linear().withAddress(Address.BORDER)), "BORDER", "PER_FACE");
        refused(() -> Sampler.linear().withLodBias(16), "16", "15");
        refused(() -> Sampler.linear().withLodRange(2, Float.NaN), "NaN", "15");
    }

    @Test
    void whatTheHardwareCannotFilter() {
        refused(() -> Texture2D.of(grey, Sampler.linear().withReadMode(ReadMode.ELEMENT)), "uint8", "ReadMode.SCALED");
        refused(() -> Texture2D.of(Image.of(Format.DOUBLE, 2, 2), Sampler.linear()), "float64", "Sampler.precise()");
        refused(
                () -> Texture2D.of(
                        Mipmap.of(grey), UNIT.withFilter(Filter.POINT).withReadMode(ReadMode.ELEMENT)),
                "blend");
        refused(() -> Texture2D.of(Mipmap.of(grey), UNIT.withFilter(Filter.CUBIC)), "mipmap", "CUBIC");
        refused(() -> TextureCube.of(Image.of(new Format(Component.INT64, 3), 1, 1, 6), Sampler.point()), "16", "32");
    }

    @Test
    void theWrongSize() {
        refused(() -> Texture1D.of(grey, UNIT), "8 x 4", "layered");
        refused(() -> Texture2D.of(faces, UNIT), "4 x 4 x 6", "layered");
        refused(() -> Texture1D.layered(faces, UNIT), "4 x 4 x 6");
        refused(() -> TextureCube.of(Image.of(Format.FLOAT, 4, 4, 12), UNIT), "4 x 4 x 12");
        refused(() -> TextureCube.layered(Image.of(Format.FLOAT, 4, 5, 12), UNIT), "4 x 5 x 12");
        refused(() -> Texture1D.of(Image.of(Format.GREY8, Size.of(2_000_000)), UNIT), "2000000", "split");
        refused(() -> BufferTexture.of(Bytes.allocate(1L << 31)), "int");
    }

    @Test
    void levelsThatDoNotHalve() {
        refused(() -> Mipmap.of(List.of()), "at least one");
        refused(() -> Mipmap.of(List.of(grey, Image.of(Format.GREY8, 3, 2))), "level 1", "3 x 2");
        refused(() -> Mipmap.of(List.of(grey, Image.of(Format.FLOAT, 4, 2))), "level 1", "float32");
        refused(() -> Texture2D.layered(Mipmap.of(faces), UNIT), "2 x 2 x 6", "Mipmap.layered");
        refused(() -> Texture3D.of(Mipmap.layered(faces), UNIT), "2 x 2 x 3");
    }

    @OnEveryDevice
    void aReadThatTheTextureCannotServe(Device device) {
        Texture2D scaled = Texture2D.of(grey, Sampler.point(), Storage.PITCHED);
        Texture2D stored = Texture2D.of(grey, Sampler.point().withReadMode(ReadMode.ELEMENT));
        Texture2D cubic = Texture2D.of(grey, Sampler.cubic().withReadMode(ReadMode.ELEMENT));
        Texture3D floats = Texture3D.of(faces, Sampler.point());
        Codec<Double> codec = Codec.ofDouble();

        fails(device, i -> scaled.sampleInt(i, 0), "use ReadMode.ELEMENT");
        fails(device, i -> stored.sample(i, 0), "use ReadMode.SCALED");
        fails(device, i -> cubic.sampleInt(i, 0), "give floats or doubles");
        fails(device, i -> scaled.gather(i, 0, 0).x(), "cannot gather");
        fails(device, i -> floats.sampleInt(i, 0, 0), "float32 does not hold ints");
        fails(
                device,
                i -> floats.sample(i, 0, 0, codec),
                "the codec's format is float64, but the texture's is float32");
    }

    @OnEveryDevice(except = "reference")
    void aChoiceAmongUnlikeTextures(Device device) {
        Texture2D bytes = Texture2D.of(grey, Sampler.point());
        Texture2D floats = Texture2D.of(Image.of(Format.FLOAT, 2, 2), Sampler.point());
        Texture2D[] both = {floats, bytes};

        fails(device, i -> both[i].sample(0, 0), "picks between a texture of float32 and one of another format");
        assertThat(Pictures.results(device, 2, i -> i == 0 ? floats.sample(0, 0) : bytes.sample(0, 0)))
                .containsExactly(0, 0);
    }

    private static void refused(ThrowingCallable attempt, String... words) {
        assertThatIllegalArgumentException().isThrownBy(attempt).withMessageContainingAll(words);
    }

    private static void fails(Device device, Kernel.Double1D kernel, String message) {
        assertThatThrownBy(() -> Pictures.results(device, 1, kernel)).hasMessageContaining(message);
    }
}
