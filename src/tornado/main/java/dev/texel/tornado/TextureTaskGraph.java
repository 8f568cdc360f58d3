package dev.texel.tornado;

import static uk.ac.manchester.tornado.api.enums.DataTransferMode.UNDER_DEMAND;

import dev.texel.device.Filtering;
import dev.texel.device.Statistics;
import dev.texel.kernel.Task;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.function.Function;
import uk.ac.manchester.tornado.api.GridScheduler;
import uk.ac.manchester.tornado.api.ImmutableTaskGraph;
import uk.ac.manchester.tornado.api.KernelContext;
import uk.ac.manchester.tornado.api.TaskGraph;
import uk.ac.manchester.tornado.api.TornadoExecutionPlan;
import uk.ac.manchester.tornado.api.common.TaskPackage;
import uk.ac.manchester.tornado.api.common.TornadoFunctions;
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
public final class TextureTaskGraph {
    /** Allows for 256 roundings of a float as large as any in the result. */
    private static final double TOLERANCE = 0x1p-16;

    private final GraphSpec spec;

    /** Starts an empty graph. It needs no device, and of TornadoVM only the API, until it is to run on one. */
    public TextureTaskGraph(String name) {
        spec = new GraphSpec(Objects.requireNonNull(name, "name"));
    }

    /** Sends objects to the device, as often as the {@link DataTransferMode} says. */
    public TextureTaskGraph transferToDevice(int mode, Object... objects) {
        spec.inputs.add(new GraphSpec.Transfer(mode, List.of(objects)));
        return this;
    }

    /** Brings objects back to the host, as often as the {@link DataTransferMode} says. */
    public TextureTaskGraph transferToHost(int mode, Object... objects) {
        spec.outputs.add(new GraphSpec.Transfer(mode, List.of(objects)));
        return this;
    }

    /** Leaves objects on the device for other graphs of the plan, which may also change them. */
    public TextureTaskGraph persistOnDevice(Object... objects) {
        return transferToHost(UNDER_DEMAND, objects);
    }

    /** Takes objects that the graph of this name has left on the device. */
    public TextureTaskGraph consumeFromDevice(String graphName, Object... objects) {
        spec.consumed.add(new GraphSpec.Consumed(graphName, List.of(objects)));
        return this;
    }

    /** Adds a task of one argument for TornadoVM to compile. */
    public <A> TextureTaskGraph task(String id, TornadoFunctions.Task1<A> code, A a) {
        return add(new TaskSpec.TornadoTask(id, new TaskPackage(id, code, a), () -> code.apply(a)));
    }

    /** Adds a task of two arguments for TornadoVM to compile. */
    public <A, B> TextureTaskGraph task(String id, TornadoFunctions.Task2<A, B> code, A a, B b) {
        return add(new TaskSpec.TornadoTask(id, new TaskPackage(id, code, a, b), () -> code.apply(a, b)));
    }

    /** Adds a task of three arguments for TornadoVM to compile. */
    public <A, B, C> TextureTaskGraph task(String id, TornadoFunctions.Task3<A, B, C> code, A a, B b, C c) {
        return add(new TaskSpec.TornadoTask(id, new TaskPackage(id, code, a, b, c), () -> code.apply(a, b, c)));
    }

    /** Adds a task of four arguments for TornadoVM to compile. */
    public <A, B, C, D> TextureTaskGraph task(String id, TornadoFunctions.Task4<A, B, C, D> code, A a, B b, C c, D d) {
        return add(new TaskSpec.TornadoTask(id, new TaskPackage(id, code, a, b, c, d), () -> code.apply(a, b, c, d)));
    }

    /** Adds a task of five arguments for TornadoVM to compile. */
    public <A, B, C, D, E> TextureTaskGraph task(
            String id, TornadoFunctions.Task5<A, B, C, D, E> code, A a, B b, C c, D d, E e) {
        return add(new TaskSpec.TornadoTask(
                id, new TaskPackage(id, code, a, b, c, d, e), () -> code.apply(a, b, c, d, e)));
    }

    /** Adds a task of six arguments for TornadoVM to compile. */
    public <A, B, C, D, E, F> TextureTaskGraph task(
            String id, TornadoFunctions.Task6<A, B, C, D, E, F> code, A a, B b, C c, D d, E e, F f) {
        return add(new TaskSpec.TornadoTask(
                id, new TaskPackage(id, code, a, b, c, d, e, f), () -> code.apply(a, b, c, d, e, f)));
    }

    /** Adds a task of seven arguments for TornadoVM to compile. */
    public <A, B, C, D, E, F, G> TextureTaskGraph task(
            String id, TornadoFunctions.Task7<A, B, C, D, E, F, G> code, A a, B b, C c, D d, E e, F f, G g) {
        return add(new TaskSpec.TornadoTask(
                id, new TaskPackage(id, code, a, b, c, d, e, f, g), () -> code.apply(a, b, c, d, e, f, g)));
    }

    /** Adds a task of eight arguments for TornadoVM to compile. */
    public <A, B, C, D, E, F, G, H> TextureTaskGraph task(
            String id, TornadoFunctions.Task8<A, B, C, D, E, F, G, H> code, A a, B b, C c, D d, E e, F f, G g, H h) {
        return add(new TaskSpec.TornadoTask(
                id, new TaskPackage(id, code, a, b, c, d, e, f, g, h), () -> code.apply(a, b, c, d, e, f, g, h)));
    }

    /** Adds a task of one argument that Texel compiles, and that may therefore call {@link Tex}. */
    public <A> TextureTaskGraph textureTask(String id, TextureKernel.Of1<A> code, A a) {
        return add(id, at -> code.apply(KernelCall.given(a, at)), a);
    }

    /** Adds a task of two arguments that Texel compiles, and that may therefore call {@link Tex}. */
    public <A, B> TextureTaskGraph textureTask(String id, TextureKernel.Of2<A, B> code, A a, B b) {
        return add(id, at -> code.apply(KernelCall.given(a, at), KernelCall.given(b, at)), a, b);
    }

    /** Adds a task of three arguments that Texel compiles, and that may therefore call {@link Tex}. */
    public <A, B, C> TextureTaskGraph textureTask(String id, TextureKernel.Of3<A, B, C> code, A a, B b, C c) {
        return add(
                id,
                at -> code.apply(KernelCall.given(a, at), KernelCall.given(b, at), KernelCall.given(c, at)),
                a,
                b,
                c);
    }

    /** Adds a task of four arguments that Texel compiles, and that may therefore call {@link Tex}. */
    public <A, B, C, D> TextureTaskGraph textureTask(
            String id, TextureKernel.Of4<A, B, C, D> code, A a, B b, C c, D d) {
        return add(
                id,
                at -> code.apply(
                        KernelCall.given(a, at),
                        KernelCall.given(b, at),
                        KernelCall.given(c, at),
                        KernelCall.given(d, at)),
                a,
                b,
                c,
                d);
    }

    /** Adds a task of five arguments that Texel compiles, and that may therefore call {@link Tex}. */
    public <A, B, C, D, E> TextureTaskGraph textureTask(
            String id, TextureKernel.Of5<A, B, C, D, E> code, A a, B b, C c, D d, E e) {
        return add(
                id,
                at -> code.apply(
                        KernelCall.given(a, at),
                        KernelCall.given(b, at),
                        KernelCall.given(c, at),
                        KernelCall.given(d, at),
                        KernelCall.given(e, at)),
                a,
                b,
                c,
                d,
                e);
    }

    /** Adds a task of six arguments that Texel compiles, and that may therefore call {@link Tex}. */
    public <A, B, C, D, E, F> TextureTaskGraph textureTask(
            String id, TextureKernel.Of6<A, B, C, D, E, F> code, A a, B b, C c, D d, E e, F f) {
        return add(
                id,
                at -> code.apply(
                        KernelCall.given(a, at),
                        KernelCall.given(b, at),
                        KernelCall.given(c, at),
                        KernelCall.given(d, at),
                        KernelCall.given(e, at),
                        KernelCall.given(f, at)),
                a,
                b,
                c,
                d,
                e,
                f);
    }

    /** Adds a task of seven arguments that Texel compiles, and that may therefore call {@link Tex}. */
    public <A, B, C, D, E, F, G> TextureTaskGraph textureTask(
            String id, TextureKernel.Of7<A, B, C, D, E, F, G> code, A a, B b, C c, D d, E e, F f, G g) {
        return add(
                id,
                at -> code.apply(
                        KernelCall.given(a, at),
                        KernelCall.given(b, at),
                        KernelCall.given(c, at),
                        KernelCall.given(d, at),
                        KernelCall.given(e, at),
                        KernelCall.given(f, at),
                        KernelCall.given(g, at)),
                a,
                b,
                c,
                d,
                e,
                f,
                g);
    }

    /** Adds a task of eight arguments that Texel compiles, and that may therefore call {@link Tex}. */
    public <A, B, C, D, E, F, G, H> TextureTaskGraph textureTask(
            String id, TextureKernel.Of8<A, B, C, D, E, F, G, H> code, A a, B b, C c, D d, E e, F f, G g, H h) {
        return add(
                id,
                at -> code.apply(
                        KernelCall.given(a, at),
                        KernelCall.given(b, at),
                        KernelCall.given(c, at),
                        KernelCall.given(d, at),
                        KernelCall.given(e, at),
                        KernelCall.given(f, at),
                        KernelCall.given(g, at),
                        KernelCall.given(h, at)),
                a,
                b,
                c,
                d,
                e,
                f,
                g,
                h);
    }

    /**
     * Adds one of Texel's own tasks, such as a ready operation. The function is called again for each device and for
     * the JVM, and must make the same task each time.
     */
    public TextureTaskGraph operation(String id, Function<Operands, Task> maker) {
        return add(new TaskSpec.OperationTask(id, Objects.requireNonNull(maker, "maker")));
    }

    /**
     * Gives the index space of each task that takes a {@link KernelContext}, under the name {@code graph.task}. A
     * texture task takes its global size from here; Texel picks the local size. If it names tasks of TornadoVM's own,
     * give it to the plan too.
     */
    public TextureTaskGraph withGridScheduler(GridScheduler grids) {
        spec.grids = Objects.requireNonNull(grids, "grids");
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
     * @throws KernelRefusedException if a texture task cannot be compiled, or writes what it samples
     * @throws IllegalStateException if TornadoVM is not running, is of an unknown version, or may fall back to Java
     */
    public ImmutableTaskGraph snapshot() {
        return GraphBuilder.of(spec);
    }

    /**
     * Runs every task as plain Java on the host's data, with no device. All results are then on the host, whatever the
     * transfers say.
     *
     * @throws UnsupportedOperationException if a task of TornadoVM's own takes a {@link KernelContext}
     */
    public void runOnJvm() {
        spec.tasks.stream().map(taskSpec -> taskSpec.onJvm(spec)).toList().forEach(Runnable::run);
    }

    /** Verifies as {@link #verify(double)} does, with a tolerance of 2⁻¹⁶. */
    public GraphVerification verify() {
        return verify(TOLERANCE);
    }

    /**
     * Runs the graph once on TornadoVM's default device, from the host's data, and compares each task with its Java,
     * from the inputs that it had on the device. The host is left with the results that the graph transfers or
     * persists.
     *
     * @param tolerance how far a number that a task of TornadoVM's own computes may be off, as a fraction of the
     *     largest in its image or array. Texture tasks have none
     */
    public GraphVerification verify(double tolerance) {
        if (!Double.isFinite(tolerance) || tolerance < 0) {
            throw new IllegalArgumentException("the tolerance must be a finite number of 0 or more, not " + tolerance);
        }
        return GraphVerifier.of(spec, tolerance);
    }

    /** Returns what the texture tasks have done in the plan that last began to run them; zeros if there is none. */
    public Statistics statistics() {
        return spec.statistics.get();
    }

    private TextureTaskGraph add(String id, KernelCall call, Object... arguments) {
        int missing = Arrays.asList(arguments).indexOf(null);
        if (missing >= 0) {
            throw new NullPointerException("argument %d of task \"%s\" is null".formatted(missing + 1, id));
        }
        return add(new TaskSpec.TextureTask(id, call, List.of(arguments)));
    }

    private TextureTaskGraph add(TaskSpec taskSpec) {
        if (spec.tasks.stream().anyMatch(other -> other.id().equals(taskSpec.id()))) {
            throw new IllegalArgumentException(
                    "the graph %s has a task \"%s\" already: pick another name".formatted(spec.name, taskSpec.id()));
        }
        spec.tasks.add(taskSpec);
        return this;
    }
}
