package dev.texel.tornado;

import dev.texel.data.Data;
import dev.texel.kernel.KernelRefusedException;
import dev.texel.texture.Mipmap;
import dev.texel.texture.Texture;
import dev.texel.texture.TextureReference;
import java.lang.reflect.Executable;
import java.util.stream.Stream;
import uk.ac.manchester.tornado.api.annotations.Reduce;

/** Refuses, in the user's terms, the tasks that TornadoVM's compiler would fail on or get wrong. */
final class OrdinaryKernels {

    private static final String ADVICE = "which TornadoVM cannot compile: add it with textureTask, not task";

    /** The ordinary task that this thread is running as Java. */
    private static final ScopedValue<String> RUNNING = ScopedValue.newInstance();

    private OrdinaryKernels() {}

    /** Checks a graph's ordinary tasks. Their code can be read only while TornadoVM is running. */
    static void requireCompilable(GraphSpec spec) {
        boolean hasTexelTasks = spec.tasks.stream().anyMatch(TaskSpec.TexelTask.class::isInstance);
        for (TaskSpec taskSpec : spec.tasks) {
            if (taskSpec instanceof TaskSpec.OrdinaryTask task) {
                JvmKernel.methodBehind(task).ifPresent(kernel -> {
                    requireNoFetch(task.id(), kernel);
                    if (hasTexelTasks) {
                        requireNoReduction(
                                task.id(),
                                kernel,
                                "its texture tasks: put it in another graph of the plan, or use Texel's Reduction");
                    }
                });
                task.arguments().forEach(argument -> requireNotTexels(task.id(), argument));
            }
        }
    }

    /** A verification adds tasks of Texel's to any graph. */
    static void requireVerifiable(GraphSpec spec) {
        for (TaskSpec taskSpec : spec.tasks) {
            if (taskSpec instanceof TaskSpec.OrdinaryTask task) {
                JvmKernel.methodBehind(task)
                        .ifPresent(kernel -> requireNoReduction(
                                task.id(),
                                kernel,
                                "the steps that verify it: compare its result with that of runOnJvm"));
            }
        }
    }

    /** Tells whether an object is one of Texel's images, buffers or textures, of which TornadoVM knows nothing. */
    static boolean isTexels(Object object) {
        return object instanceof Data
                || object instanceof Texture
                || object instanceof TextureReference<?>
                || object instanceof Mipmap;
    }

    /** Runs an ordinary task as Java, and refuses it at its first call of {@link Tex}. */
    static void run(String task, Runnable kernel) {
        ScopedValue.where(RUNNING, task).run(kernel);
    }

    static void requireNoneRunning() {
        if (RUNNING.isBound()) {
            throw new KernelRefusedException("task \"%s\" calls Tex, %s".formatted(RUNNING.get(), ADVICE));
        }
    }

    private static void requireNotTexels(String task, Object argument) {
        if (isTexels(argument)) {
            throw new KernelRefusedException("task \"%s\" takes Texel's %s, %s"
                    .formatted(task, argument.getClass().getSimpleName(), ADVICE));
        }
    }

    private static void requireNoReduction(String task, Executable kernel, String lost) {
        if (Stream.of(kernel.getParameters()).anyMatch(parameter -> parameter.isAnnotationPresent(Reduce.class))) {
            throw new KernelRefusedException(
                    "task \"%s\" has a @Reduce parameter, for which TornadoVM rebuilds the graph without %s"
                            .formatted(task, lost));
        }
    }

    private static void requireNoFetch(String task, Executable kernel) {
        CallSearch.find(kernel, Tex.class).ifPresent(call -> {
            throw new KernelRefusedException(
                    "task \"%s\" calls Tex.%s at %s, %s".formatted(task, call.method(), call.place(), ADVICE));
        });
    }
}
