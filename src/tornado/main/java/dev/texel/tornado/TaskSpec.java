package dev.texel.tornado;

import dev.texel.device.guest.GuestTask;
import dev.texel.kernel.Task;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import uk.ac.manchester.tornado.api.AccessorParameters;
import uk.ac.manchester.tornado.api.KernelContext;
import uk.ac.manchester.tornado.api.TaskGraph;
import uk.ac.manchester.tornado.api.common.LibraryTaskDescriptor;
import uk.ac.manchester.tornado.api.common.PrebuiltTaskPackage;
import uk.ac.manchester.tornado.api.common.TaskPackage;
import uk.ac.manchester.tornado.api.common.TornadoFunctions;

/** One task of a {@link GraphSpec}. */
sealed interface TaskSpec {
    String id();

    List<Object> arguments();

    /** Returns the arguments that are on the device. */
    Stream<Object> buffers();

    default boolean takesContext() {
        return arguments().stream().anyMatch(KernelContext.class::isInstance);
    }

    static TaskSpec of(TaskPackage task) {
        return task instanceof PrebuiltTaskPackage prebuilt ? NativeTask.of(prebuilt) : new OrdinaryTask(task);
    }

    /** A task that TornadoVM runs. */
    sealed interface TornadoTask extends TaskSpec {
        void addTo(TaskGraph graph);

        @Override
        default Stream<Object> buffers() {
            return arguments().stream().filter(TornadoTask::needsBuffer);
        }

        static boolean needsBuffer(Object argument) {
            return !(argument instanceof Number
                    || argument instanceof Boolean
                    || argument instanceof Character
                    || argument instanceof KernelContext);
        }
    }

    /** A task that is a Java method. */
    sealed interface JavaTask extends TaskSpec {
        /** Returns the user's lambda or method reference. */
        Object code();

        KernelCall call();

        /** Returns it as a task that only the JVM can run. */
        default Task onJvm(GraphSpec spec, JvmKernel kernel) {
            Task task = takesContext()
                    ? JvmContext.taskOf(id(), spec.sizeOf(id()), kernel.of(this))
                    : withLoops(kernel.of(this));
            return task.named(id());
        }

        static Task withLoops(KernelCall call) {
            return Task.parallel(() -> call.run(KernelCall.NO_CONTEXT));
        }
    }

    /** A task that Texel compiles. */
    sealed interface TexelTask extends TaskSpec {
        /** Compiles it, with no device, to learn which objects it reads and writes. It uses the graph's own grid. */
        GuestTask analyse(GraphSpec spec);

        default GuestTask analyse(GraphSpec spec, Supplier<Task> maker) {
            StandIns.register();
            List<Object> named = Stream.concat(buffers(), spec.objects().stream())
                    .filter(SharedData::is)
                    .toList();
            return GuestTask.of(id(), maker, SharedData::describe, named);
        }

        @Override
        default Stream<Object> buffers() {
            return arguments().stream().filter(SharedData::is);
        }
    }

    /** A method that TornadoVM compiles. */
    record OrdinaryTask(TaskPackage task) implements TornadoTask, JavaTask {
        @Override
        public String id() {
            return task.getId();
        }

        @Override
        public List<Object> arguments() {
            return Stream.of(task.getTaskParameters()).skip(1).toList();
        }

        /** What its lambda captures is an argument too, to TornadoVM. */
        @Override
        public Stream<Object> buffers() {
            Stream<Object> captured =
                    HostData.fieldsOf(code()).filter(it -> HostData.of(it).isPresent());
            return Stream.concat(captured, TornadoTask.super.buffers());
        }

        @Override
        public void addTo(TaskGraph graph) {
            graph.addTask(task);
        }

        @Override
        public Object code() {
            return task.getTaskParameters()[0];
        }

        @Override
        public KernelCall call() {
            return KernelCall.of(apply(arguments().size()).bindTo(code()), arguments());
        }

        /** Finds the method of TornadoVM's interface for so many arguments: {@code Task}, {@code Task1} and so on. */
        private static MethodHandle apply(int arguments) {
            String type = TornadoFunctions.Task.class.getName() + (arguments == 0 ? "" : arguments);
            MethodType signature = MethodType.genericMethodType(arguments).changeReturnType(void.class);
            try {
                return MethodHandles.publicLookup().findVirtual(Class.forName(type), "apply", signature);
            } catch (ReflectiveOperationException e) {
                throw new LinkageError(type + " is missing", e);
            }
        }
    }

    /** A task that has no Java: a prebuilt kernel, or a call to a library. */
    record NativeTask(String id, List<Object> arguments, boolean isPrebuilt, Consumer<TaskGraph> adder)
            implements TornadoTask {
        static NativeTask of(String id, LibraryTaskDescriptor call) {
            return new NativeTask(
                    id, List.of(call.getParameters()), false, graph -> graph.libraryTask(id, it -> it, call));
        }

        static NativeTask of(PrebuiltTaskPackage task) {
            AccessorParameters parameters = new AccessorParameters(task.getArgs().length);
            IntStream.range(0, task.getArgs().length)
                    .forEach(i -> parameters.set(i, task.getArgs()[i], task.getAccesses()[i]));
            return new NativeTask(
                    task.getId(),
                    List.of(task.getArgs()),
                    true,
                    graph -> graph.prebuiltTask(
                            task.getId(), task.getEntryPoint(), task.getFilename(), parameters, task.getAtomics()));
        }

        @Override
        public void addTo(TaskGraph graph) {
            adder.accept(graph);
        }
    }

    /** A kernel over TornadoVM's types. */
    record TextureTask(String id, TextureKernel code, KernelCall call, List<Object> arguments)
            implements TexelTask, JavaTask {

        @Override
        public GuestTask analyse(GraphSpec spec) {
            if (takesContext()) {
                return new GridKernel(spec, this, spec.gridOf(id)).task;
            }
            Task loops = JavaTask.withLoops(call);
            return analyse(spec, () -> loops);
        }
    }

    /** A task over Texel's types. */
    record OperationTask(String id, Function<Operands, Task> function) implements TexelTask {
        @Override
        public List<Object> arguments() {
            return List.of();
        }

        @Override
        public GuestTask analyse(GraphSpec spec) {
            return analyse(spec, () -> function.apply(new Operands()));
        }
    }
}
