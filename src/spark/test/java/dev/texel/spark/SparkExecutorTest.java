package dev.texel.spark;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;
import static org.assertj.core.api.Assertions.assertThatIOException;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.texel.data.Double4;
import dev.texel.data.Format;
import dev.texel.data.Image;
import dev.texel.data.Source;
import dev.texel.device.DeviceException;
import dev.texel.io.BadFileException;
import dev.texel.io.FileOptions;
import dev.texel.io.ImageFile;
import dev.texel.io.Images;
import dev.texel.kernel.KernelException;
import dev.texel.ops.Chunk;
import dev.texel.ops.ChunkExecutor;
import dev.texel.ops.Operation;
import dev.texel.ops.ValueRange;
import dev.texel.ops.Warp;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.locks.LockSupport;
import org.apache.spark.TaskContext;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.MethodOrderer;
import org.junit.jupiter.api.Order;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestMethodOrder;
import org.junit.jupiter.api.io.TempDir;

/** Recipes capture local variables alone, since a test is not serializable. */
@TestMethodOrder(MethodOrderer.OrderAnnotation.class)
class SparkExecutorTest {
    private static final FileOptions OPTIONS = FileOptions.defaults();
    private static final long DRIVER = ProcessHandle.current().pid();

    private final SparkExecutor spark = SparkExecutor.on(LocalCluster.context()).withDevice("cpu");

    @TempDir
    Path folder;

    private Path raw;
    private Path store;

    @BeforeEach
    void writeInput() throws IOException {
        raw = Datasets.hyperstack(folder.resolve("raw.ome.tif"));
        store = folder.resolve("result.ome.zarr");
    }

    private static Source deskew(Source source) {
        return Warp.deskew(source, 32.45).toCoverslip();
    }

    private static Recipe watchedDeskew(Path input, Watched.Watcher watcher) {
        return inputs -> deskew(new Watched(inputs.open(input), watcher));
    }

    private void assertIsTheDeskewOfOneProcess() throws IOException {
        Path alone = Files.createDirectory(folder.resolve("alone")).resolve(store.getFileName());
        try (ImageFile input = Images.open(raw)) {
            Images.write(deskew(input), alone, OPTIONS);
        }
        assertThat(Datasets.files(store)).containsKey("1/zarr.json").isEqualTo(Datasets.files(alone));
    }

    @Test
    void twoProcessesWriteTheBytesOfOneAndEachOpensTheInputOnce() throws IOException {
        Path log = folder;
        Recipe deskew = watchedDeskew(raw, _ -> Watched.meet(log));
        Recipe counted = inputs -> {
            Watched.note(log, "open");
            inputs.keep(() -> Watched.note(log, "close"));
            return deskew.make(inputs);
        };
        List<Double> progress = new ArrayList<>();
        SparkExecutor.Report report = spark.withProgress(progress::add).write(counted, store, OPTIONS);

        assertIsTheDeskewOfOneProcess();
        assertThat(report.executors()).hasSize(2);
        assertThat(Watched.processes(log, "read")).doesNotContain(DRIVER);
        assertThat(Watched.processes(log, "open"))
                .hasSize(3)
                .doesNotHaveDuplicates()
                .containsExactlyInAnyOrderElementsOf(Watched.processes(log, "close"));
        assertThat(progress).isSorted().endsWith(1.0);
    }

    @Test
    @Order(Integer.MAX_VALUE) // Its replacement takes seconds to start, and no other test should wait for that.
    void killingAnExecutorPartOfTheWayChangesNoByte() throws IOException {
        Path log = folder;
        Recipe deskew = watchedDeskew(raw, _ -> {
            Watched.meet(log);
            // The first two tasks are the executors' first. So whoever has this one has finished another.
            TaskContext task = TaskContext.get();
            if (task.partitionId() == 4 && task.attemptNumber() == 0) {
                Watched.note(log, "victim");
                Watched.await(() -> false);
            }
        });
        CompletableFuture<ProcessHandle> killed = CompletableFuture.supplyAsync(() -> {
            Watched.await(() -> !Watched.processes(log, "victim").isEmpty());
            ProcessHandle victim = ProcessHandle.current()
                    .children()
                    .filter(child -> Watched.processes(log, "victim").contains(child.pid()))
                    .findAny()
                    .orElseThrow();
            assertThat(victim.destroyForcibly()).isTrue();
            return victim;
        });
        spark.write(deskew, store, OPTIONS);

        assertIsTheDeskewOfOneProcess();
        assertThat(killed.join().isAlive()).isFalse();
        List<Long> reads = Watched.processes(log, "read");
        assertThat(reads).filteredOn(process -> process == killed.join().pid()).hasSizeGreaterThan(1);
        assertThat(reads).anyMatch(process -> process != killed.join().pid());
    }

    private static Source squareRoots(Source counts) {
        return Operation.of("roots", counts.header().withFormat(Format.FLOAT), chunk -> {
            Chunk.Reader pixels = chunk.pixels(counts);
            return (x, y, z) -> Double4.all(Math.sqrt(pixels.getDouble4(x, y, z).x()));
        });
    }

    @Test
    void aKernelOfTheUsersIsCompiledFromTheApplicationsJar() throws IOException {
        Path input = raw;
        Recipe roots = inputs -> squareRoots(inputs.open(input));
        SparkExecutor.Report report = spark.verifying().write(roots, store, OPTIONS.withLevels(1));
        try (ImageFile counts = Images.open(raw)) {
            assertThat(Datasets.pixels(store)).isEqualTo(Datasets.pixels(squareRoots(counts)));
            assertThat(report.verified())
                    .isEqualTo(counts.header().stackedSize().count());
            assertThat(spark.valueRanges(roots)).isEqualTo(ValueRange.of(squareRoots(counts), ChunkExecutor.onHost()));
        }
    }

    @Test
    void aDamagedInputIsNamedAndTheJobResumesOnceItIsMended() throws IOException {
        Path log = folder;
        Path input = folder.resolve("raw.ome.zarr");
        try (ImageFile file = Images.open(raw)) {
            Images.write(file, input, OPTIONS);
        }
        Path shard = input.resolve("0/c/3/1/0/0/0");
        Path first = store.resolve("0/c/0/0/0/0/0");
        byte[] whole = Files.readAllBytes(shard);
        Files.write(shard, new byte[whole.length]);
        Recipe deskew = watchedDeskew(input, frame -> {
            Watched.note(log, "frame" + frame);
            Watched.await(() -> frame < 7 || Files.exists(first));
        });
        FileOptions resuming = OPTIONS.withJob("deskew", List.of()).withResume(true);

        assertThatExceptionOfType(BadFileException.class)
                .isThrownBy(() -> spark.write(deskew, store, resuming))
                .withMessageStartingWith(input.toString())
                .withMessageContaining("0/c/3/1/0/0/0");
        assertThatIOException().isThrownBy(() -> Images.open(store)).withMessageContaining("unfinished");
        assertThatIOException()
                .isThrownBy(() -> spark.write(deskew, store, OPTIONS.withOverwrite(false)))
                .withMessageContaining("exists");

        Files.write(shard, whole);
        List<Long> readsOfFirst = Watched.processes(log, "frame0");
        spark.write(deskew, store, resuming);
        assertThat(Watched.processes(log, "frame0")).isNotEmpty().hasSameSizeAs(readsOfFirst);
        try (ImageFile file = Images.open(raw)) {
            assertThat(Datasets.pixels(store)).isEqualTo(Datasets.pixels(deskew(file)));
        }
    }

    @Test
    void aLogBesideTheSlicesIsNoInput() throws IOException {
        Path slices = Files.createDirectory(folder.resolve("slices"));
        try (Image slice = Image.of(Format.GREY8, 4, 3)) {
            Images.write(slice, slices.resolve("z0.tif"));
            Images.write(slice, slices.resolve("z1.tif"));
        }
        Recipe logging = inputs -> new Watched(
                inputs.openSequence(slices, FileOptions.defaults()),
                _ -> Files.writeString(slices.resolve("log.txt"), "read"));
        spark.write(logging, store, OPTIONS);
        assertThat(slices.resolve("log.txt")).exists();

        Recipe touching = inputs -> new Watched(
                inputs.openSequence(slices, FileOptions.defaults()),
                _ -> Files.setLastModifiedTime(slices.resolve("z1.tif"), FileTime.fromMillis(0)));
        assertThatIOException()
                .isThrownBy(() -> spark.write(touching, store, OPTIONS))
                .withMessageContaining("z1.tif changed");
    }

    @Test
    void anInputThatChangesMeanwhileLeavesTheStoreUnfinished() throws IOException {
        Path input = folder.resolve("raw.ome.zarr");
        try (ImageFile file = Images.open(raw)) {
            Images.write(file, input, OPTIONS);
        }
        Path shard = input.resolve("0/c/3/1/0/0/0");
        Recipe touching = watchedDeskew(input, _ -> Files.setLastModifiedTime(shard, FileTime.fromMillis(0)));
        assertThatIOException()
                .isThrownBy(() -> spark.write(touching, store, OPTIONS.withLevels(1)))
                .withMessageContaining("the input %s changed", input);
        assertThatIOException().isThrownBy(() -> Images.open(store)).withMessageContaining("unfinished");
    }

    @Test
    void theDeviceIsTheGpuThatSparkAssigned() {
        Recipe deskew = watchedDeskew(raw, _ -> {});
        assertThatExceptionOfType(DeviceException.class)
                .isThrownBy(() -> spark.withDevice("cuda").write(deskew, store, OPTIONS))
                .withMessageStartingWith("cuda:999 is not available");
    }

    @Test
    void aJobThatFailsCostsNoEarlierResult() throws IOException {
        try (ImageFile file = Images.open(raw)) {
            Images.write(file, store, OPTIONS);
            assertThatIllegalArgumentException()
                    .isThrownBy(() -> spark.write(_ -> file, store, OPTIONS))
                    .withMessageContaining("captures a dev.texel.io.ImageFile");
        }
        Recipe deskew = watchedDeskew(raw, _ -> {});
        assertThatExceptionOfType(DeviceException.class)
                .isThrownBy(() -> spark.withDevice("cuda").write(deskew, store, OPTIONS));
        Recipe unreadable = watchedDeskew(raw, _ -> {
            throw new IllegalStateException("damaged");
        });
        assertThatIllegalStateException()
                .isThrownBy(() -> spark.write(unreadable, store, OPTIONS))
                .withMessage("damaged");
        assertThat(Datasets.pixels(store)).isEqualTo(Datasets.pixels(raw));

        spark.write(deskew, store, OPTIONS);
        assertIsTheDeskewOfOneProcess();
    }

    @Test
    void anInterruptCancelsTheJobAndWaitsForItsTasks() {
        Path log = folder;
        Recipe deskew = watchedDeskew(raw, frame -> {
            if (frame == 0) {
                Watched.await(() -> !Watched.processes(log, "slow").isEmpty());
            } else if (frame == 1) {
                Watched.note(log, "slow");
                Watched.await(() -> TaskContext.get().isInterrupted());
                LockSupport.parkNanos(300_000_000);
                Watched.note(log, "late");
            }
        });
        assertThatExceptionOfType(KernelException.class)
                .isThrownBy(() -> spark.withProgress(_ -> Thread.currentThread().interrupt())
                        .write(deskew, store, OPTIONS));
        assertThat(Thread.interrupted()).isTrue();
        assertThat(Watched.processes(log, "late")).isNotEmpty();
    }

    @Test
    @Order(Integer.MAX_VALUE - 1)
    void anExecutorWhoseDeviceIsLostIsReplaced() throws IOException {
        assumeTrue(Boolean.getBoolean("texel.thorough"), "a further executor's start is for texel.thorough");
        Path log = folder;
        spark.write(
                watchedDeskew(raw, frame -> {
                    List<Long> lost = Watched.processes(log, "lost");
                    if ((frame == 4 && lost.isEmpty())
                            || lost.contains(ProcessHandle.current().pid())) {
                        Watched.note(log, "lost");
                        throw DeviceException.fatal("the GPU is lost");
                    }
                }),
                store,
                OPTIONS);
        assertIsTheDeskewOfOneProcess();
        Watched.await(() ->
                ProcessHandle.of(Watched.processes(log, "lost").getFirst()).isEmpty());
    }
}
