package dev.texel.cli;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.texel.data.Component;
import dev.texel.data.Dimension;
import dev.texel.data.Format;
import dev.texel.data.Header;
import dev.texel.data.Size;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Small files, as other programs write them, whose axes, geometry or meaning are easy to lose. */
class SampleCasesTest extends CommandTest {
    /** The first pixel of each slice of the OME-TIFF cases, in the order in which they are stored. */
    private static final double[] CORNERS = {53670, 58481, 38797};

    private void copy(String... names) throws IOException {
        for (String name : names) {
            Files.createDirectories(folder.resolve(name).getParent());
            try (InputStream file = SampleCasesTest.class.getResourceAsStream("cases/" + name)) {
                Files.copy(file, folder.resolve(name));
            }
        }
    }

    private Outcome on(String name, String command, String out) throws IOException {
        copy(name);
        return run("%s ~%s ~%s".formatted(command, name, out));
    }

    private double[] corners(String name) throws IOException {
        double[] values = values(name);
        int plane = header(name).size().width() * header(name).size().height();
        return IntStream.range(0, values.length / plane)
                .mapToDouble(i -> values[i * plane])
                .toArray();
    }

    private double[] distinct(String name) throws IOException {
        return Arrays.stream(values(name)).distinct().sorted().toArray();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            hyper.tif    | ZCYX | 1000 0 1000 0
            movie.tif    | TYX  | 0 100 200 300 400 500
            document.tif | IYX  | 0 255 0 255
            """)
    void resizingBlendsNoFrames(String name, String axes, String corners) throws IOException {
        on(name, "resize --scale 0.5", "out.tif").succeeded();

        assertThat(header("out.tif").axes()).isEqualTo(axes);
        assertThat(corners("out.tif")).containsExactly(OptionValues.numbers(corners));
    }

    @Test
    void positionsStayImagesOfTheirOwn() throws IOException {
        on("positions.ome.tif", "resize --scale 0.5", "out.ome.tif").succeeded();
        run("convert ~out.ome.tif ~second.ome.tif --image 1").succeeded();

        assertThat(header("out.ome.tif").length(Dimension.POSITION)).isEqualTo(2);
        assertThat(corners("out.ome.tif")).containsExactly(100, 100, 100, 900, 900, 900);
        assertThat(distinct("second.ome.tif")).containsExactly(900);
    }

    @Test
    void slicesLieWhereTheXmlSays() throws IOException {
        on("order.ome.tif", "convert", "out.tif").succeeded();

        assertThat(corners("out.tif")).containsExactly(CORNERS[2], CORNERS[1], CORNERS[0]);
    }

    @Test
    void aSetOfFilesIsOneDatasetAlsoInAFolder() throws IOException {
        copy("z1.ome.tif", "z2.ome.tif");
        on("z0.ome.tif", "convert", "out/").succeeded();
        assertThat(run("convert ~. ~all/").endedWith(0)).contains("passed over");

        assertThat(corners("out/z0.ome.tif")).containsExactly(CORNERS);
        assertThat(folder.resolve("all").toFile().list()).containsExactly("z0.ome.tif");
    }

    @Test
    void thePictureIsReadAndNotItsPreview() throws IOException {
        on("preview-first.tif", "convert", "out.png").succeeded();

        assertThat(header("out.png").size()).isEqualTo(Size.of(160, 120));
    }

    @Test
    void aFourthPlaneHidesNothingAndMayBeASlice() throws IOException {
        assertThat(on("four.tif", "resize --size 16x16", "out.tif").endedWith(0))
                .contains("--axes ZYX");
        run("resize --size 16x16 --axes ZYX ~four.tif ~slices.tif").succeeded();

        double[] samples = values("out.tif");
        assertThat(IntStream.range(0, samples.length).filter(i -> i % 4 < 3)).allMatch(i -> samples[i] >= 1000);
        assertThat(header("slices.tif").size()).isEqualTo(Size.of(16, 16, 4));
    }

    @Test
    void theVoxelSizeSurvivesAndIsReported() throws IOException {
        assertThat(on("voxels.tif", "flip", "out.tif").succeeded()).contains("voxel size 0.25 x 0.25 x 2 µm");

        assertThat(spacing("out.tif")).containsExactly(0.25, 0.25, 2);
    }

    @ParameterizedTest
    @CsvSource({"scan.png, 600, 600", "scan.jpg, 600, 600", "scan.tif, 600, 600", "fax.tif, 204, 98"})
    void theResolutionSurvivesATurnAndTheFileStaysSmall(String name, double across, double down) throws IOException {
        copy(name);
        texel("rotate --angle 1 ~%s ~out/".formatted(name)).succeeded();

        double[] inches =
                header("out/" + name).geometry().orElseThrow().inUnit("inch").spacing();
        assertThat(new double[] {1 / inches[0], 1 / inches[1]})
                .containsExactly(new double[] {across, down}, within(1e-6));
        assertThat(Files.size(folder.resolve("out/" + name))).isLessThan(100_000);
    }

    @Test
    void imageJsSignedNumbersStaySigned() throws IOException {
        on("imagej-signed.tif", "flip", "out.tif").succeeded();

        assertThat(distinct("out.tif")).containsExactly(-1000);
        assertThat(header("out.tif").format().component()).isEqualTo(Component.INT16);
    }

    @Test
    void signedNumbersHaveNoWhite() throws IOException {
        write("in.npy", new Format(Component.INT16, 1), Size.of(1, 1), -1000);
        run("convert ~in.npy ~out.npy --type float32").succeeded();

        assertThat(values("out.npy")).containsExactly(-1000);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            white12.tif | convert --type uint8                | out.tif | 255
            counts.pgm  | convert --type uint16 --keep-values | out.tif | 1 100 4095
            counts.pgm  | convert --type uint16 --keep-values | out.png | 1 100 4095
            pink.jpg    | convert                             | out.png | 255
            pink.tif    | convert                             | out.png | 255
            sparse.tif  | convert                             | out.tif | 0 1
            lines.png   | affine --matrix=0.125,0,0,0,0.125,0 --size 16x16 --border wrap | out.png | 32
            """)
    void valuesComeOutRight(String name, String command, String out, String values) throws IOException {
        on(name, command, out).succeeded();

        assertThat(distinct(out)).containsExactly(OptionValues.numbers(values));
    }

    @Test
    void shrinkingAveragesFineLines() throws IOException {
        on("lines.png", "affine --matrix=0.125,0,0,0,0.125,0 --size 16x16", "out.png")
                .succeeded();

        // The footprints of the first row and column reach into the border.
        double[] values = values("out.png");
        assertThat(IntStream.range(16, 256).filter(i -> i % 16 > 0)).allMatch(i -> values[i] == 32);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            mask.png  | rotate --angle 10 --filter nearest     | out.png
            mask.png  | rotate --angle 10 --palette indices    | out.png
            mask.png  | convert                                | out.png
            mask.png  | convert --palette indices              | out.png
            mask.png  | convert --channels 1 --keep-values     | out.png
            green.tif | flip                                   | out.tif
            """)
    void numbersKeepTheirPalette(String name, String command, String out) throws IOException {
        on(name, command, out).succeeded();

        assertThat(header(out).palettes()).isNotEmpty().isEqualTo(header(name).palettes());
        assertThat(distinct(out)).isEqualTo(distinct(name));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            mask.png  | rotate --angle 10                                   | uint8x3
            mask.png  | rotate --angle 10 --filter nearest --fill 255,128,0 | uint8x3
            mask.png  | convert --type uint16                               | uint16x3
            mask.png  | convert --channels 1                                | uint8
            green.tif | flip --palette colours                              | uint8x3
            """)
    void aPaletteGivesWayToItsColours(String name, String command, String format) throws IOException {
        on(name, command, "out.png").succeeded();

        assertThat(header("out.png").format()).hasToString(format);
        assertThat(header("out.png").palettes()).isEmpty();
    }

    @ParameterizedTest
    @ValueSource(strings = {"white-is-zero.tif", "white-is-zero-float.tif"})
    void whiteStaysZero(String name) throws IOException {
        on(name, "flip", "out.tif").succeeded();

        assertThat(header("out.tif").isInverted()).isTrue();
        assertThat(distinct("out.tif")).isEqualTo(distinct(name));
    }

    @Test
    void hiddenColourMakesNoHalo() throws IOException {
        write("in.png", Format.RGBA8, Size.of(2, 1), 200, 0, 0, 255, 0, 255, 0, 0);
        run("resize ~in.png ~out.png --scale 0.5").succeeded();

        assertThat(values("out.png")).containsExactly(200, 0, 0, 128);
    }

    @Test
    void aPhotographKeepsItsTagsAndItsChroma() throws IOException {
        on("exif.jpg", "flip", "out.jpg").succeeded();

        String file = Files.readString(folder.resolve("out.jpg"), ISO_8859_1);
        assertThat(file).contains("2020:01:01 10:00:00", "Canon", "(c) me");
        assertThat(spacing("out.jpg")).isEqualTo(spacing("exif.jpg"));
        int lumaSampling = file.lastIndexOf("\u00ff\u00c0\0\u0011") + 11;
        assertThat((int) file.charAt(lumaSampling)).isEqualTo(0x11);

        run("flip --strip ~exif.jpg ~bare.jpg").succeeded();
        assertThat(Files.readString(folder.resolve("bare.jpg"), ISO_8859_1)).doesNotContain("Canon");
    }

    @Test
    void aColourSpaceThatIsLostGetsAWarning() throws IOException {
        assertThat(on("pq.png", "convert", "out.tif").endedWith(0)).contains("warning", "cICP");
        run("flip --strip ~pq.png ~bare.png").succeeded();
        assertThat(Files.readString(folder.resolve("bare.png"), ISO_8859_1)).contains("cICP");
    }

    @ParameterizedTest
    @ValueSource(strings = {"stereo.jpg", "animated.png", "unequal-pages.tif", "preview-first.tif"})
    void picturesThatAreNotReadAreNeverDestroyed(String name) throws IOException {
        copy(name);
        byte[] before = Files.readAllBytes(folder.resolve(name));
        Header header = header(name);
        write("other.tif", Header.of(header.format(), header.size()));

        for (String line : List.of(
                "flip ~%1$s ~%1$s",
                "flip ~%1$s ~%1$s --image 0 --strip", "stack ~other.tif ~%1$s ~%1$s", "diff ~other.tif ~%1$s ~%1$s")) {
            Outcome outcome = run(line.formatted(name) + " --overwrite");
            assertThat(outcome.status()).as(line).isOne();
            assertThat(outcome.err()).contains("cannot replace its input");
        }
        assertThat(folder.resolve(name)).hasBinaryContent(before);
    }

    @Test
    void everyKindInAFolderGetsAResult() throws IOException {
        copy("mixed/a.png", "mixed/b.JPG", "mixed/c.webp", "mixed/d.bmp", "mixed/e.gif", "mixed/f.jfif");
        run("resize ~mixed ~small/ --scale 0.5").succeeded();

        assertThat(folder.resolve("small").toFile().list())
                .containsExactlyInAnyOrder("a.png", "b.JPG", "c.png", "d.png", "e.png", "f.jfif");
    }
}
