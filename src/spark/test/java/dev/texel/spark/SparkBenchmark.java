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
import java.time.Duration;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.ToDoubleFunction;
import java.util.stream.Stream;
import org.apache.spark.SparkContext;

/** What {@code scripts/bench-spark} runs, as a user's program: it uses the exported API alone. */
public final class SparkBenchmark {
    private static final int RUNS = 3;
    private static final Size STACK = Size.of(1024, 192, 256);
    private static final long BUDGET_PER_WORKER = 1L << 29;
    private static final FileOptions OPTIONS = FileOptions.defaults();

    private final Path folder;
    private final int workers;
    private final String device;
    private final SparkExecutor spark;

    private interface Work {
        void run() throws IOException;
    }

    private interface LocalWork {
        void run(ChunkExecutor threads) throws IOException;
    }

    /** @param cores the CPU time of the driver and the executors, which other programs disturb less than the clock's */
    private record Seconds(double clock, double cores) {}

    /** The times of all runs but the first. */
    private record Spread(double least, double median, double most) {
        static Spread of(List<Seconds> runs, ToDoubleFunction<Seconds> kind) {
            double[] sorted = runs.stream().skip(1).mapToDouble(kind).sorted().toArray();
            return new Spread(sorted[0], sorted[RUNS / 2], sorted[RUNS - 1]);
        }

        @Override
        public String toString() {
            return "%.2f (%.2f to %.2f)".formatted(median, least, most);
        }
    }

    private SparkBenchmark(Path folder, int workers, String device, SparkContext context) {
        this.folder = folder;
        this.workers = workers;
        this.device = device;
        this.spark = SparkExecutor.on(context).withDevice(device).withMemory(BUDGET_PER_WORKER);
    }

    /** Takes a folder for the data, the number of workers, and the device. */
    public static void main(String[] args) throws IOException {
        Locale.setDefault(Locale.ROOT);
        SparkContext context = SparkContext.getOrCreate();
        try {
            new SparkBenchmark(Path.of(args[0]), Integer.parseInt(args[1]), args[2], context).run();
        } finally {
            context.stop();
        }
    }

    private void run() throws IOException {
        Path raw = folder.resolve("raw.ome.tif");
        onThreads(threads -> Images.write(camera(2 * workers), raw, threads, OPTIONS));
        try (ImageFile file = Images.open(raw)) {
            System.out.printf(
                    "on %s, a deskew of %s, %.2f GB, into %.2f GB and a pyramid%n",
                    device,
                    file.header(),
                    file.header().bytes() / 1e9,
                    deskew(file).header().bytes() / 1e9);
            compare(raw, file);
            measureDriver(raw, file.header().bytes());
            measureSteps(file);
        }
    }

    /** Opens a device for the one job, as Spark's executors do. */
    private void onThreads(LocalWork work) throws IOException {
        try (Device own = Device.open(device, Filtering.REPRODUCIBLE)) {
            work.run(ChunkExecutor.on(own).withThreads(workers).withMemory(BUDGET_PER_WORKER * workers));
        }
    }

    private static Header hyperstack(int timePoints) {
        return Header.of(Format.GREY16, STACK)
                .withLength(Dimension.CHANNEL, 2)
                .withLength(Dimension.TIME, timePoints)
                .withGeometry(Geometry.ofSpacing(0.104, 0.104, 0.3, "µm"));
    }

    /** Returns a hyperstack that costs little to make and to pack. */
    private static Source black(int timePoints) {
        return Operation.of("black", hyperstack(timePoints), _ -> (_, _, _) -> Double4.all(0));
    }

    /** Returns a hyperstack of slow ramps under five bits of noise, which packs about as a camera's pictures do. */
    private static Source camera(int timePoints) {
        return Operation.of("camera", hyperstack(timePoints), chunk -> {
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
        List<Seconds> onSpark = new ArrayList<>();
        List<Seconds> onThreads = new ArrayList<>();
        for (int run = 0; run <= RUNS; run++) {
            delete(shared);
            onSpark.add(time(() -> spark.write(deskewOf(raw), shared, OPTIONS)));
            delete(alone);
            onThreads.add(time(() -> onThreads(threads -> Images.write(deskew(file), alone, threads, OPTIONS))));
            System.out.printf(
                    "%-8s executors %6.2f s (%6.2f of CPU), threads %6.2f s (%6.2f of CPU)%n",
                    run == 0 ? "warm-up" : "run " + run,
                    onSpark.getLast().clock(),
                    onSpark.getLast().cores(),
                    onThreads.getLast().clock(),
                    onThreads.getLast().cores());
        }
        long stored = 0;
        for (Path one : files(alone)) {
            if (Files.mismatch(one, shared.resolve(alone.relativize(one))) >= 0) {
                throw new AssertionError("Spark's " + alone.relativize(one) + " differs");
            }
            stored += Files.size(one);
        }
        System.out.printf("both stores have the same %.2f GB%n", (double) stored / 1e9);
        report("seconds", onSpark, onThreads, Seconds::clock);
        report("seconds of CPU time", onSpark, onThreads, Seconds::cores);
        System.out.printf(
                "the whole job takes the threads %.2f seconds of a core for a GB of input%n%n",
                Spread.of(onThreads, Seconds::cores).median() / (file.header().bytes() / 1e9));
        delete(shared);
        delete(alone);
    }

    private void report(String what, List<Seconds> onSpark, List<Seconds> onThreads, ToDoubleFunction<Seconds> kind) {
        Spread executors = Spread.of(onSpark, kind);
        Spread threads = Spread.of(onThreads, kind);
        System.out.printf(
                "median %s: %d threads %s, %d executors %s, which is %.2f times as much%n",
                what, workers, threads, workers, executors, executors.median() / threads.median());
    }

    /** Each job is stopped after its first task, when the driver holds the records of all. */
    private void measureDriver(Path raw, double bytes) throws IOException {
        System.out.println("the driver's live heap during a job of");
        System.out.printf("%,10.1f GB  %5.1f MB%n", bytes / 1e9, liveHeapIn(deskewOf(raw)));
        for (int timePoints : new int[] {5_000, 50_000}) {
            System.out.printf(
                    "%,10.1f GB  %5.1f MB%n", hyperstack(timePoints).bytes() / 1e9, liveHeapIn(_ -> black(timePoints)));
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

    private void measureSteps(ImageFile file) throws IOException {
        Path store = folder.resolve("steps.ome.zarr");
        System.out.printf("%nseconds of a core for a GB of input%n");
        onThreads(threads -> {
            Map<String, Work> steps = new LinkedHashMap<>();
            steps.put("read the TIFF from the page cache", () -> threads.run(file, (_, _, _) -> {}));
            steps.put("read and deskew it", () -> threads.run(deskew(file), (_, _, pixels) -> pixels.read(_ -> {})));
            steps.put("convert it to Zarr with zstd", () -> Images.write(file, store, threads, OPTIONS.withLevels(1)));
            steps.put("the same with a pyramid", () -> Images.write(file, store, threads, OPTIONS));
            for (Map.Entry<String, Work> step : steps.entrySet()) {
                double cores = time(step.getValue()).cores();
                System.out.printf(
                        "%-34s %6.2f%n", step.getKey(), cores / (file.header().bytes() / 1e9));
                delete(store);
            }
        });
    }

    private static Seconds time(Work work) throws IOException {
        long cpu = cpuNanos();
        long start = System.nanoTime();
        work.run();
        return new Seconds((double) (System.nanoTime() - start) / 1e9, (double) (cpuNanos() - cpu) / 1e9);
    }

    private static long cpuNanos() {
        return Stream.concat(
                        Stream.of(ProcessHandle.current()),
                        ProcessHandle.current().children())
                .mapToLong(process ->
                        process.info().totalCpuDuration().orElse(Duration.ZERO).toNanos())
                .sum();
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
