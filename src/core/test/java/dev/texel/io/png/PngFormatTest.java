package dev.texel.io.png;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import dev.texel.data.Format;
import dev.texel.data.Header;
import dev.texel.data.Image;
import dev.texel.data.Int4;
import dev.texel.data.Palette;
import dev.texel.data.Size;
import dev.texel.io.PictureFiles;
import java.awt.image.BufferedImage;
import java.awt.image.IndexColorModel;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.util.HexFormat;
import java.util.List;
import java.util.stream.IntStream;
import javax.imageio.ImageIO;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class PngFormatTest extends PictureFiles {
    /** It claims gigabytes, but less than the size limit, so that the file's length alone refuses it. */
    @Test
    void aHeaderThatClaimsMoreThanTheFileHoldsIsRefused() throws IOException {
        byte[] png = fixture("turned.png");
        var forged = new ByteArrayOutputStream();
        forged.write(png, 0, 8);
        byte[] header = ByteBuffer.allocate(13)
                .putInt(40_000)
                .putInt(40_000)
                .put(png, 24, 5)
                .array();
        new PngChunk("IHDR", header).writeTo(forged);
        forged.write(png, 33, png.length - 33);
        assertRefused("a.png", forged.toByteArray(), "claims 40000 x 40000");
    }

    private Path withChunk(String type, String data) throws IOException {
        var chunk = new ByteArrayOutputStream();
        new PngChunk(type, data.getBytes(ISO_8859_1)).writeTo(chunk);
        String png = text(picture("scan.png"));
        return binary("in.png", png.substring(0, 33) + chunk.toString(ISO_8859_1) + png.substring(33));
    }

    private static IndexColorModel paletteOf(BufferedImage picture) {
        return (IndexColorModel) picture.getColorModel();
    }

    @Test
    void aMaskKeepsItsClassesAndItsPalette() throws IOException {
        Path original = picture("mask.png");
        Image mask = stored(original);
        assertThat(mask.header().isIndexed()).isTrue();
        assertThat(values(mask)).containsOnly(0, 1, 2);
        BufferedImage before = ImageIO.read(original.toFile());
        BufferedImage after = ImageIO.read(written(mask, "a.png").toFile());
        assertThat(paletteOf(after)).isEqualTo(paletteOf(before));
        assertThat(after.getRaster().getDataElements(0, 0, 16, 16, null)).isEqualTo(values(mask));
        assertThat(warnings).isEmpty();
    }

    @Test
    void aPaletteKeepsItsOpacityAndGrowsToTheLargestIndex() throws IOException {
        Image image = stored(file("in.png", fixture("palette-alpha.png")));
        image.setInt(0, 0, 200);
        Path result = written(image, "a.png");
        assertThat(stored(result).getInt(0, 0)).isEqualTo(200);
        assertThat(IntStream.range(0, 3).map(paletteOf(ImageIO.read(result.toFile()))::getAlpha))
                .containsExactly(0, 128, 255);
    }

    @Test
    void aDisplayTableBecomesThePalette() throws IOException {
        List<Int4> greens = IntStream.range(0, 256)
                .mapToObj(i -> new Int4(0, 257 * i, 0, 65535))
                .toList();
        Image image = Image.of(Header.of(Format.GREY8, Size.of(1, 1)).withPalettes(List.of(new Palette(greens, true))));
        image.setInt(0, 0, 0x42);
        BufferedImage read = ImageIO.read(written(image, "a.png").toFile());
        assertThat(read.getRaster().getSample(0, 0, 0)).isEqualTo(0x42);
        assertThat(read.getRGB(0, 0)).isEqualTo(0xff004200);
    }

    @Test
    void aSpecialColourSpaceSurvivesInPngAndIsReportedElsewhere() throws IOException {
        Image image = stored(picture("pq.png"));
        assertThat(text(written(image, "a.png"))).contains("cICP\11\20\0\1");
        assertThat(warnings).isEmpty();
        written(image, "a.tif");
        assertThat(warnings).singleElement().asString().contains("the colour space (cICP)");
    }

    @ParameterizedTest
    @CsvSource({"sRGB, 00, 0", "gAMA, 0000b18f, 0", "cICP, 010d0001, 0", "gAMA, 000186a0, 1", "prVt, 00, 1"})
    void plainSrgbGoesWithoutAWarning(String type, String hex, int count) throws IOException {
        written(stored(withChunk(type, new String(HexFormat.of().parseHex(hex), ISO_8859_1))), "a.jpg");
        assertThat(warnings).hasSize(count);
    }

    @Test
    void textSurvivesUnlessItIsStale() throws IOException {
        assertThat(text(written(stored(withChunk("tEXt", "Author\0Ann")), "a.png")))
                .contains("tEXtAuthor\0Ann");
        assertThat(text(written(stored(withChunk("tEXt", "exif:Orientation\0" + 6)), "a.png")))
                .doesNotContain("tEXt");
        assertThat(warnings).isEmpty();
    }

    @Test
    void damagedPixelsAreFoundOnlyWhenTheyAreRead() throws IOException {
        byte[] png = fixture("turned.png");
        png[png.length - 30] ^= 1;
        assertThat(header(file("a.png", png)).size()).isEqualTo(Size.of(18, 24));
        assertRefused("a.png", png, "fails its checksum");
    }
}
