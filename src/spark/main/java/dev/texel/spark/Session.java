package dev.texel.spark;

import dev.texel.data.Source;
import dev.texel.device.Device;
import dev.texel.device.DeviceException;
import dev.texel.device.Verification;
import dev.texel.kernel.Graph;
import dev.texel.ops.ChunkExecutor;
import java.io.IOException;
import java.io.Serial;
import java.io.Serializable;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import org.apache.spark.SparkEnv;
import org.apache.spark.TaskContext;
import org.apache.spark.resource.ResourceInformation;
import org.jspecify.annotations.Nullable;

/**
 * What one executor keeps open for all of a job's tasks: the inputs, and a device. It is broadcast, so each executor has
 * one copy, and Spark closes that copy when the driver destroys the broadcast.
 */
final class Session implements Serializable, AutoCloseable {
    @Serial
    private static final long serialVersionUID = 1;

    /** Spark waits twice as long for an executor's answer. */
    private static final long PATIENCE_NANOS = TimeUnit.MINUTES.toNanos(1);

    private final Parcel<Order> order;
    private transient @Nullable Opened opened;
    private transient int tasks;
    private transient boolean closed;

    private record Order(Recipe recipe, TaskSettings settings) implements Serializable {}

    private static final class Opened {
        final Inputs inputs = new Inputs();
        final Order order;

        /** By the address of the GPU. An executor that has several gets a device for each. */
        final Map<Optional<String>, SharedDevice> devices = new HashMap<>();

        /** Those that no task has taken to the driver yet. */
        final Queue<String> warnings = new ConcurrentLinkedQueue<>();

        @Nullable
        Source source;

        Opened(Order order) {
            this.order = order;
        }
    }

    /** One task's use of the session. */
    final class Visit implements AutoCloseable {
        private final WorkDone work = new WorkDone();
        private final Opened state;
        private final TaskContext task = TaskContext.get();

        private Visit(Opened state) {
            this.state = state;
            work.executors.add(SparkEnv.get().executorId());
        }

        /** Returns the recipe's source, which the first task to ask makes. */
        Source source() throws IOException {
            synchronized (state.inputs) {
                if (state.source == null) {
                    Inputs own = new Inputs(state.warnings::add);
                    try {
                        state.source = state.order.recipe().make(own);
                        state.warnings.clear(); // The driver has had these, as it followed the recipe too.
                        state.inputs.keep(own::close);
                    } catch (IOException | RuntimeException | Error e) {
                        own.close();
                        throw e;
                    }
                }
                return state.source;
            }
        }

        /** Returns an executor for this task's cores and GPU, which stops after a chunk if Spark kills the task. */
        ChunkExecutor executor() {
            SharedDevice shared = device();
            @SuppressWarnings("deprecation") // Its successor is new in Spark 4.3.
            int cores = Math.max(task.cpus(), 1);
            return shared.executor
                    .withRunner(graph -> run(shared.device, graph))
                    .withThreads(cores)
                    .withMemory(state.order.settings().memoryFor(cores))
                    .withProgress(_ -> task.killTaskIfInterrupted());
        }

        /** Returns what the task has done, with the warnings that the inputs have given since another task asked. */
        WorkDone report() {
            Stream.generate(state.warnings::poll).takeWhile(Objects::nonNull).forEach(work.warnings::add);
            return work;
        }

        private SharedDevice device() {
            Optional<String> gpu = Optional.ofNullable(task.resourcesJMap().get("gpu"))
                    .map(ResourceInformation::addresses)
                    .filter(addresses -> addresses.length > 0)
                    .map(addresses -> addresses[0]);
            synchronized (state.inputs) {
                return state.devices.computeIfAbsent(
                        gpu, _ -> state.inputs.keep(SharedDevice.open(state.order.settings(), gpu)));
            }
        }

        private void run(Device device, Graph graph) {
            long verified = 0;
            if (state.order.settings().verifies()) {
                Verification verification = device.verify(graph);
                if (!verification.isIdentical()) {
                    throw new DeviceException(verification.toString());
                }
                verified = verification.compared();
            } else {
                device.run(graph);
            }
            work.noteGraph(device.name(), verified);
        }

        @Override
        public void close() {
            leave();
        }
    }

    Session(Recipe recipe, TaskSettings settings) throws IOException {
        order = new Parcel<>(new Order(recipe, settings));
    }

    synchronized Visit enter() throws IOException {
        TaskContext.get().killTaskIfInterrupted();
        if (opened == null) {
            opened = new Opened(order.unpack());
        }
        tasks++;
        return new Visit(opened);
    }

    private synchronized void leave() {
        tasks--;
        notifyAll();
        releaseIfDone();
    }

    /**
     * Waits for the tasks of a job that was cancelled, so that none writes once the driver has returned, and closes all
     * that is open. A task that outlasts the wait does the closing itself.
     */
    @Override
    public synchronized void close() {
        closed = true;
        long end = System.nanoTime() + PATIENCE_NANOS;
        try {
            while (tasks > 0 && end - System.nanoTime() > 0) {
                TimeUnit.NANOSECONDS.timedWait(this, end - System.nanoTime());
            }
        } catch (InterruptedException _) {
            Thread.currentThread().interrupt();
        }
        releaseIfDone();
    }

    private void releaseIfDone() {
        if (closed && tasks == 0 && opened != null) {
            opened.inputs.close();
            opened = null;
        }
    }
}
