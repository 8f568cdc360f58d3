package dev.texel.ops;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import dev.texel.data.Format;
import dev.texel.data.Image;
import dev.texel.data.Int4;
import dev.texel.data.Size;
import dev.texel.device.Device;
import dev.texel.testing.OnEveryDevice;
import dev.texel.texture.Mipmap;
import dev.texel.texture.ReadMode;
import org.junit.jupiter.api.Test;

class MipmapsTest {
    @OnEveryDevice
    void eachTexelIsTheMeanOfTheAreaThatItCovers(Device device) {
        Mipmap mipmap = Mipmap.of(ramp(Size.of(5, 2, 2)));

        device.run(Mipmaps.generate(mipmap));

        assertThat(mipmap.levels())
                .extracting(Image::size)
                .containsExactly(Size.of(5, 2, 2), Size.of(2, 1, 1), Size.of(1, 1, 1));
        // x covers 0, 1 and half of 2, whose mean is 0.8; then the other half of 2, 3 and 4.
        assertThat(mipmap.levels().get(1).get(0, 0)).isEqualTo(55.8f);
        assertThat(mipmap.levels().get(1).get(1, 0)).isEqualTo(58.2f);
        assertThat(mipmap.levels().get(2).get(0, 0)).isEqualTo(57);
    }

    @OnEveryDevice
    void layersStayApart(Device device) {
        Mipmap mipmap = Mipmap.layered(ramp(Size.of(2, 2, 3)));

        device.run(Mipmaps.generate(mipmap));

        Image last = mipmap.levels().getLast();
        assertThat(last.size()).isEqualTo(Size.of(1, 1, 3));
        assertThat(new float[] {last.get(0, 0, 0), last.get(0, 0, 2)}).containsExactly(5.5f, 205.5f);
    }

    @OnEveryDevice
    void srgbIsAveragedAsLight(Device device) {
        Image pair = Image.of(Format.RGBA8, 2, 1);
        pair.set(0, 0, new Int4(0, 90, 3, 0));
        pair.set(1, 0, new Int4(255, 90, 5, 200));
        Mipmap mipmap = Mipmap.of(pair);

        device.run(Mipmaps.generate(mipmap, ReadMode.SRGB));

        assertThat(mipmap.levels().getLast().getInt4(0, 0)).isEqualTo(new Int4(188, 90, 4, 100));
    }

    @Test
    void srgbNeedsBytes() {
        assertThatIllegalArgumentException()
                .isThrownBy(() -> Mipmaps.generate(Mipmap.of(ramp(Size.of(2))), ReadMode.SRGB))
                .withMessageContaining("float32");
    }

    private static Image ramp(Size size) {
        Image image = Image.of(Format.FLOAT, size);
        for (int z = 0; z < size.depth(); z++) {
            for (int y = 0; y < size.height(); y++) {
                for (int x = 0; x < size.width(); x++) {
                    image.set(x, y, z, x + 10f * y + 100f * z);
                }
            }
        }
        return image;
    }
}
