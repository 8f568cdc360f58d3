package dev.texel.tornado;

import static uk.ac.manchester.tornado.api.enums.DataTransferMode.FIRST_EXECUTION;

import dev.texel.device.guest.GuestSession;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.BooleanSupplier;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import uk.ac.manchester.tornado.api.GridScheduler;
import uk.ac.manchester.tornado.api.TaskGraph;
import uk.ac.manchester.tornado.api.common.Access;
import uk.ac.manchester.tornado.api.exceptions.TornadoAPIException;
import uk.ac.manchester.tornado.api.exceptions.TornadoBailoutRuntimeException;
import uk.ac.manchester.tornado.api.exceptions.TornadoRuntimeException;
import uk.ac.manchester.tornado.api.runtime.ExecutorFrame;
import uk.ac.manchester.tornado.api.types.arrays.FloatArray;
import uk.ac.manchester.tornado.api.types.images.ImageFloat;
import uk.ac.manchester.tornado.runtime.common.TornadoXPUDevice;
import uk.ac.manchester.tornado.runtime.common.XPUDeviceBufferState;
import uk.ac.manchester.tornado.runtime.tasks.TornadoTaskGraph;

/** Tries, once in a JVM and with no kernel, what the adapter assumes of TornadoVM beyond its public API. */
final class SelfTest {
    private static final String GRAPH = "texel-self-test";
    private static final Set<Object> DEVICES_PASSED = ConcurrentHashMap.newKeySet();
    private static boolean passed;
    private static boolean keepsBuffers;

    private SelfTest() {}

    static boolean isRunning() {
        try {
            new TaskGraph(GRAPH);
            return true;
        } catch (TornadoAPIException _) {
            return false;
        }
    }

    static synchronized void require() {
        if (passed) {
            return;
        }
        if (!isRunning()) {
            throw new IllegalStateException(
                    "TornadoVM is not running: start Java with the tornado command, or call runOnJvm()");
        }
        assume("its graphs can be extended", () -> Trials.engine().graph.snapshot() != null);
        assume("one can see a graph take another's buffer", () -> Trials.seesLoan());
        keepsBuffers = ask("a graph marks the buffers that it keeps", () -> Trials.locksBuffers());
        if (ask("a failed graph throws, or else falls back to Java", () -> Trials.fallsBackToJava())) {
            throw new IllegalStateException(
                    "when TornadoVM falls back to Java it leaves texture tasks out, which gives wrong results: "
                            + "start it with --jvm=-Dtornado.recover.bailout=false");
        }
        passed = true;
    }

    /** Tells whether buffers outlive an execution. If not, everything is uploaded each time. */
    static synchronized boolean keepsBuffers() {
        return keepsBuffers;
    }

    /** Has TornadoVM upload an array and an image, and reads them back from where Texel expects their numbers. */
    static void requireLayout(Supplier<GuestSession> opener, TornadoXPUDevice device, long plan) {
        if (DEVICES_PASSED.contains(device)) {
            return;
        }
        FloatArray numbers = FloatArray.fromElements(1, 2, 3, 4, 5);
        ImageFloat image = new ImageFloat(3, 1, FloatArray.fromElements(6, 7, 8));
        // It has a session of its own, so that no graph's statistics count its transfers.
        try (GuestSession session = opener.get()) {
            assume("an array's buffer ends with its numbers", () -> Trials.readsBack(numbers, session, device, plan));
            assume("an image's buffer ends with its pixels", () -> Trials.readsBack(image, session, device, plan));
        }
        DEVICES_PASSED.add(device);
    }

    static void assume(String assumption, BooleanSupplier trial) {
        if (!ask(assumption, trial)) {
            throw failure(assumption, null);
        }
    }

    private static boolean ask(String assumption, BooleanSupplier trial) {
        try {
            return trial.getAsBoolean();
        } catch (RuntimeException | LinkageError e) {
            throw failure(assumption, e instanceof ExceptionInInitializerError ? e.getCause() : e);
        }
    }

    static IllegalStateException failure(String assumption, @Nullable Throwable cause) {
        return new IllegalStateException(
                "Texel assumes of TornadoVM that %s, but in this one that fails%s: install version 5.2"
                        .formatted(assumption, cause == null ? "" : " (" + cause + ")"),
                cause);
    }

    /** These are apart, and called from lambdas, so that a class that TornadoVM lacks fails its own trial. */
    private static final class Trials {
        private Trials() {}

        static GraphEngine engine() {
            return new GraphEngine(GRAPH, new GridScheduler());
        }

        static boolean seesLoan() {
            FloatArray array = new FloatArray(1);
            List<Object> lent = new ArrayList<>();
            GraphEngine lender = engine();
            lender.watch(array, lent::add);
            TornadoTaskGraph borrower = new TornadoTaskGraph("borrower");
            borrower.consumeFromDevice(GRAPH, array);
            borrower.setLastExecutedTaskGraph(lender);
            borrower.updatePersistedObjectState();
            return lent.contains(array);
        }

        static boolean locksBuffers() {
            FloatArray array = new FloatArray(1);
            GraphEngine engine = engine();
            engine.transferToDevice(FIRST_EXECUTION, array);
            return engine.context
                    .getLocalStateObject(array, Access.NONE)
                    .getDataObjectState()
                    .getDeviceBufferState(engine.meta().getXPUDevice())
                    .isLockedBuffer();
        }

        static boolean fallsBackToJava() {
            TornadoTaskGraph failing = new TornadoTaskGraph(GRAPH) {
                @Override
                public void scheduleInner() {
                    throw new TornadoRuntimeException("a trial");
                }

                // The profiler's switch is global, and another thread's plan may have it on.
                @Override
                public void disableProfiler() {}
            };
            try {
                failing.execute(new ExecutorFrame(0));
                return true;
            } catch (TornadoBailoutRuntimeException | TornadoRuntimeException _) {
                return false;
            }
        }

        static boolean readsBack(Object object, GuestSession session, TornadoXPUDevice device, long plan) {
            XPUDeviceBufferState state = new XPUDeviceBufferState();
            device.allocate(object, 0, state, Access.READ_WRITE);
            try {
                state.getXPUBuffer().write(plan, object);
                device.sync(plan);
                return session.holds(DeviceBuffers.locate(object, state.getXPUBuffer()), SharedData.describe(object));
            } finally {
                device.deallocate(state);
            }
        }
    }
}
