package dev.texel.zarr;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Assumptions.assumeFalse;

import dev.texel.data.Dimension;
import dev.texel.data.Format;
import dev.texel.data.Header;
import dev.texel.data.Image;
import dev.texel.data.Region;
import dev.texel.data.Size;
import dev.texel.data.Source;
import dev.texel.device.Device;
import dev.texel.device.Filtering;
import dev.texel.io.BadFileException;
import dev.texel.io.FileOptions;
import dev.texel.io.ImageFile;
import dev.texel.io.Images;
import dev.texel.ops.Axis;
import dev.texel.ops.ChunkExecutor;
import dev.texel.ops.Warp;
import dev.texel.testing.TestDevices;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.FutureTask;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What becomes of a folder that exists: it is resumed, replaced or left alone. */
class ReplacingTest {
    private static final Image PIXELS =
            Stores.noise(Header.of(Format.GREY8, Size.of(300, 8)).withLength(Dimension.TIME, 4));
    private static final long FRAME = 300 * 8;
    private static final ChunkExecutor ONE_THREAD = ChunkExecutor.onHost().withThreads(1);

    @TempDir
    Path folder;

    private Path store;
    private Path input;
    private FileOptions job;

    @BeforeEach
    void nameTheFiles() throws IOException {
        store = folder.resolve("a.zarr");
        input = Files.writeString(folder.resolve("input"), "raw");
        job = Stores.QUIET.withJob("copy", List.of(input));
    }

    private void stopAfterThreeFrames(FileOptions options) {
        assertThatThrownBy(() -> Images.write(new Stores.Counted(PIXELS, 3 * FRAME), store, ONE_THREAD, options))
                .hasMessage("stopped");
    }

    private void assertKept(FileOptions options, Source source, String words) throws IOException {
        var before = Stores.files(folder);
        assertThatThrownBy(() -> Images.write(source, store, options))
                .isInstanceOf(BadFileException.class)
                .hasMessageContaining(words);
        assertThat(Stores.files(folder)).isEqualTo(before);
    }

    @ParameterizedTest
    @ValueSource(strings = {"0.5", "0.4"})
    void resumingComputesOnlyWhatIsMissing(String version) throws IOException {
        FileOptions options = job.withStoreVersion(version).withResume(true);
        stopAfterThreeFrames(options);
        var rest = new Stores.Counted(PIXELS, FRAME);
        Images.write(rest, store, ChunkExecutor.onHost().withMemory(2000), options);
        assertThat(rest.pixels()).hasValue(FRAME);

        Path straight = folder.resolve("straight.zarr");
        Images.write(PIXELS, straight, options.withResume(false));
        assertThat(Stores.files(store)).isEqualTo(Stores.files(straight));

        // What is whole is not touched, even where another program has since emptied a part of it.
        Files.setLastModifiedTime(store, FileTime.fromMillis(0));
        Images.write(new Stores.Counted(PIXELS, 0), store, options);
        assertThat(Files.getLastModifiedTime(store).toMillis()).isZero();
        Files.delete(store.resolve(version.equals("0.5") ? "0/c/2/0/0" : "0/2/0/0"));
        var masked = Stores.files(store);
        List<String> warnings = new ArrayList<>();
        Images.write(new Stores.Counted(PIXELS, 0), store, options.withWarnings(warnings::add));
        ZarrWriter driver = ZarrWriter.begin(store, PIXELS, options);
        ZarrWriter.join(store, driver.ticket(), PIXELS).writeMissing(0, 0, driver.units(0), PIXELS, ONE_THREAD);
        driver.finish();
        assertThat(Stores.files(store)).isEqualTo(masked);
        assertThat(warnings).singleElement().asString().contains("already whole");
    }

    @Test
    void aDamagedShardOfAnUnfinishedStoreIsNamedWithTheCure() throws IOException {
        stopAfterThreeFrames(job);
        Path shard = store.resolve("0/c/1/0/0");
        byte[] bytes = Files.readAllBytes(shard);
        bytes[100]++;
        Files.write(shard, bytes);
        assertThatThrownBy(() -> Images.write(PIXELS, store, job.withResume(true)))
                .hasMessageContainingAll("0/c/1/0/0", "delete that file, and resume");
        Files.delete(shard);
        Images.write(PIXELS, store, job.withResume(true));
        assertThat(Stores.pixels(store, job)).isEqualTo(Stores.pixels(PIXELS));
    }

    @Test
    void resumingRefusesAnyChange() throws IOException {
        stopAfterThreeFrames(job);
        FileOptions again = job.withResume(true);
        assertKept(job.withOverwrite(false), PIXELS, "give --resume");
        assertKept(Stores.QUIET.withResume(true), PIXELS, "withJob");
        assertKept(again.withJob("flip", List.of(input)), PIXELS, "begun (then: copy; now: flip)");
        assertKept(again.withChunkSize(Size.of(8, 8)), PIXELS, "the options have changed");
        assertKept(again.withCompressionLevel(4), PIXELS, "begun (the compression level)");
        assertKept(again, PIXELS.withHeader(PIXELS.header().withTimeStep(2)), "the options have changed");
        assertKept(again.withJob("copy", List.of()), PIXELS, "the input has changed");
        Files.setLastModifiedTime(input, FileTime.fromMillis(0));
        assertKept(again, PIXELS, "the input has changed");

        stopAfterThreeFrames(Stores.QUIET);
        assertKept(again, PIXELS, "does not say what it was computed from");
    }

    @Test
    void aDevicesOwnFilterIsNotMixedWithTheModel() throws IOException {
        FileOptions again = job.withResume(true);
        try (Device own = TestDevices.open("opencl", Filtering.NATIVE)) {
            assumeFalse(own.isReproducible(), "this device's filter is the model's");
            ChunkExecutor vendor = ChunkExecutor.on(own).withThreads(1);
            assertThatThrownBy(() -> Images.write(new Stores.Counted(PIXELS, FRAME), store, vendor, job))
                    .hasMessage("stopped");
            assertKept(again, PIXELS, "begun with the own filter of opencl");

            ZarrWriter shared = ZarrWriter.begin(store, PIXELS, job);
            assertThatThrownBy(() -> shared.write(0, 0, PIXELS, vendor)).hasMessageContaining("REPRODUCIBLE");
            assertThatThrownBy(() -> Images.write(PIXELS, store, vendor.withRunner(own::run), again))
                    .hasMessageContaining("begun with the model's filter");
        }
    }

    @Test
    void aChangedChunkOfAnInputStoreIsAChangedInput() throws IOException {
        Path raw = folder.resolve("raw.zarr");
        Images.write(PIXELS, raw, Stores.QUIET);
        FileOptions options = Stores.QUIET.withJob("copy", List.of(raw)).withResume(true);
        stopAfterThreeFrames(options);
        Files.delete(raw.resolve("0/c/1/0/0"));
        assertKept(options, PIXELS, "the input has changed");
    }

    @Test
    void whatAKillLeavesOfAnOldStoreIsNotResumed() throws IOException {
        stopAfterThreeFrames(job);
        Files.copy(
                store.resolve("0/c/0/0/0"),
                Files.createDirectories(store.resolve("0/c/3/0")).resolve("0"));
        Stores.edit(store.resolve(".texel-unfinished"), "\"encoding\"", "\"clearing\":true,$0");
        Images.write(PIXELS, store, job.withResume(true));
        assertThat(Stores.pixels(store, job)).isEqualTo(Stores.pixels(PIXELS));
    }

    @Test
    void nothingOfAnOldStoreIsLeft() throws IOException {
        Path fresh = Files.createDirectory(folder.resolve("fresh.zarr"));
        Image small = Image.of(Format.GREY8, 2, 2);
        Images.write(small, fresh, Stores.QUIET.withOverwrite(false));
        Images.write(PIXELS, store, Stores.QUIET.withStoreVersion("0.4"));
        assertKept(Stores.QUIET.withOverwrite(false), small, "give --overwrite");
        stopAfterThreeFrames(job);
        Images.write(small, store, Stores.QUIET);
        assertThat(Stores.files(store)).isEqualTo(Stores.files(fresh));
    }

    @Test
    void onlyAStoreIsRemoved() throws IOException {
        Files.writeString(Files.createDirectory(store).resolve("1"), "a thesis");
        assertKept(job, PIXELS, "it is no Zarr store");
        assertKept(job.withResume(true), PIXELS, "it is no Zarr store");
        Files.delete(store.resolve("1"));
        Images.write(PIXELS, store, job);
        for (String name : List.of("notes.txt", "2024", "0/c/0/notes.txt", "results/1")) {
            Files.createDirectories(store.resolve(name).getParent());
            Files.writeString(store.resolve(name), "a thesis");
            assertKept(job, PIXELS, "it holds " + name);
            Files.delete(store.resolve(name));
        }
        Files.createSymbolicLink(store.resolve("0/c/7"), folder);
        assertKept(job, PIXELS, "it holds 0/c/7");
        Files.delete(store.resolve("0/c/7"));
        Files.createSymbolicLink(store, Files.move(store, folder.resolve("elsewhere.zarr")));
        assertKept(job, PIXELS, "it is a symbolic link");
        Files.delete(store);
        Files.writeString(store, "a file");
        assertKept(job, PIXELS, "is no Zarr store");
    }

    @Test
    void labelsAndOtherArraysAreNotRemovedWithTheImage() throws IOException {
        Images.write(PIXELS, store, job);
        Files.move(store.resolve("1"), store.resolve("half"));
        assertKept(job, PIXELS, "it holds half, which is no level");
        Stores.edit(store.resolve("zarr.json"), "\"1\"", "\"half\"");
        Path nuclei = Files.createDirectory(store.resolve("labels")).resolve("nuclei.zarr");
        Images.write(Image.of(Format.GREY8, 2, 2), nuclei, job);
        assertKept(job, PIXELS, "it holds labels/nuclei.zarr/0");

        Files.move(nuclei, folder.resolve("nuclei.zarr"));
        Images.write(PIXELS, store, job);
        assertThat(store.resolve("half")).doesNotExist();
    }

    @Test
    void aJobThatFailsAtOnceCostsNoOldStore() throws IOException {
        Images.write(PIXELS, store, job);
        var before = Stores.files(store);
        assertThatThrownBy(() -> Images.write(new Stores.Counted(PIXELS, 0), store, job))
                .hasMessage("stopped");
        assertThatThrownBy(() -> Images.write(Warp.flip(PIXELS, Axis.X), store, ONE_THREAD.withMemory(1), job))
                .hasMessageContaining("memory budget");
        assertThat(Stores.files(store)).isEqualTo(before);
    }

    @ParameterizedTest
    @ValueSource(strings = {"0.5", "0.4"})
    void anOldStoreStaysUntilItsSuccessorIsWhole(String version) throws IOException {
        Source old = Warp.flip(PIXELS, Axis.X);
        Images.write(old, store, Stores.QUIET);
        FileOptions options = job.withStoreVersion(version);
        stopAfterThreeFrames(options.withJob("another", List.of()));
        stopAfterThreeFrames(options);
        assertThat(Stores.pixels(store, job)).isEqualTo(Stores.pixels(old));
        assertKept(options.withOverwrite(false), PIXELS, "give --resume");
        assertKept(options.withResume(true).withLevels(1), PIXELS, "the options have changed");

        Images.write(
                new Stores.Counted(PIXELS, FRAME),
                store,
                options.withOverwrite(false).withResume(true));
        Path straight = folder.resolve("straight.zarr");
        Images.write(PIXELS, straight, options);
        assertThat(Stores.files(store)).isEqualTo(Stores.files(straight));
        assertThat(store).isDirectoryNotContaining("glob:**/.texel*");
    }

    @Test
    void whatAnOldStoreGainsMeanwhileIsNotRemoved() throws IOException {
        Images.write(Image.of(Format.GREY8, 2, 2), store, Stores.QUIET);
        ZarrWriter driver = ZarrWriter.begin(store, PIXELS, job);
        for (int level = 0; level < driver.levels(); level++) {
            ZarrWriter.join(store, driver.ticket(), PIXELS)
                    .writeMissing(level, 0, driver.units(level), PIXELS, ONE_THREAD);
        }
        Path notes = Files.writeString(store.resolve("notes.txt"), "a thesis");
        assertThatThrownBy(driver::finish).hasMessageContaining("it holds notes.txt");
        assertThat(Stores.pixels(store, job)).hasSize(4);

        Files.delete(notes);
        ZarrWriter later = ZarrWriter.begin(store, PIXELS, job.withResume(true));
        assertThatThrownBy(driver::finish).hasMessageContaining("replaced");
        later.finish();
        assertThat(later.isWritten(0, 0)).isTrue();
        assertThat(Stores.pixels(store, job)).isEqualTo(Stores.pixels(PIXELS));
    }

    /** Returns the pixels, and makes a change once they are being read. */
    private static Source meanwhile(Callable<?> change) {
        FutureTask<?> once = new FutureTask<>(change);
        return new Source() {
            @Override
            public Header header() {
                return PIXELS.header();
            }

            @Override
            public void read(int frame, Region region, Image target) {
                once.run();
                assertThat(once).succeedsWithin(Duration.ofMinutes(1));
                PIXELS.read(frame, region, target);
            }
        };
    }

    @Test
    void anInputThatChangesMeanwhileGivesNoImage() throws IOException {
        Path raw = folder.resolve("raw.zarr");
        Images.write(PIXELS, raw, Stores.QUIET.withStoreVersion("0.4"));
        record Change(Path input, Callable<?> action) {}
        for (Change change : List.of(
                new Change(input, () -> Files.writeString(input, "longer")),
                new Change(raw, () -> Files.deleteIfExists(raw.resolve("0/1/0/0"))),
                new Change(raw, () -> Files.writeString(raw.resolve(".zattrs"), "{}")),
                new Change(folder, () -> Files.createFile(folder.resolve("9.tif"))),
                new Change(input, () -> Files.deleteIfExists(input)))) {
            FileOptions options = Stores.QUIET.withJob("copy", List.of(change.input));
            assertThatThrownBy(() -> Images.write(meanwhile(change.action), store, options))
                    .hasMessageContaining("the input %s changed", change.input);
            assertThatThrownBy(() -> Images.open(store)).hasMessageContaining("unfinished");
        }

        // Neither the result nor a hidden file changes the folder that holds it.
        Source browsed = meanwhile(() -> Files.createFile(folder.resolve(".DS_Store")));
        Images.write(browsed, store, Stores.QUIET.withJob("copy", List.of(folder)));
        assertThat(Stores.pixels(store, job)).isEqualTo(Stores.pixels(PIXELS));
    }

    @Test
    void anInputIsNotRemoved() throws IOException {
        Images.write(PIXELS, store, job);
        assertKept(job.withJob("copy", List.of(store.resolve("1"))), PIXELS, "holds the input");
        for (Path read : List.of(store, store.resolve("0"))) {
            try (ImageFile file = Images.open(read)) {
                assertKept(Stores.QUIET, Warp.flip(file, Axis.X), "it is an input");
            }
        }
    }

    @Test
    void aResultThatCannotBeWrittenCostsNoOldOne() throws IOException {
        Images.write(PIXELS, store, job);
        assertKept(job.withStoreVersion("0.3"), PIXELS, "0.5 or 0.4");
        assertKept(job.withCompressionLevel(23), PIXELS, "from 1 to 22");
        Source huge = Warp.resize(Image.of(Format.GREY8, 2, 2, 2), Size.of(2_000_000, 2_000_000, 2_000_000));
        assertKept(job, huge, "the disk has no room");
        assertKept(job.withChunkSize(Size.of(4096, 4096, 4096)), huge, "the most is 1 GiB");
    }
}
