package dev.texel.io;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.texel.data.Alpha;
import dev.texel.data.Geometry;
import dev.texel.data.Header;
import dev.texel.data.Image;
import dev.texel.data.Int4;
import java.awt.color.ICC_Profile;
import java.io.IOException;
import java.util.Arrays;
import java.util.stream.IntStream;
import java.util.zip.CRC32;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvFileSource;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** BMP, GIF and WebP show what Pillow shows. {@code make-pictures.py} wrote the files and the answers. */
class ReadOnlyPicturesTest extends PictureFiles {
    private static Int4 shown(Image image, int x, int y) {
        Int4 pixel = image.getInt4(x, y);
        if (image.header().isIndexed()) {
            Int4 colour = image.header().palettes().getFirst().colours().get(pixel.x());
            return new Int4(colour.x() / 257, colour.y() / 257, colour.z() / 257, colour.w() / 257);
        }
        return switch (image.format().channels()) {
            case 1 -> new Int4(pixel.x(), pixel.x(), pixel.x(), 255);
            case 3 -> new Int4(pixel.x(), pixel.y(), pixel.z(), 255);
            default -> pixel;
        };
    }

    @ParameterizedTest
    @CsvFileSource(resources = "pictures/shown.csv")
    void losslessFilesAgreeInEveryValue(String name, String size, String checksum) throws IOException {
        Image image = stored(picture(name));
        CRC32 crc = new CRC32();
        for (int i = 0; i < image.size().count(); i++) {
            Int4 colour = shown(image, i % image.width(), i / image.width());
            IntStream.range(0, 4).map(colour::get).forEach(crc::update);
        }
        assertThat(image.size()).hasToString(size);
        assertThat("%08x".formatted(crc.getValue())).isEqualTo(checksum);
        assertThat(warnings).hasSize(name.startsWith("animated") ? 1 : 0);
    }

    /** These files need no smoothing, so only the rounding from YCbCr to RGB differs. Alpha is lossless. */
    @ParameterizedTest
    @ValueSource(
            strings = {
                "lossy",
                "lossy-orange",
                "lossy-alpha",
                "lossy-raw-0",
                "lossy-raw-1",
                "lossy-raw-2",
                "lossy-raw-3"
            })
    void lossyWebpAgreesToALevel(String name) throws IOException {
        Image image = stored(picture(name + ".webp"));
        Image expected = stored(picture(name + ".png"));
        assertThat(image.size()).isEqualTo(expected.size());
        for (int i = 0; i < image.size().count(); i++) {
            Int4 found = shown(image, i % image.width(), i / image.width());
            Int4 right = expected.getInt4(i % image.width(), i / image.width());
            for (int c = 0; c < 4; c++) {
                assertThat(found.get(c)).isCloseTo(right.get(c), within(c < 3 ? 1 : 0));
            }
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"top-down-alpha.bmp", "turned-alpha.webp"})
    void alphaAndTheProfileAreInTheHeader(String name) throws IOException {
        Header header = header(picture(name));
        assertThat(header.alpha()).isEqualTo(Alpha.STRAIGHT);
        assertThat(ICC_Profile.getInstance(header.profile().orElseThrow()).getNumComponents())
                .isEqualTo(3);
    }

    @ParameterizedTest
    @CsvSource({"colour.bmp, 300, 150", "turned-alpha.webp, 150, 300"})
    void theResolutionIsThatOfTheUprightPicture(String name, double across, double down) throws IOException {
        assertThat(header(picture(name)).geometry()).hasValue(Geometry.ofSpacing(1 / across, 1 / down, 1, "inch"));
    }

    @Test
    void aPaletteOfAllGreysIsPlainGrey() throws IOException {
        assertThat(header(picture("grey.bmp")).palettes()).isEmpty();
    }

    @Test
    void aGifBecomesAnIndexedPng() throws IOException {
        Image gif = stored(picture("interlaced.gif"));
        Image png = stored(written(gif, "a.png"));
        assertThat(values(png)).isEqualTo(values(gif));
        assertThat(png.header().palettes()).hasSize(1).isEqualTo(gif.header().palettes());
        assertThat(warnings).singleElement().asString().contains("the comments");
    }

    @ParameterizedTest
    @ValueSource(strings = {"colour.bmp", "runs.bmp", "interlaced.gif", "lossless.webp", "lossy-alpha.webp"})
    void aCutFileIsRefused(String name) throws IOException {
        byte[] whole = fixture("pictures/" + name);
        assertRefused(name, Arrays.copyOf(whole, whole.length - 6), "cut off");
    }

    @Test
    void aFewBytesCannotClaimAHugeScreen() throws IOException {
        byte[] gif = fixture("pictures/transparent.gif");
        Arrays.fill(gif, 6, 10, (byte) 0xff);
        assertRefused("a.gif", gif, "claims 65535 x 65535");
    }
}
