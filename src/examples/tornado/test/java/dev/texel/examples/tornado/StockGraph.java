package dev.texel.examples.tornado;

import static uk.ac.manchester.tornado.api.enums.DataTransferMode.FIRST_EXECUTION;

import dev.texel.data.Image;
import dev.texel.data.Size;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import uk.ac.manchester.tornado.api.KernelContext;
import uk.ac.manchester.tornado.api.TaskGraph;
import uk.ac.manchester.tornado.api.WorkerGrid;
import uk.ac.manchester.tornado.api.types.arrays.ByteArray;
import uk.ac.manchester.tornado.api.types.arrays.DoubleArray;
import uk.ac.manchester.tornado.api.types.arrays.FloatArray;
import uk.ac.manchester.tornado.api.types.arrays.LongArray;
import uk.ac.manchester.tornado.api.types.images.ImageFloat;
import uk.ac.manchester.tornado.api.types.matrix.Matrix4x4Float;
import uk.ac.manchester.tornado.api.types.volumes.VolumeShort2;

/** A job's stock kernels in a graph, and the launch shapes that each may take. */
final class StockGraph {
    private static final int[][] PLANE_GROUPS = {
        {16, 16}, {32, 8}, {32, 4}, {16, 8}, {8, 16}, {8, 32}, {32, 16}, {64, 4}, {256, 1}
    };

    /** A thread of a {@code @Parallel} loop takes several rows if the grid is that much lower than the image. */
    private static final List<Integer> ROWS_A_THREAD = List.of(1, 2, 4, 8);

    /** The shapes of each task's grid, whose groups divide sides that are multiples of 256. */
    final Map<String, List<Shape>> shapes = new LinkedHashMap<>();

    private final TaskGraph graph;

    record Shape(int width, int height, int depth, int groupWidth, int groupHeight) {
        @Override
        public String toString() {
            return "%dx%dx%d in %dx%d".formatted(width, height, depth, groupWidth, groupHeight);
        }
    }

    /** Adds the job's tasks to a graph. */
    StockGraph(TaskGraph graph, Job job) {
        this.graph = graph;
        add(job);
    }

    /** Returns what the stock kernels read: the job's inputs, but for fusion's volume its array. */
    static Object[] inputs(Job job) {
        return job.inputs().stream()
                .map(it -> it instanceof VolumeShort2 volume && !(job instanceof SliceJob) ? volume.getArray() : it)
                .toArray();
    }

    private void add(Job job) {
        switch (job) {
            case CopyJob it -> graph.task(id(job), StockKernels::copy, it.in(), it.output(), CopyJob.SHIFT);
            case SumJob it -> graph.task(id(job), StockKernels::sum, it.a(), it.b(), it.c(), it.output());
            case TileJob it -> graph.task(id(job), StockKernels::tile, it.in(), it.output(), TileJob.REPEATS);
            case RotateJob it ->
                graph.task(id(job), StockKernels::turn, it.in(), it.output(), RotateJob.COS, RotateJob.SIN);
            case ReferenceJob(ByteArray in, ByteArray out, Size size) ->
                graph.task(id(job), StockKernels::turnBytes, in, out, bounds(size), RotateJob.COS, RotateJob.SIN);
            case TransposeJob it -> graph.task(id(job), StockKernels::transpose, it.in(), it.output());
            case TransposeBytesJob(ByteArray in, ByteArray out, Size size) ->
                graph.task(id(job), StockKernels::transposeBytes, in, out, bounds(size));
            case SliceJob it -> graph.task(id(job), StockKernels::slice, it.volume(), it.output());
            case MultiplyJob(FloatArray matrix, FloatArray vector, FloatArray out) ->
                graph.task(id("stock", row(out.getSize())), StockKernels::multiply, matrix, vector, out);
            case CodecJob<?>(var _, DoubleArray matrix, DoubleArray vector, DoubleArray out) ->
                graph.task(id("stock", row(out.getSize())), StockKernels::multiplyDoubles, matrix, vector, out);
            case CodecJob<?> it -> addInt128((LongArray) it.matrix(), (LongArray) it.vector(), (LongArray) it.output());
            case FusionJob it -> addFusion(it);
            case RayCastJob(VolumeShort2 volume, Matrix4x4Float view, ImageFloat out) ->
                graph.task(id(job), StockFusion::rayCast, volume.getArray(), volume.X(), view, out);
            case ConvolveJob it ->
                graph.task(
                        id("stock", only(it.grid())),
                        StockKernels::convolve,
                        new KernelContext(),
                        it.in(),
                        it.output());
        }
    }

    private void addInt128(LongArray matrix, LongArray vector, LongArray out) {
        graph.task(id("stock", row(out.getSize() / 2)), StockKernels::multiplyInt128, matrix, vector, out);
    }

    private Bounds bounds(Size size) {
        Bounds bounds = new Bounds(size.width(), size.height());
        graph.transferToDevice(FIRST_EXECUTION, bounds);
        return bounds;
    }

    private void addFusion(FusionJob job) {
        VolumeShort2 volume = job.rayCast().volume();
        Bounds square = bounds(Size.of(volume.X(), volume.Y()));
        for (DepthFrame frame : job.frames()) {
            String id = id("integrate" + shapes.size(), cube(volume.X()));
            graph.task(id, StockFusion::integrate, frame.depths(), frame.projection(), volume.getArray(), square);
        }
        add(job.rayCast());
    }

    /** Names a task that has an index for each pixel of a job's result. */
    private String id(Job job) {
        Image result = (Image) job.result();
        return id(
                "stock",
                ROWS_A_THREAD.stream()
                        .flatMap(rows -> Stream.of(PLANE_GROUPS)
                                .map(group ->
                                        new Shape(result.width(), result.height() / rows, 1, group[0], group[1]))));
    }

    private String id(String id, Stream<Shape> candidates) {
        shapes.put(id, candidates.toList());
        return id;
    }

    private static Stream<Shape> row(int length) {
        return Stream.of(32, 64, 128, 256).map(group -> new Shape(length, 1, 1, group, 1));
    }

    private static Stream<Shape> cube(int side) {
        return Stream.of(1, 4, 16)
                .flatMap(slices -> Stream.of(4, 8).map(rows -> new Shape(side, side, side / slices, 32, rows)));
    }

    private static Stream<Shape> only(WorkerGrid grid) {
        long[] global = grid.getGlobalWork();
        long[] local = grid.getLocalWork();
        return Stream.of(new Shape((int) global[0], (int) global[1], 1, (int) local[0], (int) local[1]));
    }
}
