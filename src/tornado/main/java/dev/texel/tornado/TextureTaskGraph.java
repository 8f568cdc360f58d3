package dev.texel.tornado;

import static uk.ac.manchester.tornado.api.enums.DataTransferMode.UNDER_DEMAND;

import dev.texel.device.Filtering;
import dev.texel.device.Statistics;
import dev.texel.kernel.KernelException;
import dev.texel.kernel.KernelRefusedException;
import dev.texel.kernel.Task;
import java.util.Collection;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;
import uk.ac.manchester.tornado.api.AccessorParameters;
import uk.ac.manchester.tornado.api.GridScheduler;
import uk.ac.manchester.tornado.api.ImmutableTaskGraph;
import uk.ac.manchester.tornado.api.KernelContext;
import uk.ac.manchester.tornado.api.TaskGraph;
import uk.ac.manchester.tornado.api.TornadoExecutionPlan;
import uk.ac.manchester.tornado.api.common.TaskPackage;
import uk.ac.manchester.tornado.api.enums.DataTransferMode;

/**
 * A TornadoVM {@link TaskGraph} whose tasks may use the texture unit. Texture tasks and TornadoVM's own run in the
 * order in which they were added, on the same device buffers. One thread at a time may use a graph.
 *
 * {@snippet :
 * class Kernels {
 *     static void shift(ImageFloat in, Sampler sampler, ImageFloat out, float dx) {
 *         for (@Parallel int y = 0; y < out.Y(); y++) {
 *             for (@Parallel int x = 0; x < out.X(); x++) {
 *                 out.set(x, y, Tex.sample(in, sampler, x + 0.5f + dx, y + 0.5f));
 *             }
 *         }
 *     }
 * }
 * ImageFloat in = new ImageFloat(640, 480);
 * ImageFloat out = new ImageFloat(640, 480);
 * TextureTaskGraph graph = new TextureTaskGraph("s0")
 *         .transferToDevice(DataTransferMode.EVERY_EXECUTION, in)
 *         .textureTask("shift", Kernels::shift, in, Sampler.linear(), out, 0.25f)
 *         .transferToHost(DataTransferMode.EVERY_EXECUTION, out);
 * try (var plan = new TornadoExecutionPlan(graph.snapshot())) {
 *     plan.execute();
 * }
 * }
 */
public final class TextureTaskGraph extends TextureTasks {
    /** Allows for 256 roundings of a float as large as any in the result. */
    private static final double TOLERANCE = 0x1p-16;

    private final GraphSpec spec;

    /** Starts an empty graph. It needs no device, and of TornadoVM only the API, until it is to run on one. */
    public TextureTaskGraph(String name) {
        spec = new GraphSpec(Objects.requireNonNull(name, "name"));
    }

    /** Sends objects to the device, as often as the {@link DataTransferMode} says. */
    public TextureTaskGraph transferToDevice(int mode, Object... objects) {
        spec.inputs.add(new GraphSpec.Transfer(mode, movable(objects)));
        return this;
    }

    /** Brings objects back to the host, as often as the {@link DataTransferMode} says. */
    public TextureTaskGraph transferToHost(int mode, Object... objects) {
        spec.outputs.add(new GraphSpec.Transfer(mode, movable(objects)));
        return this;
    }

    /** Leaves objects on the device for other graphs of the plan, which may also change them. */
    public TextureTaskGraph persistOnDevice(Object... objects) {
        return transferToHost(UNDER_DEMAND, objects);
    }

    /** Takes objects that the graph of this name has left on the device. */
    public TextureTaskGraph consumeFromDevice(String graphName, Object... objects) {
        spec.consumed.add(new GraphSpec.Consumed(graphName, movable(objects)));
        return this;
    }

    /** Takes objects that the graph which ran last has left on the device. */
    public TextureTaskGraph consumeFromDevice(Object... objects) {
        return consumeFromDevice(spec.name, objects);
    }

    /** Adds a kernel in the backend's own language, from a file. It must be the graph's first task. */
    public TextureTaskGraph prebuiltTask(String id, String entryPoint, String file, AccessorParameters parameters) {
        return addTask(TaskPackage.createPrebuiltTask(id, entryPoint, file, parameters));
    }

    /** Adds a kernel in the backend's own language, with its atomics' first values. It must be the first task. */
    public TextureTaskGraph prebuiltTask(
            String id, String entryPoint, String file, AccessorParameters parameters, int[] atomics) {
        return addTask(
                TaskPackage.createPrebuiltTask(id, entryPoint, file, parameters).withAtomics(atomics));
    }

    /**
     * Adds one of Texel's own tasks, such as a ready operation. The function is called again for each device and for
     * the JVM, and must make the same task each time.
     */
    public TextureTaskGraph operation(String id, Function<Operands, Task> maker) {
        return add(new TaskSpec.OperationTask(id, Objects.requireNonNull(maker, "maker")));
    }

    /**
     * Gives the grid of each task that takes a {@link KernelContext}, under the name {@code graph.task}. A grid is read
     * at each execution. The plan's own scheduler may give it instead, but {@link #runOnJvm} and {@link #verify} have
     * no plan.
     */
    public TextureTaskGraph withGridScheduler(GridScheduler grids) {
        spec.grids = Objects.requireNonNull(grids, "grids");
        return this;
    }

    /** Tells whether the graph's scheduler names one of its tasks. */
    public boolean isGridRegistered() {
        return spec.tasks.stream().anyMatch(taskSpec -> spec.grids.contains(spec.name, taskSpec.id()));
    }

    /**
     * Lets independent tasks run in several streams.
     *
     * @deprecated as in TornadoVM: call the plan's {@code withIntraPlanConcurrency}
     */
    @Deprecated
    public TextureTaskGraph withCUDAStreams() {
        spec.concurrent = true;
        return this;
    }

    /**
     * Runs all tasks in one stream, which is the default.
     *
     * @deprecated as in TornadoVM: call the plan's {@code withoutIntraPlanConcurrency}
     */
    @Deprecated
    public TextureTaskGraph withoutCUDAStreams() {
        spec.concurrent = false;
        return this;
    }

    /**
     * Chooses who filters on an OpenCL device. The default is what the system property {@code texel.filtering} names,
     * or else {@link Filtering#NATIVE}, the device itself.
     */
    public TextureTaskGraph withFiltering(Filtering filtering) {
        spec.filtering = Objects.requireNonNull(filtering, "filtering");
        return this;
    }

    /**
     * Returns the graph as it is now, for a {@link TornadoExecutionPlan}.
     *
     * @throws KernelRefusedException if a texture task cannot be compiled, or would read stale data
     * @throws IllegalStateException if TornadoVM is not running, or does not work as the adapter assumes
     */
    public ImmutableTaskGraph snapshot() {
        SelfTest.require();
        return GraphBuilder.of(spec);
    }

    /**
     * Runs every task as plain Java on the host's data, with no device. All results are then on the host, whatever the
     * transfers say. A texture task runs twice: first as a copy that checks its indices as a device does, and then, from
     * the same data, as itself.
     *
     * @throws KernelRefusedException for what Texel would refuse in a {@link #snapshot}
     * @throws UnsupportedOperationException if a task has no Java, as a prebuilt or library task has none
     * @throws KernelException if a texture task fails, or a work-group has a race in local memory or a barrier that not
     *     all of it reaches
     */
    public void runOnJvm() {
        JvmRun.of(spec);
    }

    /** Verifies as {@link #verify(double)} does, with a tolerance of 2⁻¹⁶. */
    public GraphVerification verify() {
        return verify(TOLERANCE);
    }

    /**
     * Runs the graph once on TornadoVM's default device, from the host's data, and compares each task with its Java,
     * from the inputs that it had on the device. The host is left with the results that the graph transfers or
     * persists. A race between indices or work-groups fails its task, even if the results agree.
     *
     * @param tolerance how far a number that a task of TornadoVM's own computes may be off, as a fraction of the
     *     largest in its image or array. Texture tasks have none
     * @throws KernelException if a work-group has a race, or a barrier that not all of it reaches
     * @throws IllegalStateException if the graph consumes another's data, for which there is {@link #verifyAfter}
     */
    public GraphVerification verify(double tolerance) {
        return verifyAfter(tolerance);
    }

    /** Verifies as {@link #verifyAfter(double, TextureTaskGraph...)} does, with a tolerance of 2⁻¹⁶. */
    public GraphVerification verifyAfter(TextureTaskGraph... earlier) {
        return verifyAfter(TOLERANCE, earlier);
    }

    /**
     * {@linkplain #verify(double) Verifies} a graph that consumes the data of others. Those are verified first, in the
     * order given, and their tasks are reported as {@code graph.task}. What they pass on is left on the host too.
     */
    public GraphVerification verifyAfter(double tolerance, TextureTaskGraph... earlier) {
        if (!Double.isFinite(tolerance) || tolerance < 0) {
            throw new IllegalArgumentException("the tolerance must be a finite number of 0 or more, not " + tolerance);
        }
        SelfTest.require();
        Stream<TextureTaskGraph> chain = Stream.concat(Stream.of(earlier), Stream.of(this));
        return GraphVerifier.of(chain.map(graph -> graph.spec).toList(), tolerance);
    }

    /** Returns what the texture tasks have done in the plan that last began to run them; zeros if there is none. */
    public Statistics statistics() {
        return spec.statistics.get();
    }

    /** Returns the graph's name. */
    public String getTaskGraphName() {
        return spec.name;
    }

    /** Returns the objects that the graph transfers, persists or consumes. */
    public Set<Object> getArgumentsLookup() {
        return spec.transferred();
    }

    /** Returns the objects that an execution brings back to the host. */
    public Collection<?> getOutputs() {
        return spec.downloaded();
    }

    private static List<Object> movable(Object... objects) {
        for (Object object : objects) {
            if (OrdinaryKernels.isTexels(object)) {
                throw new IllegalArgumentException(
                        ("TornadoVM cannot move Texel's %s: for a view or a texture over one, name the array that it "
                                        + "lies over; Texel's own images and buffers need no transfer")
                                .formatted(object.getClass().getSimpleName()));
            }
        }
        return List.of(objects);
    }

    @Override
    TextureTaskGraph add(TaskSpec taskSpec) {
        if (spec.tasks.stream().anyMatch(other -> other.id().equals(taskSpec.id()))) {
            throw new IllegalArgumentException(
                    "the graph %s has a task \"%s\" already: pick another name".formatted(spec.name, taskSpec.id()));
        }
        if (taskSpec instanceof TaskSpec.NativeTask task && task.isPrebuilt() && !spec.tasks.isEmpty()) {
            throw new IllegalArgumentException(
                    "TornadoVM would run the first task's code for the prebuilt task \"%s\": put it first in a graph"
                            .formatted(task.id()));
        }
        spec.tasks.add(taskSpec);
        return this;
    }
}
