package dev.texel.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.texel.data.Dimension;
import dev.texel.data.Format;
import dev.texel.data.Geometry;
import dev.texel.data.Header;
import dev.texel.data.Size;
import dev.texel.data.memory.MemoryUse;
import dev.texel.data.memory.Reclaimer;
import dev.texel.testing.Samples;
import java.io.IOException;
import java.nio.file.Files;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class TomographyCommandsTest extends CommandTest {
    private static final String PARALLEL = " --beam parallel --pixel-size 0.5";

    private static final String COMPILES = "every command compiles its kernels anew: set texel.thorough";

    private Outcome onCpu(String line, Object... more) {
        return texel(line + " --device cpu", more);
    }

    /** A smooth blob of height 1, off centre along each axis. */
    private static double[] blob(Size size) {
        return IntStream.range(0, (int) size.count())
                .mapToDouble(i -> {
                    int row = i / size.width();
                    double x = i % size.width() - 14;
                    double y = row % size.height() - 8;
                    double z = size.depth() == 1 ? 0 : Math.floorDiv(row, size.height()) - 7;
                    return Math.exp(-(x * x + y * y + z * z) / 16);
                })
                .toArray();
    }

    @Test
    void aConesRadiographsGiveTheVolumeBack() throws IOException {
        Size size = Size.of(24, 20, 17);
        write(
                "in.tif",
                Header.of(Format.FLOAT, size).withGeometry(Geometry.ofSpacing(0.1, 0.1, 0.1, "mm")),
                blob(size));
        String scan = " --beam cone --source-distance 3cm --detector-distance 90mm --pixel-size 0.3mm --arc=-200";

        String assumed = onCpu("radiograph ~in.tif ~scan.tif --views 40 --centre 17.25" + scan)
                .succeeded();
        String said = onCpu("reconstruct ~scan.tif ~out.nrrd --centre auto --size 24x20x17" + scan)
                .succeeded();

        assertThat(assumed)
                .contains("assuming 40 views over -200°, a cone beam, 32 x 19 pixels of 0.3 mm, "
                        + "the centre in column 17.25 and row 9, voxels of 0.1 mm, values per mm");
        assertThat(said).contains("assuming 40 views over -200°", "values per mm");
        assertThat(header("scan.tif").size()).isEqualTo(Size.of(32, 19, 40));
        assertThat(centreIn(said)).isCloseTo(17.25, within(0.1));
        assertThat(spacing("out.nrrd")).containsExactly(new double[] {0.1, 0.1, 0.1}, within(1e-9));
        // Each of the two projections interpolates, which takes about 2% off the blob's top.
        assertThat(values("out.nrrd")).containsExactly(blob(size), within(0.05));
    }

    @Test
    void rollsAndRaisesTheDetector() throws IOException {
        double[] rod = new double[3 * 3 * 5];
        IntStream.range(0, 5).forEach(z -> rod[9 * z + 4] = 1);
        write("rod.tif", Header.of(Format.FLOAT, Size.of(3, 3, 5)), rod);

        run("radiograph ~rod.tif ~view.tif --views 1 --size 5x4 --roll 45 --centre 3 --centre-row 2" + PARALLEL)
                .succeeded();

        // The rod is the axis, and runs through column 3 of row 2 and column 2 of row 1.
        double[] view = values("view.tif");
        assertThat(new double[] {view[5 * 2 + 3], view[5 + 2], view[5 + 4]})
                .containsExactly(new double[] {0.5, 0.5, 0}, within(0.01));
    }

    @Test
    void theVolumeCoversWhatARaisedDetectorSees() throws IOException {
        double[] views = IntStream.range(0, 4 * 2 * 3)
                .mapToDouble(i -> i % 4 % 3 == 0 ? 0 : 1 + i / 4 % 2)
                .toArray();
        write("views.tif", Header.of(Format.FLOAT, Size.of(4, 2, 3)), views);

        run("reconstruct ~views.tif ~level.nrrd" + PARALLEL).succeeded();
        run("reconstruct ~views.tif ~raised.nrrd --centre-row=-3" + PARALLEL).succeeded();

        assertThat(values("raised.nrrd")).containsExactly(values("level.nrrd"), within(1e-5));
        assertThat(header("raised.nrrd").geometry().orElseThrow().origin()[2]).isCloseTo(1.5, within(1e-9));
    }

    @Test
    @EnabledIfSystemProperty(named = "texel.thorough", matches = "true", disabledReason = COMPILES)
    void aPictureGivesASinogramAndBack() throws IOException {
        Size size = Size.of(24, 20);
        write("in.tif", Header.of(Format.FLOAT, size), blob(size));

        run("radiograph ~in.tif ~sinogram.tif --views 30" + PARALLEL).succeeded();
        run("reconstruct ~sinogram.tif ~coarse.tif --beam parallel --pixel-size 500um --spacing 1.5mm")
                .succeeded();
        String said = run("reconstruct ~sinogram.tif ~part.tif --size 24x20 --filter shepp-logan" + PARALLEL)
                .succeeded();

        assertThat(header("sinogram.tif").size()).isEqualTo(Size.of(32, 30));
        assertThat(header("coarse.tif").size()).isEqualTo(Size.of(11, 11));
        assertThat(spacing("coarse.tif")[0]).isCloseTo(1500, within(1e-3));
        assertThat(said).contains("voxel size 0.5 x 0.5 mm");
        assertThat(values("part.tif")).containsExactly(blob(size), within(0.05));
    }

    @Test
    void iteratesByCgls() throws IOException {
        iterateFromFewViews("cgls --iterations 8", "out.tif");
    }

    @Test
    @EnabledIfSystemProperty(named = "texel.thorough", matches = "true", disabledReason = COMPILES)
    void iteratesBySirtIntoAStore() throws IOException {
        iterateFromFewViews("sirt --iterations 40 --lower-bound 0", "out.ome.zarr");
    }

    @Test
    @EnabledIfSystemProperty(named = "texel.thorough", matches = "true", disabledReason = COMPILES)
    void aBatchFreesOneIterationsMemoryForTheNext() throws IOException {
        int scans = 12;
        long volumeBytes = 256 * 256 * Float.BYTES;
        Files.createDirectory(folder.resolve("scans"));
        for (int scan = 0; scan < scans; scan++) {
            write("scans/" + scan + ".tif", Header.of(Format.FLOAT, Size.of(4, 1, 2)), 0, 1, 1, 0, 0, 1, 1, 0);
        }
        Reclaimer.collect();
        long before = MemoryUse.HOST.bytes();

        onCpu("reconstruct ~scans ~volumes --method sirt --iterations 1 --size 256x256" + PARALLEL)
                .succeeded();

        // A scan leaves three volumes to be collected: its result, and the back-projection's sums in two channels.
        assertThat(MemoryUse.HOST.bytes() - before).isLessThan(scans * volumeBytes);
        assertThat(header("volumes/11.tif").size()).isEqualTo(Size.of(256, 256));
    }

    private void iterateFromFewViews(String method, String out) throws IOException {
        Size size = Size.of(24, 20);
        write("in.tif", Header.of(Format.FLOAT, size), blob(size));
        run("radiograph ~in.tif ~sinogram.tif --views 8" + PARALLEL).succeeded();

        String said = run("reconstruct ~sinogram.tif ~" + out + " --size 24x20 --method " + method + PARALLEL)
                .succeeded();

        assertThat(said).contains("relative residual went from", "voxel size 0.5 x 0.5 mm");
        assertThat(values(out)).containsExactly(blob(size), within(0.05));
    }

    /** Rays also meet the rod outside the volume, and an iteration must not put that inside. */
    @Test
    void anIterationGivesAPartOfAnObjectItsTrueValue() throws IOException {
        double[] rod = IntStream.range(0, 12 * 4 * 8)
                .mapToDouble(i -> 2 * Math.sqrt(Math.max(0, 25 - Math.pow(i % 12 - 5.5, 2))))
                .toArray();
        write("views.tif", Header.of(Format.FLOAT, Size.of(12, 4, 8)), rod);

        run("reconstruct ~views.tif ~part.nrrd --beam parallel --pixel-size 1 --method cgls --iterations 6 --size 2x2")
                .succeeded();

        assertThat(values("part.nrrd")).containsExactly(new double[] {1, 1, 1, 1}, within(0.05));
        assertThat(header("part.nrrd").geometry().orElseThrow().origin()).containsOnly(0);
    }

    @Test
    @EnabledIfSystemProperty(named = "texel.thorough", matches = "true", disabledReason = COMPILES)
    void verifiesEachIteration() throws IOException {
        write("in.tif", Format.FLOAT, Size.of(3, 2), 0, 1, 0, 0, 2, 0);

        assertThat(onCpu("reconstruct ~in.tif ~out.tif --method cgls --iterations 2 --verify" + PARALLEL)
                        .succeeded())
                .containsPattern("identical bits: [1-9]\\d+ elements on cpu");
    }

    @Test
    void takesViewsAsSlicesTimePointsOrFiles() throws IOException {
        double[] counts = IntStream.range(0, 8 * 2 * 3)
                .mapToDouble(i -> (i % 8 % 7 == 0 ? 950 : 700) + i * 37 % 100)
                .toArray();
        Header picture = Header.of(Format.GREY16, Size.of(8, 2));
        write("slices.tif", picture.withSize(Size.of(8, 2, 3)), counts);
        write("movie.tif", picture.withLength(Dimension.TIME, 3), counts);
        for (int view = 0; view < 3; view++) {
            write("views/v" + view + ".png", picture, Arrays.copyOfRange(counts, 16 * view, 16 * view + 16));
        }
        for (int i = 0; i < 2; i++) {
            double[] flat = new double[16];
            Arrays.fill(flat, 900 + 200 * i);
            write("flats/f" + i + ".tif", picture, flat);
        }
        writeText(
                "angles.csv",
                IntStream.range(0, 3)
                        .mapToObj(view -> 60 * view + "\r\n")
                        .collect(Collectors.joining("", "\ufeff# degrees\r\n\r\n", "")));

        run("reconstruct ~slices.tif ~a.tif --flat 1000 --dark 100" + PARALLEL).succeeded();
        run("reconstruct ~movie.tif ~b.tif --flat ~flats --dark 100" + PARALLEL).succeeded();
        run("reconstruct ~views ~c.tif --flat 1000 --dark 100 --angles ~angles.csv" + PARALLEL)
                .succeeded();

        assertThat(values("a.tif"))
                .hasSize(8 * 8 * 2)
                .isEqualTo(values("b.tif"))
                .isEqualTo(values("c.tif"));

        Files.move(folder.resolve("views/v2.png"), folder.resolve("views/v3.png"));
        Outcome gap = run("reconstruct ~views ~d.tif --flat 1000" + PARALLEL);
        assertThat(gap.status()).isOne();
        assertThat(gap.err()).contains("the numbers jump from 1 to 3", "give --angles");
        assertThat(run("reconstruct ~views/v0.png ~views/v1.png ~views/v3.png ~d.tif --sequence" + PARALLEL)
                        .endedWith(1))
                .contains("the numbers jump before v3.png");
        assertThat(run("reconstruct ~slices.tif ~e.tif --flat 100 --dark ~flats" + PARALLEL)
                        .endedWith(1))
                .contains("seem to be swapped");
        assertThat(run("reconstruct ~slices.tif ~f.tif --flat 100" + PARALLEL).err())
                .contains("but the flat field only 100");
    }

    @Test
    @EnabledIfSystemProperty(named = "texel.thorough", matches = "true", disabledReason = COMPILES)
    void findsTheCentreOfARealScan() {
        String said = onCpu(
                        "reconstruct --beam parallel --pixel-size 1 --centre auto --size 4x4x1",
                        "--flat",
                        Samples.path("ct/tooth_flat.tif"),
                        "--dark",
                        Samples.path("ct/tooth_dark.tif"),
                        Samples.path("ct/tooth.tif"),
                        folder.resolve("out.tif"))
                .succeeded();

        assertThat(centreIn(said)).isCloseTo(295.7, within(0.4)); // by the views' centres of mass
    }

    /** Writes eight numbered files, which is enough for a scan, of eight pixels each. */
    private void writeSeries(String name, Size size) throws IOException {
        for (int i = 0; i < 8; i++) {
            write(name + "/v" + i + ".tif", Header.of(Format.FLOAT, size), 0, 1, 1, 0, 0, 1, 1, 0);
        }
    }

    @Test
    void aFolderOfViewsIsNotTakenForSinograms() throws IOException {
        writeSeries("views", Size.of(4, 2));
        write("views/dark.tif", Header.of(Format.FLOAT, Size.of(4, 2, 2)), new double[16]);
        writeText("views/broken.tif", "no picture");

        for (String out : List.of("slices", "slices.tif/")) {
            assertThat(run("reconstruct ~views ~" + out + PARALLEL).endedWith(2))
                    .contains("may be views or sinograms", "a file as OUT");
            assertThat(folder.resolve(out)).doesNotExist();
        }

        run("reconstruct ~views/v0.tif ~views/v1.tif ~slices" + PARALLEL).succeeded();
        assertThat(header("slices/v1.tif").size()).isEqualTo(Size.of(4, 4));
        assertThat(run("reconstruct ~views ~volume.tif --flat 1000" + PARALLEL).err())
                .contains("the input is line integrals and needs no --flat");
    }

    @Test
    void aLonePictureDoesNotMakeViewsOfAFolderOfScans() throws IOException {
        writeSeries("scans", Size.of(4, 1, 2));
        write("scans/preview.tif", Header.of(Format.FLOAT, Size.of(4, 2)), 0, 1, 1, 0, 0, 1, 1, 0);

        String said = run("reconstruct ~scans ~volumes" + PARALLEL).succeeded();

        assertThat(said).contains("v7.tif: assuming 2 views");
        assertThat(folder.resolve("volumes").toFile().list()).hasSize(9);
    }

    @Test
    void aFolderOfStacksIsAMovieOnlyOnRequest() throws IOException {
        writeSeries("parts", Size.of(4, 1, 2));

        assertThat(run("reconstruct ~parts ~out.tif" + PARALLEL).endedWith(1)).contains("stacks, not views");
        run("reconstruct ~parts ~out.tif --sequence" + PARALLEL).succeeded();

        assertThat(header("out.tif").length(Dimension.TIME)).isEqualTo(8);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            VIEWS --sequence --flat ~flats/f0.tif ~flats/f1.tif | f1.tif is not named like the view
            ~views --flat ~views                                | v0.tif would be both a view and a field
            ~views --flat 1000 --dark ~flats/../views/v7.tif    | v7.tif would be both a view and a field
            """)
    void fieldsAndViewsAreNotMixed(String inputs, String complaint) throws IOException {
        writeSeries("views", Size.of(4, 2));
        writeSix("flats/f0.tif");
        writeSix("flats/f1.tif");
        String views =
                IntStream.range(0, 8).mapToObj("~views/v%d.tif"::formatted).collect(Collectors.joining(" "));

        Outcome outcome = run("reconstruct " + inputs.replace("VIEWS", views) + " ~out.tif" + PARALLEL);

        assertThat(outcome.endedWith(2)).contains(complaint);
        assertThat(folder.resolve("out.tif")).doesNotExist();
    }

    @Test
    void valuesAndVoxelSizesKeepOneUnit() throws IOException {
        Header centimetres = Header.of(Format.FLOAT, Size.of(2, 2)).withGeometry(Geometry.ofSpacing(3, 3, 3, "cm"));
        write("in.tif", centimetres, 1, 1, 1, 1);
        run("radiograph ~in.tif ~sinogram.tif --beam parallel --pixel-size 30mm --views 2 --size 2x1")
                .succeeded();

        assertThat(values("sinogram.tif")).containsExactly(6, 6, 6, 6);
        assertThat(run("reconstruct ~sinogram.tif ~out.nii.gz --beam parallel --pixel-size 3")
                        .endedWith(1))
                .contains("per cm, a unit that NIfTI cannot store");
    }

    @Test
    void warnsOfCountsAndOfAShortArcAndCoversTheFieldAtAnySpacing() throws IOException {
        write("counts.tif", Format.GREY16, Size.of(4, 2), 900, 300, 400, 900, 900, 400, 300, 900);

        assertThat(run("reconstruct ~counts.tif ~out.tif --arc 60 --spacing 0.7 --filter hann" + PARALLEL)
                        .err())
                .contains("give --flat a file, or a number such as 900", "cover 60.0° of the 180.0°");
        assertThat(header("out.tif").size()).isEqualTo(Size.of(3, 3));
    }

    @Test
    void warnsOfAnObjectThatPassesTheDetectorsFurtherEdge() throws IOException {
        write("in.tif", Format.FLOAT, Size.of(4, 2), 0, 2, 3, 2, 0, 2, 3, 2);

        assertThat(run("reconstruct ~in.tif ~a.tif" + PARALLEL).err()).contains("wider than the field of view");
        assertThat(run("reconstruct ~in.tif ~b.tif --centre 2" + PARALLEL).err())
                .doesNotContain("wider");
    }

    @Test
    void warnsOfAFaintObjectsTransmissionAndOfEqualDistances() throws IOException {
        write("in.tif", Format.FLOAT, Size.of(4, 3), 1, 0.98, 1, 1, 1, 1, 0.98, 1, 1, 1, 0.98, 1);

        assertThat(
                        run("reconstruct ~in.tif ~out.tif --pixel-size 1 --beam cone --source-distance 9 --detector-distance 9")
                                .err())
                .contains("give --flat a file, or a number such as 1", "as in ASTRA");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            reconstruct | parallel --source-distance 3                        | 2 | are for --beam cone
            reconstruct | cone --source-distance 3                            | 2 | needs --source-distance and
            reconstruct | cone --source-distance 30 --detector-distance 20    | 2 | both distances are from the source
            reconstruct | cone --source-distance 30mm --detector-distance 40mm | 2 | to all of the lengths or to none
            reconstruct | parallel --arc 90 --angles ~two.txt                 | 2 | either --arc or --angles
            reconstruct | parallel --centre middle                            | 2 | or auto
            reconstruct | parallel --dark 5                                   | 2 | --dark needs --flat
            reconstruct | parallel --filter cosine                            | 2 | ramp, shepp-logan, hann
            reconstruct | parallel --voxel-size 2                             | 2 | voxels as --spacing
            reconstruct | parallel --centre 3                                 | 1 | count from 0 to 2
            reconstruct | parallel --size 2x2x2                               | 1 | a sinogram gives one slice
            reconstruct | parallel --angles ~three.txt                        | 1 | there are 2 views, but
            reconstruct | parallel --angles ~radians.txt                      | 1 | seem to be radians
            reconstruct | parallel --iterations 5                             | 2 | is for --method sirt or cgls
            reconstruct | parallel --method cgls --lower-bound 0              | 2 | is for --method sirt
            reconstruct | parallel --method sirt --memory 10                  | 1 | SIRT needs 1 MiB at once
            radiograph  | parallel                                            | 2 | give --views or --angles
            radiograph  | parallel --views 2 --angles ~three.txt              | 1 | has 3 angles
            radiograph  | cone --source-distance 1 --detector-distance 1.1 --views 2 | 1 | the source is only 1 away
            """)
    void saysWhatIsWrong(String command, String beam, int status, String message) throws IOException {
        writeSix("in.png");
        writeText("three.txt", "0 60 120");
        writeText("radians.txt", "0 0.4 0.8 1.2 1.6 2 2.4 2.8");

        assertThat(run(command + " ~in.png ~out.tif --pixel-size 1 --beam " + beam)
                        .endedWith(status))
                .contains(message);
    }

    private static double centreIn(String report) {
        return Double.parseDouble(report.replaceAll("(?s).*at column (\\S+).*", "$1"));
    }
}
