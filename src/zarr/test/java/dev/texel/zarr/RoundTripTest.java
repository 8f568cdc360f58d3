package dev.texel.zarr;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.texel.data.Alpha;
import dev.texel.data.Calibration;
import dev.texel.data.Component;
import dev.texel.data.Dimension;
import dev.texel.data.Format;
import dev.texel.data.Geometry;
import dev.texel.data.Header;
import dev.texel.data.Image;
import dev.texel.data.Int4;
import dev.texel.data.Palette;
import dev.texel.data.Region;
import dev.texel.data.Size;
import dev.texel.data.Source;
import dev.texel.io.FileOptions;
import dev.texel.io.ImageFile;
import dev.texel.io.Images;
import dev.texel.ops.ChunkExecutor;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What is written comes back, with its header and its pyramid. */
class RoundTripTest {
    private static final Header PICTURE = Header.of(Format.GREY8, Size.of(9, 5));
    private static final Header VOLUME = Header.of(Format.GREY16, Size.of(9, 5, 3));
    private static final Int4 BLACK = new Int4(0, 0, 0, 0xffff);
    private static final Palette CLASSES = new Palette(List.of(BLACK, new Int4(1, 2, 3, 4)), false);

    private final List<String> warnings = new ArrayList<>();
    private final FileOptions options = FileOptions.defaults().withWarnings(warnings::add);

    @TempDir
    Path folder;

    private Path write(Source source) throws IOException {
        Path store = folder.resolve("a.ome.zarr");
        Images.write(source, store, options);
        return store;
    }

    @ParameterizedTest
    @ValueSource(strings = {"0.5", "0.4"})
    void headersAndPixelsComeBack(String version) throws IOException {
        Header twoChannels = VOLUME.withLength(Dimension.CHANNEL, 2).withOrder("CZ");
        List<Header> headers = List.of(
                PICTURE,
                VOLUME.withWhite(4095).withInverted(true),
                VOLUME.withoutWhite()
                        .withGeometry(Geometry.ofSpacing(0.1, 0.2, 1, "nm").withGuessedZ(true)),
                PICTURE.withGeometry(Geometry.of(Geometry.World.STAGE, "mm", 2, 0, 0, -5, 0, 3, 0, 7, 0, 0, 1, 0)),
                PICTURE.withFormat(Format.RGB8),
                VOLUME.withFormat(Format.FLOAT4).withAlpha(Alpha.PREMULTIPLIED),
                PICTURE.withFormat(new Format(Component.UINT16, 2)).withAlpha(Alpha.STRAIGHT),
                twoChannels.withFormat(Format.RGB8).withNames(Dimension.CHANNEL, List.of("left", "right")),
                twoChannels.withLength(Dimension.TIME, 3).withOrder("TCZ").withTimeStep(0.5),
                PICTURE.withPalettes(List.of(CLASSES)),
                PICTURE.withLength(Dimension.PAGE, 3).withNames(Dimension.PAGE, List.of("i", "ii", "iii")),
                twoChannels
                        .withLength(Dimension.POSITION, 2)
                        .withOrder("PCZ")
                        .withNames(Dimension.POSITION, List.of("<A1>", "B&2")),
                PICTURE.withLength(Dimension.PAGE, 2)
                        .withLength(Dimension.POSITION, 3)
                        .withOrder("PI"));
        for (Header header : headers) {
            Path store = folder.resolve("a.zarr");
            Image image = Stores.noise(header);
            Images.write(image, store, options.withStoreVersion(version).withChunkSize(Size.of(4, 4, 2)));
            try (ImageFile file = Images.open(store, options)) {
                assertThat(file.header()).isEqualTo(header);
                assertThat(file.header().geometry().map(Geometry::guessesZ))
                        .isEqualTo(header.geometry().map(Geometry::guessesZ));
                assertThat(Stores.pixels(file)).as("%s", header).isEqualTo(Stores.pixels(image));
                assertThat(Region.of(file.blockSize()))
                        .isEqualTo(new Region(
                                0, 0, 0, 4, 4, Math.min(2, header.size().depth())));
            }
        }
        assertThat(warnings).isEmpty();
    }

    @Test
    void aCalibrationIsWorkedIntoTheValues() throws IOException {
        Image counts = Stores.noise(VOLUME.withCalibration(new Calibration(0.5, -1000)));
        try (Image values = Images.read(write(counts))) {
            assertThat(values.getDouble(3, 2, 1)).isEqualTo(counts.getDouble(3, 2, 1) * 0.5 - 1000);
        }
    }

    @Test
    void allThatIsLeftOutMakesOneWarning() throws IOException {
        Geometry turned = Geometry.of(Geometry.World.RAS, "furlong", 0, 1, 0, 4, 1, 0, 0, 5, 0, 0, 1, 6);
        write(Image.of(VOLUME.withGeometry(turned).withProfile(new byte[128]).plus(() -> "the diary")));
        assertThat(warnings)
                .singleElement()
                .asString()
                .endsWith("leaves out the origin and direction; the unit furlong; the colour profile; the diary");
    }

    @Test
    void zIsHalvedOnceThatKeepsTheVoxelsNearCubes() throws IOException {
        Header header =
                Header.of(Format.GREY8, Size.of(4001, 4, 9)).withGeometry(Geometry.ofSpacing(0.1, 0.1, 0.4, "um"));
        try (ImageFile file = Images.open(write(Image.of(header)))) {
            assertThat(file.storage().get("levels"))
                    .isEqualTo(List.of(
                            List.of(4001, 4, 9),
                            List.of(2001, 2, 9),
                            List.of(1001, 1, 9),
                            List.of(501, 1, 5),
                            List.of(251, 1, 3)));
        }
        Geometry third = Stores.header(folder.resolve("a.ome.zarr"), options.withLevel(3))
                .geometry()
                .orElseThrow();
        assertThat(third.spacing()).containsExactly(0.8, 0.4, 0.8);
        assertThat(third.origin()).containsExactly(0.1 * 7 / 2, 0.1 * 3 / 2, 0.2);
        assertThatThrownBy(() -> Images.open(folder.resolve("a.ome.zarr"), options.withLevel(5)))
                .hasMessageContaining("there is no level 5: it has 5");
    }

    @Test
    void indicesAndLabelsAreNotBlended() throws IOException {
        Header wide = PICTURE.withSize(Size.of(301, 3));
        Image indices = Stores.noise(wide.withPalettes(List.of(CLASSES)));
        Path labels = Files.createDirectory(folder.resolve("labels")).resolve("cells.zarr");
        Images.write(indices.withHeader(wide), labels, options.withLevels(1));
        try (ImageFile cells = Images.open(labels)) {
            for (Source source : List.of(indices, cells)) {
                try (ImageFile file = Images.open(write(source), options.withLevel(1));
                        Image half = ChunkExecutor.onHost().compute(file)) {
                    IntStream.range(0, 151)
                            .forEach(x -> assertThat(half.getInt(x, 1)).isEqualTo(indices.getInt(2 * x, 2)));
                    assertThat(file.header().geometry().orElseThrow().origin()).containsOnly(0);
                }
            }
        }
    }

    @Test
    void hiddenColourStaysOutOfThePyramid() throws IOException {
        Image image = Image.of(Header.of(Format.RGBA8, Size.of(300, 1)).withAlpha(Alpha.STRAIGHT));
        image.set(0, 0, new Int4(200, 10, 0, 254));
        image.set(1, 0, new Int4(0, 255, 255, 0));
        try (Image half = Images.readPicture(write(image), options.withLevel(1)).image()) {
            assertThat(half.getInt4(0, 0)).isEqualTo(new Int4(200, 10, 0, 127));
        }
    }

    @Test
    void progressRisesToOneAndWholePlanesAreDecodedOnce() throws IOException {
        Size size = Size.of(600, 400, 8);
        var planes =
                new Stores.Counted(Image.of(Format.GREY8, size), new AtomicLong(), Long.MAX_VALUE, Size.of(600, 400));
        List<Double> progress = new ArrayList<>();
        ChunkExecutor executor =
                ChunkExecutor.onHost().withThreads(2).withMemory(1_200_000).withProgress(progress::add);
        Images.write(
                planes,
                folder.resolve("a.zarr"),
                executor,
                options.withStoreVersion("0.4").withChunkSize(Size.of(300, 100, 2)));
        assertThat(planes.pixels()).hasValue(size.count());
        assertThat(progress).hasSizeGreaterThan(3).isSorted().endsWith(1.0);
    }
}
