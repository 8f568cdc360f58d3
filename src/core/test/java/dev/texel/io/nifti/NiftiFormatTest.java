package dev.texel.io.nifti;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.texel.data.Alpha;
import dev.texel.data.Calibration;
import dev.texel.data.Component;
import dev.texel.data.Dimension;
import dev.texel.data.Format;
import dev.texel.data.Geometry;
import dev.texel.data.Geometry.World;
import dev.texel.data.Header;
import dev.texel.data.Image;
import dev.texel.data.Int4;
import dev.texel.data.Size;
import dev.texel.data.Source;
import dev.texel.io.ImageFile;
import dev.texel.io.Images;
import dev.texel.io.VolumeFiles;
import dev.texel.ops.Axis;
import dev.texel.ops.Convolution;
import dev.texel.ops.Projection;
import dev.texel.ops.Warp;
import dev.texel.testing.Python;
import dev.texel.testing.Samples;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.Stream;
import java.util.zip.GZIPInputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class NiftiFormatTest extends VolumeFiles {
    private static final Header VOLUME = Header.of(new Format(Component.INT16, 1), Size.of(5, 4, 3));

    /** Prints each file's name, its affine, and a sum that changes if voxels change places. */
    private static final String DESCRIBE = """
            for path in paths:
                image = nib.load(path)
                values = np.nan_to_num(image.get_fdata().ravel("F"))
                print(path, *image.affine[:3].ravel(), values @ np.arange(1, values.size + 1), sep=";")
            """;

    private static final String IMPORTS = "import sys, os, numpy as np, nibabel as nib\n";

    /** Checks what {@link #DESCRIBE} printed, and returns the files. */
    private List<Path> assertAgrees(String printed) throws IOException {
        List<String[]> rows = printed.lines().map(line -> line.split(";")).toList();
        for (String[] row : rows) {
            double[] expected =
                    Stream.of(row).skip(1).mapToDouble(Double::parseDouble).toArray();
            try (ImageFile file = Images.open(Path.of(row[0]), options)) {
                Header header = file.header();
                assertThat(header.geometry().orElseThrow().inWorld(World.RAS).matrix())
                        .as(row[0])
                        .containsExactly(Arrays.copyOf(expected, 12), within(1e-5));
                double[] stored = numbers(file);
                double sum = 0;
                for (int i = 0; i < stored.length; i++) {
                    sum += Double.isNaN(stored[i])
                            ? 0
                            : (i + 1) * header.calibration().value(stored[i]);
                }
                assertThat(sum).as(row[0]).isCloseTo(expected[12], within(1e-9 * Math.abs(expected[12])));
                assertThat(header.white()).isEmpty();
            }
        }
        return rows.stream().map(row -> Path.of(row[0])).toList();
    }

    @Test
    void agreesWithNibabelBothWays() throws Exception {
        List<Path> inputs = assertAgrees(Python.run(IMPORTS + """
                os.chdir(sys.argv[1])
                random, paths = np.random.default_rng(1), []
                def turned():
                    turn = np.linalg.qr(random.normal(size=(3, 3)))[0] * random.choice([-1, 1], 3)
                    return nib.affines.from_matvec(turn * [0.5, 2, 3], [10, -20, 30])
                def save(name, type="i2", shape=(5, 4, 3), kind=nib.Nifti1Image, order="<", sform=4, qform=4,
                         affine=None, second=None, slope=None, intent=0):
                    header = kind.header_class(endianness=order)
                    header.set_data_dtype(type)
                    image = kind(random.integers(0, 100, shape).astype(type), None, header)
                    affine = turned() if affine is None else affine
                    image.set_qform(affine if second is None else second, qform)
                    image.set_sform(affine, sform)
                    image.header.set_xyzt_units("mm", "msec")
                    image.header.set_intent(intent)
                    image.header.set_slope_inter(slope, slope and -1024)
                    image.header["pixdim"][4], image.header["descrip"] = 720, "a scan"
                    image.header.extensions.append(nib.nifti1.Nifti1Extension(6, b"a comment"))
                    nib.save(image, name)
                    paths.append(os.path.abspath(name))
                for type in "u1 i1 u2 i2 u4 i4 u8 i8 f4 f8".split():
                    save(type + ".nii", type, order=">", sform=0, qform=1)
                save("two.nii.gz", kind=nib.Nifti2Image, order=">")
                save("pair.hdr", kind=nib.Nifti1Pair)
                save("pair2.hdr.gz", kind=nib.Nifti2Pair)
                save("scaled.nii.gz", shape=(5, 4, 3, 2), slope=0.5)
                save("picture.nii", shape=(5, 4))
                save("single.nii", shape=(5, 4, 3, 1))
                save("half-turn.nii", affine=np.diag([-2.0, 2, 2, 1]), sform=0, qform=1)
                save("both.nii", second=turned(), qform=1)
                save("sheared.nii", affine=turned() + np.diag([1, 0, 0], 1), qform=0)
                save("field.nii.gz", "f4", (5, 4, 3, 1, 3), intent=1007)
                """ + DESCRIBE, folder));
        for (Path input : inputs) {
            try (ImageFile file = Images.open(input, options)) {
                Header header = file.header();
                Geometry geometry = header.geometry().orElseThrow();
                assertThat(geometry.world()).isEqualTo(header.has(Dimension.CHANNEL) ? World.LPS : World.RAS);
                assertThat(header.timeStep().orElse(0.72)).isEqualTo(0.72);
                written(file, input.getFileName() + ".same.nii");
                double[] spacing = geometry.spacing();
                written(
                        file.withHeader(
                                header.withGeometry(geometry.withSpacing(2 * spacing[0], spacing[1], spacing[2]))),
                        input.getFileName() + ".wide.nii.gz");
            }
        }
        assertThat(warnings).singleElement().asString().contains("both.nii.wide", "qform");

        assertThat(headerOf(folder.resolve("pair.img"))).isEqualTo(headerOf(folder.resolve("pair.hdr")));

        Header timed = VOLUME.withLength(Dimension.TIME, 2).withTimeStep(1.5);
        written(noise(timed.withGeometry(Geometry.ofSpacing(104, 104, 400, "nm"))), "cells.nii");
        written(noise(Header.of(Format.RGB8, Size.of(40_000, 2))), "long.nii");
        assertThat(Python.run(
                        IMPORTS + """
                os.chdir(sys.argv[1])
                for path in sys.argv[2:]:
                    old, same, wide = (nib.load(path + end) for end in ["", ".same.nii", ".wide.nii.gz"])
                    for new in same, wide:
                        assert np.array_equal(new.get_fdata(), old.get_fdata()), path
                        assert new.header.get_xyzt_units() == ("mm", "msec"), path
                        assert new.header.extensions == old.header.extensions, path
                        for field in "sizeof_hdr", "descrip", "intent_code", "dim":
                            assert np.array_equal(new.header[field], old.header[field]), (path, field)
                    for field in "qform_code", "sform_code", "pixdim":
                        assert np.array_equal(same.header[field], old.header[field]), (path, field)
                    assert np.array_equal(same.affine, old.affine) and np.array_equal(same.get_qform(), old.get_qform())
                    assert np.allclose(wide.affine, old.affine * [2, 1, 1, 1], atol=1e-5), path
                    assert wide.header["sform_code"] == (old.header["sform_code"] or 1), path
                    assert wide.header["qform_code"] == (0 if "sheared" in path else wide.header["sform_code"]), path
                    assert "sheared" in path or np.allclose(wide.get_qform(), wide.affine, atol=1e-4), path
                cells, long = nib.load("cells.nii").header, nib.load("long.nii").header
                print(*cells.get_zooms(), *cells.get_xyzt_units(), long["sizeof_hdr"], *long.get_data_dtype().names)
                """,
                        Stream.concat(Stream.of(folder), inputs.stream()).toArray()))
                .isEqualTo("0.104 0.104 0.4 1.5 micron sec 540 R G B");
    }

    @Test
    void agreesWithNibabelOnThePublicSamples() throws Exception {
        List<Path> files;
        try (Stream<Path> all = Files.list(Samples.path("volume"))) {
            files = all.filter(file -> file.toString().contains(".nii")).toList();
        }
        String script = IMPORTS + "paths = sys.argv[1:]\n" + DESCRIBE;
        assertThat(assertAgrees(Python.run(script, files.toArray()))).isNotEmpty();
        assertThat(warnings).isEmpty();
    }

    @ParameterizedTest
    @EnumSource(mode = EnumSource.Mode.EXCLUDE, names = "FLOAT16")
    void aDatasetReadsBackTheSame(Component type) throws IOException {
        Header plain = Header.of(new Format(type, 1), Size.of(5, 4, 3)).withoutWhite();
        for (Header header : List.of(
                plain,
                plain.withGeometry(Geometry.ofSpacing(0.104, 0.104, 0.4, "µm")).withCalibration(new Calibration(2, -5)),
                plain.withGeometry(Geometry.of(World.STAGE, "µm", 0, 0.1, 0, 7.3, 0.2, 0, 0, 8, 0, 0, 3, 9)),
                plain.withGeometry(Geometry.of(World.LPS, "mm", 0, 1, 0, 7, 2, 0, 0, 8, 0, 0, 3, 9))
                        .withLength(Dimension.CHANNEL, 3),
                plain.withLength(Dimension.TIME, 2)
                        .withTimeStep(0.1)
                        .withLength(Dimension.CHANNEL, 3)
                        .withOrder("CTZ"),
                plain.withSize(Size.of(5, 4)).withLength(Dimension.TIME, 2),
                Header.of(Format.RGBA8, Size.of(5, 4, 3)).withAlpha(Alpha.STRAIGHT))) {
            for (String name : List.of("a.nii", "a.nii.gz")) {
                try (ImageFile file = Images.open(written(noise(header), name), options)) {
                    assertThat(file.header().withMetadata(List.of())).isEqualTo(header);
                    assertSamePixels(file, noise(header));
                }
                Files.delete(folder.resolve(name));
            }
        }
        assertThat(warnings).isEmpty();
    }

    @Test
    void thePixelsOfAFieldBecomeTheFifthAxis() throws IOException {
        Image field = Image.of(new Format(Component.INT32, 2), 2, 1);
        field.set(0, 0, new Int4(1, 2, 0, 0));
        field.set(1, 0, new Int4(3, 4, 0, 0));
        try (ImageFile file = Images.open(written(field, "a.nii"), options)) {
            assertThat(file.header().axes()).isEqualTo("CYX");
            assertThat(numbers(file)).containsExactly(1, 3, 2, 4);
        }
    }

    @Test
    void aLargeFileIsOneGzipStream() throws IOException {
        Image image = noise(VOLUME.withSize(Size.of(300, 300, 25)));
        byte[] packed = Files.readAllBytes(written(image, "a.nii.gz"));
        assertThat(new GZIPInputStream(new ByteArrayInputStream(packed)))
                .hasBinaryContent(Files.readAllBytes(written(image, "a.nii")));
        try (ImageFile file = Images.open(folder.resolve("a.nii.gz"), options)) {
            assertSamePixels(file, image);
        }
    }

    @Test
    void damageToPackedPixelsShowsWhenTheyAreRead() throws IOException {
        byte[] packed = Files.readAllBytes(written(noise(VOLUME.withSize(Size.of(50, 50, 50))), "a.nii.gz"));
        packed[packed.length - 6] ^= 1;
        assertThat(headerOf(file("b.nii.gz", packed)).size().depth()).isEqualTo(50);
        assertUnreadable(folder.resolve("b.nii.gz"), "gzip data is corrupt");
        assertUnreadable(file("c.nii.gz", Arrays.copyOf(packed, packed.length / 2)), "cut off");
    }

    private Path patched(Consumer<ByteBuffer> change) throws IOException {
        byte[] bytes = Files.readAllBytes(written(noise(VOLUME), "a.nii"));
        change.accept(ByteBuffer.wrap(bytes).order(ByteOrder.LITTLE_ENDIAN));
        return file("b.nii", bytes);
    }

    @Test
    void fieldsThatProgramsLeaveBlankAreForgiven() throws IOException {
        for (float slope : new float[] {0, Float.NaN}) {
            Path path = patched(bytes -> bytes.putFloat(112, slope)
                    .putFloat(116, 7)
                    .putFloat(108, 0)
                    .putFloat(80, -2)
                    .putFloat(84, 0));
            try (ImageFile file = Images.open(path, options)) {
                assertThat(file.header().calibration()).isEqualTo(Calibration.NONE);
                assertThat(file.header().geometry()).hasValue(Geometry.ofSpacing(2, 1, 1, "mm"));
                assertSamePixels(file, noise(VOLUME));
            }
        }
    }

    @Test
    void whatCannotBeReadIsNamed() throws IOException {
        assertUnreadable(patched(bytes -> bytes.putShort(70, (short) 32)), "datatype is 32");
        assertUnreadable(patched(bytes -> bytes.putInt(344, 0)), "Analyze");
        assertUnreadable(patched(bytes -> bytes.putShort(254, (short) 1)), "sform is flat");
        assertUnreadable(patched(bytes -> bytes.putShort(42, Short.MAX_VALUE)), "cut off");
        assertUnreadable(
                patched(bytes ->
                        bytes.putShort(70, (short) 1280).putShort(44, (short) 1).putLong(352, -1)),
                "18446744073709551615");
    }

    @Test
    void aCropAdvancesTheTimeAndASumDropsTheDisplayRange() throws IOException {
        Path path = written(noise(VOLUME.withLength(Dimension.TIME, 6).withTimeStep(2)), "in.nii");
        ByteBuffer bytes = ByteBuffer.wrap(Files.readAllBytes(path)).order(ByteOrder.LITTLE_ENDIAN);
        Files.write(path, bytes.putFloat(124, 100).putFloat(136, 10).array());
        try (ImageFile file = Images.open(path, options)) {
            Source later = Warp.crop(file, Dimension.TIME, 2, 4);
            assertThat(fieldsOf(later).get(NiftiField.TOFFSET)).containsExactly(14);
            assertThat(fieldsOf(Warp.crop(later, Dimension.TIME, 3, 1)).get(NiftiField.TOFFSET))
                    .containsExactly(20);
            assertThat(fieldsOf(Projection.MEAN.along(file, Axis.Z)).get(NiftiField.CAL_MAX))
                    .containsExactly(100);
            assertThat(fieldsOf(Projection.SUM.along(file, Axis.Z)).get(NiftiField.CAL_MAX))
                    .containsExactly(0);
            assertThat(fieldsOf(Convolution.separable(file, new double[] {1, 0, -1}))
                            .get(NiftiField.CAL_MAX))
                    .containsExactly(0);
            assertThat(warnings).isEmpty();

            assertThat(fieldsOf(Projection.MAX.along(later, Dimension.TIME)).get(NiftiField.TOFFSET))
                    .containsExactly(0);
            assertThat(warnings).singleElement().asString().endsWith("the time of the first frame");
        }
    }

    private NiftiHeader fieldsOf(Source result) throws IOException {
        return NiftiHeader.in(Files.readAllBytes(written(noise(result.header()), "out.nii")))
                .orElseThrow();
    }

    @Test
    void aNewGridIsReportedOnlyForTheTimingOfSlices() throws IOException {
        Path path = folder.resolve("in.nii");
        written(noise(VOLUME), "in.nii");
        byte[] bytes = Files.readAllBytes(path);
        for (int sliceCode = 0; sliceCode <= 1; sliceCode++) {
            bytes[39] = 57; // dim_info: frequency, phase and slice along x, y and z
            bytes[122] = (byte) sliceCode;
            try (ImageFile file = Images.open(Files.write(path, bytes), options)) {
                written(noise(file.header().withSize(Size.of(2, 2, 2))), "out.nii");
            }
            byte[] result = Files.readAllBytes(folder.resolve("out.nii"));
            assertThat(new byte[] {result[39], result[122]}).containsOnly(0);
            assertThat(warnings).hasSize(sliceCode);
        }
        assertThat(warnings.getFirst()).endsWith("the result leaves out the timing of the input's slices");
    }
}
