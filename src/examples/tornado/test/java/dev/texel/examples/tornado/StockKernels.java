package dev.texel.examples.tornado;

import uk.ac.manchester.tornado.api.TaskGraph;
import uk.ac.manchester.tornado.api.annotations.Parallel;
import uk.ac.manchester.tornado.api.math.TornadoMath;
import uk.ac.manchester.tornado.api.types.arrays.DoubleArray;
import uk.ac.manchester.tornado.api.types.arrays.FloatArray;
import uk.ac.manchester.tornado.api.types.images.ImageFloat;
import uk.ac.manchester.tornado.api.types.vectors.Short2;
import uk.ac.manchester.tornado.api.types.volumes.VolumeShort2;

/** The work of {@link Kernels} as TornadoVM can do it alone: from global memory, with the filter written out. */
final class StockKernels {
    private StockKernels() {}

    static TaskGraph addTo(TaskGraph graph, Job job, Job.Work work) {
        return switch (job) {
            case COPY -> graph.task(job.id(), StockKernels::copy, work.image(0), work.picture(), Job.SHIFT);
            case SUM ->
                graph.task(job.id(), StockKernels::sum, work.image(0), work.image(1), work.image(2), work.picture());
            case ROTATE -> graph.task(job.id(), StockKernels::turn, work.image(0), work.picture(), Job.COS, Job.SIN);
            case TRANSPOSE -> graph.task(job.id(), StockKernels::transpose, work.image(0), work.picture());
            case SLICE -> graph.task(job.id(), StockKernels::slice, work.input(0, VolumeShort2.class), work.picture());
            case MULTIPLY ->
                graph.task(
                        job.id(),
                        StockKernels::multiply,
                        work.input(0, FloatArray.class),
                        work.input(1, FloatArray.class),
                        (FloatArray) work.output());
            case MULTIPLY_DOUBLES ->
                graph.task(
                        job.id(),
                        StockKernels::multiplyDoubles,
                        work.input(0, DoubleArray.class),
                        work.input(1, DoubleArray.class),
                        (DoubleArray) work.output());
        };
    }

    private static float blend(float from, float to, float weight) {
        return from + weight * (to - from);
    }

    private static int inside(int index, int size) {
        return TornadoMath.max(0, TornadoMath.min(index, size - 1));
    }

    /** Takes a shift from 0 to 1. */
    static void copy(ImageFloat in, ImageFloat out, float shift) {
        for (@Parallel int y = 0; y < out.Y(); y++) {
            for (@Parallel int x = 0; x < out.X(); x++) {
                int right = TornadoMath.min(x + 1, in.X() - 1);
                int below = TornadoMath.min(y + 1, in.Y() - 1);
                out.set(
                        x,
                        y,
                        blend(
                                blend(in.get(x, y), in.get(right, y), shift),
                                blend(in.get(x, below), in.get(right, below), shift),
                                shift));
            }
        }
    }

    static void sum(ImageFloat a, ImageFloat b, ImageFloat c, ImageFloat out) {
        for (@Parallel int y = 0; y < out.Y(); y++) {
            for (@Parallel int x = 0; x < out.X(); x++) {
                out.set(x, y, a.get(x, y) + b.get(x, y) + c.get(x, y));
            }
        }
    }

    private static float orZero(ImageFloat in, int x, int y) {
        float value = 0;
        if (x >= 0 && y >= 0 && x < in.X() && y < in.Y()) {
            value = in.get(x, y);
        }
        return value;
    }

    /** TornadoVM names a kernel after its method, and OpenCL C has a {@code rotate} of its own. */
    static void turn(ImageFloat in, ImageFloat out, float cos, float sin) {
        for (@Parallel int y = 0; y < out.Y(); y++) {
            for (@Parallel int x = 0; x < out.X(); x++) {
                float cx = 0.5f * in.X() - 0.5f;
                float cy = 0.5f * in.Y() - 0.5f;
                float u = cx + cos * (x - cx) - sin * (y - cy);
                float v = cy + sin * (x - cx) + cos * (y - cy);
                float left = TornadoMath.floor(u);
                float top = TornadoMath.floor(v);
                int i = (int) left;
                int j = (int) top;
                float upper = blend(orZero(in, i, j), orZero(in, i + 1, j), u - left);
                float lower = blend(orZero(in, i, j + 1), orZero(in, i + 1, j + 1), u - left);
                out.set(x, y, blend(upper, lower, v - top));
            }
        }
    }

    static void transpose(ImageFloat in, ImageFloat out) {
        for (@Parallel int y = 0; y < out.Y(); y++) {
            for (@Parallel int x = 0; x < out.X(); x++) {
                out.set(x, y, in.get(y, x));
            }
        }
    }

    private static float alongX(VolumeShort2 volume, int i, int j, int k, float weight) {
        int y = inside(j, volume.Y());
        int z = inside(k, volume.Z());
        Short2 left = volume.get(inside(i, volume.X()), y, z);
        Short2 right = volume.get(inside(i + 1, volume.X()), y, z);
        return blend(left.getX(), right.getX(), weight);
    }

    static void slice(VolumeShort2 volume, ImageFloat out) {
        for (@Parallel int y = 0; y < out.Y(); y++) {
            for (@Parallel int x = 0; x < out.X(); x++) {
                float s = (x + 0.5f) * (1f / out.X());
                float t = (y + 0.5f) * (1f / out.Y());
                float u = s * volume.X() - 0.5f;
                float v = t * volume.Y() - 0.5f;
                float w = 0.5f * (s + t) * volume.Z() - 0.5f;
                int i = (int) TornadoMath.floor(u);
                int j = (int) TornadoMath.floor(v);
                int k = (int) TornadoMath.floor(w);
                float near = blend(alongX(volume, i, j, k, u - i), alongX(volume, i, j + 1, k, u - i), v - j);
                float far = blend(alongX(volume, i, j, k + 1, u - i), alongX(volume, i, j + 1, k + 1, u - i), v - j);
                out.set(x, y, blend(near, far, w - k) * (1f / Short.MAX_VALUE));
            }
        }
    }

    static void multiply(FloatArray matrix, FloatArray vector, FloatArray out) {
        for (@Parallel int row = 0; row < out.getSize(); row++) {
            float sum = 0;
            for (int column = 0; column < vector.getSize(); column++) {
                sum += matrix.get(column * out.getSize() + row) * vector.get(column);
            }
            out.set(row, sum);
        }
    }

    static void multiplyDoubles(DoubleArray matrix, DoubleArray vector, DoubleArray out) {
        for (@Parallel int row = 0; row < out.getSize(); row++) {
            double sum = 0;
            for (int column = 0; column < vector.getSize(); column++) {
                sum += matrix.get(column * out.getSize() + row) * vector.get(column);
            }
            out.set(row, sum);
        }
    }
}
