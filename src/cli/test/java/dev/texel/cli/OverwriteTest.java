package dev.texel.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.texel.data.Dimension;
import dev.texel.data.Format;
import dev.texel.data.Geometry;
import dev.texel.data.Header;
import dev.texel.data.Size;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class OverwriteTest extends CommandTest {
    private static final Header PLANE = Header.of(Format.GREY8, Size.of(2, 1));
    private static final Header VOLUME = Header.of(Format.GREY8, Size.of(2, 1, 2));
    private static final Geometry MICRONS = Geometry.ofSpacing(1, 1, 1, "um");

    @BeforeEach
    void writeInputs() throws IOException {
        write("a.pgm", PLANE, 1, 2);
        write("b.pgm", PLANE, 5, 8);
        write("one/a.pgm", PLANE, 1, 2);
        write("two/a.pgm", PLANE, 5, 8);
        write("volume.tif", VOLUME, 1, 2, 3, 4);
        write("movie.tif", PLANE.withLength(Dimension.TIME, 2).withGeometry(MICRONS), 1, 2, 3, 4);
        write("pair.nhdr", VOLUME, 1, 2, 3, 4);
        writeText("m.mtx", "%%MatrixMarket matrix array real general\n1 1\n2\n");
        writeText("x.txt", "3\n");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "stack ~a.pgm ~one/a.pgm ~b.pgm",
                "diff ~a.pgm ~one/a.pgm ~b.pgm",
                "rotate ~a.pgm ~b.pgm --angle 180",
                "rotate ~one/ ~two/ --angle 180",
                "flip ~b.pgm ~two",
                "flip ~a.pgm ~a.pgm",
                "flip ~volume.tif ~volume.tif",
                "flip ~pair.nhdr ~pair.nhdr",
                "convert --sequence ~a.pgm ~b.pgm ~volume.tif",
                "solve ~m.mtx ~x.txt",
                "multiply ~m.mtx ~x.txt --vector ~x.txt --access loads"
            })
    void anOutputThatIsNotEmptyNeedsOverwrite(String line) throws IOException {
        Outcome refusal = refused(line);
        assertThat(refusal.err()).contains("--overwrite");
        assertThat(refusal.out()).as("no device was opened").isEmpty();

        Map<Path, String> before = contents();
        run(line + " --overwrite").succeeded();
        assertThat(contents()).isNotEqualTo(before);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "project ~volume.tif ~volume.tif --max",
                "project ~movie.tif ~movie.tif --max --axis t",
                "project ~volume.tif ~ --max",
                "project ~pair.nhdr ~pair.nhdr --max",
                "crop ~volume.tif ~volume.tif --origin 0,0,1",
                "crop ~movie.tif ~one/../movie.tif --time 0",
                "resize ~volume.tif ~volume.tif --size 2x1x1",
                "resample ~a.pgm ~movie.tif --like ~movie.tif --voxel-size 1",
                "convert --sequence ~one ~one/a.pgm",
                "solve ~m.mtx ~m.mtx"
            })
    void evenOverwriteCostsAnInputNoPageOrFrame(String line) throws IOException {
        assertThat(refused(line + " --overwrite").err()).contains("cannot replace");
    }

    @Test
    void planesThatAreReadAsColoursAreNotLost() throws IOException {
        copyCases("four.tif");
        for (String line : List.of("convert --channels 1", "convert --channels 3", "project --max --axis c")) {
            assertThat(refused(line + " ~four.tif ~four.tif --overwrite").err()).contains("it has 4 channels");
        }
    }

    @Test
    void alphaMayBeDroppedInPlace() throws IOException {
        write("logo.png", Format.RGBA8, Size.of(1, 1), 1, 2, 3, 255);
        run("convert ~logo.png ~logo.png --channels 3 --overwrite").succeeded();
        assertThat(values("logo.png")).containsExactly(1, 2, 3);
    }

    @Test
    void aStackSkipsAnOutputInItsFolderButCostsItNoFrame() throws IOException {
        Files.copy(folder.resolve("movie.tif"), folder.resolve("one/movie.tif"));
        assertThat(refused("stack ~one ~one/movie.tif --overwrite").err()).contains("cannot replace");

        Files.createFile(folder.resolve("two/sum.tif"));
        run("stack ~two ~two/sum.tif --sum").succeeded();
        run("stack ~two ~two/sum.tif --sum --overwrite").succeeded();
        assertThat(values("two/sum.tif")).containsExactly(5, 8);
    }

    @Test
    void arraysThatFollowTheFirstAreNotLost() throws IOException {
        write("two.npy", PLANE, 1, 2);
        Path file = folder.resolve("two.npy");
        Files.write(file, Files.readAllBytes(file), StandardOpenOption.APPEND);
        assertThat(refused("flip ~two.npy ~two.npy --overwrite").err()).contains("cannot replace");
    }

    @ParameterizedTest
    @ValueSource(strings = {"solve ~m.mtx ~b.npy --rhs ~b.npy", "multiply ~m.mtx ~b.npy --vector ~b.npy"})
    void arraysThatFollowAVectorAreNotLost(String line) throws IOException {
        write("b.npy", Format.FLOAT, Size.of(1, 1), 1);
        Path file = folder.resolve("b.npy");
        Files.write(file, Files.readAllBytes(file), StandardOpenOption.APPEND);
        assertThat(refused(line + " --overwrite").err()).contains("bytes after the array", "cannot replace");
    }

    @Test
    void theOtherFilesOfADatasetAreInputsToo() throws IOException {
        copyCases("z0.ome.tif", "z1.ome.tif", "z2.ome.tif");
        assertThat(refused("flip ~z0.ome.tif ~z1.ome.tif --overwrite").err()).contains("is a part of");

        Files.copy(folder.resolve("pair.nhdr"), folder.resolve("twin.nhdr"));
        assertThat(refused("project ~twin.nhdr ~pair.nhdr --max --overwrite").err())
                .contains("pair.raw is a part of");
    }

    @Test
    void aDataFileWithNoHeaderIsKept() throws IOException {
        Files.delete(folder.resolve("pair.nhdr"));
        Outcome refusal = refused("flip ~a.pgm ~pair.nhdr");
        assertThat(refusal.err()).contains("pair.raw");
        assertThat(refusal.out()).isEmpty();
        assertThat(refused("flip ~a.pgm ~pair.nhdr --overwrite").err()).contains("pair.raw");
    }

    @Test
    void whatIsEmptyOnlyHoldsTheName() throws IOException {
        Files.createDirectory(folder.resolve("out"));
        for (String name : List.of("out/.gitkeep", "c.pgm", "c.nhdr", "c.raw", "c.txt")) {
            Files.createFile(folder.resolve(name));
        }
        for (String out : List.of("out", "c.pgm", "c.nhdr")) {
            run("flip ~a.pgm ~" + out).succeeded();
        }
        run("solve ~m.mtx ~c.txt").succeeded();

        assertThat(values("out/a.pgm"))
                .containsExactly(2, 1)
                .isEqualTo(values("c.pgm"))
                .isEqualTo(values("c.nhdr"));
        assertThat(folder.resolve("c.txt")).hasContent("0.5");
    }

    @Test
    @EnabledOnOs(
            value = {OS.LINUX, OS.MAC},
            disabledReason = "it needs links")
    void linksAreSeenThrough() throws IOException {
        Files.createSymbolicLink(folder.resolve("soft.tif"), folder.resolve("volume.tif"));
        Files.createLink(folder.resolve("hard.tif"), folder.resolve("volume.tif"));
        for (String link : List.of("soft.tif", "hard.tif")) {
            assertThat(refused("flip ~a.pgm ~" + link).err()).contains("--overwrite");
            assertThat(refused("project ~volume.tif --max --overwrite ~" + link).err())
                    .contains("cannot replace");
        }

        Files.createSymbolicLink(folder.resolve("two/b.pgm"), folder.resolve("volume.tif"));
        assertThat(refused("flip ~b.pgm ~volume.tif ~two --overwrite").err()).contains("cannot replace the input");
    }

    /** A hard link gives one file two spellings, as a file system that ignores case does. */
    @Test
    @EnabledOnOs(value = OS.LINUX, disabledReason = "it needs names that differ only in case")
    void letterCaseCountsOnlyWhereTheFileSystemSaysSo() throws IOException {
        Files.createLink(folder.resolve("M.mtx"), folder.resolve("m.mtx"));
        assertThat(refused("solve ~m.mtx ~M.mtx --overwrite").err()).contains("cannot replace");

        writeText("m.MTX", "another file");
        run("solve ~m.mtx ~m.MTX --overwrite").succeeded();
    }

    @Test
    @EnabledOnOs(
            value = {OS.LINUX, OS.MAC},
            disabledReason = "it needs a named pipe")
    void aPipeIsNeitherWaitedForNorReplaced() throws IOException, InterruptedException {
        Path pipe = folder.resolve("pipe.pgm");
        assertThat(new ProcessBuilder("mkfifo", pipe.toString()).start().waitFor())
                .isZero();
        for (String line : List.of("flip ~a.pgm ~pipe.pgm", "flip ~a.pgm ~pipe.pgm --overwrite")) {
            assertThat(refused(line).err()).contains("is not a regular file");
        }
    }

    @Test
    void theReadmesCommandsCanBeRunTwice() throws IOException {
        Path readme = Path.of("README.md");
        assumeTrue(Files.exists(readme), "the source tree is not in the working folder");
        Files.copy(Path.of("docs/operations/source.png"), folder.resolve("source.png"));
        write("raw.tif", Header.of(Format.GREY16, Size.of(4, 4, 4)));
        run("convert ~raw.tif ~embryo.ome.tif --axes ZYX --voxel-size 1,1,2um").succeeded();
        List<String> lines = Files.readAllLines(readme).stream()
                .filter(line -> line.startsWith("scripts/texel "))
                .map(line -> line.replaceAll("^scripts/texel | +#.*", ""))
                .map(line -> line.replaceAll(" (?:\\S*/)?(\\S+\\.[a-z]+)(?= |$)", " ~$1"))
                .toList();

        assertThat(lines).isNotEmpty();
        for (String line : lines) {
            run(line).succeeded();
            run(line).succeeded();
        }
    }

    /** Checks that a command fails and changes no file. */
    private Outcome refused(String line) throws IOException {
        Map<Path, String> before = contents();
        Outcome outcome = run(line);
        assertThat(outcome.status()).as(line + ": " + outcome.err()).isOne();
        assertThat(contents()).as(line).isEqualTo(before);
        return outcome;
    }

    private Map<Path, String> contents() throws IOException {
        Map<Path, String> contents = new TreeMap<>();
        try (Stream<Path> files = Files.walk(folder)) {
            for (Path file : files.filter(Files::isRegularFile).toList()) {
                contents.put(file, HexFormat.of().formatHex(Files.readAllBytes(file)));
            }
        }
        return contents;
    }

    private void copyCases(String... names) throws IOException {
        for (String name : names) {
            try (InputStream bytes = getClass().getResourceAsStream("cases/" + name)) {
                Files.copy(bytes, folder.resolve(name));
            }
        }
    }
}
