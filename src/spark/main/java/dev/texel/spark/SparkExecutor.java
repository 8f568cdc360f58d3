package dev.texel.spark;

import dev.texel.data.Header;
import dev.texel.data.Source;
import dev.texel.device.Filtering;
import dev.texel.io.FileOptions;
import dev.texel.io.Images;
import dev.texel.ops.ValueRange;
import dev.texel.zarr.ZarrWriter;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.DoubleConsumer;
import java.util.stream.LongStream;
import org.apache.spark.SparkContext;

/**
 * Immutable settings for computing a source on Spark's executors. They read the inputs and write the result themselves,
 * so all must see the same files. The result has the bits that one process would give it.
 *
 * {@snippet :
 * SparkContext spark = SparkContext.getOrCreate();
 * Path raw = Path.of("embryo.ome.tif");
 * SparkExecutor.on(spark)
 *         .write(inputs -> Warp.deskew(inputs.open(raw), 32.45), Path.of("straight.ome.zarr"), FileOptions.defaults());
 * }
 */
public final class SparkExecutor {
    private final SparkContext context;
    private final TaskSettings settings;
    private final DoubleConsumer progress;

    /**
     * What was written, and by whom.
     *
     * @param header that of the pixels in the store
     * @param executors the IDs of those that finished a task
     * @param devices the names of those that ran a kernel
     * @param verified how many elements were compared with the reference
     */
    public record Report(Header header, List<String> executors, List<String> devices, long verified) {}

    private SparkExecutor(SparkContext context, TaskSettings settings, DoubleConsumer progress) {
        this.context = context;
        this.settings = settings;
        this.progress = progress;
    }

    /** Returns an executor whose tasks use the GPU that Spark gives them, or else the best device of their machine. */
    public static SparkExecutor on(SparkContext context) {
        return new SparkExecutor(Objects.requireNonNull(context, "context"), TaskSettings.DEFAULTS, _ -> {});
    }

    /**
     * Returns this executor with the device that each of Spark's executors opens. To {@code auto}, {@code cuda} and {@code
     * opencl} is added the number of the task's {@code gpu} resource, if it has one.
     */
    public SparkExecutor withDevice(String name) {
        TaskSettings.checkDevice(name);
        return with(new TaskSettings(name, settings.filtering(), settings.memory(), settings.verifies()));
    }

    /** Returns this executor with {@code EXACT} filtering, or the default, {@code REPRODUCIBLE}. */
    public SparkExecutor withFiltering(Filtering filtering) {
        if (filtering == Filtering.NATIVE) {
            throw new IllegalArgumentException(
                    "with NATIVE filtering the result could depend on who got a task: use REPRODUCIBLE");
        }
        return with(new TaskSettings(settings.device(), filtering, settings.memory(), settings.verifies()));
    }

    /** Returns this executor with a budget for each task, outside the heap. The default is 512 MiB for each of its cores. */
    public SparkExecutor withMemory(long bytes) {
        if (bytes < 1) {
            throw new IllegalArgumentException("the memory budget must be at least 1 byte, not " + bytes);
        }
        return with(new TaskSettings(settings.device(), settings.filtering(), bytes, settings.verifies()));
    }

    /** Returns this executor comparing every chunk with the reference. A task fails if a bit differs. */
    public SparkExecutor verifying() {
        return with(new TaskSettings(settings.device(), settings.filtering(), settings.memory(), true));
    }

    /** Returns this executor with a listener that is told, on the caller's thread, the fraction that is done. */
    public SparkExecutor withProgress(DoubleConsumer listener) {
        return new SparkExecutor(context, settings, Objects.requireNonNull(listener, "listener"));
    }

    private SparkExecutor with(TaskSettings other) {
        return new SparkExecutor(context, other, progress);
    }

    /**
     * Computes a recipe's source, and writes it as OME-Zarr. The options mean what they do to {@link Images#write}, so a
     * store that either has begun can be resumed by the other. An interrupt cancels the job.
     *
     * @throws IOException if a file fails, on the driver or in every attempt at a task, if an input changes meanwhile,
     *     or if Spark gives up. Any other exception of a task's last attempt is thrown as it is
     */
    public Report write(Recipe recipe, Path store, FileOptions options) throws IOException {
        if (!Images.isStore(store)) {
            throw new IllegalArgumentException(store
                    + ": Spark's executors can share the writing only of a Zarr store: end the name with .ome.zarr");
        }
        Inputs inputs = new Inputs();
        try {
            return write(recipe, recipe.make(inputs), inputs, store, options);
        } finally {
            inputs.close();
        }
    }

    /** Writes a recipe that the driver has followed, to get this source from these inputs. */
    Report write(Recipe recipe, Source source, Inputs inputs, Path store, FileOptions options) throws IOException {
        WorkDone work = new WorkDone();
        ZarrWriter writer;
        // The recipe is packed first, so that one which cannot travel leaves the output as it is.
        try (SparkJob job = new SparkJob(context, recipe, settings)) {
            writer = ZarrWriter.begin(store, source, options, inputs.paths());
            double all = LongStream.range(0, writer.levels())
                    .mapToDouble(level -> writer.units((int) level))
                    .sum();
            double bytesPerUnit = writer.header().bytes() / (double) writer.units(0);
            long done = 0;
            for (int level = 0; level < writer.levels(); level++) {
                long units = writer.units(level);
                double before = (double) done;
                job.run(
                        units,
                        bytesPerUnit * (double) units,
                        unitsOf(store, writer.ticket(), level),
                        part -> {
                            work.add(part);
                            part.warnings.forEach(inputs::warn);
                        },
                        fraction -> progress.accept((before + fraction * (double) units) / all));
                done += units;
            }
        }
        writer.finish();
        return new Report(writer.header(), List.copyOf(work.executors), List.copyOf(work.devices), work.verified);
    }

    private static SparkJob.Step<WorkDone> unitsOf(Path store, String ticket, int level) {
        return (visit, first, end) -> {
            Source source = visit.source();
            ZarrWriter.join(store, ticket, source).writeMissing(level, first, end, source, visit.executor());
            return visit.report();
        };
    }

    /** Measures each channel of a recipe's source, as {@link ValueRange#of} does. It fails as {@link #write} does. */
    public List<ValueRange> valueRanges(Recipe recipe) throws IOException {
        Inputs inputs = new Inputs();
        try {
            return valueRanges(recipe, recipe.make(inputs).header());
        } finally {
            inputs.close();
        }
    }

    List<ValueRange> valueRanges(Recipe recipe, Header header) throws IOException {
        AtomicReference<List<ValueRange>> all = new AtomicReference<>(List.of());
        try (SparkJob job = new SparkJob(context, recipe, settings)) {
            job.run(
                    Slabs.count(header),
                    header.bytes(),
                    (visit, first, end) -> Slabs.pack(Slabs.measure(visit.source(), first, end, visit.executor())),
                    (double[][] part) -> all.updateAndGet(some -> Slabs.merged(some, Slabs.unpack(part))),
                    progress);
        }
        return Objects.requireNonNull(all.get());
    }
}
