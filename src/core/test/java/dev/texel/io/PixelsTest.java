package dev.texel.io;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.texel.data.Alpha;
import dev.texel.data.Calibration;
import dev.texel.data.Component;
import dev.texel.data.Format;
import dev.texel.data.Header;
import dev.texel.data.Image;
import dev.texel.data.Int4;
import dev.texel.data.Size;
import dev.texel.io.Pixels.Layout;
import java.awt.color.ColorSpace;
import java.awt.color.ICC_Profile;
import java.awt.image.BufferedImage;
import java.lang.foreign.MemorySegment;
import java.nio.ByteBuffer;
import java.util.Locale;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

class PixelsTest extends PictureFiles {
    private static int[] colours(BufferedImage picture) {
        return picture.getRGB(0, 0, picture.getWidth(), picture.getHeight(), null, 0, picture.getWidth());
    }

    private static BufferedImage painted(int type) {
        var picture = new BufferedImage(21, 9, type);
        picture.setRGB(0, 0, 21, 9, new Random(type).ints(21 * 9).toArray(), 0, 21);
        return picture.getSubimage(3, 2, 11, 5);
    }

    @ParameterizedTest
    @ValueSource(ints = {1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13})
    void aPartOfEveryStandardTypeLooksTheSameAfterwards(int type) {
        BufferedImage picture = painted(type);
        BufferedImage back = Pixels.toBufferedImage(Pixels.fromBufferedImage(picture));
        assertThat(colours(back)).isEqualTo(colours(picture));
        assertThat(back.isAlphaPremultiplied()).isEqualTo(picture.isAlphaPremultiplied());
        assertThat(back.getType()).isNotEqualTo(BufferedImage.TYPE_CUSTOM);
    }

    @ParameterizedTest
    @CsvSource({
        "1, NONE, 0",
        "2, STRAIGHT, 0",
        "3, PREMULTIPLIED, 0",
        "5, NONE, 0",
        "10, NONE, 0",
        "11, NONE, 0",
        "12, NONE, 1",
        "13, NONE, 1"
    })
    void theNumbersAreTheRastersAndTheHeaderTheirMeaning(int type, Alpha alpha, int palettes) {
        BufferedImage picture = painted(type);
        Image image = Pixels.fromBufferedImage(picture);
        int[] samples = picture.getRaster().getPixel(7, 3, new int[4]);
        assertThat(image.getInt4(7, 3)).isEqualTo(new Int4(samples[0], samples[1], samples[2], samples[3]));
        assertThat(image.header().alpha()).isEqualTo(alpha);
        assertThat(image.header().palettes()).hasSize(palettes);
        assertThat(image.header().profile()).isEmpty();
    }

    @ParameterizedTest
    @EnumSource(names = {"UINT8", "UINT16", "INT16", "INT32", "FLOAT32", "FLOAT64"})
    void everyTypeOfAwtKeepsEveryBit(Component type) {
        for (int channels = 1; channels <= 4; channels++) {
            Image image = noise(new Format(type, channels), Size.of(7, 3));
            assertThat(values(Pixels.fromBufferedImage(Pixels.toBufferedImage(image))))
                    .isEqualTo(values(image));
        }
    }

    @Test
    void aProfileGoesBothWays() {
        byte[] linear = ICC_Profile.getInstance(ColorSpace.CS_LINEAR_RGB).getData();
        Image image = Image.of(Header.of(Format.RGB8, Size.of(2, 2)).withProfile(linear));
        assertThat(Pixels.fromBufferedImage(Pixels.toBufferedImage(image))
                        .header()
                        .profile())
                .hasValue(linear);
    }

    @Test
    void aBufferedImageShowsAnotherWhiteAndAnInversion() {
        Image image =
                Image.of(Header.of(Format.GREY16, Size.of(2, 1)).withWhite(4095).withInverted(true));
        image.setInt(0, 0, 4095);
        assertThat(Pixels.toBufferedImage(image).getRaster().getPixels(0, 0, 2, 1, new int[2]))
                .containsExactly(0, 65535);
    }

    @ParameterizedTest
    @CsvSource({"GREY, r", "RGB, rgb", "BGR, bgr", "RGBA, rgba", "BGRA, bgra", "ARGB, argb", "ABGR, abgr"})
    void stridedBytesGoBothWays(Layout layout, String pixel) {
        String rows = pixel + pixel + "..." + pixel + pixel.toUpperCase(Locale.ROOT);
        int stride = 2 * layout.bytes() + 3;
        Image image = Pixels.fromBytes(MemorySegment.ofArray(rows.getBytes(UTF_8)), layout, stride, Size.of(2, 2));
        assertThat(new String(values(image), UTF_8)).endsWith("RGBA".substring(0, layout.bytes()));
        assertThat(image.header().alpha()).isEqualTo(layout.bytes() == 4 ? Alpha.STRAIGHT : Alpha.NONE);

        ByteBuffer target = ByteBuffer.allocateDirect(rows.length());
        Pixels.toBytes(image, layout, stride, MemorySegment.ofBuffer(target).fill((byte) '.'));
        assertThat(UTF_8.decode(target).toString()).isEqualTo(rows);
        assertThat(new String(Pixels.toBytes(image, layout), UTF_8)).isEqualTo(rows.replace(".", ""));
    }

    @Test
    void anExistingImageDecidesWhetherThereIsAlpha() {
        MemorySegment bytes = MemorySegment.ofArray(new byte[] {1, 2, 3, 4});
        Image rgb = Image.of(Format.RGB8, 1, 1);
        Image rgba = Image.of(Format.RGBA8, 1, 1);
        Pixels.fromBytes(bytes, Layout.BGRA, 4, rgb);
        Pixels.fromBytes(bytes, Layout.BGR, 4, rgba);
        assertThat(Pixels.toBytes(rgb, Layout.RGBA)).containsExactly(3, 2, 1, -1);
        assertThat(rgba.getInt4(0, 0)).isEqualTo(new Int4(3, 2, 1, 255));
    }

    @Test
    void whatDoesNotFitIsRefusedWithTheNumbers() {
        MemorySegment bytes = MemorySegment.ofArray(new byte[12]);
        assertThatThrownBy(() -> Pixels.fromBytes(bytes, Layout.RGB, 5, Size.of(2, 2)))
                .hasMessageContaining("takes 6 bytes, but the stride is 5");
        assertThatThrownBy(() -> Pixels.fromBytes(bytes, Layout.RGB, 8, Size.of(2, 2)))
                .hasMessageContaining("takes 14 bytes, but there are 12");
        assertThatThrownBy(() -> Pixels.toBytes(Image.of(Format.RGBA8, 1, 1), Layout.RGB))
                .hasMessageContaining("cannot hold the 4 channels");
        assertThatThrownBy(() -> Pixels.toBytes(stored(picture("mask.png")), Layout.RGB))
                .hasMessageContaining("has a palette");
        assertThatThrownBy(() -> Pixels.fromPlanar(bytes, Image.of(Format.RGB8, 2, 1)))
                .hasMessageContaining("take 24 bytes, but there are 12");
    }

    @Test
    void planesAreChannelsAndWhiteIsOne() {
        Image image =
                Image.copyOf(Format.RGB8, Size.of(2, 1), MemorySegment.ofArray(new byte[] {-1, 0, 51, 0, -1, 102}));
        assertThat(Pixels.toPlanar(image)).containsExactly(1, 0, 0, 1, 0.2f, 0.4f);
        assertThat(Pixels.toPlanar(image, new float[] {0.5f, 0, 1}, new float[] {0.25f, 2, 1}))
                .containsExactly(2, -2, 0, 0.5f, -0.8f, -0.6f);

        Image counts = Image.of(Format.GREY16, 1, 1);
        counts.setInt(0, 0, 4095);
        assertThat(Pixels.toPlanar(counts.withHeader(counts.header().withWhite(4095))))
                .containsExactly(1);
        assertThat(Pixels.toPlanar(counts.withHeader(counts.header().withCalibration(new Calibration(2, -190)))))
                .containsExactly(8000);
    }

    @ParameterizedTest
    @EnumSource(names = {"UINT8", "UINT16", "INT16"})
    void planesComeBackUnchangedAndSaturate(Component type) {
        float[] mean = {0.485f, 0.456f, 0.406f};
        float[] deviation = {0.229f, 0.224f, 0.225f};
        Image image = noise(new Format(type, 3), Size.of(5, 4, 2));
        float[] planes = Pixels.toPlanar(image, mean, deviation);
        Image back = Image.like(image);
        Pixels.fromPlanar(MemorySegment.ofArray(planes), mean, deviation, back);
        assertThat(values(back)).isEqualTo(values(image));

        planes[0] = 1e9f;
        Pixels.fromPlanar(MemorySegment.ofArray(planes), back);
        assertThat(back.getInt(0, 0)).isEqualTo(type.scale());
    }

    @Test
    void aDamagedProfileDoesNotKeepAPictureFromAwt() {
        try (Image image = Image.of(Header.of(Format.RGB8, Size.of(2, 1)).withProfile(new byte[200]))) {
            assertThat(Pixels.toBufferedImage(image).getType()).isEqualTo(BufferedImage.TYPE_3BYTE_BGR);
        }
    }
}
