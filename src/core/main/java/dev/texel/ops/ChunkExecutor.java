package dev.texel.ops;

import dev.texel.data.Header;
import dev.texel.data.Image;
import dev.texel.data.Sink;
import dev.texel.data.Size;
import dev.texel.data.Source;
import dev.texel.device.Device;
import dev.texel.device.DeviceException;
import dev.texel.device.Limits;
import dev.texel.kernel.Graph;
import dev.texel.ops.chunk.DeviceHandle;
import dev.texel.ops.chunk.ImagePool;
import dev.texel.ops.chunk.LoadBalancer;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.DoubleConsumer;
import java.util.function.Supplier;

/**
 * Immutable settings for computing a source by chunks that fit a memory budget. Several chunks are in work at once, so
 * that reading, transfers, kernels and writing overlap. No setting changes a bit of the result.
 *
 * {@snippet :
 * try (Device device = Device.best(); ImageFile raw = Images.open(Path.of("embryo.ome.tif"))) {
 *     ChunkExecutor executor = ChunkExecutor.on(device).withMemory(1L << 30);
 *     Images.write(Warp.deskew(raw, 32.45), Path.of("straight.ome.tif"), executor, FileOptions.defaults());
 * }
 * }
 */
public final class ChunkExecutor {
    /** Unless it is told otherwise, the JVM allows its heap a quarter of the machine's or the container's memory. */
    private static final long DEFAULT_MEMORY = Math.clamp(Runtime.getRuntime().maxMemory(), 1L << 28, 1L << 33);

    private final List<DeviceHandle> devices;

    /** That of several devices, which all runs share. */
    private final Optional<LoadBalancer> balancer;

    private final long memory;
    private final int threads;
    private final Optional<Size> chunkSize;
    private final DoubleConsumer progress;
    private final Optional<ImagePool> kept;

    private static final class Host {
        static final Device CPU = Device.open("cpu");

        private Host() {}
    }

    private ChunkExecutor(
            List<DeviceHandle> devices,
            Optional<LoadBalancer> balancer,
            long memory,
            int threads,
            Optional<Size> chunkSize,
            DoubleConsumer progress,
            Optional<ImagePool> kept) {
        this.devices = devices;
        this.balancer = balancer;
        this.memory = memory;
        this.threads = threads;
        this.chunkSize = chunkSize;
        this.progress = progress;
        this.kept = kept;
    }

    /** Returns an executor with a thread for each core, and a budget as large as the JVM's heap, within 256 MiB to 8 GiB. */
    public static ChunkExecutor on(Device device) {
        return on(List.of(device));
    }

    /** Returns an executor on a device that may still be opening. The supplier is asked as late as can be, and often. */
    public static ChunkExecutor on(Supplier<Device> device) {
        return of(List.of(DeviceHandle.of(0, device)));
    }

    /**
     * Returns an executor that gives each chunk to the device that should finish it first. Runs that go on at once share
     * the devices.
     *
     * @throws IllegalArgumentException if one of several is not {@linkplain Device#isReproducible() reproducible}, since
     *     the result would depend on the dealing. Those of a {@link dev.texel.device.DeviceGroup} are
     */
    public static ChunkExecutor on(List<Device> devices) {
        if (devices.isEmpty() || Set.copyOf(devices).size() < devices.size()) {
            throw new IllegalArgumentException("give at least one device, and each once, not " + devices);
        }
        List<DeviceHandle> handles = new ArrayList<>();
        for (Device device : devices) {
            if (devices.size() > 1 && !device.isReproducible()) {
                throw new IllegalArgumentException(device
                        + " filters in its own way, so it cannot share a result: open it with Filtering.REPRODUCIBLE");
            }
            handles.add(DeviceHandle.of(handles.size(), () -> device));
        }
        return of(handles);
    }

    /** Returns an executor on a {@code cpu} device that the whole program shares, and that opens at first need. */
    public static ChunkExecutor onHost() {
        return on(() -> Host.CPU.limits(), graph -> Host.CPU.run(graph));
    }

    /**
     * Returns an executor whose graphs you run yourself, for example through {@link Device#verify(Graph)}.
     *
     * @param limits is asked as late as can be, so a device may still be opening while a small input is read
     * @param runner is given one graph of a run at a time, from any thread
     */
    public static ChunkExecutor on(Supplier<Limits> limits, Consumer<Graph> runner) {
        return of(List.of(new DeviceHandle(0, limits, runner)));
    }

    private static ChunkExecutor of(List<DeviceHandle> devices) {
        // Even on one core, a second thread can work while the first waits for the disk.
        int threads = Math.max(Runtime.getRuntime().availableProcessors(), 2 * devices.size());
        Optional<LoadBalancer> balancer =
                devices.size() > 1 ? Optional.of(new LoadBalancer(devices.size(), System::nanoTime)) : Optional.empty();
        return new ChunkExecutor(
                devices, balancer, DEFAULT_MEMORY, threads, Optional.empty(), _ -> {}, Optional.empty());
    }

    /** Returns the budget, in bytes. */
    public long memory() {
        return memory;
    }

    /** Returns the most chunks that are in work at once. */
    public int threads() {
        return threads;
    }

    /** Returns the listener, which is told the fraction of a run that is done. Work of several runs reports to it. */
    public DoubleConsumer progress() {
        return progress;
    }

    /** Returns the limits of the first device, on which {@link #run(Graph)} runs. */
    public Limits limits() {
        return devices.getFirst().limits().get();
    }

    /**
     * Returns the name of the device, if it is not {@linkplain Device#isReproducible() reproducible}. An executor that was
     * made from a runner alone cannot tell, and returns none.
     */
    public Optional<String> ownFilter() {
        return devices.getFirst().ownFilter().get(); // Several are always reproducible.
    }

    /** Returns this executor with a budget for all chunks that are in work at once. Your own images do not count. */
    public ChunkExecutor withMemory(long bytes) {
        if (bytes < 1) {
            throw new IllegalArgumentException("the memory budget must be at least 1 byte, not " + bytes);
        }
        return new ChunkExecutor(devices, balancer, bytes, threads, chunkSize, progress, kept);
    }

    /** Returns this executor with at most this many chunks in work at once. With 1, it uses the caller's thread alone. */
    public ChunkExecutor withThreads(int count) {
        if (count < 1) {
            throw new IllegalArgumentException("there must be at least 1 thread, not " + count);
        }
        return new ChunkExecutor(devices, balancer, memory, count, chunkSize, progress, kept);
    }

    /** Returns this executor with chunks of this size, instead of the fastest. One that does not fit is cut further. */
    public ChunkExecutor withChunkSize(Size size) {
        return new ChunkExecutor(devices, balancer, memory, threads, Optional.of(size), progress, kept);
    }

    /** Returns this executor with a listener that is told, after each chunk, the fraction of the run that is done. */
    public ChunkExecutor withProgress(DoubleConsumer listener) {
        return new ChunkExecutor(
                devices, balancer, memory, threads, chunkSize, Objects.requireNonNull(listener, "listener"), kept);
    }

    /** Returns this executor with another way to run its graphs on its one device. */
    public ChunkExecutor withRunner(Consumer<Graph> other) {
        return withRunners(List.of(other));
    }

    /** Returns this executor with another way to run its graphs on each of its devices, in their order. */
    public ChunkExecutor withRunners(List<? extends Consumer<Graph>> others) {
        if (others.size() != devices.size()) {
            throw new IllegalArgumentException("there must be a runner for each of the %d devices, not %d"
                    .formatted(devices.size(), others.size()));
        }
        List<DeviceHandle> handles = devices.stream()
                .map(device -> new DeviceHandle(
                        device.number(),
                        device.limits(),
                        Objects.requireNonNull(others.get(device.number()), "runner"),
                        device.ownFilter()))
                .toList();
        return new ChunkExecutor(handles, balancer, memory, threads, chunkSize, progress, kept);
    }

    /**
     * Returns this executor keeping its chunks' memory from one run to the next, which is faster for many inputs of one
     * size. Executors that are made from it share that memory, and it is freed once they are all unreachable.
     */
    public ChunkExecutor keepingMemory() {
        return new ChunkExecutor(devices, balancer, memory, threads, chunkSize, progress, Optional.of(new ImagePool()));
    }

    /** Runs a graph on the first device, for work that cannot be cut into chunks. */
    public void run(Graph graph) {
        devices.getFirst().runner().accept(graph);
    }

    /** Frees at once the memory that is {@linkplain #keepingMemory() kept} and not in use. A later run maps it anew. */
    public void releaseMemory() {
        kept.ifPresent(ImagePool::close);
    }

    /** Returns a new image with all of a source, and its header. */
    public Image compute(Source source) {
        Image result = Image.of(source.header());
        try {
            run(source, result);
            return result;
        } catch (RuntimeException | Error e) {
            result.close();
            throw e;
        }
    }

    /**
     * Gives a sink every chunk of a source. An image is a sink.
     *
     * @throws DeviceException if even what one pixel needs is past the budget or the device's limits
     * @throws dev.texel.kernel.KernelException if this thread is interrupted, whose interrupt status then stays set. No
     *     chunk is still in work then, and the sink has only some of them
     */
    public void run(Source source, Sink sink) {
        Header header = source.header();
        if (sink instanceof Image target
                && !(target.format().equals(header.format())
                        && target.header().size().equals(header.size())
                        && target.header().frames() == header.frames())) {
            throw new IllegalArgumentException("%s gives %s, but the target is %s: make it from that header"
                    .formatted(source, header, target.header()));
        }
        ChunkGraph.Run run = new ChunkGraph.Run(
                source,
                sink,
                () -> Math.min(memory, DeviceHandle.commonLimits(devices).memoryBytes()) / threads);
        ChunkPlanner planner = new ChunkPlanner(run, devices, memory, threads).withoutUnfitDevices();
        ChunkPlanner.Plan plan = chunkSize.map(planner::planFor).orElseGet(planner::plan);
        LoadBalancer dealer = balancer.orElseGet(() -> new LoadBalancer(1, System::nanoTime));
        try (ImagePool own = new ImagePool()) {
            new ChunkRun(planner, plan, dealer, progress, kept.orElse(own)).run();
        }
    }
}
