package dev.texel.io.tiff;

import static org.assertj.core.api.Assertions.assertThat;

import dev.texel.data.Alpha;
import dev.texel.data.Calibration;
import dev.texel.data.Dimension;
import dev.texel.data.Geometry;
import dev.texel.data.Header;
import dev.texel.data.Image;
import dev.texel.data.Region;
import dev.texel.data.Size;
import dev.texel.data.Source;
import dev.texel.io.ImageFile;
import dev.texel.io.Images;
import dev.texel.testing.Python;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Every way in which tifffile can lay out an array reads as NumPy has it, whole and by regions. */
class TiffLayoutsTest extends TiffTestFiles {
    private static final String SCRIPT = """
            import itertools, os, struct, sys, numpy as np, tifffile
            os.chdir(sys.argv[1])
            random = np.random.default_rng(1)
            def noise(*shape): return random.integers(0, 60000, shape).astype('u2')
            def save(name, array, expected=None, **options):
                tifffile.imwrite(name + '.tif', array, **options)
                np.save(name + '.npy', np.ascontiguousarray(array if expected is None else expected))

            blocks = [{}, {'rowsperstrip': 5}, {'tile': (16, 16)}]
            packing = [{}, {'compression': 'zlib', 'predictor': True, 'byteorder': '>'}]
            for i, (block, packed, planar, turn) in enumerate(itertools.product(blocks, packing, [0, 1], range(1, 9))):
                upright = rgb = noise(2, 21, 37, 3)
                if turn in (2, 3, 7, 8): upright = upright[:, :, ::-1]
                if turn in (3, 4, 6, 7): upright = upright[:, ::-1]
                if turn > 4: upright = upright.swapaxes(1, 2)
                save(f'layout{i}', np.moveaxis(rgb, 3, 1) if planar else rgb, upright, photometric='rgb', **block, **packed,
                     planarconfig=1 + planar, extratags=[(274, 3, 1, turn)], metadata=None, software=False)

            grey = {'photometric': 'minisblack'}
            six = noise(9, 7, 6)
            save('samples', six, np.moveaxis(six, 2, 0), planarconfig='contig', **grey)
            save('planes', noise(2, 6, 9, 7), planarconfig='separate', compression='zlib', **grey)
            save('named-planes', noise(3, 9, 7), photometric='rgb', planarconfig='separate', metadata={'axes': 'ZYX'})
            save('named', noise(2, 1, 3, 5, 9, 7), metadata={'axes': 'CPTZYX', 'gain': float('nan')}, **grey)
            save('captioned', noise(2, 9, 7), description='a caption', metadata={'axes': 'CYX'}, **grey)
            save('unnamed', noise(5, 6, 9, 7), **grey)
            save('unnamed-channels', noise(5, 2, 9, 7), **grey)
            save('one-directory', noise(2, 5, 3, 9, 7), imagej=True, truncate=True, byteorder='>')
            save('packed-imagej', noise(2, 5, 3, 9, 7), imagej=True, compression='zlib')
            save('big', noise(5, 2, 9, 7), bigtiff=True, ome=True, metadata={'axes': 'TCYX'})
            save('ome-planes', noise(2, 4, 9, 7), ome=True, photometric='rgb', planarconfig='separate', metadata={'axes': 'TSYX'})
            def series(name, parts, expected, **options):
                with tifffile.TiffWriter(name + '.tif', **options) as writer:
                    for part, settings in parts: writer.write(part, **grey, **settings)
                np.save(name + '.npy', expected)
            a = noise(2, 5, 18, 20)
            series('appended', [(page, {}) for page in a[0]], a[0])
            series('two-arrays', [(stack, {}) for stack in a], a)
            series('hidden', [(a[0, 0, ::2], {'subfiletype': 1, 'subifds': 1}), (a[0, 0], {})], a[0, 0])
            series('pyramid', [(a[0], {'subifds': 1, 'tile': (16, 16), 'metadata': {'axes': 'ZYX'}}),
                               (a[0, :, ::2, ::2], {'subfiletype': 1})], a[0], ome=True)

            indices = (noise(2, 9, 7) % 256).astype('u1')
            tables = random.integers(0, 256, (2, 3, 256)).astype('u2')
            with tifffile.TiffWriter('two-palettes.tif') as writer:
                for page, table in zip(indices, tables): writer.write(page, colormap=table * 257, metadata=None)
            np.save('two-palettes.npy', np.array([table.T[page] for page, table in zip(indices, tables)], 'u1'))

            luts = [np.outer(colour, np.arange(256)).astype('u1') for colour in ([0, 1, 0], [1, 0, 1])]
            save('calibrated', noise(2, 3, 2, 9, 7), imagej=True, resolution=((4, 1), (1, 500)), metadata={
                'axes': 'TZCYX', 'unit': 'micron', 'yunit': 'nm', 'zunit': 'mm', 'spacing': 0.002, 'xorigin': 8,
                'finterval': 250, 'tunit': 'ms', 'cf': 0, 'c0': -10, 'c1': 0.5, 'vunit': r'C:\\users', 'LUTs': luts,
                'Labels': ['DAPI', 'µ-tubulin'] * 6, 'Info': 'a note', 'Ranges': (0., 10., 5., 20.)})

            save('metamorph', noise(3, 9, 7), truncate=True, **grey, extratags=[
                (33628, 4, 8, [3, 1, 4, 0xaaaa0000, 5, 0xaaaa0000, 6, 0xaaaa0001]),
                (33629, 5, 9, [3, 2, 0, 0, 0, 0] * 3)])
            stk = open('metamorph.tif', 'rb').read()
            stk = stk.replace(struct.pack('<HHI', 33628, 4, 8), struct.pack('<HHI', 33628, 4, 4))
            stk = stk.replace(struct.pack('<HHI', 33629, 5, 9), struct.pack('<HHI', 33629, 5, 3))
            for i in range(2): stk = stk.replace(struct.pack('<I', 0xaaaa0000 + i), struct.pack('<I', len(stk) + 8 * i))
            open('metamorph.tif', 'wb').write(stk + struct.pack('<III', 1, 4, 3) + b'um\\0')
            """;

    @TempDir
    static Path made;

    @BeforeAll
    static void makeFiles() throws Exception {
        Python.run(SCRIPT, made);
    }

    @Test
    void stripsTilesPlanesAndOrientations() throws IOException {
        for (int i = 0; i < 3 * 2 * 2 * 8; i++) {
            assertReadsAsNumPyHasIt("layout" + i, "ZYXS");
        }
        assertThat(warnings).isEmpty();
    }

    @ParameterizedTest
    @CsvSource({
        "samples, CYX, ",
        "planes, ZCYX, ",
        "named-planes, ZYX, ",
        "captioned, CYX, ",
        "unnamed, TZYX, --axes",
        "unnamed-channels, ZCYX, --axes",
        "one-directory, TZCYX, ",
        "packed-imagej, TZCYX, ",
        "big, TCYX, ",
        "appended, ZYX, ",
        "two-arrays, PZYX, --axes",
        "hidden, YX, ",
        "pyramid, ZYX, ",
        "two-palettes, ZYXS, ",
        "metamorph, ZYX, "
    })
    void axes(String name, String axes, String warning) throws IOException {
        assertReadsAsNumPyHasIt(name, axes);
        assertThat(warnings).hasSize(warning == null ? 0 : 1).allMatch(text -> text.contains(warning));
    }

    @Test
    void axesOfLengthOneAreLeftOut() throws IOException {
        ImageFile file = open(made.resolve("named.tif"));
        assertThat(file.header().axes()).isEqualTo("CTZYX");
        Source array = open(made.resolve("named.npy"), options.withAxes("CPTZYX"));
        assertThat(corners(file)).isEqualTo(corners(array));
    }

    @Test
    void omePlanesCanBeSlicesToo() throws IOException {
        assertThat(open(made.resolve("ome-planes.tif")).header().alpha()).isEqualTo(Alpha.NONE);
        assertThat(warnings).singleElement().asString().contains("--axes TZYX");
        var asSlices = options.withAxes("TZYX");
        assertSamePixels(
                open(made.resolve("ome-planes.tif"), asSlices), open(made.resolve("ome-planes.npy"), asSlices));
    }

    @Test
    void allThatImageJSaysIsReadAndWrittenAgain() throws IOException {
        ImageFile file = open(made.resolve("calibrated.tif"));
        for (ImageFile each : List.of(file, open(write(file, "copy.tif")))) {
            Header header = each.header();
            assertThat(header.geometry())
                    .hasValue(Geometry.of(Geometry.World.STAGE, "µm", 0.25, 0, 0, -2, 0, 0.5, 0, 0, 0, 0, 2, 0));
            assertThat(header.timeStep()).hasValue(0.25);
            assertThat(header.calibration()).isEqualTo(new Calibration(0.5, -10));
            assertThat(header.names(Dimension.CHANNEL)).containsExactly("DAPI", "µ-tubulin");
            assertThat(header.palettes()).containsExactly(ColourMaps.ramp(0x00ff00), ColourMaps.ramp(0xff00ff));
            assertThat(header.metadata(ImageJDisplay.class).orElseThrow().ranges())
                    .containsExactly(0.0, 10.0, 5.0, 20.0);
            ImageJNotes notes = header.metadata(ImageJNotes.class).orElseThrow();
            assertThat(notes.info()).containsExactly("a note");
            assertThat(notes.calibration()).containsEntry("vunit", "C:\\users");
        }
        assertThat(warnings).isEmpty();
    }

    /** libtiff puts each directory after its samples, and leaves ImageJ's description as it is. */
    @Test
    void aRewrittenImageJStackIsNotOneRun() throws Exception {
        var file = new ByteArrayOutputStream();
        var writer = new DirectoryWriter(file, Integer.BYTES);
        writer.writeHeader();
        for (int page = 0; page < 2; page++) {
            List<TiffField> fields = List.of(
                    TiffField.longs(TiffTag.WIDTH, 8),
                    TiffField.longs(TiffTag.HEIGHT, 1),
                    TiffField.shorts(TiffTag.BITS_PER_SAMPLE, 8),
                    TiffField.text(TiffTag.DESCRIPTION, "ImageJ=1.54p\nimages=2\n"),
                    TiffField.longs(TiffTag.STRIP_OFFSETS, writer.position()));
            writer.write(new byte[] {(byte) (page + 1)});
            writer.writeDirectory(fields, page == 0 ? writer.position() + writer.size(fields) + 8 : 0);
        }
        byte[] bytes = file.toByteArray();
        bytes[4] = 16; // the first directory follows the first samples
        assertThat(corners(open(file("a.tif", bytes)))).containsExactly(1, 2);
    }

    @Test
    void metaMorphGivesAVoxelSize() throws IOException {
        assertThat(open(made.resolve("metamorph.tif")).header().geometry())
                .hasValue(Geometry.ofSpacing(0.25, 0.25, 1.5, "µm"));
    }

    @ParameterizedTest
    @CsvSource({"layout0, 1", "layout48, 37 x 5", "layout52, 5 x 37", "layout80, 16 x 16"})
    void blocksAreWhatMustBeDecodedWhole(String name, String size) throws IOException {
        assertThat(open(made.resolve(name + ".tif")).blockSize()).hasToString(size);
    }

    @Test
    void aRegionDecodesOnlyItsOwnTiles() throws IOException {
        byte[] bytes = Files.readAllBytes(made.resolve("layout80.tif"));
        Arrays.fill(bytes, bytes.length / 4, bytes.length / 4 + 50, (byte) 0);
        ImageFile damaged = open(file("damaged.tif", bytes));
        Region corner = Region.at(0, 0, 0, Size.of(16, 16));
        assertThat(values(part(damaged, 0, corner)))
                .isEqualTo(values(part(open(made.resolve("layout80.tif")), 0, corner)));
        assertRefused("damaged.tif", bytes, "corrupt");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "fax.tif",
                "jpeg.tif",
                "12-bit-tiles.tif",
                "4-bit-white-is-zero.tif",
                "cmyk.tif",
                "float16-predictor.tif"
            })
    void regionsOfOtherCodecs(String name) throws IOException {
        ImageFile file = open(file(name, fixture(name)));
        assertRegions(name, file, frame(file, 0));
    }

    private void assertReadsAsNumPyHasIt(String name, String axes) throws IOException {
        try (ImageFile file = Images.open(made.resolve(name + ".tif"), options);
                ImageFile array = Images.open(made.resolve(name + ".npy"), options.withAxes(axes))) {
            assertThat(file.header().axes()).as(name).isEqualTo(axes);
            assertSamePixels(file, array);
            assertRegions(name, file, array);
        }
    }

    private static void assertRegions(String name, Source file, Source expected) {
        Random random = new Random(name.hashCode());
        Size size = file.header().size();
        for (int round = 0; round < 8; round++) {
            int x = random.nextInt(size.width());
            int y = random.nextInt(size.height());
            int z = random.nextInt(size.depth());
            Region region = new Region(
                    x,
                    y,
                    z,
                    1 + random.nextInt(size.width() - x),
                    1 + random.nextInt(size.height() - y),
                    1 + random.nextInt(size.depth() - z));
            int frame = random.nextInt(file.header().frames());
            assertThat(values(part(file, frame, region)))
                    .as("%s, %s", name, region)
                    .isEqualTo(values(part(expected, frame, region)));
        }
    }

    private static Image part(Source source, int frame, Region region) {
        Image image =
                noise(source.header().format(), region.sizeIn(source.header().size()));
        source.read(frame, region, image);
        return image;
    }
}
