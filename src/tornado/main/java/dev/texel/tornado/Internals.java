package dev.texel.tornado;

import dev.texel.device.Filtering;
import dev.texel.device.cuda.CudaGuest;
import dev.texel.device.guest.ForeignData;
import dev.texel.device.guest.GuestSession;
import dev.texel.device.opencl.OpenClGuest;
import dev.texel.device.spi.DeviceSettings;
import dev.texel.device.spi.GuestDevice;
import dev.texel.kernel.KernelRefusedException;
import java.lang.reflect.Field;
import java.lang.reflect.Method;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import uk.ac.manchester.tornado.api.ImmutableTaskGraph;
import uk.ac.manchester.tornado.api.KernelContext;
import uk.ac.manchester.tornado.api.TaskGraph;
import uk.ac.manchester.tornado.api.annotations.Reduce;
import uk.ac.manchester.tornado.api.common.Access;
import uk.ac.manchester.tornado.api.common.LibraryTaskDescriptor;
import uk.ac.manchester.tornado.api.common.TaskPackage;
import uk.ac.manchester.tornado.api.enums.TornadoVMBackendType;
import uk.ac.manchester.tornado.api.memory.XPUBuffer;
import uk.ac.manchester.tornado.api.types.arrays.TornadoNativeArray;
import uk.ac.manchester.tornado.runtime.common.TornadoOptions;
import uk.ac.manchester.tornado.runtime.common.TornadoXPUDevice;
import uk.ac.manchester.tornado.runtime.common.XPUDeviceBufferState;
import uk.ac.manchester.tornado.runtime.graph.TornadoExecutionContext;
import uk.ac.manchester.tornado.runtime.graph.TornadoVMBytecodeResult;
import uk.ac.manchester.tornado.runtime.library.spi.LibraryContext;
import uk.ac.manchester.tornado.runtime.library.spi.LibraryInvocation;
import uk.ac.manchester.tornado.runtime.library.spi.TornadoLibraryProvider;
import uk.ac.manchester.tornado.runtime.library.spi.TornadoNativeStreamSupport;
import uk.ac.manchester.tornado.runtime.tasks.CompilableTask;
import uk.ac.manchester.tornado.runtime.tasks.LocalObjectState;

/**
 * One of TornadoVM's graphs, and all that the adapter knows of TornadoVM beyond its public API. A new version of
 * TornadoVM means reading this class against it.
 */
final class Internals {
    private static final String KNOWN_VERSION = "5.2.";
    private static final String ANY_VERSION = "texel.tornado.anyVersion";
    private static final String LIBRARY = "dev.texel";

    final TaskGraph tasks;
    private final Filtering filtering;
    private final Consumer<GuestSession> whenOpened;
    private Object engine;
    private TornadoExecutionContext context;
    private boolean hasLibraryTasks;

    /** What a library task does. */
    interface Work {
        void run(GuestSession session);

        /** Is called once before the work is captured into a CUDA graph. */
        default void rehearse(GuestSession session) {}

        /** Is called after a run, if the plan prints kernels. */
        default void print(GuestSession session) {}
    }

    private Internals(String name, Filtering filtering, Consumer<GuestSession> whenOpened) {
        this.tasks = new TaskGraph(name);
        this.filtering = filtering;
        this.whenOpened = whenOpened;
        this.engine = read(tasks, "taskGraphImpl");
        this.context = (TornadoExecutionContext) read(engine, "executionContext");
    }

    static Internals start(String name, Filtering filtering, Consumer<GuestSession> whenOpened) {
        if (System.getProperty("tornado.load.api.implementation") == null) {
            throw new IllegalStateException(
                    "TornadoVM is not running: start Java with the tornado command, or call runOnJvm()");
        }
        requireKnown(
                TornadoOptions.class.getModule().getDescriptor().rawVersion().orElse("of an unknown version"));
        if (TornadoOptions.RECOVER_BAILOUT) {
            throw new IllegalStateException(
                    "when TornadoVM falls back to Java it leaves texture tasks out, which gives wrong results: "
                            + "start it with --jvm=-Dtornado.recover.bailout=false");
        }
        return new Internals(name, filtering, whenOpened);
    }

    static void requireKnown(String version) {
        if (!version.startsWith(KNOWN_VERSION) && !Boolean.getBoolean(ANY_VERSION)) {
            throw new IllegalStateException(
                    "Texel knows the internals of TornadoVM %sx, but this is %s: install that, or try with -D%s=true and verify()"
                            .formatted(KNOWN_VERSION, version, ANY_VERSION));
        }
    }

    /** Tells whether buffers outlive an execution. If not, everything is uploaded each time. */
    static boolean keepsBuffers() {
        return TornadoOptions.isReusedBuffersEnabled();
    }

    /** Adds a task for TornadoVM's compiler, and returns the arguments that its analysis finds it to write. */
    Set<Object> addCompiled(TaskPackage task) {
        tasks.addTask(task);
        Access[] accesses = (Access[]) read(engine, "accesses");
        Object[] arguments = context.getTasks().getLast().getArguments();
        return GraphSpec.setOf(IntStream.range(0, arguments.length)
                .filter(i -> accesses.length != arguments.length || accesses[i] != Access.READ_ONLY)
                .mapToObj(i -> arguments[i])
                .filter(it -> !(it instanceof Number
                        || it instanceof Boolean
                        || it instanceof Character
                        || it instanceof KernelContext)));
    }

    /** Adds a library task. None is WRITE_ONLY, for which TornadoVM would not upload an image's own fields. */
    void addLibrary(String id, Set<Object> objects, Set<Object> written, Work work) {
        Access[] accesses = objects.stream()
                .map(it -> written.contains(it) ? Access.READ_WRITE : Access.READ_ONLY)
                .toArray(Access[]::new);
        LibraryTaskDescriptor descriptor = new LibraryTaskDescriptor()
                .withLibrary(LIBRARY)
                .withFunction(id)
                .withParameters(objects.toArray())
                .withAccess(accesses)
                .withTuning(new Entry(this, work));
        tasks.libraryTask(id, it -> it, descriptor);
        hasLibraryTasks = true;
    }

    ImmutableTaskGraph snapshot() {
        for (var task : context.getTasks()) {
            if (hasLibraryTasks && task instanceof CompilableTask compiled && reduces(compiled.getMethod())) {
                throw new KernelRefusedException(
                        ("task \"%s\" has a @Reduce parameter, for which TornadoVM rebuilds the graph without its texture "
                                        + "tasks: put it in another graph of the plan, or use Texel's Reduction in an operation")
                                .formatted(task.getId()));
            }
        }
        ImmutableTaskGraph snapshot = tasks.snapshot();
        engine = read(read(snapshot, "taskGraph"), "taskGraphImpl");
        context = (TornadoExecutionContext) read(engine, "executionContext");
        return snapshot;
    }

    private static boolean reduces(Method method) {
        return Stream.of(method.getParameters()).anyMatch(parameter -> parameter.isAnnotationPresent(Reduce.class));
    }

    /** After an exception, TornadoVM's next execution would go on from where this one stopped, and skip the start. */
    private void rewindingOnFailure(Runnable step) {
        try {
            step.run();
        } catch (RuntimeException e) {
            for (Object interpreter : (Object[]) read(read(engine, "vm"), "tornadoVMInterpreters")) {
                ((TornadoVMBytecodeResult) read(interpreter, "bytecodeResult")).reset();
            }
            throw e;
        }
    }

    private GuestSession open(TornadoXPUDevice device, long plan) {
        GuestSession session =
                new GuestSession(guest(device, plan), SharedData::describe, object -> locate(object, device));
        whenOpened.accept(session);
        return session;
    }

    private GuestDevice guest(TornadoXPUDevice device, long plan) {
        DeviceSettings settings = DeviceSettings.defaults().with(filtering);
        if (device instanceof TornadoNativeStreamSupport cuda) {
            // A plan has a stream for each thread that executes it.
            return CudaGuest.inStream(cuda.getNativeContext(plan), settings, () -> cuda.getNativeStream(plan));
        }
        if (device.getTornadoVMBackend() == TornadoVMBackendType.PTX) {
            device.enableThreadSharing(); // makes its context current
            return CudaGuest.besideStream(settings, () -> device.sync(plan));
        }
        long clContext = (long) call(call(device.getDeviceContext(), "getPlatformContext"), "getContextId");
        long clDevice = (long) call(call(device.getDeviceContext(), "getDevice"), "getDevicePointer");
        return new OpenClGuest(clContext, clDevice, settings, () -> device.sync(plan));
    }

    private XPUDeviceBufferState stateOf(Object object, TornadoXPUDevice device) {
        return context.getLocalStateObject(object, Access.NONE)
                .getDataObjectState()
                .getDeviceBufferState(device);
    }

    /** A buffer holds an image's fields, then a header, and ends with the numbers. The first two vary with the JVM. */
    private GuestSession.BufferOffset locate(Object object, TornadoXPUDevice device) {
        XPUBuffer buffer = stateOf(object, device).getXPUBuffer();
        long end = buffer.getBufferOffset() + buffer.size();
        return new GuestSession.BufferOffset(
                buffer.toBuffer(), end - SharedData.describe(object).bytes().byteSize());
    }

    /**
     * TornadoVM moves an image's fields through a Java array, whose address a CUDA graph would keep after the collector
     * has moved it. The fields are final, so they are uploaded once, here, and the graph sees the array alone.
     */
    private void keepHeapOutOfCapture(TornadoXPUDevice device, long plan) {
        for (LocalObjectState local : context.getObjectStates()) {
            Object object = local.getObject();
            XPUDeviceBufferState state = stateOf(object, device);
            boolean moves = (local.isStreamIn() || local.isStreamOut()) && state.hasObjectBuffer();
            if (moves
                    && SharedData.is(object)
                    && state.getXPUBuffer().getClass().getName().endsWith("FieldBuffer")) {
                XPUBuffer whole = state.getXPUBuffer();
                if (!state.hasContent() && !local.isOnDevice()) {
                    whole.write(plan, object);
                }
                state.setXPUBuffer(arrayIn(whole, object, device));
            }
        }
    }

    private XPUBuffer arrayIn(XPUBuffer whole, Object image, TornadoXPUDevice device) {
        ForeignData pixels = SharedData.describe(image);
        long bytes = TornadoNativeArray.ARRAY_HEADER + pixels.bytes().byteSize();
        Object owner = device.getDeviceContext();
        String name = whole.getClass().getName().replace("FieldBuffer", "MemorySegmentWrapper");
        try {
            XPUBuffer array = Class.forName(name)
                    .asSubclass(XPUBuffer.class)
                    .getConstructor(long.class, owner.getClass(), long.class, Access.class, int.class)
                    .newInstance(
                            bytes,
                            owner,
                            0L,
                            context.getObjectsAccesses().get(image),
                            pixels.format().component().bytes());
            array.setBuffer(new XPUBuffer.XPUBufferWrapper(whole.toBuffer(), whole.size() - bytes));
            return array;
        } catch (ReflectiveOperationException e) {
            throw changed(name, e);
        }
    }

    /** Returns a setter for a final field of a context. */
    static Consumer<Integer> setter(KernelContext context, String name) {
        Field field = field(context, name);
        return value -> {
            try {
                field.set(context, value);
            } catch (IllegalAccessException e) {
                throw changed(name, e);
            }
        };
    }

    private static Field field(Object owner, String name) {
        try {
            Field field = owner.getClass().getDeclaredField(name);
            field.setAccessible(true);
            return field;
        } catch (NoSuchFieldException e) {
            throw changed(name, e);
        }
    }

    private static Object read(Object owner, String name) {
        try {
            return field(owner, name).get(owner);
        } catch (IllegalAccessException e) {
            throw changed(name, e);
        }
    }

    private static Object call(Object owner, String name) {
        try {
            return owner.getClass().getMethod(name).invoke(owner);
        } catch (ReflectiveOperationException e) {
            throw changed(name, e);
        }
    }

    private static IllegalStateException changed(String member, Exception cause) {
        return new IllegalStateException(
                "this TornadoVM's %s is not as in version %sx: install that".formatted(member, KNOWN_VERSION), cause);
    }

    private record Entry(Internals graph, Work work) {}

    /** What one plan has on one device. Each graph of a plan has buffers of its own. */
    private record PlanContext(
            TornadoXPUDevice device, long plan, Map<Internals, GuestSession> graphs, Set<Entry> rehearsed)
            implements LibraryContext {
        GuestSession of(Internals graph) {
            return graphs.computeIfAbsent(graph, _ -> graph.open(device, plan));
        }

        void rehearse(Entry entry, Object[] objects) {
            if (!(device instanceof TornadoNativeStreamSupport)) {
                throw new UnsupportedOperationException(
                        "only the cuda backend can capture texture tasks: use it, or leave out withCUDAGraph()");
            }
            Internals graph = entry.graph();
            if (Stream.of(objects).allMatch(it -> graph.stateOf(it, device).hasObjectBuffer())
                    && rehearsed.add(entry)) {
                graph.keepHeapOutOfCapture(device, plan);
                entry.work().rehearse(of(graph));
            }
        }

        void run(Entry entry) {
            entry.work().run(of(entry.graph()));
            if (entry.graph().context.meta().isPrintKernelEnabled()) {
                entry.work().print(of(entry.graph()));
            }
        }
    }

    /** What TornadoVM finds as a service. */
    public static final class Provider implements TornadoLibraryProvider {
        @Override
        public String libraryName() {
            return LIBRARY;
        }

        @Override
        public boolean canHandle(TornadoXPUDevice device) {
            return Set.of(TornadoVMBackendType.CUDA, TornadoVMBackendType.PTX, TornadoVMBackendType.OPENCL)
                    .contains(device.getTornadoVMBackend());
        }

        @Override
        public LibraryContext createContext(TornadoXPUDevice device, long plan) {
            return new PlanContext(device, plan, new HashMap<>(), new HashSet<>());
        }

        /** TornadoVM calls this before every launch, and once more before a capture, when the buffers have data. */
        @Override
        public void prepare(LibraryTaskDescriptor descriptor, LibraryContext context) {
            Entry entry = (Entry) descriptor.getTuning();
            if (entry.graph().context.isExecutionGraphEnabled()) {
                entry.graph()
                        .rewindingOnFailure(() -> ((PlanContext) context).rehearse(entry, descriptor.getParameters()));
            }
        }

        @Override
        public void dispatch(String function, LibraryInvocation invocation) {
            Entry entry = (Entry) invocation.getTuning();
            entry.graph().rewindingOnFailure(() -> ((PlanContext) invocation.getContext()).run(entry));
        }

        @Override
        public void destroyContext(LibraryContext context) {
            GuestSession.closeAll(((PlanContext) context).graphs().values());
        }
    }
}
