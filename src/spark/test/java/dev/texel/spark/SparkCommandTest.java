package dev.texel.spark;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.texel.data.Image;
import dev.texel.io.ImageFile;
import dev.texel.io.Images;
import dev.texel.ops.ChunkExecutor;
import dev.texel.ops.Warp;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.PrintStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.concurrent.Callable;
import java.util.stream.Stream;
import org.apache.spark.SparkContext;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SparkCommandTest {
    @TempDir
    Path folder;

    private record Outcome(int status, String out, String err) {}

    @BeforeEach
    void writeInput() throws IOException {
        Datasets.hyperstack(Files.createDirectory(folder.resolve("in")).resolve("a.ome.tif"));
    }

    /** Runs a line in which {@code ~} is the test's folder, as a relative path. Executors start in another folder. */
    private Outcome run(Callable<SparkContext> spark, String line) {
        String relative = Path.of("").toAbsolutePath().relativize(folder) + "/";
        String[] args = Stream.of(line.split(" "))
                .map(word -> word.replace("~", relative))
                .toArray(String[]::new);
        PrintStream out = System.out;
        PrintStream err = System.err;
        ByteArrayOutputStream said = new ByteArrayOutputStream();
        ByteArrayOutputStream complained = new ByteArrayOutputStream();
        System.setOut(new PrintStream(said, true, UTF_8));
        System.setErr(new PrintStream(complained, true, UTF_8));
        try {
            int status = new SparkCluster(spark).run(args);
            return new Outcome(status, said.toString(UTF_8), complained.toString(UTF_8));
        } finally {
            System.setOut(out);
            System.setErr(err);
        }
    }

    private Outcome run(String line) {
        SparkContext spark = LocalCluster.context();
        Outcome outcome = run(() -> spark, line + " --device cpu");
        assertThat(outcome.status()).as(outcome.err()).isZero();
        return outcome;
    }

    @Test
    void aDeskewHasTheLibrarysBits() throws IOException {
        Outcome outcome = run("deskew ~in/a.ome.tif ~b.ome.zarr --angle 32.45 --coverslip --memory 64K --verify");
        assertThat(outcome.out()).hasLineCount(1).containsPattern("by \\d executors? on cpu; identical bits: [1-9]");
        try (ImageFile raw = Images.open(folder.resolve("in/a.ome.tif"))) {
            assertThat(Datasets.pixels(folder.resolve("b.ome.zarr")))
                    .isEqualTo(Datasets.pixels(Warp.deskew(raw, 32.45).toCoverslip()));
        }
    }

    @Test
    void aBatchIsWrittenAndCheckedForClipping() throws IOException {
        Files.copy(
                folder.resolve("in/a.ome.tif"),
                Files.createDirectory(folder.resolve("more")).resolve("b.ome.tif"));
        Outcome outcome = run("convert ~in ~more ~out --format ome.zarr --type uint8 --keep-values --levels 1");
        assertThat(outcome.err()).contains("a.ome.zarr: some values do not fit", "b.ome.zarr: some values do not fit");
        assertThat(Datasets.pixels(folder.resolve("out/a.ome.zarr")))
                .contains((byte) 255)
                .isEqualTo(Datasets.pixels(folder.resolve("out/b.ome.zarr")));
    }

    @Test
    void executorsTakeTheInputsThatTheDriverFound() throws IOException {
        // They would find the result in the folder too.
        run("convert ~in ~in --format ome.zarr --levels 1 --overwrite");
        assertThat(Datasets.pixels(folder.resolve("in/a.ome.zarr")))
                .isEqualTo(Datasets.pixels(folder.resolve("in/a.ome.tif")));
        run("stack ~in ~mean.ome.zarr --levels 1");
        assertThat(Datasets.pixels(folder.resolve("mean.ome.zarr")))
                .isEqualTo(Datasets.pixels(folder.resolve("in/a.ome.tif")));
    }

    @Test
    void aWarningThatArisesOnAnExecutorReachesTheUser() throws IOException {
        Path slices = Files.createDirectory(folder.resolve("slices"));
        Datasets.gzippedSlice(slices.resolve("z1.nrrd"), 0);
        Datasets.gzippedSlice(slices.resolve("z2.nrrd"), 3);
        assertThat(run("convert ~slices ~b.ome.zarr --sequence").err())
                .hasLineCount(1)
                .contains("warning", "z2.nrrd", "3 bytes after the pixels are ignored");
    }

    @Test
    void aReconstructionFindsItsFieldsAndItsCentreOnEachExecutor() throws IOException {
        assumeTrue(Boolean.getBoolean("texel.thorough"), "its many kernels are for texel.thorough");
        Datasets.scan(folder.resolve("scan.tif"), folder.resolve("flat.tif"));
        String options = " --beam parallel --pixel-size 1 --flat ~flat.tif --centre auto --chunk 8 --ome-version 0.4";
        assertThat(run("reconstruct ~scan.tif ~v.zarr" + options).out()).contains("the centre of rotation is at");
        try (ImageFile volume = Images.open(folder.resolve("v.zarr"));
                Image image = ChunkExecutor.onHost().compute(volume)) {
            assertThat(image.getDouble(16, 16, 4)).isCloseTo(Datasets.ATTENUATION, withinPercentage(5));
        }
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "flip ~in/a.ome.tif ~b.tif --axis x | 1 | a cluster writes only Zarr",
                "convert ~in/none.tif ~b.zarr | 1 | no such file",
                "convert ~in/a.ome.tif ~b.zarr --device all | 2 | opens one device",
                "convert ~in/a.ome.tif ~b.zarr --print-kernel | 2 | does not work on a cluster",
                "diff ~in/a.ome.tif ~in/a.ome.tif | 2 | diff does not run on a cluster",
                "reconstruct ~in/a.ome.tif ~b.zarr --beam parallel --pixel-size 1 --method sirt | 2 | runs on one device",
                "devices | 2 | devices does not run on a cluster"
            })
    void whatCannotRunIsRefusedBeforeSparkStarts(String line, int status, String reason) {
        Outcome outcome = run(
                () -> {
                    throw new AssertionError("Spark was started");
                },
                line);
        assertThat(outcome.err()).hasLineCount(1).contains(reason);
        assertThat(outcome.status()).isEqualTo(status);
    }
}
