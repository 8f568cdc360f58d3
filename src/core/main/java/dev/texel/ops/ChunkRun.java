package dev.texel.ops;

import dev.texel.data.Header;
import dev.texel.data.Region;
import dev.texel.device.DeviceException;
import dev.texel.device.DeviceMemoryException;
import dev.texel.device.Limits;
import dev.texel.kernel.Graph;
import dev.texel.kernel.Task;
import dev.texel.ops.chunk.ChunkGrid;
import dev.texel.ops.chunk.DeviceHandle;
import dev.texel.ops.chunk.ImagePool;
import dev.texel.ops.chunk.LoadBalancer;
import dev.texel.ops.chunk.Workers;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.DoubleConsumer;
import java.util.function.Supplier;

/** Carries out a plan. Each worker takes a chunk from its reads to its sink, and halves one that does not fit. */
final class ChunkRun {
    private final ChunkPlanner planner;
    private final ChunkPlanner.Plan plan;
    private final LoadBalancer balancer;
    private final DoubleConsumer progress;
    private final ImagePool pool;
    private long pixelsDone;

    ChunkRun(
            ChunkPlanner planner,
            ChunkPlanner.Plan plan,
            LoadBalancer balancer,
            DoubleConsumer progress,
            ImagePool pool) {
        this.planner = planner;
        this.plan = plan;
        this.balancer = balancer;
        this.progress = progress;
        this.pool = pool;
    }

    void run() {
        ChunkGrid grid = plan.grid();
        Workers.run(plan.workers(), grid.count(), index -> {
            // A run of one chunk is most often one of a batch, whose length is not known here.
            long later = grid.count() == 1 ? Long.MAX_VALUE : grid.count() - 1 - index;
            complete(grid.frame(index), grid.region(index), later);
        });
    }

    private void complete(int frame, Region chunk, long later) {
        long skipped = chunk.count();
        for (Region part : planner.run().sink().missing(frame, chunk)) {
            compute(frame, part, later);
            skipped -= part.count();
        }
        if (skipped > 0) {
            report(skipped);
        }
    }

    private void compute(int frame, Region region, long later) {
        if (attempt(frame, region, later)) {
            report(region.count());
        } else {
            ChunkGrid.halves(region, plan.grid().block()).forEach(half -> compute(frame, half, later));
        }
    }

    /** Computes a chunk, or returns false if smaller ones must be tried. */
    private boolean attempt(int frame, Region region, long later) {
        boolean smallest = region.count() == 1;
        List<DeviceHandle> candidates =
                planner.shares() ? planner.devices() : planner.devices().subList(0, 1);
        try (LoadBalancer.Ticket ticket = balancer.assign(
                        planner.shares() ? planner.run().source().toString() : "", candidates, later);
                ChunkGraph graph = ChunkGraph.of(
                        planner.run(),
                        frame,
                        region,
                        pool.forDevice(ticket.device().number()))) {
            Supplier<Limits> limits = ticket.device().limits();
            if (graph.ownBytes() > planner.memoryBytes() / (smallest ? 1 : plan.workers())) {
                return refuse(
                        smallest,
                        graph.ownBytes(),
                        "the memory budget (%,d bytes): raise it".formatted(planner.memoryBytes()));
            }
            // A whole frame nearly always fits, so it is read before the device, which may be opening, is asked.
            if (graph.isWhole()) {
                graph.load(0);
            }
            if (!graph.fits(limits)) {
                return refuse(
                        smallest,
                        graph.deviceBytes(),
                        "the device's limits (%s): use the cpu device".formatted(limits.get()));
            }
            if (!graph.isWhole()) {
                graph.load(0);
            }
            launch(graph, region, ticket);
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

    private void launch(ChunkGraph graph, Region region, LoadBalancer.Ticket ticket) {
        Consumer<Graph> runner = ticket.device().runner();
        int last = graph.stages() - 1;
        for (int stage = 0; stage < last; stage++) {
            List<Task> tasks = graph.tasks(stage);
            if (!tasks.isEmpty()) {
                ticket.runPart(() -> runner.accept(Graph.of(tasks)));
            }
            graph.load(stage + 1);
        }
        if (!graph.tasks(last).isEmpty()) {
            ticket.run(region.count(), () -> {
                runner.accept(Graph.of(graph.tasks(last)));
                if (planner.shares()) {
                    graph.download(); // A GPU is free only then.
                }
            });
        }
    }

    private synchronized void report(long pixels) {
        Header header = planner.run().source().header();
        pixelsDone += pixels;
        progress.accept((double) pixelsDone / (double) header.size().count() / header.frames());
    }
}
