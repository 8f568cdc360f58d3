package dev.texel.ops;

import dev.texel.data.Header;
import dev.texel.data.Region;
import dev.texel.device.DeviceException;
import dev.texel.device.DeviceMemoryException;
import dev.texel.kernel.Graph;
import dev.texel.ops.chunk.ChunkGrid;
import dev.texel.ops.chunk.ImagePool;
import dev.texel.ops.chunk.Interrupts;
import dev.texel.ops.chunk.Workers;
import java.util.function.Consumer;
import java.util.function.DoubleConsumer;

/** Carries out a plan. Each worker takes a chunk from its reads to its sink, and halves one that does not fit. */
final class ChunkRun {
    private final ChunkPlanner planner;
    private final ChunkPlanner.Plan plan;
    private final Consumer<Graph> runner;
    private final DoubleConsumer progress;
    private final ImagePool pool;
    private final Object deviceTurn = new Object();
    private long pixelsDone;

    ChunkRun(
            ChunkPlanner planner,
            ChunkPlanner.Plan plan,
            Consumer<Graph> runner,
            DoubleConsumer progress,
            ImagePool pool) {
        this.planner = planner;
        this.plan = plan;
        this.runner = runner;
        this.progress = progress;
        this.pool = pool;
    }

    void run() {
        ChunkGrid grid = plan.grid();
        Workers.run(plan.workers(), grid.count(), index -> complete(grid.frame(index), grid.region(index)));
    }

    private void complete(int frame, Region chunk) {
        long skipped = chunk.count();
        for (Region part : planner.run().sink().missing(frame, chunk)) {
            compute(frame, part);
            skipped -= part.count();
        }
        if (skipped > 0) {
            report(skipped);
        }
    }

    private void compute(int frame, Region region) {
        if (attempt(frame, region)) {
            report(region.count());
        } else {
            ChunkGrid.halves(region, plan.grid().block()).forEach(half -> compute(frame, half));
        }
    }

    /** Computes a chunk, or returns false if smaller ones must be tried. */
    private boolean attempt(int frame, Region region) {
        boolean smallest = region.count() == 1;
        try (ChunkGraph graph = ChunkGraph.of(planner.run(), frame, region, pool)) {
            if (graph.ownBytes() > planner.memoryBytes() / (smallest ? 1 : plan.workers())) {
                return refuse(
                        smallest,
                        graph.ownBytes(),
                        "the memory budget (%,d bytes): raise it".formatted(planner.memoryBytes()));
            }
            // A whole frame nearly always fits, so it is read before the device, which may be opening, is asked.
            if (graph.isWhole()) {
                graph.load();
            }
            if (!graph.fits(planner.limits())) {
                return refuse(
                        smallest,
                        graph.deviceBytes(),
                        "the device's limits (%s): use the cpu device"
                                .formatted(planner.limits().get()));
            }
            if (!graph.isWhole()) {
                graph.load();
            }
            launch(graph);
            graph.deliver();
            return true;
        } catch (DeviceMemoryException full) {
            // A chunk within the limits can still fail, since other data and other programs hold some of the memory.
            if (smallest) {
                throw full;
            }
            return false;
        }
    }

    private boolean refuse(boolean smallest, long bytes, String limit) {
        if (smallest) {
            throw new DeviceException("one pixel of %s needs %,d bytes of input, and that is past %s"
                    .formatted(planner.run().source(), bytes, limit));
        }
        return false;
    }

    private void launch(ChunkGraph graph) {
        if (!graph.tasks().isEmpty()) {
            synchronized (deviceTurn) {
                Interrupts.check();
                runner.accept(Graph.of(graph.tasks()));
            }
        }
    }

    private synchronized void report(long pixels) {
        Header header = planner.run().source().header();
        pixelsDone += pixels;
        progress.accept((double) pixelsDone / (double) header.size().count() / header.frames());
    }
}
