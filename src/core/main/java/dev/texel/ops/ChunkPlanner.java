package dev.texel.ops;

import dev.texel.data.Header;
import dev.texel.data.Region;
import dev.texel.data.Size;
import dev.texel.device.Limits;
import dev.texel.ops.chunk.ChunkGrid;
import dev.texel.ops.chunk.DeviceHandle;
import dev.texel.ops.chunk.ImagePool;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;

/**
 * Chooses the size of a run's chunks. It starts from a whole frame, and halves whichever axis frees the most memory for
 * the least further work, until a chunk fits. It then moves to any neighbouring size that is faster, which also takes
 * back cuts that only seemed cheap. It knows no operation: it builds the graph of the middle chunk, and looks at what
 * that asks for.
 */
record ChunkPlanner(ChunkGraph.Run run, List<DeviceHandle> devices, long memoryBytes, int threads) {
    /** A frame up to this size is not cut for speed. */
    private static final long SMALL_BYTES = 1L << 28;

    /** The same where several devices could share it, each of which must first compile the kernels. */
    private static final long SMALL_SHARED_BYTES = 1L << 24;

    /** With fewer, devices of unequal speed could not end at about the same time. */
    private static final long CHUNKS_PER_DEVICE = 4;

    /**
     * Chunks of batches that one device has in work: one reads while the other computes. More would have to be smaller,
     * and so read more of the input again.
     */
    private static final int BATCHING_WORKERS = 2;

    /** The fixed work of a chunk, in the unit of {@link ChunkGraph#work()}. */
    private static final double WORK_OF_A_CHUNK = 1 << 21;

    /** Chunks differ a little, and one that passes its share of the budget is cut again. */
    private static final double HEADROOM = 1.1;

    /**
     * A way to cut the result.
     *
     * @param workers how many chunks are in work at once
     * @param fits whether a chunk is small enough for the memory, and for several devices to share the work
     * @param pressure grows with the memory that a chunk takes, and with textures that are too large
     * @param time in no particular unit
     */
    record Plan(ChunkGrid grid, int workers, boolean fits, double work, double pressure, double time) {}

    /** Returns this planner without the devices that cannot hold what one pixel needs, unless none can. */
    ChunkPlanner withoutUnfitDevices() {
        if (!shares()) {
            return this;
        }
        Size size = run.source().header().size();
        Region pixel = new Region(size.width() / 2, size.height() / 2, size.depth() / 2, 1, 1, 1);
        try (ChunkGraph graph = ChunkGraph.of(run, 0, pixel, new ImagePool())) {
            List<DeviceHandle> fit = devices.stream()
                    .filter(device -> graph.fits(device.limits()))
                    .toList();
            return fit.isEmpty() ? this : new ChunkPlanner(run, fit, memoryBytes, threads);
        }
    }

    /** Tells whether the chunks are shared among devices. Those that are only copied need none. */
    boolean shares() {
        return devices.size() > 1 && run.source() instanceof Operation;
    }

    Plan plan() {
        Header header = run.source().header();
        Size block = run.sink().storedBlockSize();
        ChunkGrid frames = new ChunkGrid(header.size(), header.frames(), header.size(), block);
        try (ChunkGraph graph = ChunkGraph.of(run, 0, Region.of(header.size()), new ImagePool())) {
            // The device is not asked, so it may still be opening while the input is read.
            boolean oneBlock = block.count() == 1 || Region.of(header.size()).isWithin(block);
            boolean small = shares()
                    ? graph.deviceBytes() <= (threads > 1 ? SMALL_SHARED_BYTES : SMALL_BYTES)
                            && graph.fits(this::limits)
                    : graph.ownBytes() <= SMALL_BYTES;
            if (header.frames() == 1 && oneBlock && small && graph.ownBytes() <= memoryBytes) {
                return new Plan(frames, 1, true, 0, 0, 0);
            }
        }
        Map<ChunkGrid, Plan> tried = new HashMap<>();
        Function<ChunkGrid, Plan> estimates = grid -> tried.computeIfAbsent(grid, this::estimate);
        Plan plan = estimates.apply(frames);
        while (true) {
            double time = plan.time();
            Optional<Plan> next = plan.fits()
                    ? plan.grid()
                            .neighbours()
                            .map(estimates)
                            .filter(it -> it.fits() && it.time() < time)
                            .min(Comparator.comparingDouble(Plan::time))
                    : plan.grid()
                            .halvings()
                            .map(estimates)
                            .min(Comparator.comparingDouble(it -> it.work() * it.pressure()));
            if (next.isEmpty()) {
                return plan;
            }
            plan = next.get();
        }
    }

    Plan planFor(Size chunk) {
        Header header = run.source().header();
        return estimate(
                new ChunkGrid(header.size(), header.frames(), chunk, run.sink().storedBlockSize()));
    }

    private Plan estimate(ChunkGrid grid) {
        try (ChunkGraph graph = ChunkGraph.of(run, 0, grid.middle(), new ImagePool())) {
            boolean onDevice = !graph.tasks().isEmpty();
            double room = Math.min(
                    (double) memoryBytes / graph.ownBytes(),
                    onDevice ? (double) limits().memoryBytes() / graph.deviceBytes() : Double.POSITIVE_INFINITY);
            int useful = graph.stages() == 1 ? threads : Math.min(threads, BATCHING_WORKERS * devices.size());
            int workers = Math.clamp((long) (room / HEADROOM), 1, (int) Math.min(useful, grid.count()));
            double work = (double) grid.count() * (typicalWork(graph, grid) + WORK_OF_A_CHUNK);
            double pressure = (double) graph.deviceBytes() * (onDevice ? graph.textureExcess(limits()) : 1);
            // Each worker's memory must first be mapped. Workers share the disk and the device, so four are not four
            // times as fast as one.
            double time = (work + 2.0 * workers * (double) graph.ownBytes()) / Math.sqrt(workers);
            boolean fits = room >= 1 && graph.fits(this::limits);
            if (shares() && threads > 1) {
                time += 2 * graph.work(); // The others wait for the last chunk, and its device may be the slowest.
                fits &= grid.count() >= CHUNKS_PER_DEVICE * devices.size()
                        || graph.deviceBytes() <= SMALL_SHARED_BYTES / CHUNKS_PER_DEVICE;
            }
            return new Plan(grid, workers, fits, work, pressure, time);
        }
    }

    /** A chunk of batches reads far more than it holds, and in a cone beam its place matters. So three are averaged. */
    private double typicalWork(ChunkGraph middle, ChunkGrid grid) {
        return middle.stages() == 1
                ? middle.work()
                : (middle.work() + 2 * workOf(grid.halfwayOut()) + workOf(grid.region(0))) / 4;
    }

    private double workOf(Region region) {
        try (ChunkGraph graph = ChunkGraph.of(run, 0, region, new ImagePool())) {
            return graph.work();
        }
    }

    private Limits limits() {
        return DeviceHandle.commonLimits(devices);
    }
}
