package dev.texel.io.nrrd;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.texel.data.Alpha;
import dev.texel.data.Component;
import dev.texel.data.Dimension;
import dev.texel.data.Format;
import dev.texel.data.Geometry;
import dev.texel.data.Geometry.World;
import dev.texel.data.Header;
import dev.texel.data.Image;
import dev.texel.data.Region;
import dev.texel.data.Size;
import dev.texel.data.Source;
import dev.texel.io.Compression;
import dev.texel.io.ImageFile;
import dev.texel.io.Images;
import dev.texel.io.VolumeFiles;
import dev.texel.testing.Samples;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.zip.CRC32;
import java.util.zip.GZIPOutputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

class NrrdFormatTest extends VolumeFiles {
    private static final String SIX = "type: unsigned char|dimension: 3|sizes: 1 2 3|";
    private static final String PLACED = "|space directions: (0,2,0) (-1, 0, 0) (0,0,3)|space origin: (7,8,9)";
    private static final String TEXT = "|encoding: text||1 2 3 4 5 6";

    /** Returns a file of these lines, which bars part. */
    private Path nrrd(String lines) throws IOException {
        return file("in.nrrd", ("NRRD0005|" + lines).replace('|', '\n').getBytes(ISO_8859_1));
    }

    private static byte[] gzip(byte[] bytes) throws IOException {
        var packed = new ByteArrayOutputStream();
        try (var stream = new GZIPOutputStream(packed)) {
            stream.write(bytes);
        }
        return packed.toByteArray();
    }

    private String text(Path file) throws IOException {
        return Files.readString(file, ISO_8859_1);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "encoding: raw||\1\2\3\4\5\6",
                "Encoding:  RAW \r|# a comment\r|a: b:=c\r|\r|\1\2\3\4\5\6",
                "encoding: raw|lineskip: 2|byte skip: 1||a|b|c\1\2\3\4\5\6",
                "encoding: raw|byte skip: -1||other\1\2\3\4\5\6",
                "encoding: ASCII||1,2\t3.0\r|4e0 +5|6|",
                "encoding: hex||0102 03|040506|",
                "encoding: gz|byte skip: 2|data file: ./all data.gz",
                "encoding: gzip|byte skip: -1|datafile: all data.gz||",
                "encoding: raw|byte skip: 1|data file: s%02d.raw 9 11 1",
                "encoding: raw|byte skip: -1|data file: LIST 2|s09.raw|s10.raw\r|s11.raw||",
                "encoding: text|data file: t%d.txt 2 0 -1 2"
            })
    void everyWayToStoreSamplesGivesTheSame(String rest) throws IOException {
        file("all data.gz", gzip(new byte[] {9, 9, 1, 2, 3, 4, 5, 6}));
        for (int z = 0; z < 3; z++) {
            file("s%02d.raw".formatted(9 + z), new byte[] {9, (byte) (2 * z + 1), (byte) (2 * z + 2)});
            file("t%d.txt".formatted(2 - z), (2 * z + 1) + " " + (2 * z + 2));
        }
        try (ImageFile file = Images.open(nrrd(SIX + rest), options)) {
            assertThat(numbers(file)).containsExactly(1, 2, 3, 4, 5, 6);
            assertThat(values(part(file, 0, new Region(0, 1, 1, 1, 1, 2)))).containsExactly(4, 6);
            assertThat(file.header().white()).isEmpty();
        }
        assertThat(warnings).isEmpty();
    }

    @ParameterizedTest
    @CsvSource({
        "signed short int, big, FF00, -256",
        "ushort, little, 00ff, 65280",
        "unsigned long long, big, 0000000000000102, 258",
        "int32_t, little, feffffff, -2",
        "float, big, 3fc00000, 1.5"
    })
    void typesHaveManySpellings(String type, String endian, String hex, double value) throws IOException {
        Path path = nrrd("type: %s|dimension: 1|sizes: 1|endian: %s|encoding: hex||%s".formatted(type, endian, hex));
        try (ImageFile file = Images.open(path, options)) {
            assertThat(numbers(file)).containsExactly(value);
        }
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = ';',
            value = {
                "3; sizes: 3 2 1|kinds: RGB-color domain domain; YXS; 1 4",
                "3; sizes: 2 1 3|kinds: space space 3-color; YXS; 1 2",
                "3; sizes: 3 2 1|kinds: list domain domain; CYX; 1 4 2 5 3 6",
                "3; sizes: 3 2 1|spacings: NaN 1 1; CYX; 1 4 2 5 3 6",
                "3; sizes: 2 1 3|kinds: domain domain time; TYX; 1 2 3 4 5 6",
                "4; sizes: 2 1 3 1|kinds: domain domain vector stub; CYX; 1 2 3 4 5 6",
                "4; sizes: 2 1 1 3|space: RAS|space directions: none (1,0,0) (0,1,0) (0,0,1); CZYX; 1 3 5 2 4 6",
                "4; sizes: 2 1 1 3|space: RAS|space directions: (1,0,0) (0,1,0) (0,0,1) none; TZYX; 1 2 3 4 5 6"
            })
    void kindsSayWhatTheAxesAre(int dimension, String fields, String axes, String values) throws IOException {
        try (ImageFile file = Images.open(nrrd("type: uchar|dimension: " + dimension + "|" + fields + TEXT), options)) {
            assertThat(file.header().axes()).isEqualTo(axes);
            assertThat(numbers(file))
                    .isEqualTo(Arrays.stream(values.split(" "))
                            .mapToDouble(Double::parseDouble)
                            .toArray());
            assertThat(text(written(file, "out.nrrd"))).endsWith("\n\n\1\2\3\4\5\6");
        }
    }

    @ParameterizedTest
    @CsvSource({"right-anterior-superior, RAS, 1, 1", "LPS, LPS, -1, -1", "left-anterior-superior, RAS, -1, 1"})
    void aPatientFacesTheSameWayInNifti(String space, World world, int x, int y) throws IOException {
        Geometry expected = Geometry.of(World.RAS, "mm", 0, -x, 0, 7 * x, 2 * y, 0, 0, 8 * y, 0, 0, 3, 9);
        try (ImageFile file = Images.open(nrrd(SIX + "space: " + space + PLACED + TEXT), options)) {
            assertThat(file.header().geometry()).hasValue(expected.inWorld(world));
            assertThat(text(written(file, "out.nrrd"))).contains("directions: (0,2,0) (-1,0,0) (0,0,3)", "(7,8,9)");
            try (ImageFile nifti = Images.open(written(file, "out.nii.gz"), options)) {
                assertThat(nifti.header().geometry()).hasValue(expected);
                assertThat(headerOf(written(nifti, "back.nrrd")).geometry()).hasValue(expected);
                assertThat(text(folder.resolve("back.nrrd"))).contains("encoding: gzip");
            }
        }
        assertThat(warnings).isEmpty();
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "dimension: 2|sizes: 2 3|space dimension: 2|space directions: (2,0) (0,3)|space origin: (7,8)",
                "dimension: 4|sizes: 1 2 1 3|space dimension: 4|space directions: (2,0,0,0) (0,3,0,0) (0,0,1,0) (0,0,0,1.5)|space origin: (7,8,0,0)"
            })
    void itksPicturesAndMoviesAreInLpsAndStayAsItWritesThem(String fields) throws IOException {
        try (ImageFile file = Images.open(nrrd("type: uchar|" + fields + TEXT), options)) {
            assertThat(file.header().geometry())
                    .hasValue(Geometry.of(World.LPS, "", 2, 0, 0, 7, 0, 3, 0, 8, 0, 0, 1, 0));
            assertThat(text(written(file, "out.nrrd")).lines()).contains(fields.split("\\|"));
        }
    }

    @Test
    void unitsAndTimeAreUnderstood() throws IOException {
        Header spaced = headerOf(
                nrrd(SIX + "spacings: 2 500 40|units: \"microns\" \"nm\" \"ms\"|kinds: space space time" + TEXT));
        assertThat(spaced.geometry()).hasValue(Geometry.ofSpacing(2, 0.5, 1, "µm"));
        assertThat(spaced.timeStep()).hasValue(0.04);
        Header timed = headerOf(nrrd(SIX + "space: RAST|space directions: (2,0,0,0) (0,0,3,0) (0,0,0,1.5)" + TEXT));
        assertThat(timed.geometry()).hasValue(Geometry.of(World.RAS, "mm", 2, 0, 0, 0, 0, 0, -1, 0, 0, 3, 0, 0));
        assertThat(timed.timeStep()).hasValue(1.5);
    }

    @ParameterizedTest
    @EnumSource(mode = EnumSource.Mode.EXCLUDE, names = "FLOAT16")
    void aDatasetReadsBackTheSame(Component type) throws IOException {
        Header plain = Header.of(new Format(type, 1), Size.of(5, 4, 3)).withoutWhite();
        Geometry patient = Geometry.of(World.LPS, "mm", 0, 0.1, 0, 7.3, 1e-9, 0, 0, 8, 0.5, 0, 3, 9);
        int count = 0;
        for (Header header : List.of(
                plain.withGeometry(Geometry.ofSpacing(0.104, 0.104, 0.4, "µm"))
                        .withLength(Dimension.TIME, 2)
                        .withTimeStep(1),
                plain.withSize(Size.of(5, 4))
                        .withGeometry(Geometry.of(World.STAGE, "Å", 2, 0, 0, 7, 0, 3, 0, 8, 0, 0, 1, 0)),
                plain.withGeometry(patient)
                        .withLength(Dimension.CHANNEL, 3)
                        .withLength(Dimension.TIME, 2)
                        .withTimeStep(0.1),
                plain.withFormat(new Format(type, 2))
                        .withLength(Dimension.POSITION, 2)
                        .withLength(Dimension.PAGE, 3),
                Header.of(Format.RGBA8, Size.of(5, 4)).withAlpha(Alpha.STRAIGHT))) {
            for (Compression compression : List.of(Compression.NONE, Compression.DEFLATE)) {
                Path path = folder.resolve(count + (count++ % 3 == 0 ? ".nhdr" : ".nrrd"));
                Images.write(noise(header), path, options.withCompression(compression));
                try (ImageFile file = Images.open(path, options)) {
                    assertThat(file.header().withMetadata(List.of()).withOrder(header.axes()))
                            .isEqualTo(header);
                    assertSamePixels(file, noise(header));
                }
            }
        }
        assertThat(warnings).isEmpty();
    }

    @Test
    void remarksAreCarriedWhileTheyHold() throws IOException {
        String remarks =
                "|measurement frame: (0,1,0) (1,0,0) (0,0,1)|# caf\351|Segment0_Name:=a\\nb|Segment0_Extent:=0 0 0 1 0 2";
        try (ImageFile file = Images.open(nrrd(SIX + "space: LPS" + PLACED + remarks + TEXT), options)) {
            assertThat(text(written(file, "same.nrrd"))).contains(remarks.replace('|', '\n'));
            assertThat(warnings).isEmpty();
            Geometry other =
                    file.header().geometry().orElseThrow().withSpacing(1, 1, 1).inWorld(World.RAS);
            assertThat(text(written(file.withHeader(file.header().withGeometry(other)), "other.nrrd")))
                    .contains(
                            "space: left-posterior-superior", "(0,1,0) (-1,0,0)", "measurement frame", "Segment0_Name")
                    .doesNotContain("Extent");
            assertThat(warnings).singleElement().asString().contains("keys that describe the input's grid");
        }
    }

    @Test
    void aHeaderAndItsDataAppearTogetherAndReplaceOnlyTheirOwn() throws IOException {
        Image image = noise(Format.GREY8, Size.of(4, 4));
        Source failing = new Source() {
            @Override
            public Header header() {
                return image.header();
            }

            @Override
            public void read(int frame, Region region, Image target) {
                throw new UncheckedIOException(new IOException("the disk broke"));
            }
        };
        assertThatThrownBy(() -> written(failing, "a.nhdr")).hasMessageContaining("the disk broke");
        assertThat(folder).isEmptyDirectory();
        try (ImageFile file = Images.open(written(image, "a.nhdr"), options)) {
            written(file, "a.nhdr");
        }
        assertThat(folder.resolve("a.raw")).hasBinaryContent(values(image));
        assertThat(folder.toFile().list()).containsExactlyInAnyOrder("a.nhdr", "a.raw");
        file("b.raw", "a scan");
        assertThatThrownBy(() -> written(image, "b.nhdr")).hasMessageContaining("would replace b.raw");
        assertThat(folder.resolve("b.raw")).hasContent("a scan");
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = ';',
            value = {
                "encoding: bzip2||BZh; line 5: the field 'encoding' is 'bzip2'",
                "encoding: text||1 2 3|4 5 256; line 8: '256' is not a number",
                "encoding: text||1,5 2,5 3,5 4,5 5,5 6,5; more values than the 6",
                "encoding: raw||12345; cut off",
                "encoding: raw|data file: lost.raw; lost.raw, which is missing",
                "encoding: raw|data file: ../other.raw; outside its folder",
                "encoding: raw|data file: s%d.raw 1 999999999 1; cannot share",
                "space orgin: (1,2,3)|encoding: raw||123456; line 5: 'space orgin: (1,2,3)' is no field",
                "spacings: 1 2|encoding: raw||123456; has 2 entries, but needs 3",
                "space: LPS|space directions: (1,0,0) (1,0,0) (0,0,1)|encoding: raw||123456; flat"
            })
    void faultsAreNamed(String rest, String reason) throws IOException {
        assertUnreadable(nrrd(SIX + rest), reason);
    }

    @Test
    void gzipUnpacksToNoMoreThanTheHeaderAndTheFileAllow() throws IOException {
        file("zeros.gz", gzip(new byte[1 << 21]));
        assertUnreadable(nrrd(SIX + "encoding: gzip|data file: zeros.gz"), "far more than its 6 bytes");
        assertUnreadable(
                nrrd(SIX.replace("1 2 3", "9999 9999 9999") + "encoding: gzip|data file: zeros.gz"),
                "in zeros.gz",
                "cut off");
    }

    /** The checksums are of what pynrrd reads. */
    @ParameterizedTest
    @CsvSource({
        "BallBinary30x30x30.nhdr, LPS, 1, e4bde59d",
        "BallBinary30x30x30.nrrd, LPS, 1, e4bde59d",
        "BallBinary30x30x30_gz.nrrd, LPS, 1, e4bde59d",
        "nrrd.nhdr, RAS, -3.4375, 8dcd5c24"
    })
    void thePublicSamplesOpen(String name, World world, double step, String checksum) throws IOException {
        try (ImageFile file = Images.open(Samples.path("volume/" + name), options)) {
            Geometry geometry = file.header().geometry().orElseThrow();
            assertThat(geometry.world()).isEqualTo(world);
            assertThat(geometry.matrix()[0]).isEqualTo(step);
            CRC32 crc = new CRC32();
            crc.update(values(part(file, 0, Region.of(file.header().size()))));
            assertThat("%08x".formatted(crc.getValue())).isEqualTo(checksum);
        }
        assertThat(warnings).isEmpty();
    }
}
