package dev.texel.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.texel.data.Format;
import dev.texel.data.Header;
import dev.texel.data.Size;
import dev.texel.io.Images;
import dev.texel.testing.Samples;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Phaser;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;

class BatchTest extends CommandTest {
    @BeforeEach
    void writeInputs() throws IOException {
        writeSix("in/a.png");
        writeSix("in/b.v2.tif");
    }

    @Test
    void filesKeepTheirNamesInANewFolder() throws IOException {
        assertThat(texel("flip ~in/a.png ~in/b.v2.tif ~out").succeeded()).containsOnlyOnce("device: ");
        assertThat(values("out/a.png")).containsExactly(3, 2, 1, 6, 5, 4);
        assertThat(values("out/b.v2.tif")).containsExactly(3, 2, 1, 6, 5, 4);
    }

    @Test
    void aFolderStandsForItsImagesAndFormatChangesTheirEndings() {
        texel("convert ~in ~out --format npy --jobs 1").succeeded();
        assertThat(folder.resolve("out").toFile().list()).containsExactlyInAnyOrder("a.npy", "b.v2.npy");
    }

    @Test
    void anEndingThatIsOnlyReadGivesWayToOneThatIsWritten() throws IOException {
        writeText("in/bits.PBM", "P1 2 1 10");
        Files.move(folder.resolve("in/b.v2.tif"), folder.resolve("in/planes.stk"));
        texel("flip ~in ~out").succeeded();
        assertThat(folder.resolve("out").toFile().list()).containsExactlyInAnyOrder("a.png", "bits.pgm", "planes.tif");
        assertThat(values("out/bits.pgm")).containsExactly(255, 0);
    }

    @Test
    @EnabledOnOs(value = OS.LINUX, disabledReason = "elsewhere a name must be text")
    void aNameInAnotherEncodingKeepsItsBytes() throws IOException {
        Files.move(folder.resolve("in/a.png"), Path.of(URI.create(folder.toUri() + "in/caf%E9.png")));
        texel("flip ~in ~out").succeeded();
        texel("flip ~in ~out --format npy --overwrite").succeeded();
        assertThat(List.of("png", "npy"))
                .allMatch(ending -> Files.exists(Path.of(URI.create(folder.toUri() + "out/caf%E9." + ending))));
    }

    @Test
    void whatIsPassedOverIsNamed() throws IOException {
        writeText("in/notes.txt", "no image");
        writeText("in/.hidden", "no image");
        writeSix("in/deeper/c.png");

        assertThat(run("flip ~in ~out").endedWith(0))
                .contains("passed over", "notes.txt", "deeper")
                .doesNotContain("hidden");
    }

    @Test
    void doubleEndingsAreOneEndingAndADataFileGoesWithItsHeader() throws IOException {
        for (String name : List.of("c.ome.tif", "d.NII.GZ", "e.nhdr")) {
            writeSix("volumes/" + name);
        }
        run("flip ~volumes ~same").succeeded();
        run("flip ~volumes ~arrays --format npy").succeeded();

        assertThat(folder.resolve("same").toFile().list())
                .containsExactlyInAnyOrder(folder.resolve("volumes").toFile().list());
        assertThat(folder.resolve("arrays").toFile().list()).containsExactlyInAnyOrder("c.npy", "d.npy", "e.npy");
        assertThat(values("same/e.nhdr")).containsExactly(3, 2, 1, 6, 5, 4);
    }

    @Test
    void aSubstitutedEndingDoesNotTakeANeighboursName() throws IOException {
        writeText("in/a.pbm", "P1 2 1 10");
        writeSix("in/a.pgm");
        run("flip ~in ~out").succeeded();

        assertThat(values("out/a.pgm")).hasSize(6);
        assertThat(values("out/a.pbm.pgm")).hasSize(2);
    }

    @Test
    void smallFilesShareTheBudgetAndALargeOneWaitsForAllOfIt() {
        MemoryBudget budget = new MemoryBudget(4000, 4);
        Header small = Header.of(Format.GREY8, Size.of(10, 10));
        Header large = Header.of(Format.GREY8, Size.of(100, 100));
        CompletableFuture<MemoryBudget.Share> all;
        try (var first = budget.admit(small, small);
                var second = budget.admit(small, small)) {
            assertThat(List.of(first.bytes(), second.bytes())).containsOnly(1000L);
            all = CompletableFuture.supplyAsync(() -> budget.admit(large, small));
            assertThat(all).failsWithin(Duration.ofMillis(20));
        }
        assertThat(all.join().bytes()).isEqualTo(4000);
        assertThat(all.join().threads(1)).isEqualTo(FileThreadPool.DEFAULT_COUNT);
    }

    @Test
    void oneFileGoesIntoAFolderThatEndsInASlash() {
        texel("flip ~in/a.png ~out/").succeeded();
        assertThat(folder.resolve("out/a.png")).isRegularFile();
    }

    @Test
    void aBadFileDoesNotStopTheRest() throws IOException {
        writeText("in/broken.png", "cut");
        writeSix("in/c.png");
        Outcome outcome = texel("flip ~in ~out");
        assertThat(outcome.status()).isOne();
        assertThat(outcome.err()).hasLineCount(2).contains("broken.png: ", "1 of 4 files failed");
        assertThat(folder.resolve("out").toFile().list()).containsExactlyInAnyOrder("a.png", "b.v2.tif", "c.png");
    }

    @Test
    void twoInputsWithOneOutputAreRefusedBeforeAnyWork() throws IOException {
        writeSix("other/A.tif");
        assertThat(texel("flip ~in ~other ~out --format png").endedWith(2)).contains("in/a.png and ", "other/A.tif");
        assertThat(folder.resolve("out")).doesNotExist();
    }

    @Test
    void aForgottenFolderDoesNotCostTheLastInput() throws IOException {
        writeSix("in/c.png");
        assertThat(texel("flip ~in/a.png ~in/b.v2.tif ~in/c.png").endedWith(2)).contains("must be the folder");
        assertThat(values("in/c.png")).containsExactly(1, 2, 3, 4, 5, 6);
    }

    @Test
    void onlyAPersonSeesTheBarAndItIsWipedAtTheEnd() {
        assertThat(texel(Terminal.Audience.PERSON, "flip ~in ~out").err())
                .contains("#-", "] 1/2")
                .endsWith(" \r");
        assertThat(texel(Terminal.Audience.LOG, "flip ~in ~logged").err()).isEmpty();
        assertThat(texel(Terminal.Audience.PERSON, "flip ~in/a.png ~one/").err())
                .isEmpty();
    }

    @Test
    void workersOverlap() {
        Phaser together = new Phaser(2);
        try (FileThreadPool threads = new FileThreadPool(2)) {
            List<CompletableFuture<Integer>> meetings =
                    threads.start(List.of(1, 2), _ -> together.arriveAndAwaitAdvance());
            assertThat(meetings.stream().map(FileThreadPool::await)).containsExactly(1, 1);
        }
    }

    @Test
    void everySampleComesThroughWithItsTypeAndValues() throws IOException {
        List<Path> inputs =
                FolderScan.images(List.of(Samples.path("png"), Samples.path("tiff"), Samples.path("npy")), _ -> {});
        Path out = folder.resolve("out");
        Outcome outcome = texel(
                "rotate --angle 0",
                Stream.concat(inputs.stream(), Stream.of(out)).toArray());
        assertThat(outcome.status()).as(outcome.err()).isZero();
        for (Path input : inputs) {
            try (var before = Images.read(input);
                    var after = Images.read(out.resolve(input.getFileName()))) {
                assertThat(after).as(input.toString()).hasToString(before.toString());
                before.read(old -> after.read(now ->
                        assertThat(now.mismatch(old)).as(input.toString()).isEqualTo(-1)));
            }
        }
    }
}
