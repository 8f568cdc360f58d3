package dev.texel.spark;

import dev.texel.data.Dimension;
import dev.texel.data.Double4;
import dev.texel.data.Format;
import dev.texel.data.Geometry;
import dev.texel.data.Header;
import dev.texel.data.Region;
import dev.texel.data.Size;
import dev.texel.data.Source;
import dev.texel.device.Device;
import dev.texel.device.Filtering;
import dev.texel.io.FileOptions;
import dev.texel.io.ImageFile;
import dev.texel.io.Images;
import dev.texel.kernel.KernelException;
import dev.texel.ops.ChunkExecutor;
import dev.texel.ops.Operation;
import dev.texel.ops.Warp;
import java.io.File;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.Stream;
import org.apache.spark.SparkContext;

/** What {@code scripts/bench-spark} runs, as a user's program: it uses the exported API alone. */
public final class SparkBenchmark {
    private static final int RUNS = 3;
    private static final Size STACK = Size.of(1024, 256, 256);
    private static final long BUDGET_PER_WORKER = 1L << 29;
    private static final FileOptions OPTIONS = FileOptions.defaults();

    private final Path folder;
    private final int workers;
    private final SparkExecutor spark;
    private final ChunkExecutor threads;

    private interface Work {
        void run() throws IOException;
    }

    private SparkBenchmark(Path folder, int workers, SparkExecutor spark, ChunkExecutor threads) {
        this.folder = folder;
        this.workers = workers;
        this.spark = spark;
        this.threads = threads;
    }

    /** Takes a folder for the data, the number of workers, and the device. */
    public static void main(String[] args) throws IOException {
        Locale.setDefault(Locale.ROOT);
        int workers = Integer.parseInt(args[1]);
        SparkContext context = SparkContext.getOrCreate();
        try (Device device = Device.open(args[2], Filtering.REPRODUCIBLE)) {
            System.out.println("device: " + device);
            new SparkBenchmark(
                            Path.of(args[0]),
                            workers,
                            SparkExecutor.on(context).withDevice(args[2]).withMemory(BUDGET_PER_WORKER),
                            ChunkExecutor.on(device).withThreads(workers).withMemory(BUDGET_PER_WORKER * workers))
                    .run();
        } finally {
            context.stop();
        }
    }

    private void run() throws IOException {
        Path raw = folder.resolve("raw.ome.tif");
        Images.write(camera(2 * workers), raw, threads, OPTIONS);
        try (ImageFile file = Images.open(raw)) {
            System.out.printf(
                    "deskew of %s, %.2f GB, into %.2f GB and a pyramid%n",
                    file.header(),
                    file.header().bytes() / 1e9,
                    deskew(file).header().bytes() / 1e9);
            compare(raw, file);
            measureDriver(raw, file.header().bytes());
            measureSteps(file);
        }
    }

    /** Returns a hyperstack of slow ramps under five bits of noise, which packs about as a camera's pictures do. */
    private static Source camera(int timePoints) {
        Header header = Header.of(Format.GREY16, STACK)
                .withLength(Dimension.CHANNEL, 2)
                .withLength(Dimension.TIME, timePoints)
                .withGeometry(Geometry.ofSpacing(0.104, 0.104, 0.3, "µm"));
        return Operation.of("camera", header, chunk -> {
            Region part = chunk.region();
            int left = part.x();
            int top = part.y();
            int front = part.z() + 256 * chunk.frame();
            return (x, y, z) -> {
                int hash = (left + x + 1031 * (top + y) + 1_000_003 * (front + z)) * 0x9e3779b1;
                hash = (hash ^ (hash >>> 15)) * 0x85ebca6b;
                return Double4.all(100 + (((left + x + top + y + front + z) >> 3) & 127) + (hash >>> 27));
            };
        });
    }

    private static Source deskew(Source raw) {
        return Warp.deskew(raw, 32.45).toCoverslip();
    }

    private static Recipe deskewOf(Path raw) {
        return inputs -> deskew(inputs.open(raw));
    }

    /** The first run of each side starts the processes and warms the JIT, and is left out. */
    private void compare(Path raw, ImageFile file) throws IOException {
        Path shared = Files.createDirectory(folder.resolve("spark")).resolve("a.ome.zarr");
        Path alone = Files.createDirectory(folder.resolve("threads")).resolve("a.ome.zarr");
        double[] onSpark = new double[RUNS + 1];
        double[] onThreads = new double[RUNS + 1];
        for (int run = 0; run <= RUNS; run++) {
            delete(shared);
            onSpark[run] = seconds(() -> spark.write(deskewOf(raw), shared, OPTIONS));
            delete(alone);
            onThreads[run] = seconds(() -> Images.write(deskew(file), alone, threads, OPTIONS));
        }
        long stored = 0;
        for (Path one : files(alone)) {
            if (Files.mismatch(one, shared.resolve(alone.relativize(one))) >= 0) {
                throw new AssertionError("Spark's " + alone.relativize(one) + " differs");
            }
            stored += Files.size(one);
        }
        System.out.printf("both stores have the same %.2f GB%n%n", (double) stored / 1e9);
        System.out.printf("%d threads    %6.2f s   %s%n", workers, median(onThreads), all(onThreads));
        System.out.printf("%d executors  %6.2f s   %s%n", workers, median(onSpark), all(onSpark));
        System.out.printf("Spark takes %.2f times as long%n%n", median(onSpark) / median(onThreads));
        delete(shared);
        delete(alone);
    }

    /** Each job is stopped after its first task, when the driver holds the records of all. */
    private void measureDriver(Path raw, double bytes) throws IOException {
        System.out.println("the driver's live heap during a job of");
        System.out.printf("%,10.1f GB  %5.1f MB%n", bytes / 1e9, liveHeapIn(deskewOf(raw)));
        for (int timePoints : new int[] {4_000, 40_000}) {
            System.out.printf(
                    "%,10.1f GB  %5.1f MB%n",
                    camera(timePoints).header().bytes() / 1e9, liveHeapIn(_ -> camera(timePoints)));
        }
    }

    private double liveHeapIn(Recipe recipe) throws IOException {
        Path store = folder.resolve("begun.ome.zarr");
        AtomicLong heap = new AtomicLong();
        try {
            spark.withProgress(_ -> {
                        System.gc();
                        heap.set(ManagementFactory.getMemoryMXBean()
                                .getHeapMemoryUsage()
                                .getUsed());
                        Thread.currentThread().interrupt();
                    })
                    .write(recipe, store, OPTIONS);
        } catch (KernelException e) {
            if (!Thread.interrupted()) {
                throw e;
            }
        }
        delete(store);
        return (double) heap.get() / 1e6;
    }

    /** Takes the process's CPU time, which other programs disturb least. */
    private void measureSteps(ImageFile file) throws IOException {
        Path store = folder.resolve("steps.ome.zarr");
        double read = coreSeconds(store, () -> threads.run(file, (_, _, _) -> {}));
        double deskewed = coreSeconds(store, () -> threads.run(deskew(file), (_, _, pixels) -> pixels.read(_ -> {})));
        double converted = coreSeconds(store, () -> Images.write(file, store, threads, OPTIONS.withLevels(1)));
        double withPyramid = coreSeconds(store, () -> Images.write(file, store, threads, OPTIONS));
        double whole = coreSeconds(store, () -> Images.write(deskew(file), store, threads, OPTIONS));
        double gigabytes = file.header().bytes() / 1e9;
        System.out.printf("%ncore-seconds for a GB of input%n");
        System.out.printf("read the TIFF from the page cache  %6.2f%n", read / gigabytes);
        System.out.printf("read and deskew it                 %6.2f%n", deskewed / gigabytes);
        System.out.printf("convert it to Zarr, with zstd      %6.2f%n", converted / gigabytes);
        System.out.printf("the same with a pyramid            %6.2f%n", withPyramid / gigabytes);
        System.out.printf("the whole job                      %6.2f%n", whole / gigabytes);
    }

    private static double coreSeconds(Path store, Work work) throws IOException {
        double[] seconds = new double[RUNS + 1];
        for (int run = 0; run <= RUNS; run++) {
            long before = cpuNanos();
            work.run();
            seconds[run] = (double) (cpuNanos() - before) / 1e9;
            delete(store);
        }
        return median(seconds);
    }

    private static long cpuNanos() {
        return ProcessHandle.current().info().totalCpuDuration().orElseThrow().toNanos();
    }

    private static double seconds(Work work) throws IOException {
        long start = System.nanoTime();
        work.run();
        return (double) (System.nanoTime() - start) / 1e9;
    }

    private static double median(double[] runs) {
        return Arrays.stream(runs).skip(1).sorted().toArray()[RUNS / 2];
    }

    private static List<String> all(double[] runs) {
        return Arrays.stream(runs).mapToObj("%.2f"::formatted).toList();
    }

    private static List<Path> files(Path store) throws IOException {
        try (Stream<Path> all = Files.walk(store)) {
            return all.filter(Files::isRegularFile).toList();
        }
    }

    private static void delete(Path store) throws IOException {
        if (Files.exists(store)) {
            try (Stream<Path> all = Files.walk(store)) {
                all.sorted(Comparator.reverseOrder()).map(Path::toFile).forEach(File::delete);
            }
        }
    }
}
