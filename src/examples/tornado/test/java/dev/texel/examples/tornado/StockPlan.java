package dev.texel.examples.tornado;

import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import uk.ac.manchester.tornado.api.GridScheduler;
import uk.ac.manchester.tornado.api.TaskGraph;
import uk.ac.manchester.tornado.api.TornadoExecutionPlan;
import uk.ac.manchester.tornado.api.WorkerGrid;
import uk.ac.manchester.tornado.api.WorkerGrid1D;
import uk.ac.manchester.tornado.api.WorkerGrid2D;
import uk.ac.manchester.tornado.api.types.arrays.TornadoNativeArray;
import uk.ac.manchester.tornado.api.types.images.ImageFloat;

/** A plan for a stock kernel, in the fastest of the launch shapes that it has tried. */
final class StockPlan {
    private static final int TRIALS = 4;
    private static final int[][] PLANE_GROUPS = {
        {16, 16}, {32, 8}, {32, 4}, {16, 8}, {8, 16}, {8, 32}, {32, 16}, {64, 4}, {256, 1}
    };
    private static final int[][] ROW_GROUPS = {{32, 1}, {64, 1}, {128, 1}, {256, 1}};

    /** A thread of a {@code @Parallel} loop takes several rows if the grid is that much lower than the image. */
    private static final int[] ROWS_A_THREAD = {1, 2, 4, 8};

    final TornadoExecutionPlan plan;
    final Shape best;
    private final WorkerGrid grid;

    record Shape(int width, int height, int groupWidth, int groupHeight) {}

    /** Takes work whose sides are multiples of 256. */
    StockPlan(TaskGraph graph, Job job, Job.Work work) {
        List<Shape> shapes = shapes(work.output());
        Shape first = shapes.getFirst();
        grid = work.output() instanceof ImageFloat
                ? new WorkerGrid2D(first.width(), first.height())
                : new WorkerGrid1D(first.width());
        plan = new TornadoExecutionPlan(graph.snapshot())
                .withGridScheduler(new GridScheduler(Job.GRAPH + "." + job.id(), grid));
        Map<Shape, Long> times = shapes.stream().collect(Collectors.toMap(shape -> shape, this::shortestTime));
        best = Collections.min(times.entrySet(), Map.Entry.comparingByValue()).getKey();
        use(best);
    }

    private static List<Shape> shapes(Object output) {
        if (output instanceof ImageFloat image) {
            return IntStream.of(ROWS_A_THREAD)
                    .boxed()
                    .flatMap(rows -> Stream.of(PLANE_GROUPS)
                            .map(group -> new Shape(image.X(), image.Y() / rows, group[0], group[1])))
                    .toList();
        }
        int length = ((TornadoNativeArray) output).getSize();
        return Stream.of(ROW_GROUPS)
                .map(group -> new Shape(length, 1, group[0], 1))
                .toList();
    }

    private void use(Shape shape) {
        grid.setGlobalWork(shape.width(), shape.height(), 1);
        grid.setLocalWork(shape.groupWidth(), shape.groupHeight(), 1);
    }

    private long shortestTime(Shape shape) {
        use(shape);
        long shortest = Long.MAX_VALUE;
        for (int trial = 0; trial < TRIALS; trial++) {
            long start = System.nanoTime();
            plan.execute();
            shortest = Math.min(shortest, System.nanoTime() - start);
        }
        return shortest;
    }
}
