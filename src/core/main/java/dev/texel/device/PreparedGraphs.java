package dev.texel.device;

import dev.texel.device.spi.Backend;
import dev.texel.device.spi.Step;
import dev.texel.kernel.Graph;
import dev.texel.kernel.launch.Launch;
import java.time.Duration;
import java.util.Map;
import java.util.WeakHashMap;
import java.util.concurrent.locks.LockSupport;

/** A device's steps for each graph that is still reachable. One thread at a time may use it. */
final class PreparedGraphs {
    private static final Duration COLLECTOR_GRACE = Duration.ofMillis(100);

    private final Backend backend;
    private final Map<Graph, Step[]> byGraph = new WeakHashMap<>();

    PreparedGraphs(Backend backend) {
        this.backend = backend;
    }

    /** Compiles all of a new graph first, so that none of it runs if some of it is refused. */
    Step[] of(Graph graph) {
        Step[] steps = byGraph.get(graph);
        if (steps == null) {
            steps = graph.tasks().stream()
                    .flatMap(task -> Launch.of(task).stream().map(launch -> backend.prepare(task.name(), launch)))
                    .toArray(Step[]::new);
            byGraph.put(graph, steps);
        }
        return steps;
    }

    /**
     * Runs a step. If the device is out of memory, unreachable data that nobody closed may be holding it, so this
     * collects garbage and tries once more.
     */
    void run(Step step) {
        try {
            step.run();
        } catch (DeviceMemoryException _) {
            collectGarbage();
            // A WeakHashMap drops the entries of collected graphs only when it is used. Their steps hold the data.
            int _ = byGraph.size();
            collectGarbage();
            step.run();
        }
    }

    private static void collectGarbage() {
        System.gc();
        LockSupport.parkNanos(COLLECTOR_GRACE.toNanos());
    }

    void clear() {
        byGraph.clear();
    }
}
