package dev.texel.examples.tornado;

import dev.texel.examples.tornado.StockGraph.Shape;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import uk.ac.manchester.tornado.api.GridScheduler;
import uk.ac.manchester.tornado.api.TaskGraph;
import uk.ac.manchester.tornado.api.TornadoExecutionPlan;
import uk.ac.manchester.tornado.api.WorkerGrid;
import uk.ac.manchester.tornado.api.WorkerGrid1D;
import uk.ac.manchester.tornado.api.WorkerGrid2D;
import uk.ac.manchester.tornado.api.WorkerGrid3D;

/** A plan for a job's stock kernels, each in the fastest of the launch shapes that it has tried. */
final class StockPlan {
    private static final int TRIALS = 4;

    final TornadoExecutionPlan plan;

    private final Map<String, List<Shape>> shapes;
    private final Map<String, WorkerGrid> grids = new LinkedHashMap<>();

    /** Takes a graph to which {@link StockGraph} has added tasks with these shapes. */
    StockPlan(TaskGraph graph, Map<String, List<Shape>> shapes) {
        this.shapes = shapes;
        GridScheduler scheduler = new GridScheduler();
        shapes.forEach((task, candidates) -> {
            WorkerGrid grid = gridFor(candidates.getFirst());
            grids.put(task, grid);
            scheduler.addWorkerGrid(Job.GRAPH + "." + task, grid);
        });
        plan = new TornadoExecutionPlan(graph.snapshot()).withGridScheduler(scheduler);
    }

    private static WorkerGrid gridFor(Shape shape) {
        WorkerGrid grid = shape.depth() > 1
                ? new WorkerGrid3D(1, 1, 1)
                : shape.height() > 1 ? new WorkerGrid2D(1, 1) : new WorkerGrid1D(1);
        use(grid, shape);
        return grid;
    }

    /** Picks the shape of one task after another, and returns their choices. */
    List<Shape> tune() {
        List<Shape> chosen = new ArrayList<>();
        grids.forEach((task, grid) -> {
            Map<Shape, Long> times = new LinkedHashMap<>();
            Objects.requireNonNull(shapes.get(task)).forEach(shape -> times.put(shape, shortestTime(grid, shape)));
            chosen.add(Collections.min(times.entrySet(), Map.Entry.comparingByValue())
                    .getKey());
            use(grid, chosen.getLast());
        });
        return chosen;
    }

    private static void use(WorkerGrid grid, Shape shape) {
        grid.setGlobalWork(shape.width(), shape.height(), shape.depth());
        grid.setLocalWork(shape.groupWidth(), shape.groupHeight(), 1);
    }

    private long shortestTime(WorkerGrid grid, Shape shape) {
        use(grid, shape);
        long shortest = Long.MAX_VALUE;
        for (int trial = 0; trial < TRIALS; trial++) {
            shortest = Math.min(shortest, Race.nanosOf(plan));
        }
        return shortest;
    }
}
