package dev.texel.io;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.texel.data.Alpha;
import dev.texel.data.Component;
import dev.texel.data.Dimension;
import dev.texel.data.Format;
import dev.texel.data.Header;
import dev.texel.data.Image;
import dev.texel.data.Int4;
import dev.texel.data.Size;
import dev.texel.data.Source;
import dev.texel.ops.Operation;
import java.awt.color.ColorSpace;
import java.awt.color.ICC_Profile;
import java.awt.image.Raster;
import java.io.IOException;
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
    void anotherHeaderMustDescribeTheSamePixels() {
        Header movie = Header.of(Format.GREY16, Size.of(3, 2)).withLength(Dimension.TIME, 5);
        Source copy = Operation.of("copy", movie, chunk -> chunk.pixels(Image.of(movie)));
        Header timed = movie.withTimeStep(2);

        assertThat(Images.withHeader(copy, timed).header()).isEqualTo(timed);
        assertThat(timed.bytes()).isEqualTo(2 * 3 * 2 * 5);
        assertThatThrownBy(() -> Images.withHeader(copy, movie.without(Dimension.TIME)))
                .isInstanceOf(IllegalArgumentException.class)
                .hasMessageContaining("does not fit");
    }

    @Test
    void aProfileThatCannotBeKeptIsWarnedOf() throws IOException {
        Picture colour = Picture.of(Image.of(Format.RGB8, 2, 2)).withProfile(LINEAR_RGB);
        assertThat(writtenAndRead(colour, "a.ppm").profile()).isEmpty();
        assertThat(writtenAndRead(colour.withImage(Image.of(Format.GREY8, 2, 2)), "a.png")
                        .profile())
                .isEmpty();
        assertThat(warnings).hasSize(2).allMatch(warning -> warning.contains("leaves out the colour profile"));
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
    @CsvSource({"unlike-pages.tif, 1 of its 2 pages are left out", "cmyk.tif, CMYK", "cmyk.jpg, CMYK"})
    void whatIsLostIsWarnedOf(String name, String warning) throws IOException {
        Images.readPicture(file(name, fixture(name)), options).close();
        assertThat(warnings).singleElement().asString().contains(name, warning);
    }

    @Test
    void theKindComesFromTheContents() throws IOException {
        assertThat(Images.read(file("really-png.jpg", fixture("turned.png"))).size())
                .isEqualTo(Size.of(18, 24));
    }
}
