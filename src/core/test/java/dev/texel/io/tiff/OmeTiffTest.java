package dev.texel.io.tiff;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.texel.data.Dimension;
import dev.texel.data.Format;
import dev.texel.data.Geometry;
import dev.texel.data.Header;
import dev.texel.data.Region;
import dev.texel.data.Size;
import dev.texel.data.Source;
import dev.texel.io.BadFileException;
import dev.texel.io.ImageFile;
import dev.texel.io.spi.InputFile;
import dev.texel.ops.Axis;
import dev.texel.ops.Warp;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class OmeTiffTest extends TiffTestFiles {
    private static final String NOTES = """
            <Instrument ID="Instrument:0"><Objective ID="Objective:0" LensNA="1.4"/></Instrument>
            <Image ID="Image:7" Name="embryo"><InstrumentRef ID="Instrument:0"/>
              <Pixels ID="Pixels:7" Type="uint8" SizeX="1" SizeY="1" SizeZ="2" SizeC="1" SizeT="1" DimensionOrder="XYZCT">
                <Channel ID="Channel:7" EmissionWavelength="520"/><TiffData/>
                <Plane TheZ="1" TheC="0" TheT="0" DeltaT="0.5" PositionX="12"/>
              </Pixels><ROIRef ID="ROI:0"/><AnnotationRef ID="Annotation:0"/></Image>
            <StructuredAnnotations>
              <CommentAnnotation ID="Annotation:0"><Value>a &amp; b</Value></CommentAnnotation>
            </StructuredAnnotations>
            <ROI ID="ROI:0"><Union><Point ID="Shape:0" X="0" Y="0"/></Union></ROI>
            """;

    private static String ome(String contents) {
        return "<OME xmlns='%s'>%s</OME>".formatted(OmeXml.NAMESPACE, contents);
    }

    private static String image(String attributes, String contents) {
        return "<Image><Pixels Type='uint8' SizeX='1' SizeY='1' %s>%s</Pixels></Image>".formatted(attributes, contents);
    }

    private static String planeIn(String name, int z) {
        return "<TiffData FirstZ='%d' IFD='0'><UUID FileName='%s'>urn:uuid:%d</UUID></TiffData>".formatted(z, name, z);
    }

    /** Writes a file whose pages have one pixel each, with these values. */
    private Path tiff(String name, String description, int... pages) throws IOException {
        var bytes = new ByteArrayOutputStream();
        var writer = new DirectoryWriter(bytes, Integer.BYTES);
        writer.writeHeader();
        for (int page = 0; page < pages.length; page++) {
            List<TiffField> fields = new ArrayList<>(List.of(
                    TiffField.longs(TiffTag.WIDTH, 1),
                    TiffField.longs(TiffTag.HEIGHT, 1),
                    TiffField.shorts(TiffTag.BITS_PER_SAMPLE, 8),
                    TiffField.text(TiffTag.DESCRIPTION, page == 0 ? description : ""),
                    TiffField.longs(TiffTag.STRIP_OFFSETS, 0)));
            long end = writer.position() + writer.size(fields);
            fields.set(fields.size() - 1, TiffField.longs(TiffTag.STRIP_OFFSETS, end));
            writer.writeDirectory(fields, page + 1 < pages.length ? end + Long.BYTES : 0);
            writer.write(new byte[] {(byte) pages[page]});
        }
        return file(name, bytes.toByteArray());
    }

    private static String description(Path path) throws IOException {
        try (InputFile input = InputFile.of(Files.readAllBytes(path), TiffOutputsTest.SETTINGS)) {
            return TiffDirectory.first(input).text(TiffTag.DESCRIPTION);
        }
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            XYZCT | ""                                                           | 1 2 3 4
            XYCZT | <TiffData/>                                                  | 1 3 2 4
            XYZCT | <TiffData PlaneCount='4'/>                                   | 1 2 3 4
            XYZCT | <TiffData FirstC='1' NumPlanes='2'/><TiffData IFD='2' NumPlanes='2'/> | 3 4 1 2
            XYTCZ | <TiffData IFD='3'/><TiffData FirstC='1'/>                    | 4 2 1 3
            """)
    void tiffDataPlacesThePlanes(String order, String elements, String expected) throws IOException {
        String xml = ome(image("SizeZ='2' SizeC='2' DimensionOrder='%s'".formatted(order), elements));
        assertThat(corners(open(tiff("a.tif", xml, 1, 2, 3, 4))))
                .isEqualTo(Stream.of(expected.split(" ")).map(Integer::valueOf).toList());
    }

    @Test
    void aStepAlongZThatIsNotGivenIsNeverMadeUp() throws IOException {
        String xml =
                ome(image("SizeZ='4' DimensionOrder='XYZCT' PhysicalSizeX='0.1' PhysicalSizeY='0.1'", "<TiffData/>"));
        Source stack = open(tiff("a.tif", xml, 1, 2, 3, 4));
        for (String name : List.of("b.ome.tif", "c.tif")) {
            Source copy = open(write(Warp.flip(stack, Axis.X), name));
            assertThatThrownBy(() -> Warp.deskew(copy, 30)).hasMessageContaining("no voxel size along z");
        }
    }

    @Test
    void tiffDataCanReverseZ() throws IOException {
        byte[] unnamed = new String(fixture("tiff/order.ome.tif"), ISO_8859_1)
                .replace("<OME", "<XXX")
                .getBytes(ISO_8859_1);
        assertThat(corners(open(copy("order.ome.tif"))))
                .doesNotHaveDuplicates()
                .isEqualTo(corners(open(file("pages.tif", unnamed))).reversed());
    }

    @Test
    void planesThatWereNeverStoredAreZeros() throws IOException {
        String xml = ome(image("SizeT='4'", "<TiffData FirstT='1' PlaneCount='3'/>"));
        assertThat(corners(open(tiff("a.tif", xml, 1, 2)))).containsExactly(0, 1, 2, 0);
        assertThat(warnings).singleElement().asString().contains("2 of its 4 planes");
    }

    @Test
    void anyYearAndPrefixWillDo() throws IOException {
        String xml = """
                <?xml version="1.0" encoding="UTF-8"?><!-- SizeZ="9" -->
                <o:OME xmlns:o="http://www.openmicroscopy.org/Schemas/OME/2015-01"><o:Image>
                <o:Pixels Type="uint8" SizeX="1" SizeY="1" SizeC="2" SizeT="2" DimensionOrder="XYCZT" SignificantBits="6"
                  PhysicalSizeX="0.5" PhysicalSizeY="250" PhysicalSizeYUnit="nm" TimeIncrement="2" TimeIncrementUnit="min">
                <o:Channel Name="α &amp; β" Color="-16776961"/><o:Channel Color="65535"/></o:Pixels></o:Image></o:OME>
                """;
        Header header = open(tiff("a.tif", xml, 1, 2, 3, 4)).header();
        assertThat(header.axes()).isEqualTo("TCYX");
        assertThat(header.geometry()).hasValue(Geometry.ofSpacing(0.5, 0.25, 1, "µm"));
        assertThat(header.timeStep()).hasValue(120);
        assertThat(header.white()).hasValue(63);
        assertThat(header.names(Dimension.CHANNEL)).containsExactly("α & β", "");
        assertThat(header.palettes()).containsExactly(ColourMaps.ramp(0xff0000), ColourMaps.ramp(0x0000ff));
    }

    @Test
    void unlikeImagesArePicked() throws IOException {
        String one = image("", "<TiffData IFD='%d'/>");
        Path path = tiff(
                "a.tif",
                ome(one.formatted(0) + image("SizeZ='2'", "<TiffData IFD='1' PlaneCount='2'/>") + one.formatted(3)),
                1,
                2,
                3,
                4);
        assertThat(corners(open(path))).containsExactly(1, 4);
        assertThat(corners(open(path, options.withImage(1)))).containsExactly(2, 3);
        assertThat(warnings).singleElement().asString().contains("1 of its 3 images are left out");
    }

    @Test
    void anyFileOfADatasetOpensItAll() throws IOException {
        List<Path> members = List.of(copy("z0.ome.tif"), copy("z1.ome.tif"), copy("z2.ome.tif"));
        List<Integer> planes = corners(open(members.getFirst()));
        assertThat(planes).hasSize(3).doesNotHaveDuplicates();
        for (Path member : members) {
            assertThat(corners(open(member))).isEqualTo(planes);
        }
        assertThatThrownBy(() -> write(open(members.getFirst()), "z0.ome.tif"))
                .hasMessageContaining("one of the 3 files");
        assertThat(corners(open(Files.move(members.get(1), folder.resolve("renamed.tif")))))
                .isEqualTo(planes);
        assertThat(warnings).isEmpty();

        assertThatThrownBy(() -> open(members.getFirst()))
                .hasMessageContainingAll("z1.ome.tif, which is missing", "--axes");
        assertThat(corners(open(members.getFirst(), options.withAxes("YX")))).containsExactly(planes.getFirst());
    }

    @Test
    void aCompanionsManyFilesAreNotHeldOpen() throws IOException {
        StringBuilder elements = new StringBuilder();
        for (int z = 0; z < 200; z++) {
            tiff(z + ".ome.tif", ome("<BinaryOnly MetadataFile='all.companion.ome'/>"), z);
            elements.append(planeIn(z + ".ome.tif", z));
        }
        Path companion = file("all.companion.ome", ome(image("SizeZ='200'", elements.toString())));
        for (Path path : List.of(companion, folder.resolve("7.ome.tif"))) {
            assertThat(corners(open(path)))
                    .isEqualTo(IntStream.range(0, 200).boxed().toList());
        }
        Path handles = Path.of("/proc/self/fd");
        assumeTrue(Files.isDirectory(handles), "open files are counted in Linux's /proc");
        try (Stream<Path> all = Files.list(handles)) {
            assertThat(all.filter(handle -> Files.exists(handle) && isMember(handle)))
                    .hasSize(2);
        }
    }

    private boolean isMember(Path handle) {
        try {
            return Files.readSymbolicLink(handle).startsWith(folder.toRealPath());
        } catch (IOException _) {
            return false; // it was closed meanwhile
        }
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void filesOutsideTheFolderAreRefused(boolean absolute) throws IOException {
        Path secret = tiff("secret.tif", "", 9);
        String name = absolute ? secret.toString() : "../secret.tif";
        Files.createDirectory(folder.resolve("in"));
        for (String contents : List.of(
                image("SizeZ='2'", planeIn("a.tif", 0) + planeIn(name, 1)),
                "<BinaryOnly MetadataFile='%s'/>".formatted(name))) {
            assertThatThrownBy(() -> open(tiff("in/a.tif", ome(contents), 1)))
                    .isInstanceOf(BadFileException.class)
                    .hasMessageContaining("outside its folder");
        }
    }

    @Test
    void entitiesAreRefused() throws IOException {
        String xml = "<?xml version='1.0'?><!DOCTYPE OME [<!ENTITY x SYSTEM '%s'>]>"
                        .formatted(file("secret.txt", "hidden").toUri())
                + ome("<Rights>&x;</Rights>" + image("", ""));
        for (Path path : List.of(tiff("a.tif", xml, 1), file("a.companion.ome", xml))) {
            assertThatThrownBy(() -> open(path))
                    .isInstanceOf(BadFileException.class)
                    .hasMessageContaining("DOCTYPE")
                    .hasMessageNotContaining("hidden");
        }
    }

    @Test
    void xmlThatIsNotThePagesOwnIsIgnored() throws IOException {
        ImageFile file = open(tiff("a.tif", ome(image("SizeC='2'", "").replace("SizeX='1'", "SizeX='512'")), 1));
        assertThat(file.header()).hasToString("1 x 1, uint8");
        assertThat(warnings).singleElement().asString().contains("does not describe its pages");
        assertThat(description(write(file, "b.tif"))).isEmpty();
    }

    @Test
    void whatStillHoldsIsCarriedOver() throws IOException {
        ImageFile file = open(tiff("a.tif", ome(NOTES), 1, 2));
        assertThat(description(write(file, "b.ome.tif")))
                .contains("LensNA=\"1.4\"", "Name=\"embryo\"", "EmissionWavelength=\"520\"", "a &amp; b", "PositionX")
                .containsSubsequence("<InstrumentRef", "<Channel", "<TiffData", "<Plane", "<AnnotationRef")
                .doesNotContain("ROI");
        assertThat(warnings).singleElement().asString().endsWith("leaves out the regions of interest");

        assertThat(description(write(counted(file.header().withSize(Size.of(3, 3))), "c.ome.tif")))
                .contains("EmissionWavelength", "SizeX=\"3\"")
                .doesNotContain("<Plane");
        assertThat(warnings.getLast()).contains("the times and places of the input's planes");

        write(file, "d.tif");
        assertThat(warnings.getLast()).contains("the rest of the OME-XML");
    }

    @Test
    void notesFollowTheirImagesChannelsAndPlanes() throws IOException {
        String image = """
                <Image Name="%1$s"><Pixels Type="uint8" SizeX="1" SizeY="1" SizeZ="3" SizeC="2" PhysicalSizeZ="2">
                  <Channel Name="DAPI" Fluor="%1$s0"/><Channel Name="GFP" Fluor="%1$s1"/>
                  <TiffData IFD="%2$d" PlaneCount="6"/>
                  <Plane TheZ="0" TheC="1" TheT="0" DeltaT="7"/><Plane TheZ="2" TheC="1" TheT="0" DeltaT="8"/>
                  <Plane TheZ="2" TheC="0" TheT="0" DeltaT="9"/>
                </Pixels></Image>
                """;
        ImageFile file = open(tiff("a.tif", ome(image.formatted("a", 0) + image.formatted("b", 6)), new int[12]));
        Source part = Warp.crop(Warp.crop(file, Dimension.POSITION, 1, 1), Dimension.CHANNEL, 1, 1);
        Header cropped = Warp.crop(part, new Region(0, 0, 1, 1, 1, 2)).header();
        assertThat(description(write(counted(cropped), "b.ome.tif")))
                .containsOnlyOnce("<Plane")
                .contains("Fluor=\"b1\"", "DeltaT=\"8\" TheC=\"0\" TheT=\"0\" TheZ=\"1\"")
                .containsOnlyOnce("Fluor");
        assertThat(description(write(counted(Warp.flip(file, Axis.Z).header()), "c.ome.tif")))
                .contains("DeltaT=\"7\" TheC=\"1\" TheT=\"0\" TheZ=\"2\"");
        assertThat(warnings).isEmpty();
    }

    @Test
    void namesStayText() throws IOException {
        List<String> names = List.of("\"/><x a='&amp;", "two\nlines\tµ🧪", "\0\u001b\ud800");
        Header header = Header.of(Format.GREY8, Size.of(2, 2))
                .withLength(Dimension.CHANNEL, 3)
                .withNames(Dimension.CHANNEL, names);
        Path path = write(counted(header), "a.ome.tif");
        assertThat(open(path).header().names(Dimension.CHANNEL))
                .containsExactly(names.get(0), names.get(1), "\ufffd".repeat(3));
        assertThat(OmeXml.descendants(OmeXml.parse(description(path).getBytes(UTF_8))))
                .hasSize(6);
    }
}
