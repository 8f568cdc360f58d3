package dev.texel.io.tiff;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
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
import dev.texel.io.Compression;
import dev.texel.io.ImageFile;
import dev.texel.io.Images;
import dev.texel.io.spi.Exif;
import dev.texel.io.spi.FileSettings;
import dev.texel.io.spi.OutputFile;
import dev.texel.io.spi.Payload;
import dev.texel.ops.Axis;
import dev.texel.ops.Warp;
import dev.texel.testing.Python;
import ij.CompositeImage;
import ij.ImagePlus;
import ij.ImageStack;
import ij.io.FileSaver;
import ij.io.Opener;
import ij.process.LUT;
import ij.process.ShortProcessor;
import java.awt.Color;
import java.awt.color.ColorSpace;
import java.awt.color.ICC_Profile;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

/** What Texel writes opens with the right axes, values and geometry in Texel, ImageJ and tifffile. */
class TiffOutputsTest extends TiffTestFiles {
    static final FileSettings SETTINGS = new FileSettings(
            1L << 30, Optional.empty(), OptionalInt.empty(), 92, Optional.empty(), /* overwrite= */ true, _ -> {});

    private static final Geometry VOXELS = Geometry.ofSpacing(0.104, 0.25, 2, "µm");
    private static final List<String> NAMES = List.of("actin", "images=9 <µ>");
    private static final Header PICTURE = Header.of(Format.GREY8, Size.of(7, 5));

    /** Prints the axes and lengths of the first series, and whether every series has the values of counted(). */
    private static final String TIFFFILE = """
            import sys, numpy as np, tifffile
            from xml.etree import ElementTree
            for path in sys.argv[1:]:
                with tifffile.TiffFile(path) as file:
                    right = True
                    for position, series in enumerate(file.series):
                        array, axes = series.asarray(), series.axes
                        index = dict(zip(axes, np.indices(array.shape)))
                        frame, stride = 0, 1
                        for letter in 'CTIP':
                            frame += stride * index.get(letter, 0)
                            stride *= dict(zip(axes, array.shape)).get(letter, 1)
                        value = index['X'] + 2 * index['Y'] + 5 * index.get('Z', 0) + 13 * (frame + stride * position)
                        right &= (array == value % 120 - 125 * (array.dtype.kind != 'u') + index.get('S', 0)).all()
                    size = ''
                    if file.is_imagej:
                        x, meta = file.pages[0].tags['XResolution'].value, file.imagej_metadata
                        size = f" {x[1] / x[0]} {meta['spacing']} {meta['unit']}"
                    elif file.is_ome:
                        pixels = ElementTree.fromstring(file.ome_metadata).find('.//{*}Pixels').attrib
                        size = ' {PhysicalSizeX} {PhysicalSizeZ} {PhysicalSizeZUnit}'.format(**pixels)
                    print(len(file.series), axes, array.dtype, f'{right}{size}')
            """;

    private static Header hyperstack(Component type, int channels) {
        Header header = Header.of(new Format(type, channels), Size.of(7, 5, 3))
                .withLength(Dimension.CHANNEL, 2)
                .withLength(Dimension.TIME, 4)
                .withNames(Dimension.CHANNEL, NAMES)
                .withTimeStep(1.5)
                .withGeometry(VOXELS);
        return channels % 2 == 0 ? header.withAlpha(Alpha.STRAIGHT) : header;
    }

    private Path write(Header header, String name, Compression compression) throws IOException {
        Images.write(counted(header), folder.resolve(name), options.withCompression(compression));
        return folder.resolve(name);
    }

    private void assertComesBack(Header header, String name, Compression compression) throws IOException {
        ImageFile file = open(write(header, name, compression));
        assertThat(meaning(file.header())).as("%s as %s", header, name).isEqualTo(meaning(header));
        assertSamePixels(file, counted(header));
        assertThat(warnings).isEmpty();
    }

    @ParameterizedTest
    @EnumSource
    void everyTypeKeepsItsAxes(Component type) throws IOException {
        boolean thorough = Boolean.getBoolean("texel.thorough");
        for (int channels : thorough
                ? List.of(1, 2, 3, 4)
                : List.of(1 + List.of(Component.values()).indexOf(type) % 4)) {
            Header header = hyperstack(type, channels).withLength(Dimension.TIME, 2);
            Header positions = header.withLength(Dimension.POSITION, 2).withNames(Dimension.POSITION, NAMES);
            assertComesBack(header, "a.tif", Compression.NONE);
            assertComesBack(positions.withOrder("CZPT"), "b.tif", Compression.DEFLATE);
            assertComesBack(positions.withLength(Dimension.PAGE, 2), "c.tif", Compression.NONE);
            if (OmeWriter.holds(header)) {
                assertComesBack(positions.withOrder("CZPT"), "a.ome.tif", Compression.NONE);
            } else {
                assertThatThrownBy(() -> write(counted(header), "a.ome.tif")).hasMessageContaining(".tif or");
            }
        }
    }

    @ParameterizedTest
    @CsvSource({"a.tif, NONE", "a.ome.tiff, DEFLATE"})
    void theMeaningOfNumbersComesBack(String name, Compression compression) throws IOException {
        Header deep = PICTURE.withFormat(Format.GREY16);
        Palette classes = new Palette(
                ColourMaps.resized(new Palette(List.of(new Int4(1, 2, 60_000, 65_535)), false), 256), false);
        for (Header header : List.of(
                deep.withWhite(4095),
                deep.withWhite(1000).withInverted(true),
                PICTURE.withFormat(Format.FLOAT).withoutWhite(),
                PICTURE.withPalettes(List.of(classes)),
                PICTURE.withPalettes(
                        List.of(new Palette(ColourMaps.ramp(0xff8000).colours(), false))),
                deep.withWhite(4095).withPalettes(List.of(ColourMaps.ramp(0xff8000))),
                PICTURE.withGeometry(Geometry.ofSpacing(1 / 204.0, 1 / 98.0, 1, "inch")),
                PICTURE.withGeometry(Geometry.ofSpacing(2, 3, 1, "")),
                PICTURE.withNames(Dimension.CHANNEL, List.of("DAPI")),
                PICTURE.withProfile(ICC_Profile.getInstance(ColorSpace.CS_GRAY).getData()),
                hyperstack(Component.UINT16, 1)
                        .withPalettes(List.of(ColourMaps.ramp(0xff), ColourMaps.ramp(0xff00))))) {
            assertComesBack(header, name, compression);
        }
    }

    @Test
    void aPlainDatasetGetsNoDescription() throws IOException {
        Header scan = PICTURE.withGeometry(Geometry.ofSpacing(1 / 600.0, 1 / 600.0, 1, "inch"));
        for (Header header : List.of(scan, scan.withLength(Dimension.PAGE, 3), PICTURE.withSize(Size.of(7, 5, 3)))) {
            assertComesBack(header, "a.tif", Compression.NONE);
            assertThat(Files.readString(folder.resolve("a.tif"), ISO_8859_1)).doesNotContain("ImageJ", "OME", "shape");
        }
    }

    @Test
    void aTransparentPaletteBecomesColoursWithAlpha() throws IOException {
        Path png = file("a.png", fixture("palette-alpha.png"));
        ImageFile copy = open(write(open(png), "a.tif"));
        assertThat(copy.header().alpha()).isEqualTo(Alpha.STRAIGHT);
        assertSamePixels(copy, Images.read(png));
        assertThat(warnings).isEmpty();
    }

    @Test
    void aDirectionIsReportedAsLost() throws IOException {
        Geometry flipped = Geometry.of(Geometry.World.RAS, "mm", -2, 0, 0, 9, 0, 2, 0, 0, 0, 0, 3, 0);
        Path path = write(counted(PICTURE.withSize(Size.of(7, 5, 3)).withGeometry(flipped)), "a.tif");
        assertThat(open(path).header().geometry()).hasValue(Geometry.ofSpacing(2, 2, 3, "mm"));
        assertThat(warnings).singleElement().asString().contains("the origin and direction");
    }

    @ParameterizedTest
    @EnumSource(names = {"NONE", "DEFLATE"})
    void imageJOpensHyperstacks(Compression compression) throws IOException {
        Geometry moved = Geometry.of(Geometry.World.STAGE, "µm", 0.104, 0, 0, 0, 0, 0.25, 0, 10, 0, 0, 2, 0);
        for (Header plain : List.of(
                hyperstack(Component.UINT8, 1),
                hyperstack(Component.UINT16, 1).withCalibration(new Calibration(0.5, -10)),
                hyperstack(Component.INT16, 1),
                hyperstack(Component.INT16, 1).withCalibration(new Calibration(2, 1)),
                hyperstack(Component.UINT32, 1),
                hyperstack(Component.INT32, 1),
                hyperstack(Component.FLOAT32, 1))) {
            Header header =
                    plain.withGeometry(moved).withPalettes(List.of(ColourMaps.ramp(0xff), ColourMaps.ramp(0xff00)));
            assertComesBack(header, "a.tif", compression);
            ImagePlus image = openInImageJ(folder.resolve("a.tif"));
            assertImageJHas(image, header);
            var scale = image.getCalibration();
            assertThat(List.of(
                            scale.pixelWidth, scale.pixelHeight, scale.pixelDepth, scale.getY(0), scale.frameInterval))
                    .containsExactly(1 / (125.0 / 13), 0.25, 2.0, 10.0, 1.5);
            assertThat(scale.getUnit()).isEqualTo("µm");
            assertThat(((CompositeImage) image).getChannelLut(2).getRGB(255)).isEqualTo(0xff00ff00);
            assertThat(image.getOriginalFileInfo().sliceLabels).startsWith(NAMES.toArray(String[]::new));
        }
    }

    @ParameterizedTest
    @EnumSource(names = {"NONE", "DEFLATE"})
    void imageJOpensTheRestAsStacks(Compression compression) throws IOException {
        Header volume = Header.of(Format.GREY16, Size.of(7, 5, 2));
        Header twoStrips = Header.of(new Format(Component.INT32, 1), Size.of(260, 260, 2));
        assertImageJHas(openInImageJ(write(twoStrips, "a.tif", compression)), twoStrips);
        assertImageJHas(openInImageJ(write(volume, "a.ome.tif", compression)), volume);
        ImagePlus colour = openInImageJ(write(hyperstack(Component.UINT8, 3), "b.tif", compression));
        assertThat(colour.getDimensions()).containsExactly(7, 5, 2, 3, 4);
        assertThat(colour.getStack().getProcessor(2).get(0, 0) & 0xffffff).isEqualTo(0x0d0e0f);
        Header green = volume.withPalettes(List.of(ColourMaps.ramp(0xff00)));
        assertThat(openInImageJ(write(green, "c.tif", compression))
                        .getProcessor()
                        .getLut()
                        .getRGB(255))
                .isEqualTo(0xff00ff00);
    }

    @ParameterizedTest
    @CsvSource({"INT8, 1, NONE", "INT16, 3, NONE", "FLOAT16, 4, NONE", "UINT16, 4, DEFLATE"})
    void imageJDoesNotOpenWhatItWouldMisread(Component type, int channels, Compression compression) throws IOException {
        Path stack = write(hyperstack(type, channels), "a.tif", compression);
        Path picture = write(PICTURE.withFormat(new Format(type, channels)), "b.tif", compression);
        assertThat(new Opener().getFileType(stack.toString())).isNotEqualTo(Opener.TIFF);
        assertThat(new Opener().getFileType(picture.toString()) == Opener.TIFF).isEqualTo(channels > 1);
    }

    @ParameterizedTest
    @ValueSource(strings = {"um", "pixel"})
    void labelsAndRangesFollowTheirPlanes(String unit) throws IOException {
        var stack = new ImageStack(2, 2);
        for (String label : List.of("a0", "b0", "a1", "b1", "a2", "b2")) {
            stack.addSlice(label, new ShortProcessor(2, 2));
        }
        var plain = new ImagePlus("", stack);
        plain.setDimensions(2, 3, 1);
        var saved = new CompositeImage(plain, CompositeImage.COMPOSITE);
        saved.getCalibration().setUnit(unit);
        for (int channel = 2; channel >= 1; channel--) {
            saved.setC(channel);
            saved.setChannelLut(LUT.createLutFromColor(new Color(0xff << (8 * channel))));
            saved.setDisplayRange(0, 100 * channel);
        }
        new FileSaver(saved).saveAsTiff(folder.resolve("in.tif").toString());
        ImageFile file = open(folder.resolve("in.tif"));

        ImagePlus flipped = openInImageJ(write(counted(Warp.flip(file, Axis.Z).header()), "a.tif"));
        assertThat(flipped.getStack().getSliceLabels()).startsWith("a2", "b2", "a1", "b1", "a0", "b0");
        ImagePlus second = openInImageJ(write(Warp.crop(file, Dimension.CHANNEL, 1, 1), "b.tif"));
        assertThat(second.getStack().getSliceLabels()).startsWith("b0", "b1", "b2");
        assertThat(second.getDisplayRangeMax()).isEqualTo(200);
        Source ends = Warp.crop(Warp.flip(file, Axis.Z), new Region(0, 0, 1, 2, 2, 2));
        assertThat(openInImageJ(write(ends, "d.tif")).getStack().getSliceLabels())
                .startsWith("a1", "b1", "a0", "b0");
        Source sum = dev.texel.ops.ImageStack.sum(List.of(file, file));
        assertThat(openInImageJ(write(sum, "e.tif")).getDisplayRangeMax()).isNotEqualTo(100);
        assertThat(warnings).isEmpty();

        write(counted(Warp.resize(file, Size.of(2, 2, 2)).header()), "c.tif");
        assertThat(warnings).singleElement().asString().contains("the labels of the input's planes");
    }

    private static ImagePlus openInImageJ(Path path) {
        return new Opener().openImage(path.toString());
    }

    private static void assertImageJHas(ImagePlus image, Header header) {
        Size size = header.size();
        assertThat(image.getDimensions())
                .containsExactly(
                        size.width(),
                        size.height(),
                        header.length(Dimension.CHANNEL),
                        size.depth(),
                        header.length(Dimension.TIME));
        int x = size.width() - 2;
        int y = size.height() - 1;
        for (int frame = 0; frame < header.frames(); frame++) {
            for (int z = 0; z < size.depth(); z++) {
                int plane = image.getStackIndex(
                        header.index(frame, Dimension.CHANNEL) + 1, z + 1, header.index(frame, Dimension.TIME) + 1);
                double stored = image.getStack().getProcessor(plane).getf(x, y);
                assertThat(image.getCalibration().getCValue(stored))
                        .isEqualTo(header.calibration().value(value(header, frame, x, y, z)));
            }
        }
    }

    @Test
    void tifffileOpensEveryDialect() throws Exception {
        Header counts = hyperstack(Component.UINT16, 1);
        List<Path> paths = new ArrayList<>();
        for (Compression compression : List.of(Compression.NONE, Compression.DEFLATE)) {
            for (Header header : List.of(
                    hyperstack(Component.INT16, 1),
                    hyperstack(Component.UINT8, 3),
                    hyperstack(Component.FLOAT64, 1),
                    hyperstack(Component.UINT8, 2),
                    hyperstack(Component.FLOAT16, 1),
                    counts.withLength(Dimension.POSITION, 2),
                    PICTURE.withLength(Dimension.PAGE, 3))) {
                paths.add(write(header, paths.size() + ".tif", compression));
            }
            paths.add(write(counts.withOrder("ZCT"), paths.size() + ".ome.tif", compression));
        }
        paths.add(writeAsIfHuge(counts, TiffDialect.IMAGEJ));
        paths.add(writeAsIfHuge(counts, TiffDialect.OME));
        String each = """
                1 TZCYX int16 True 0.104 2.0 um
                1 TZCYXS uint8 True 0.104 2.0 um
                1 TCZYX float64 True 0.104 2.0 µm
                1 TCZYXS uint8 True 0.104 2.0 µm
                1 TCZYX float16 True
                2 TCZYX uint16 True 0.104 2.0 µm
                1 IYX uint8 True
                1 ZCTYX uint16 True 0.104 2.0 µm
                """;
        assertThat(Python.run(TIFFFILE, paths.toArray()))
                .isEqualTo(each + each + "1 TZCYX uint16 True 0.104 2.0 um\n1 TCZYX uint16 True 0.104 2.0 µm");
    }

    @Test
    void aHugeStackHasOneDirectoryOrIsBigTiff() throws IOException {
        Header header = hyperstack(Component.UINT16, 1);
        Path stack = writeAsIfHuge(header, TiffDialect.IMAGEJ);
        Path big = writeAsIfHuge(header, TiffDialect.OME);
        assertThat(Files.readString(stack, ISO_8859_1)).startsWith("II*");
        assertThat(Files.readString(big, ISO_8859_1)).startsWith("II+");
        assertImageJHas(openInImageJ(stack), header);
        assertSamePixels(open(stack), counted(header));
        assertSamePixels(open(big), counted(header));
        assertThat(TiffDialect.of("tif", Header.of(Format.GREY16, Size.of(2048, 2048, 512))))
                .isEqualTo(TiffDialect.IMAGEJ);
    }

    private Path writeAsIfHuge(Header header, TiffDialect dialect) throws IOException {
        Path path = folder.resolve(dialect + ".tif");
        OutputFile.write(
                path, SETTINGS, output -> new TiffWriter(dialect, payload(counted(header), 0), output, 1000).write());
        return path;
    }

    /** Returns pixels that come frame by frame, the last first, from a source that is no image. */
    private static Payload payload(Image image, long memory) {
        Header header = image.header();
        Source source = new Source() {
            @Override
            public Header header() {
                return header;
            }

            @Override
            public void read(int frame, Region region, Image target) {
                image.read(frame, region, target);
            }
        };
        return new Payload(
                source,
                (from, sink) -> {
                    for (int frame = header.frames() - 1; frame >= 0; frame--) {
                        sink.write(frame, Region.of(header.size()), frame(from, frame));
                    }
                },
                memory);
    }

    @ParameterizedTest
    @EnumSource(names = {"NONE", "DEFLATE"})
    void aStreamGetsTheBytesOfAFile(Compression compression) throws IOException {
        Header header = hyperstack(Component.UINT16, 1);
        for (long memory : List.of(0L, 1L << 20)) {
            var stream = new ByteArrayOutputStream();
            OutputFile.write(
                    stream,
                    SETTINGS.withCompression(compression),
                    output -> new TiffFormat().write("tif", payload(counted(header), memory), output));
            assertThat(write(header, "a.tif", compression)).hasBinaryContent(stream.toByteArray());
        }
    }

    @Test
    void descriptiveTagsSurviveInEveryDialect() throws Exception {
        Python.run("""
                import sys, numpy as np, tifffile
                tifffile.imwrite(sys.argv[1], np.zeros((5, 7), 'u1'), description='a caption', metadata=None, byteorder='>',
                    datetime='2020:01:02 03:04:05', extratags=[(315, 2, 0, 'Ada'), (33432, 2, 0, 'CC0'), (271, 2, 0, 'Maker')])
                """, folder.resolve("in.tif"));
        ImageFile file = open(folder.resolve("in.tif"));
        for (Path path : List.of(
                write(file, "plain.tif"),
                write(file, "a.ome.tif"),
                write(file.withHeader(file.header().withGeometry(VOXELS)), "imagej.tif"))) {
            assertThat(Files.readString(path, ISO_8859_1).replace("\0", ""))
                    .contains("a caption", "2020:01:02 03:04:05", "Ada", "CC0", "Maker");
        }
        Exif exif =
                open(folder.resolve("imagej.tif")).header().metadata(Exif.class).orElseThrow();
        assertThat(ISO_8859_1.decode(exif.values(315)).toString()).isEqualTo("Ada\0");
        assertThat(warnings).isEmpty();
    }

    @Test
    void theSlicesThatItkMarksAsPagesAreAVolume() throws Exception {
        Python.run("""
                import sys, numpy as np, tifffile
                tifffile.imwrite(sys.argv[1], np.zeros((6, 5, 7), 'i2'), subfiletype=2, software='InsightToolkit', metadata=None)
                """, folder.resolve("in.tif"));
        assertThat(open(folder.resolve("in.tif")).header().axes()).isEqualTo("ZYX");
    }
}
