package dev.texel.tornado;

import dev.texel.device.Filtering;
import dev.texel.device.cuda.CudaGuest;
import dev.texel.device.guest.GuestSession;
import dev.texel.device.opencl.OpenClGuest;
import dev.texel.device.spi.DeviceSettings;
import dev.texel.device.spi.GuestDevice;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.stream.Stream;
import uk.ac.manchester.tornado.api.common.Access;
import uk.ac.manchester.tornado.api.common.LibraryTaskDescriptor;
import uk.ac.manchester.tornado.runtime.common.TornadoXPUDevice;
import uk.ac.manchester.tornado.runtime.library.spi.LibraryContext;
import uk.ac.manchester.tornado.runtime.library.spi.LibraryInvocation;
import uk.ac.manchester.tornado.runtime.library.spi.TornadoLibraryProvider;
import uk.ac.manchester.tornado.runtime.library.spi.TornadoNativeStreamSupport;

/** Texel as one graph's native library: TornadoVM calls it for each library task, in the graph's order. */
final class TexelLibrary {
    private static final String NAME = "dev.texel";

    private final GraphEngine engine;
    private final Filtering filtering;
    private final Consumer<GuestSession> whenOpened;

    /** What a library task does. */
    interface Work {
        void run(GuestSession session);

        /** Is called before each run, outside the time that the profiler counts as the kernel's. */
        default void prepare(GuestSession session, TornadoXPUDevice device) {}

        /** Is called once before the work is captured into a CUDA graph. */
        default void rehearse(GuestSession session) {}
    }

    TexelLibrary(GraphEngine engine, Filtering filtering, Consumer<GuestSession> whenOpened) {
        this.engine = engine;
        this.filtering = filtering;
        this.whenOpened = whenOpened;
    }

    void add(String id, Set<Object> objects, Set<Object> written, Work work) {
        engine.graph.libraryTask(id, it -> it, describe(id, objects, written, work));
        engine.noteTexelTask();
    }

    /** No access is WRITE_ONLY, for which TornadoVM would not upload an image's own fields. */
    LibraryTaskDescriptor describe(String id, Set<Object> objects, Set<Object> written, Work work) {
        Access[] accesses = objects.stream()
                .map(it -> written.contains(it) ? Access.READ_WRITE : Access.READ_ONLY)
                .toArray(Access[]::new);
        return new LibraryTaskDescriptor()
                .withLibrary(NAME)
                .withFunction(id)
                .withParameters(objects.toArray())
                .withAccess(accesses)
                .withTuning(new Entry(this, work));
    }

    /** Returns a backend's name. Its constant is not named, since not every version has every backend. */
    static String backendOf(TornadoXPUDevice device) {
        return device.getTornadoVMBackend().name();
    }

    private GuestSession open(TornadoXPUDevice device, long plan) {
        Supplier<GuestSession> opener =
                () -> new GuestSession(guest(device, plan), HostData::describe, buffersOn(device)::locate);
        SelfTest.requireLayout(opener, device, plan);
        GuestSession session = opener.get();
        whenOpened.accept(session);
        return session;
    }

    private DeviceBuffers buffersOn(TornadoXPUDevice device) {
        return new DeviceBuffers(engine.context, device);
    }

    private GuestDevice guest(TornadoXPUDevice device, long plan) {
        DeviceSettings settings = DeviceSettings.defaults().with(filtering);
        if (device instanceof TornadoNativeStreamSupport cuda) {
            // A plan has a stream for each thread that executes it.
            return CudaGuest.inStream(cuda.getNativeContext(plan), settings, () -> cuda.getNativeStream(plan));
        }
        if (backendOf(device).equals("PTX")) {
            device.enableThreadSharing(); // makes its context current
            return CudaGuest.besideStream(settings, () -> device.sync(plan));
        }
        Object owner = device.getDeviceContext();
        long clContext = (long) Reflection.call(Reflection.call(owner, "getPlatformContext"), "getContextId");
        long clDevice = (long) Reflection.call(Reflection.call(owner, "getDevice"), "getDevicePointer");
        return new OpenClGuest(clContext, clDevice, settings, () -> device.sync(plan));
    }

    private record Entry(TexelLibrary library, Work work) {}

    /** What one plan has on one device. Each graph of a plan has buffers of its own. */
    private record PlanContext(
            TornadoXPUDevice device, long plan, Map<TexelLibrary, GuestSession> graphs, Set<Entry> rehearsed)
            implements LibraryContext {
        GuestSession sessionOf(Entry entry) {
            return graphs.computeIfAbsent(entry.library(), library -> library.open(device, plan));
        }

        void prepare(Entry entry, Object[] objects) {
            boolean captured = entry.library().engine.context.isExecutionGraphEnabled();
            if (captured && !(device instanceof TornadoNativeStreamSupport)) {
                throw new UnsupportedOperationException(
                        "only the cuda backend can capture texture tasks: use it, or leave out withCUDAGraph()");
            }
            if (!rehearsed.contains(entry)) {
                entry.work().prepare(sessionOf(entry), device);
                DeviceBuffers buffers = entry.library().buffersOn(device);
                if (captured && Stream.of(objects).allMatch(buffers::has)) {
                    rehearsed.add(entry);
                    buffers.keepHeapOutOfCapture(plan);
                    entry.work().rehearse(sessionOf(entry));
                }
            }
        }
    }

    /** What TornadoVM finds as a service. */
    public static final class Provider implements TornadoLibraryProvider {
        private static final Set<String> BACKENDS = Set.of("CUDA", "PTX", "OPENCL");

        @Override
        public String libraryName() {
            return NAME;
        }

        @Override
        public boolean canHandle(TornadoXPUDevice device) {
            return BACKENDS.contains(backendOf(device));
        }

        @Override
        public LibraryContext createContext(TornadoXPUDevice device, long plan) {
            return new PlanContext(device, plan, new HashMap<>(), new HashSet<>());
        }

        /** TornadoVM calls this before every launch, and once more before a capture, when the buffers have data. */
        @Override
        public void prepare(LibraryTaskDescriptor descriptor, LibraryContext context) {
            ((PlanContext) context).prepare((Entry) descriptor.getTuning(), descriptor.getParameters());
        }

        @Override
        public void dispatch(String function, LibraryInvocation invocation) {
            Entry entry = (Entry) invocation.getTuning();
            entry.work().run(((PlanContext) invocation.getContext()).sessionOf(entry));
        }

        @Override
        public void destroyContext(LibraryContext context) {
            GuestSession.closeAll(((PlanContext) context).graphs().values());
        }
    }
}
