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
    Runnable onJvm(GraphSpec recipe);

    default boolean takesContext() {
        return arguments().stream().anyMatch(KernelContext.class::isInstance);
    }

    /** A task that TornadoVM compiles. */
    record Jit(String id, TaskPackage task, Runnable java) implements TaskSpec {
        @Override
        public List<Object> arguments() {
            return Stream.of(task.getTaskParameters()).skip(1).toList();
        }

        @Override
        public Runnable onJvm(GraphSpec recipe) {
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
    sealed interface Texel extends TaskSpec {
        Supplier<Task> maker(GraphSpec recipe);

        default GuestTask survey(GraphSpec recipe) {
            StandIns.register();
            return GuestTask.of(id(), maker(recipe), SharedData::describe);
        }
    }

    /** A kernel over TornadoVM's types. */
    record Sampling(String id, KernelCall call, List<Object> arguments) implements Texel {
        private static final KernelContext UNUSED = new KernelContext();

        @Override
        public Supplier<Task> maker(GraphSpec recipe) {
            KernelCall body = call;
            Task task =
                    takesContext() ? GridIndex.task(recipe.extentOf(id), body) : Task.parallel(() -> body.run(UNUSED));
            return () -> task;
        }

        @Override
        public Runnable onJvm(GraphSpec recipe) {
            if (!takesContext()) {
                return () -> call.run(UNUSED);
            }
            GridIndex.Extent extent = recipe.extentOf(id);
            return () -> GridIndex.runOnJvm(extent, call);
        }
    }

    /** A task over Texel's types. */
    record Ready(String id, Function<Operands, Task> function) implements Texel {
        @Override
        public List<Object> arguments() {
            return List.of();
        }

        @Override
        public Supplier<Task> maker(GraphSpec recipe) {
            return () -> function.apply(new Operands());
        }

        @Override
        public Runnable onJvm(GraphSpec recipe) {
            GuestTask task = survey(recipe);
            return () -> task.runOnJvm(SharedData::describe);
        }
    }
}
