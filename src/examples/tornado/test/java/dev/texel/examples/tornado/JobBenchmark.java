package dev.texel.examples.tornado;

import static uk.ac.manchester.tornado.api.enums.DataTransferMode.EVERY_EXECUTION;
import static uk.ac.manchester.tornado.api.enums.DataTransferMode.FIRST_EXECUTION;

import dev.texel.tornado.TextureTaskGraph;
import java.util.Objects;
import java.util.concurrent.TimeUnit;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.BenchmarkMode;
import org.openjdk.jmh.annotations.Fork;
import org.openjdk.jmh.annotations.Measurement;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.annotations.OutputTimeUnit;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.TearDown;
import org.openjdk.jmh.annotations.Warmup;
import uk.ac.manchester.tornado.api.TaskGraph;
import uk.ac.manchester.tornado.api.TornadoExecutionPlan;
import uk.ac.manchester.tornado.api.common.TornadoFunctions;
import uk.ac.manchester.tornado.api.exceptions.TornadoExecutionPlanException;
import uk.ac.manchester.tornado.api.types.arrays.DoubleArray;
import uk.ac.manchester.tornado.api.types.arrays.FloatArray;
import uk.ac.manchester.tornado.api.types.images.ImageFloat;
import uk.ac.manchester.tornado.api.types.vectors.Short2;
import uk.ac.manchester.tornado.api.types.volumes.VolumeShort2;

/** The time of one {@code execute()} of each job, whose result stays on the device. {@code tornado-run bench} runs it. */
@State(Scope.Benchmark)
@BenchmarkMode(Mode.AverageTime)
@OutputTimeUnit(TimeUnit.MICROSECONDS)
// Tuning a launch shape takes about 200 launches, of up to 20 ms with an upload, and two seconds of compiling.
@Warmup(iterations = 8, time = 1)
@Measurement(iterations = 5, time = 1)
@Fork(1)
public class JobBenchmark {
    /** Whose kernel runs. */
    public enum Kernel {
        STOCK,
        TEXEL
    }

    /** What happens to the first input between executions. */
    public enum Input {
        /** Nothing. */
        RESIDENT,
        /** A task of TornadoVM's writes one number of it: the cheapest change, which costs Texel a whole copy. */
        REWRITTEN,
        /** It comes from the host. */
        UPLOADED
    }

    @Param({"COPY", "SUM", "ROTATE", "TRANSPOSE", "SLICE", "MULTIPLY", "MULTIPLY_DOUBLES"})
    public String job = "ROTATE";

    @Param
    public Input input = Input.RESIDENT;

    @Param
    public Kernel kernel = Kernel.TEXEL;

    @Param("8192")
    public int side;

    private @Nullable TornadoExecutionPlan plan;

    @Setup
    public void plan() {
        Job which = Job.valueOf(job);
        Job.Work work = which.work(Pictures.rings(side, side, 1));
        Object first = work.inputs().getFirst();
        Object[] others = work.inputs().stream().skip(1).toArray();
        int mode = input == Input.UPLOADED ? EVERY_EXECUTION : FIRST_EXECUTION;
        if (kernel == Kernel.STOCK) {
            TaskGraph graph =
                    new TaskGraph(Job.GRAPH).transferToDevice(mode, first).transferToDevice(FIRST_EXECUTION, others);
            rewrite(first, (code, it) -> graph.task("rewrite", code, it));
            StockPlan stock =
                    new StockPlan(StockKernels.addTo(graph, which, work).persistOnDevice(work.output()), which, work);
            System.out.println(stock.best);
            plan = stock.plan;
        } else {
            TextureTaskGraph graph = new TextureTaskGraph(Job.GRAPH)
                    .transferToDevice(mode, first)
                    .transferToDevice(FIRST_EXECUTION, others);
            rewrite(first, (code, it) -> graph.task("rewrite", code, it));
            plan = new TornadoExecutionPlan(
                    which.addTo(graph, work).persistOnDevice(work.output()).snapshot());
        }
        plan.execute();
    }

    @SuppressWarnings("unchecked") // Each method is picked for the class of the object that it is given.
    private void rewrite(Object first, BiConsumer<TornadoFunctions.Task1<Object>, Object> graph) {
        TornadoFunctions.Task1<?> code = switch (first) {
            case ImageFloat _ -> (TornadoFunctions.Task1<ImageFloat>) JobBenchmark::touchImage;
            case VolumeShort2 _ -> (TornadoFunctions.Task1<VolumeShort2>) JobBenchmark::touchVolume;
            case FloatArray _ -> (TornadoFunctions.Task1<FloatArray>) JobBenchmark::touchFloats;
            default -> (TornadoFunctions.Task1<DoubleArray>) JobBenchmark::touchDoubles;
        };
        if (input == Input.REWRITTEN) {
            graph.accept((TornadoFunctions.Task1<Object>) code, first);
        }
    }

    static void touchImage(ImageFloat image) {
        image.set(0, 1 - image.get(0));
    }

    static void touchVolume(VolumeShort2 volume) {
        volume.set(0, 0, 0, new Short2((short) (1 - volume.get(0, 0, 0).getX()), (short) 0));
    }

    static void touchFloats(FloatArray floats) {
        floats.set(0, 1 - floats.get(0));
    }

    static void touchDoubles(DoubleArray doubles) {
        doubles.set(0, 1 - doubles.get(0));
    }

    @Benchmark
    public void execute() {
        Objects.requireNonNull(plan).execute();
    }

    @TearDown
    public void close() throws TornadoExecutionPlanException {
        Objects.requireNonNull(plan).close();
    }
}
