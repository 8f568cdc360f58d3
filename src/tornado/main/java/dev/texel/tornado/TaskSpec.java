package dev.texel.tornado;

import dev.texel.device.guest.GuestTask;
import dev.texel.kernel.Task;
import java.util.List;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Stream;
import uk.ac.manchester.tornado.api.KernelContext;
import uk.ac.manchester.tornado.api.common.TaskPackage;

/** One task of a {@link GraphSpec}. */
sealed interface TaskSpec {
    String id();

    List<Object> arguments();

    /** Returns what runs it as plain Java. */
    Runnable onJvm(GraphSpec spec);

    default boolean takesContext() {
        return arguments().stream().anyMatch(KernelContext.class::isInstance);
    }

    /** A task that TornadoVM compiles. */
    record TornadoTask(String id, TaskPackage task, Runnable java) implements TaskSpec {
        @Override
        public List<Object> arguments() {
            return Stream.of(task.getTaskParameters()).skip(1).toList();
        }

        @Override
        public Runnable onJvm(GraphSpec spec) {
            if (takesContext()) {
                throw new UnsupportedOperationException(
                        ("task \"%s\" takes a KernelContext, whose work-groups the JVM does not have: "
                                        + "write it with @Parallel, or run the graph through TornadoVM on a CPU device")
                                .formatted(id));
            }
            return java;
        }
    }

    /** A task that Texel compiles. */
    sealed interface TexelTask extends TaskSpec {
        Supplier<Task> maker(GraphSpec spec);

        /** Compiles it, with no device, to learn which objects it reads and writes. */
        default GuestTask analyse(GraphSpec spec) {
            StandIns.register();
            List<Object> named = Stream.of(
                            arguments().stream(),
                            spec.objectsOnDevice().stream(),
                            spec.results().stream(),
                            spec.tasks.stream().flatMap(task -> task.arguments().stream()))
                    .flatMap(objects -> objects)
                    .filter(SharedData::is)
                    .toList();
            return GuestTask.of(id(), maker(spec), SharedData::describe, named);
        }
    }

    /** A kernel over TornadoVM's types. */
    record TextureTask(String id, KernelCall call, List<Object> arguments) implements TexelTask {
        private static final KernelContext UNUSED = new KernelContext();

        @Override
        public Supplier<Task> maker(GraphSpec spec) {
            KernelCall body = call;
            Task task =
                    takesContext() ? GridIndex.task(spec.extentOf(id), body) : Task.parallel(() -> body.run(UNUSED));
            return () -> task;
        }

        @Override
        public Runnable onJvm(GraphSpec spec) {
            if (!takesContext()) {
                return () -> call.run(UNUSED);
            }
            GridIndex.Extent extent = spec.extentOf(id);
            return () -> GridIndex.runOnJvm(extent, call);
        }
    }

    /** A task over Texel's types. */
    record OperationTask(String id, Function<Operands, Task> function) implements TexelTask {
        @Override
        public List<Object> arguments() {
            return List.of();
        }

        @Override
        public Supplier<Task> maker(GraphSpec spec) {
            return () -> function.apply(new Operands());
        }

        @Override
        public Runnable onJvm(GraphSpec spec) {
            return analyse(spec)::runOnJvm;
        }
    }
}
