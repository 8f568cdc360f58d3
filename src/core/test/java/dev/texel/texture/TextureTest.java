package dev.texel.texture;

import static dev.texel.data.Component.FLOAT32;
import static dev.texel.data.Component.INT16;
import static dev.texel.data.Component.UINT8;
import static dev.texel.texture.Pictures.results;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.texel.data.Bits4;
import dev.texel.data.Component;
import dev.texel.data.Float4;
import dev.texel.data.Floats;
import dev.texel.data.Format;
import dev.texel.data.Image;
import dev.texel.data.Int4;
import dev.texel.data.Size;
import dev.texel.device.Device;
import dev.texel.kernel.KernelRefusedException;
import dev.texel.kernel.Task;
import dev.texel.testing.OnEveryDevice;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

/** What each shape and setting means, on values small enough to work out by hand. */
class TextureTest {
    private static final Sampler UNIT = Sampler.linear().withCoordinates(Coordinates.NORMALIZED);

    private final Image row = Pictures.of(FLOAT32, Size.of(4), 10, 20, 30, 40);
    private final Image square = Pictures.of(FLOAT32, Size.of(2, 2), 1, 2, 3, 4);

    @ParameterizedTest
    @CsvSource({
        "CLAMP, 10 10 10 40 40 40",
        "BORDER, 7 7 10 40 7 7",
        "WRAP, 30 40 10 40 10 20",
        "MIRROR, 20 10 10 40 40 30"
    })
    void everyFilterAddressesAlike(Address address, String expected) {
        int[] indices = {-2, -1, 0, 3, 4, 5};
        for (Filter filter : Filter.values()) {
            Texture1D texture = Texture1D.of(
                    row, UNIT.withFilter(filter).withAddress(address).withBorder(Float4.all(7)));

            assertThat(IntStream.of(indices).mapToObj(i -> "%.0f".formatted(texture.sample((i + 0.5f) / 4))))
                    .containsExactly(expected.split(" ", -1));
            assertThat(IntStream.of(indices)
                            .mapToObj(i -> "%.0f".formatted(texture.texel4(i).x())))
                    .containsExactly(expected.split(" ", -1));
        }
    }

    @OnEveryDevice
    void aRowWithABorderIsNotHalfBorder(Device device) {
        Texture1D texture = Texture1D.of(row, Sampler.linear().withAddress(Address.BORDER));

        assertThat(results(device, 4, i -> texture.sample(0.5f * i))).containsExactly(5, 10, 15, 20);
    }

    @OnEveryDevice
    void layersAreNeverBlendedAndAnIndexGoesToTheNearest(Device device) {
        Texture2D stack = Texture2D.layered(Pictures.of(FLOAT32, Size.of(2, 1, 2), 1, 3, 10, 30), Sampler.linear());
        Texture1D rows = Texture1D.layered(square, Sampler.precise());

        assertThat(results(
                        device,
                        4,
                        i -> stack.layer(i - 1).sample(1, 0.5f)
                                + rows.layer(i - 1).sample(1)))
                .containsExactly(3.5, 3.5, 23.5, 23.5);
    }

    @Test
    void aCubeIsReadByDirectionAndBlendsAcrossItsEdges() {
        Image faces = Pictures.of(FLOAT32, Size.of(1, 1, 6), 0, 1, 2, 3, 4, 5);
        TextureCube cube = TextureCube.of(faces, Sampler.linear());

        assertThat(List.of(cube.sample(8, 0, 0), cube.sample(0, -8, 0), cube.sample(0, 0, -8)))
                .containsExactly(0f, 3f, 5f);
        assertThat(cube.sample(1, 0, 1)).isEqualTo(2);
        assertThat(TextureCube.of(faces, Sampler.linear().withCubeEdges(CubeEdges.PER_FACE))
                        .sample(1, 0, 1))
                .isEqualTo(4);
    }

    @Test
    void theLevelOfDetailIsBiasedThenBounded() {
        Mipmap mipmap = Mipmap.of(List.of(
                Image.of(Format.FLOAT, Size.of(4)),
                Pictures.of(FLOAT32, Size.of(2), 8, 8),
                Pictures.of(FLOAT32, Size.of(1), 16)));

        assertThat(Texture1D.of(mipmap, UNIT).sample(0.5f)).isEqualTo(0);
        assertThat(Texture1D.of(mipmap, UNIT).lod(1.25f).sample(0.5f)).isEqualTo(10);
        assertThat(Texture1D.of(mipmap, UNIT.withMipFilter(MipFilter.POINT))
                        .lod(1.25f)
                        .sample(0.5f))
                .isEqualTo(8);
        assertThat(Texture1D.of(mipmap, UNIT.withLodBias(0.5f)).lod(1).sample(0.5f))
                .isEqualTo(12);
        assertThat(Texture1D.of(mipmap, UNIT.withLodRange(0, 0.5f)).lod(2).sample(0.5f))
                .isEqualTo(4);
    }

    @Test
    void gatherHasCudasOrder() {
        assertThat(Texture2D.of(square, Sampler.point()).gather(1, 1, 0)).isEqualTo(new Float4(3, 4, 2, 1));
        assertThat(Texture2D.of(square, Sampler.point()).gather(1, 1, 1)).isEqualTo(Float4.ZERO);
    }

    @OnEveryDevice
    void anIntegerBorderIsAValueAndNotAFloatsBits(Device device) {
        Sampler sampler = Sampler.point().withReadMode(ReadMode.ELEMENT).withAddress(Address.BORDER);
        Texture2D texture = Texture2D.of(Pictures.of(INT16, Size.of(1, 1), -32_768), sampler.withBorder(Int4.all(-5)));

        assertThat(results(device, 2, i -> texture.sampleInt(i, 0))).containsExactly(-32_768, -5);
    }

    @ParameterizedTest
    @CsvSource({"UINT8, SCALED", "UINT8, SRGB", "INT8, SCALED", "UINT16, SCALED", "INT16, SCALED"})
    void aBorderOfStoredNumbersReadsAsThatTexelWould(Component component, ReadMode mode) {
        int scale = component.scale();
        for (int stored = component.isSigned() ? -scale : 0; stored <= scale; stored += scale > 255 ? 61 : 1) {
            Sampler sampler = Sampler.point()
                    .withReadMode(mode)
                    .withAddress(Address.BORDER)
                    .withBorder(Int4.all(stored));
            Texture1D texture = Texture1D.of(Pictures.of(component, Size.of(1), stored), sampler);

            assertThat(texture.sample(-1)).as("%d", stored).isEqualTo(texture.sample(0));
        }
    }

    @Test
    void srgbDecodesColourAndSparesAlpha() {
        Image image = Image.of(Format.RGBA8, 1, 1);
        image.set(0, 0, new Int4(0, 137, 255, 51));

        for (Filter filter : List.of(Filter.POINT, Filter.CUBIC)) {
            Texture2D texture = Texture2D.of(image, Sampler.of(filter).withReadMode(ReadMode.SRGB));
            assertThat(texture.sample4(0.5f, 0.5f)).isEqualTo(new Float4(0, 0.25f, 1, 0.2f));
        }
    }

    @ParameterizedTest
    @EnumSource
    void aTexelIsWhatTheImageHolds(Component component) {
        for (int channels = 1; channels <= 4; channels++) {
            Image image = Pictures.randomBits(
                    Image.of(new Format(component, channels), 5, 4, 3), new SplittableRandom(channels));
            Bits4 border = image.getBits4(1, 2, 0);
            Texture3D texture = Texture3D.of(
                    image, Sampler.point().withAddress(Address.BORDER).withBorder(border));
            for (int i = 0; i < 60; i++) {
                int x = i % 5;
                int y = i % 4;
                int z = i % 3;
                assertThat(texture.texelBits4(x, y, z)).isEqualTo(image.getBits4(x, y, z));
                assertThat(texture.texel4(x, y, z)).isEqualTo(image.get4(x, y, z));
                assertThat(texture.texelDouble4(x, y, z)).isEqualTo(image.getDouble4(x, y, z));
                assertThat(texture.sample4(x + 0.9f, y + 0.1f, z)).isEqualTo(image.get4(x, y, z));
                assertThat(texture.texelBits4(x, y + 4, z)).isEqualTo(border);
            }
        }
    }

    @OnEveryDevice
    void aBufferReadsAsZeroOutside(Device device) {
        BufferTexture texture = BufferTexture.of(Floats.of(1, 2));
        BufferTexture empty = BufferTexture.of(Floats.allocate(0));

        assertThat(results(device, 4, i -> texture.fetch(i - 1) + empty.fetch(i - 1)))
                .containsExactly(0, 1, 2, 0);
    }

    @OnEveryDevice
    void aKernelIndexesTexturesOfDifferingSizes(Device device) {
        Texture2D[] array = IntStream.rangeClosed(1, 3)
                .mapToObj(n -> Texture2D.of(Pictures.of(FLOAT32, Size.of(n, n), 10 * n), Sampler.linear()))
                .toArray(Texture2D[]::new);
        List<Texture2D> list = List.of(array);

        assertThat(results(
                        device,
                        3,
                        i -> array[i].sample(0.5f, 0.5f)
                                + array[i].width()
                                + list.get(2 - i).texel4(0, 0).x() / 100.0))
                .containsExactly(11 + 0.3, 22 + 0.2, 33 + 0.1);
    }

    @OnEveryDevice
    void aFetchSeesTheLatestWrite(Device device) {
        Image bytes = Image.of(Format.GREY8, 3, 1);
        Texture2D texture = Texture2D.of(bytes, Sampler.point().withReadMode(ReadMode.ELEMENT), Storage.ARRAY);
        device.run(Task.fill4(bytes, (x, _) -> Int4.all(x + 1)));
        assertThat(results(device, 3, i -> texture.sampleInt(i, 0))).containsExactly(1, 2, 3);

        bytes.paste(Pictures.of(UINT8, Size.of(1, 1), 9), 1, 0, 0);

        assertThat(results(device, 3, i -> texture.sampleInt(i, 0))).containsExactly(1, 9, 3);
    }

    @OnEveryDevice
    void aTaskMayNotWriteWhatItSamples(Device device) {
        for (Image image : List.of(square, Image.of(new Format(Component.FLOAT64, 3), 2, 2))) {
            Texture2D texture = Texture2D.of(image, Sampler.point());

            assertThatThrownBy(() -> device.run(Task.fill(image, (x, y) -> texture.sample(x, y))))
                    .isInstanceOf(KernelRefusedException.class);
        }
    }

    @Test
    void aSamplerIsAValue() {
        Sampler one =
                Sampler.linear().withAddress(Address.WRAP, Address.MIRROR).withCoordinates(Coordinates.NORMALIZED);
        Sampler other = UNIT.withAddress(Address.WRAP, Address.MIRROR, Address.CLAMP);

        assertThat(one).isEqualTo(other).hasSameHashCodeAs(other).isNotEqualTo(other.withLodBias(1));
        assertThat(List.of(one.addressX(), one.addressY(), one.addressZ()))
                .containsExactly(Address.WRAP, Address.MIRROR, Address.CLAMP);
    }
}
