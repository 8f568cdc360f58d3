package dev.texel.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.texel.data.Calibration;
import dev.texel.data.Component;
import dev.texel.data.Dimension;
import dev.texel.data.Format;
import dev.texel.data.Geometry;
import dev.texel.data.Header;
import dev.texel.data.Size;
import java.io.IOException;
import java.nio.file.Files;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class DatasetCommandsTest extends CommandTest {
    private static final Header CUBE = Header.of(Format.GREY8, Size.of(2, 2, 2));

    /** Four voxels in a row, 2 mm apart, that run to the patient's right. */
    private static final Header ROW = Header.of(Format.GREY8, Size.of(4, 1, 2))
            .withGeometry(Geometry.of(Geometry.World.RAS, "mm", 2, 0, 0, 10, 0, 2, 0, 20, 0, 0, 2, 30));

    private void writeRow() throws IOException {
        write("row.nii", ROW, 10, 20, 30, 45, 10, 20, 30, 45);
    }

    private double[] firstRow(String name) throws IOException {
        return Arrays.copyOf(values(name), header(name).size().width());
    }

    /** The input is TZCYX: 2 time points of 2 slices of 2 channels of 1 x 2 pixels, which count from 1 to 16. */
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            project --max                        | TCYX  | 5 6 7 8 13 14 15 16
            project --min --axis t               | ZCYX  | 1 2 3 4 5 6 7 8
            project --mean --axis c              | TZYX  | 2 3 6 7 10 11 14 15
            project --sum --axis z --type uint16 | TCYX  | 6 8 10 12 22 24 26 28
            crop --channel 1                     | TZYX  | 3 4 7 8 11 12 15 16
            crop --time 1: --channel :1          | ZYX   | 9 10 13 14
            crop --origin 1,0 --time 0:2         | TZCYX | 2 4 6 8 10 12 14 16
            crop --origin 0,0,1 --size 1x1x1     | TCYX  | 5 7 13 15
            """)
    void axesArePickedAndProjected(String line, String axes, String expected) throws IOException {
        Header header = Header.of(Format.GREY8, Size.of(2, 1, 2))
                .withLength(Dimension.CHANNEL, 2)
                .withLength(Dimension.TIME, 2)
                .withOrder("TZC");
        write("in.tif", header, IntStream.rangeClosed(1, 16).asDoubleStream().toArray());

        assertThat(run(line + " ~in.tif ~out.tif").succeeded()).contains("out.tif");
        assertThat(values("out.tif")).containsExactly(OptionValues.numbers(expected));
        assertThat(header("out.tif").axes()).isEqualTo(axes);
    }

    @Test
    void positionsArePickedAndProjected() throws IOException {
        write("in.ome.tif", Header.of(Format.GREY8, Size.of(1, 1)).withLength(Dimension.POSITION, 3), 4, 9, 2);
        run("crop ~in.ome.tif ~one.ome.tif --position 2").succeeded();
        run("project ~in.ome.tif ~all.ome.tif --max --axis p").succeeded();

        assertThat(values("one.ome.tif")).containsExactly(2);
        assertThat(values("all.ome.tif")).containsExactly(9);
    }

    /** At 60°, a step of 2 pixels moves each slice along by 1. */
    @Test
    void deskewShiftsEachSlice() throws IOException {
        write("in.tif", CUBE, 1, 2, 3, 4, 5, 6, 7, 8);
        String deskew = "deskew ~in.tif ~out.tif --overwrite --angle 60 --voxel-size 0.1,0.1,0.2 ";

        assertThat(run(deskew).succeeded()).contains("voxel size 0.1 x 0.1 x 0.173205 µm");
        assertThat(values("out.tif")).containsExactly(1, 2, 3, 4, 0, 0, 0, 0, 5, 6, 7, 8);
        run(deskew + "--along x --fill 9 --memory 12").succeeded();
        assertThat(values("out.tif")).containsExactly(1, 2, 9, 3, 4, 9, 9, 5, 6, 9, 7, 8);
        assertThat(run(deskew + "--coverslip --print-matrix").succeeded())
                .contains("0.1 x 0.1 x 0.1 µm", "matrix 1,0,0,0,");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            --spacing 4,2,2 --type float32                       | 15 37.5
            --spacing 4000,2000,2000um --type float32            | 15 37.5
            --like ~shifted.nrrd                                 | 20 30 45 0
            --matrix=1,0,0,2,0,1,0,0,0,0,1,0                     | 0 10 20 30
            --matrix=1,0,0,2,0,1,0,0,0,0,1,0,0,0,0,1 --inverse   | 20 30 45 0
            --matrix=1,0,0,2,0,1,0,0,0,0,1,0 --lps               | 20 30 45 0
            --matrix=1,0,0,2,0,1,0,0,0,0,1,0 --lps --inverse     | 0 10 20 30
            --matrix=~matrix.txt --fill 7                        | 7 10 20 30
            --matrix=~matrix.txt --like ~shifted.nrrd            | 10 20 30 45
            --field ~field.nrrd                                  | 30 45
            """)
    void resamplingKeepsPlacesInTheWorld(String options, String expected) throws IOException {
        writeRow();
        Geometry shifted = Geometry.of(Geometry.World.LPS, "mm", -2, 0, 0, -12, 0, -2, 0, -20, 0, 0, 2, 30);
        write("shifted.nrrd", ROW.withGeometry(shifted));
        Header field =
                Header.of(new Format(Component.FLOAT32, 3), Size.of(2, 1, 2)).withGeometry(shifted);
        write("field.nrrd", field, -2, 0, 0, -2, 0, 0, -2, 0, 0, -2, 0, 0);
        writeText(
                "matrix.txt", "\ufeff# to the right\r\n1,0,0,2.0e+00,\r\n0\t1\t0\t0\r\n0 0 1 0\r\n0; 0; 0; 1\r\n\r\n");

        run("resample ~row.nii ~out.nii " + options).succeeded();
        assertThat(firstRow("out.nii")).containsExactly(OptionValues.numbers(expected));
    }

    @Test
    void aCalibratedFillIsAValue() throws IOException {
        write("ct.nii", ROW.withCalibration(new Calibration(8, -1024)), 10, 20, 30, 40);
        String shift = "resample ~ct.nii ~out.nii --overwrite --matrix=1,0,0,2,0,1,0,0,0,0,1,0 --fill ";
        run(shift + "-1000").succeeded();

        assertThat(firstRow("out.nii")).containsExactly(3, 10, 20, 30);
        run(shift + "-2000").succeeded();
        assertThat(firstRow("out.nii"))
                .as("values, since no stored number is -2000")
                .containsExactly(-2000, -944, -864, -784);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            convert ~ct.nii                 | out.npy
            convert ~ct.nii                 | out.nrrd
            convert ~ct.nii                 | out.ome.zarr
            project --max ~ct.nii           | out.nrrd
            resample --like ~ct.nii ~ct.nii | out.nrrd
            stack ~ct.nii ~ct.nii           | out.npy
            """)
    void aFileThatHoldsNoCalibrationGetsTheValuesInTheTypeAskedFor(String line, String out) throws IOException {
        writeCalibrated(new Calibration(2, -1024));
        Outcome outcome = run(line + " ~" + out + " --type int16");

        assertThat(outcome.status()).as(outcome.err()).isZero();
        assertThat(outcome.err()).doesNotContain("clipped");
        assertThat(header(out).format().component()).isEqualTo(Component.INT16);
        assertThat(firstRow(out)).containsExactly(-1024, -1000, 0, 3000);
    }

    @Test
    void aFileThatHoldsACalibrationKeepsItInTheSameType() throws IOException {
        Calibration fine = new Calibration(0.125, 0);
        writeCalibrated(fine);
        run("convert ~ct.nii ~out.nii --type int16").succeeded();

        assertThat(header("out.nii").calibration()).isEqualTo(fine);
        assertThat(firstRow("out.nii")).containsExactly(0, 12, 512, 2012);
    }

    @Test
    void valuesThatOutgrowTheirStoredTypeAreReported() throws IOException {
        writeCalibrated(new Calibration(32, 0));
        Outcome outcome = run("convert ~ct.nii ~out.nrrd --type int16");

        assertThat(outcome.endedWith(0)).contains("do not fit int16");
        assertThat(firstRow("out.nrrd")).containsExactly(0, 384, 16384, 32767);
    }

    @Test
    void valuesInTheirStoredTypeAreRoundedOnce() throws IOException {
        writeCalibrated(new Calibration(-0x1p-20, 2047.5));
        run("convert ~ct.nii ~out.nrrd --type int16").succeeded();

        assertThat(firstRow("out.nrrd"))
                .as("the second is 2047.49999, whose nearest float32 is 2047.5")
                .containsExactly(2048, 2047, 2047, 2047);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            --matrix=1,0,0,1,0,1,0,0,0,0,1,0 --border clamp | -1024 -1019 -1009 -999
            --matrix=1,0,0,2,0,1,0,0,0,0,1,0                | 0 -1024 -1014 -1004
            --matrix=1,0,0,2,0,1,0,0,0,0,1,0 --fill -1000   | -1000 -1024 -1014 -1004
            """)
    void valuesBetweenStoredNumbersSurviveResamplingToTheStoredType(String options, String expected)
            throws IOException {
        Header header = ROW.withFormat(new Format(Component.INT16, 1)).withCalibration(new Calibration(10, -1024));
        write("ct.nii", header, 0, 1, 2, 3, 0, 1, 2, 3);
        run("resample ~ct.nii ~out.nrrd --type int16 " + options).succeeded();

        assertThat(header("out.nrrd").format().component()).isEqualTo(Component.INT16);
        assertThat(firstRow("out.nrrd")).containsExactly(OptionValues.numbers(expected));
    }

    @Test
    void anOvershootOfTheStoredRangeIsKeptIfItsValueFits() throws IOException {
        Header header = ROW.withFormat(new Format(Component.UINT8, 1)).withCalibration(new Calibration(0.5, 50));
        write("ct.nii", header, 0, 0, 255, 255, 0, 0, 255, 255);
        String halfAStep = "resample ~ct.nii --matrix=1,0,0,1,0,1,0,0,0,0,1,0 --border clamp --filter cubic ";
        run(halfAStep + "~same.nrrd --type uint8").succeeded();
        run(halfAStep + "~wide.nrrd --type int16").succeeded();

        assertThat(firstRow("same.nrrd")).containsExactly(firstRow("wide.nrrd"));
        assertThat(firstRow("same.nrrd")[1]).as("a stored 0 stands for 50").isLessThan(50);
    }

    private void writeCalibrated(Calibration line) throws IOException {
        Header header = ROW.withFormat(new Format(Component.INT16, 1)).withCalibration(line);
        write("ct.nii", header, 0, 12, 512, 2012, 0, 12, 512, 2012);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            plain.tif | 1,2,3    | out.tif  | µm
            plain.tif | 1,2,3    | out.nrrd | mm
            plain.tif | 1,2,3nm  | out.tif  | nm
            print.tif | 1,2,3    | out.tif  | µm
            small.tif | 1,2,3    | out.nrrd | nm
            row.nii   | 1,2,3    | out.nrrd | mm
            """)
    void aVoxelSizeTakesTheLikeliestUnit(String in, String size, String out, String unit) throws IOException {
        write("plain.tif", CUBE);
        write("print.tif", CUBE.withGeometry(Geometry.ofSpacing(1 / 72.0, 1 / 72.0, 1, "inch")));
        write("small.tif", CUBE.withGeometry(Geometry.ofSpacing(5, 5, 5, "nm")));
        writeRow();

        assertThat(run("convert ~%s ~%s --voxel-size %s".formatted(in, out, size))
                        .succeeded())
                .contains("voxel size 1 x 2 x 3 " + unit);
        assertThat(header(out).geometry().orElseThrow().inUnit(unit).spacing())
                .containsExactly(new double[] {1, 2, 3}, within(1e-6));
    }

    @Test
    void aGuessedStepAlongZIsNotReported() throws IOException {
        write("in.ome.tif", CUBE.withGeometry(Geometry.ofSpacing(2, 3, 1, "µm").withGuessedZ(true)));

        assertThat(run("flip ~in.ome.tif ~out.ome.tif").succeeded()).contains("voxel size 2 x 3 µm");
    }

    @Test
    void aVoxelSizeLeavesTheOriginAndNeedsAVolumesDepth() throws IOException {
        writeRow();
        run("convert ~row.nii ~out.nii --voxel-size 500um").succeeded();

        assertThat(header("out.nii").geometry().orElseThrow().inUnit("mm").origin())
                .containsExactly(10, 20, 30);
        assertThat(run("convert ~row.nii ~flat.nii --voxel-size 1,1").endedWith(1))
                .contains("give X,Y,Z");
    }

    @Test
    void aSequenceIsInNaturalOrder() throws IOException {
        for (int z : new int[] {9, 10, 11}) {
            write("slices/z" + z + ".png", Format.GREY8, Size.of(1, 1), z);
        }
        run("convert ~slices ~folder.tif --sequence").succeeded();
        run("convert ~slices/z10.png ~slices/z11.png ~slices/z9.png ~files.tif --sequence --axes TYX")
                .succeeded();

        assertThat(values("folder.tif")).containsExactly(9, 10, 11).isEqualTo(values("files.tif"));
        assertThat(List.of(header("folder.tif").axes(), header("files.tif").axes()))
                .containsExactly("ZYX", "TYX");
        assertThat(run("diff ~slices ~folder.tif --sequence").succeeded()).contains("0 of 3 pixels");
        assertThat(run("project --max --sequence ~slices/z9.png ~slices/z10.png ~slices/z11.png")
                        .endedWith(1))
                .contains("z11.png: the output exists");
    }

    @Test
    void compressionIsAskedForAndThenFollowsTheInput() throws IOException {
        write("in.tif", Header.of(Format.GREY8, Size.of(200, 200)));
        run("convert ~in.tif ~packed.tif --compress").succeeded();
        run("convert ~in.tif ~packed.nrrd --compression deflate").succeeded();
        run("convert ~packed.tif ~again.tif").succeeded();
        run("convert ~packed.tif ~plain.tif --compression none").succeeded();

        assertThat(List.of("packed.tif", "packed.nrrd", "again.tif"))
                .allMatch(name -> folder.resolve(name).toFile().length() < 2000);
        assertThat(Files.size(folder.resolve("plain.tif"))).isGreaterThan(40_000);
    }

    @Test
    void aConversionThatChangesNothingCanStillBeVerified() throws IOException {
        writeSix("in.png");

        assertThat(run("convert ~in.png ~out.tif --verify").succeeded()).contains("identical bits: 6 elements");
    }
}
