package dev.texel.device;

import dev.texel.device.spi.Backend;
import dev.texel.device.spi.DeviceSettings;
import dev.texel.device.spi.Patience;
import dev.texel.device.spi.Step;
import dev.texel.device.spi.Supervisor;
import dev.texel.kernel.Graph;
import dev.texel.kernel.KernelException;
import dev.texel.kernel.KernelRefusedException;
import dev.texel.kernel.Task;
import java.lang.ref.Cleaner;
import java.lang.ref.Reference;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.locks.ReentrantLock;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Where graphs run. A device owns its memory and its compiled kernels. Any number of threads, virtual ones too, may
 * share it; their graphs run one at a time. Once it is closed, running anything throws {@link IllegalStateException}.
 * One that is never closed is freed once it and the data on it are unreachable.
 *
 * {@snippet :
 * Floats squares = Floats.allocate(1000);
 * Graph graph = Graph.of(Task.fill(squares, i -> i * i));
 * try (Device device = Device.best()) {
 *     device.run(graph);
 *     float last = squares.get(999); // waits for the run, and brings the buffer back
 * }
 * }
 */
public final class Device implements AutoCloseable {
    private static final Cleaner CLEANER = Cleaner.create();

    private final Backend backend;
    private final List<Availability.Missing> passedOver;
    private final ReentrantLock lock = new ReentrantLock();

    /** Held by a thread that waits for another's long launches, so that no more of those get ahead of it. */
    private final ReentrantLock nextInLine = new ReentrantLock(true);

    private final PreparedGraphs prepared;
    private boolean closed;

    Device(Backend backend, List<Availability.Missing> passedOver) {
        this.backend = backend;
        this.passedOver = List.copyOf(passedOver);
        this.prepared = new PreparedGraphs(backend);
        CLEANER.register(this, backend::abandon);
        Supervisor.watch(backend);
    }

    /** Opens the fastest device that works: a CUDA GPU, else an OpenCL GPU, else the CPU. */
    public static Device best() {
        return open("auto");
    }

    /**
     * Opens a device: {@code auto}, {@code cuda}, {@code opencl}, {@code cpu} or {@code reference}. {@code cuda:N} and
     * {@code opencl:N} pick one of several. A device that is asked for by name is never swapped for another.
     *
     * @throws IllegalArgumentException if that is no device's name
     * @throws DeviceException if the device is missing
     */
    public static Device open(String name) {
        return open(name, Filtering.NATIVE);
    }

    /** Opens a device as {@link #open(String)} does, with a choice of who filters textures. */
    public static Device open(String name, Filtering filtering) {
        return new Discovery(DeviceSettings.defaults().with(filtering)).open(name);
    }

    /** Returns the devices of this machine, and the reason for each kind that is missing. */
    public static List<Availability> list() {
        return new Discovery(DeviceSettings.defaults()).list();
    }

    /** Returns the name that opens this device. */
    public String name() {
        return backend.info().name();
    }

    /** Returns what this device can hold. */
    public Limits limits() {
        return backend.info().limits();
    }

    /** Tells whether every texture fetch is known to give the model's bits. Only {@link Filtering#NATIVE} may not. */
    public boolean isReproducible() {
        return backend.isReproducible();
    }

    /** Returns the faster kinds of device that {@link #best()} tried before this one, and why they did not serve. */
    public List<Availability.Missing> passedOver() {
        return passedOver;
    }

    /** Returns what this device has done so far. */
    public Statistics statistics() {
        return backend.counters().snapshot();
    }

    /**
     * Runs a graph, with the values that its kernels' captures have now. A GPU may still be at work when this returns;
     * reading a result waits for it. Wrapped memory has its results by then, and is no longer read.
     *
     * @throws KernelRefusedException if a kernel cannot be compiled, or writes what it samples
     * @throws KernelException if a kernel fails, which a GPU reports later; or if this thread is interrupted, whose
     *     interrupt status then stays set
     * @throws DeviceException if a task needs more than the device has
     */
    public void run(Graph graph) {
        // Not through locked(), whose lambda would be an allocation.
        if (Thread.currentThread().isInterrupted()) {
            throw Patience.interruption(name(), new InterruptedException());
        }
        awaitTurn(Patience.UNLIMITED);
        try {
            prepared.run(steps(graph));
        } finally {
            unlock();
        }
    }

    /**
     * Runs a graph and waits for it, but stops it once it has taken longer than a limit. Waiting for other threads counts.
     * Compiling and this thread's earlier work do not.
     *
     * @throws KernelException with a {@link java.util.concurrent.TimeoutException} as its cause, if it was stopped
     */
    public void run(Graph graph, Duration limit) {
        if (!limit.isPositive()) {
            throw new IllegalArgumentException("a time limit must be positive, not " + limit);
        }
        Patience patience = new Patience(limit);
        locked(patience, () -> {
            Duration waited = patience.spent();
            steps(graph);
            finish();
            backend.cancellation().within(limit, waited, () -> {
                run(graph);
                finish();
            });
            return this;
        });
    }

    /** Runs tasks in order. To run them many times, keep them in a {@link Graph}. */
    public void run(Task... tasks) {
        run(Graph.of(tasks));
    }

    /**
     * Waits until the device is idle, and all wrapped memory has its results.
     *
     * @throws KernelException if a kernel that this thread ran has failed, and that has not been thrown yet
     */
    public void finish() {
        // The threads in line may be waiting for the very launch that this call stops.
        if (!lockIfFree(Patience.UNLIMITED)) {
            standInLine(Patience.UNLIMITED);
        }
        try {
            requireOpen();
            backend.finish();
        } finally {
            unlock();
        }
    }

    /** Runs a graph, waits for it, and returns how long the device took. A GPU times itself. */
    public Duration time(Graph graph) {
        return locked(() -> {
            steps(graph);
            return backend.time(() -> run(graph));
        });
    }

    /**
     * Runs a graph once, and compares every task's results with those of its own bytecode on the JVM, from the same
     * inputs. It also looks for indices that race and, on {@code cpu} and {@code reference}, for what a GPU would
     * refuse.
     */
    public Verification verify(Graph graph) {
        return verify(graph, Long.MAX_VALUE);
    }

    /** Verifies tasks in order, as {@link #verify(Graph)} does. */
    public Verification verify(Task... tasks) {
        return verify(Graph.of(tasks));
    }

    /** Verifies as {@link #verify(Graph)} does, but checks at most this many indices of a task, picked at random. */
    public Verification verify(Graph graph, long indices) {
        if (indices < 1) {
            throw new IllegalArgumentException("at least 1 index must be checked, not " + indices);
        }
        return locked(() -> prepared.verify(steps(graph), indices));
    }

    /** Returns the code that this device runs for a graph: PTX, OpenCL C, or a listing of the compiler's own form. */
    public String source(Graph graph) {
        return locked(() -> Stream.of(steps(graph))
                .map(step -> step.inspect().source().get())
                .distinct()
                .collect(Collectors.joining("\n")));
    }

    /**
     * Waits for work in flight, brings back the results that the host has not read, and frees the device. A second
     * call does nothing. If this thread is interrupted, the work of all threads is stopped instead.
     *
     * @throws KernelException if a kernel has failed, and that has not been thrown yet
     */
    @Override
    public void close() {
        backend.cancellation().noteClosing();
        backend.cancellation().await(lock::lockInterruptibly);
        try {
            if (!closed) {
                closed = true;
                prepared.clear();
                backend.close();
            }
        } finally {
            Supervisor.forget(backend);
            unlock();
        }
    }

    /** Returns the name and the hardware. */
    @Override
    public String toString() {
        return name() + " (" + backend.info().description() + ")";
    }

    private Step[] steps(Graph graph) {
        requireOpen();
        return prepared.of(graph);
    }

    private <T> T locked(Supplier<T> work) {
        return locked(Patience.UNLIMITED, work);
    }

    private <T> T locked(Patience patience, Supplier<T> work) {
        awaitTurn(patience);
        try {
            requireOpen();
            return work.get();
        } finally {
            unlock();
        }
    }

    /** Takes the lock, after the threads that are in line. */
    private void awaitTurn(Patience patience) {
        boolean mayGoFirst = !nextInLine.isLocked() || lock.isHeldByCurrentThread();
        if (!(mayGoFirst && lockIfFree(patience))) {
            standInLine(patience);
        }
    }

    private void standInLine(Patience patience) {
        patience.await(name(), nextInLine::tryLock);
        try {
            while (!lockIfFree(patience)) {
                backend.awaitOthers(patience);
            }
        } finally {
            nextInLine.unlock();
        }
    }

    /** Takes the lock unless another thread has a long launch queued. That thread needs the lock to stop it. */
    private boolean lockIfFree(Patience patience) {
        if (!lock.tryLock()) {
            patience.await(name(), lock::tryLock);
        }
        boolean free = !backend.isHeldByAnother();
        if (!free) {
            lock.unlock();
        }
        return free;
    }

    private void unlock() {
        try {
            lock.unlock();
        } finally {
            Reference.reachabilityFence(this);
        }
    }

    private void requireOpen() {
        if (closed) {
            throw new IllegalStateException("the device " + name() + " is closed");
        }
    }
}
