package dev.texel.io;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.texel.data.Alpha;
import dev.texel.data.Component;
import dev.texel.data.Format;
import dev.texel.data.Image;
import dev.texel.data.Int4;
import dev.texel.data.Size;
import java.awt.color.ColorSpace;
import java.awt.color.ICC_Profile;
import java.awt.image.Raster;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import javax.imageio.ImageIO;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

class ImagesTest extends TestFiles {
    private static final byte[] LINEAR_RGB =
            ICC_Profile.getInstance(ColorSpace.CS_LINEAR_RGB).getData();

    private Picture writtenAndRead(Picture picture, String name) throws IOException {
        Images.write(picture, folder.resolve(name), options);
        return Images.readPicture(folder.resolve(name), options);
    }

    private void assertSurvives(Image image, String name) throws IOException {
        Image read = writtenAndRead(Picture.of(image), name).image();
        assertThat(read).hasToString(image.toString());
        assertThat(values(read)).as("%s as %s", image, name).isEqualTo(values(image));
    }

    @ParameterizedTest
    @EnumSource
    void tiffAndNpyKeepEveryBit(Component component) throws IOException {
        for (int channels = 1; channels <= 4; channels++) {
            for (Size size : List.of(Size.of(7, 5), Size.of(1, 1), Size.of(3, 2, 4), Size.of(7, 5, 3))) {
                assertSurvives(noise(new Format(component, channels), size), "a.tif");
                assertSurvives(noise(new Format(component, channels), size), "a.npy");
            }
        }
    }

    @ParameterizedTest
    @CsvSource({"png, 1", "png, 2", "png, 3", "png, 4", "pgm, 1", "PPM, 3", "tiff, 3"})
    void picturesOfSeveralBandsKeepEveryBit(String extension, int channels) throws IOException {
        assertSurvives(noise(new Format(Component.UINT8, channels), Size.of(601, 450)), "a." + extension);
        assertSurvives(noise(new Format(Component.UINT16, channels), Size.of(601, 450)), "a." + extension);
    }

    @ParameterizedTest
    @ValueSource(strings = {"png", "tif"})
    void imageIoReadsWhatIsWritten(String extension) throws IOException {
        Image image = noise(new Format(Component.UINT16, 4), Size.of(300, 250));
        Images.write(image, folder.resolve("a." + extension));
        Raster raster = ImageIO.read(folder.resolve("a." + extension).toFile()).getRaster();
        for (int y = 0; y < image.height(); y++) {
            int[] found = raster.getPixel(y, y, new int[4]);
            assertThat(new Int4(found[0], found[1], found[2], found[3])).isEqualTo(image.getInt4(y, y));
        }
    }

    @Test
    void bigTiffHoldsTheSame() throws IOException {
        Picture picture = Picture.of(noise(Format.RGB8, Size.of(400, 300, 2))).withProfile(LINEAR_RGB);
        Path path = folder.resolve("big.tif");
        Output.write(path, options, new TiffWriter(picture, Long.BYTES)::writeTo);
        assertThat(Files.readString(path, ISO_8859_1)).startsWith("II+");
        assertThat(values(Images.read(path))).isEqualTo(values(picture.image()));
        assertThat(Images.readPicture(path).profile()).hasValue(LINEAR_RGB);
    }

    /** A flat picture has one coefficient in a block, which quality 100 keeps. YCbCr costs a level each way. */
    @ParameterizedTest
    @ValueSource(strings = {"png", "jpg", "tif"})
    void aProfileSurvivesAndChangesNoValue(String extension) throws IOException {
        Image flat = Image.of(Format.RGB8, 16, 16);
        for (int i = 0; i < 256; i++) {
            flat.set(i % 16, i / 16, new Int4(40, 100, 200, 0));
        }
        byte[] longProfile = Arrays.copyOf(LINEAR_RGB, 150_000);
        Path path = folder.resolve("a." + extension);
        Images.write(Picture.of(flat).withProfile(longProfile), path, options.withJpegQuality(100));
        Picture read = Images.readPicture(path, options);
        assertThat(read.profile()).hasValue(longProfile);
        for (int c = 0; c < 3; c++) {
            assertThat(read.image().getInt4(5, 5).get(c) - flat.getInt4(5, 5).get(c))
                    .isBetween(-2, 2);
        }
        assertThat(warnings).isEmpty();
    }

    @Test
    void aProfileThatCannotBeKeptIsWarnedOf() throws IOException {
        Picture colour = Picture.of(Image.of(Format.RGB8, 2, 2)).withProfile(LINEAR_RGB);
        assertThat(writtenAndRead(colour, "a.ppm").profile()).isEmpty();
        assertThat(writtenAndRead(colour.withImage(Image.of(Format.GREY8, 2, 2)), "a.png")
                        .profile())
                .isEmpty();
        assertThat(warnings).hasSize(2).allMatch(warning -> warning.contains("profile is left out"));
    }

    @ParameterizedTest
    @EnumSource
    void tiffKeepsTheMeaningOfAlpha(Alpha alpha) throws IOException {
        Picture picture = Picture.of(Image.of(Format.RGBA8, 2, 2)).withAlpha(alpha);
        assertThat(writtenAndRead(picture, "a.tif").alpha()).isEqualTo(alpha);
    }

    @Test
    void pngDividesByPremultipliedAlpha() throws IOException {
        Image image = Image.of(Format.RGBA8, 1, 1);
        image.set(0, 0, new Int4(51, 17, 0, 51));
        Picture read = writtenAndRead(Picture.of(image).withAlpha(Alpha.PREMULTIPLIED), "a.png");
        assertThat(read.image().getInt4(0, 0)).isEqualTo(new Int4(255, 85, 0, 51));
        assertThat(read.alpha()).isEqualTo(Alpha.STRAIGHT);
    }

    @ParameterizedTest
    @CsvSource({
        "a.jpg, UINT16, 1, 1, .png or .pnm or .tif or .npy",
        "a.jpg, UINT8, 4, 1, .png or .tif or .npy",
        "a.png, FLOAT32, 1, 1, write .tif or .npy",
        "a.png, INT16, 1, 1, write .tif or .npy",
        "a.png, UINT8, 1, 2, write .tif or .npy",
        "a.pgm, UINT8, 3, 1, cannot hold",
        "a.gif, UINT8, 1, 1, must end in"
    })
    void nothingIsNarrowed(String name, Component component, int channels, int depth, String fix) {
        Image image = Image.of(new Format(component, channels), 2, 2, depth);
        assertThatThrownBy(() -> Images.write(image, folder.resolve(name))).hasMessageContainingAll(name, fix);
        assertThat(folder).isEmptyDirectory();
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "P2\n3 1\n255\n0 255 0\n",
                "\357\273\277P2\r\n# by hand\r\n3\t1 # size\r\n15\r\n0 15\r\n\r\n0",
                "P5 3 1 255\n\0\377\0",
                "P5\r\n3 1\r\n255\r\n\0\377\0",
                "P1 3 1 101",
                "P4 3 1\n\240"
            })
    void pnmInEverySpelling(String contents) throws IOException {
        assertThat(values(Images.read(file("a.pnm", contents.getBytes(ISO_8859_1)))))
                .containsExactly(0, -1, 0);
    }

    @ParameterizedTest
    @CsvSource({"unlike-pages.tif, 1 of its 2 pages are left out", "cmyk.tif, CMYK", "cmyk.jpg, CMYK"})
    void whatIsLostIsWarnedOf(String name, String warning) throws IOException {
        Images.readPicture(file(name, fixture(name)), options).close();
        assertThat(warnings).singleElement().asString().contains(name, warning);
    }

    @ParameterizedTest
    @ValueSource(strings = {"imagej", "ome", "tifffile"})
    void slicesThatAreNotJustDepthAreWarnedOf(String writer) throws IOException {
        for (String name : List.of(writer + "-channels.tif", writer + "-rgb.tif", writer + "-times.tif")) {
            Images.readPicture(file(name, fixture(name)), options).close();
        }
        assertThat(warnings).hasSize(2).allMatch(warning -> warning.contains("along z") && !warning.contains("-rgb"));
    }

    @Test
    void theKindComesFromTheContents() throws IOException {
        assertThat(Images.read(file("really-png.jpg", fixture("turned.png"))).size())
                .isEqualTo(Size.of(18, 24));
    }

    @Test
    void lzwOfTheOldBitOrder() throws IOException {
        // Clear, 'a', the code about to be defined, end: nine bits each, from the low bit up.
        byte[] packed = ByteBuffer.allocate(8)
                .order(ByteOrder.LITTLE_ENDIAN)
                .putLong(256 | 'a' << 9 | 258 << 18 | 257L << 27)
                .array();
        assertThat(TiffCompression.LZW.unpack(new ByteArrayInputStream(packed))).hasContent("aaa");
    }

    @Test
    void aColourJpegMayStillBeMarkedAsInks() throws IOException {
        String jpeg = new String(fixture("baseline.jpg"), ISO_8859_1);
        String marked = "\377\330\377\356\0\016Adobe\0d\0\0\0\0\2" + jpeg.substring(jpeg.indexOf("\377\333"));
        assertThat(values(Images.read(file("marked.jpg", marked.getBytes(ISO_8859_1)))))
                .isEqualTo(values(Images.read(file("a.jpg", fixture("baseline.jpg")))));
    }

    @Test
    void jpegMayHavePaddingAndATrailer() throws IOException {
        String jpeg = new String(fixture("baseline.jpg"), ISO_8859_1);
        String padded = jpeg.replaceFirst("\377\333", "xy$0").replace("\377\331", "\0".repeat(40) + "\377\331video");
        Image read = Images.readPicture(file("padded.jpg", padded.getBytes(ISO_8859_1)), options)
                .image();
        assertThat(values(read)).isEqualTo(values(Images.read(file("a.jpg", fixture("baseline.jpg")))));
    }
}
