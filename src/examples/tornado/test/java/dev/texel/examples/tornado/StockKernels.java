package dev.texel.examples.tornado;

import static dev.texel.examples.tornado.ConvolveJob.GROUP_HEIGHT;
import static dev.texel.examples.tornado.ConvolveJob.ITEMS;
import static dev.texel.examples.tornado.ConvolveJob.PADDED;
import static dev.texel.examples.tornado.ConvolveJob.RADIUS;
import static dev.texel.examples.tornado.ConvolveJob.SCALE;
import static dev.texel.examples.tornado.ConvolveJob.TILE;

import uk.ac.manchester.tornado.api.KernelContext;
import uk.ac.manchester.tornado.api.annotations.Parallel;
import uk.ac.manchester.tornado.api.math.TornadoMath;
import uk.ac.manchester.tornado.api.types.arrays.ByteArray;
import uk.ac.manchester.tornado.api.types.arrays.DoubleArray;
import uk.ac.manchester.tornado.api.types.arrays.FloatArray;
import uk.ac.manchester.tornado.api.types.arrays.LongArray;
import uk.ac.manchester.tornado.api.types.images.ImageFloat;
import uk.ac.manchester.tornado.api.types.vectors.Short2;
import uk.ac.manchester.tornado.api.types.volumes.VolumeShort2;

/** The work of each {@link Job} as TornadoVM can do it alone: from global memory, with the filter written out. */
final class StockKernels {
    private static final long LOWER_HALF = 0xffff_ffffL;

    private StockKernels() {}

    static float blend(float from, float to, float weight) {
        return from + weight * (to - from);
    }

    static int inside(int index, int size) {
        return TornadoMath.max(0, TornadoMath.min(index, size - 1));
    }

    /** Takes a shift from 0 to 1. */
    static void copy(ImageFloat in, ImageFloat out, float shift) {
        for (@Parallel int y = 0; y < out.Y(); y++) {
            for (@Parallel int x = 0; x < out.X(); x++) {
                int right = TornadoMath.min(x + 1, in.X() - 1);
                int below = TornadoMath.min(y + 1, in.Y() - 1);
                out.set(x, y, blend(in, x, right, y, below, shift, shift));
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

    private static int orZero(ByteArray in, int width, int height, int x, int y) {
        int value = 0;
        if (x >= 0 && y >= 0 && x < width && y < height) {
            value = in.get(y * width + x) & 0xff;
        }
        return value;
    }

    static void turnBytes(ByteArray in, ByteArray out, Bounds size, float cos, float sin) {
        int width = size.width();
        int height = size.height();
        for (@Parallel int y = 0; y < height; y++) {
            for (@Parallel int x = 0; x < width; x++) {
                float cx = 0.5f * width - 0.5f;
                float cy = 0.5f * height - 0.5f;
                float u = cx + cos * (x - cx) - sin * (y - cy);
                float v = cy + sin * (x - cx) + cos * (y - cy);
                float left = TornadoMath.floor(u);
                float top = TornadoMath.floor(v);
                int i = (int) left;
                int j = (int) top;
                float upper = blend(orZero(in, width, height, i, j), orZero(in, width, height, i + 1, j), u - left);
                float lower =
                        blend(orZero(in, width, height, i, j + 1), orZero(in, width, height, i + 1, j + 1), u - left);
                out.set(y * width + x, (byte) (int) (blend(upper, lower, v - top) + 0.5f));
            }
        }
    }

    /** Blends the four pixels whose columns and rows are given. */
    static float blend(ImageFloat in, int left, int right, int top, int bottom, float across, float down) {
        return blend(
                blend(in.get(left, top), in.get(right, top), across),
                blend(in.get(left, bottom), in.get(right, bottom), across),
                down);
    }

    /** Does what a linear filter does with clamped coordinates. */
    static float sample(ImageFloat in, float x, float y) {
        float u = TornadoMath.clamp(x - 0.5f, 0f, in.X() - 1f);
        float v = TornadoMath.clamp(y - 0.5f, 0f, in.Y() - 1f);
        int i = (int) u;
        int j = (int) v;
        return blend(in, i, TornadoMath.min(i + 1, in.X() - 1), j, TornadoMath.min(j + 1, in.Y() - 1), u - i, v - j);
    }

    static void tile(ImageFloat in, ImageFloat out, float repeats) {
        for (@Parallel int y = 0; y < out.Y(); y++) {
            for (@Parallel int x = 0; x < out.X(); x++) {
                float s = (x + 0.5f) * (repeats / out.X());
                float t = (y + 0.5f) * (repeats / out.Y());
                float u = (s - TornadoMath.floor(s)) * in.X() + 0.5f;
                float v = (t - TornadoMath.floor(t)) * in.Y() + 0.5f;
                int i = (int) u;
                int j = (int) v;
                int left = (i == 0 ? in.X() : i) - 1;
                int top = (j == 0 ? in.Y() : j) - 1;
                out.set(x, y, blend(in, left, i == in.X() ? 0 : i, top, j == in.Y() ? 0 : j, u - i, v - j));
            }
        }
    }

    static void transposeBytes(ByteArray in, ByteArray out, Bounds size) {
        int width = size.width();
        int height = size.height();
        for (@Parallel int y = 0; y < width; y++) {
            for (@Parallel int x = 0; x < height; x++) {
                out.set(y * height + x, in.get(x * width + y));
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

    /** TornadoVM compiles {@code >>>} as {@code >>}. */
    private static long upperHalf(long number) {
        return (number >> 32) & LOWER_HALF;
    }

    private static long multiplyHigh(long a, long b) {
        long first = upperHalf(a) * (b & LOWER_HALF) + upperHalf((a & LOWER_HALF) * (b & LOWER_HALF));
        long second = (a & LOWER_HALF) * upperHalf(b) + (first & LOWER_HALF);
        return upperHalf(a) * upperHalf(b) + upperHalf(first) + upperHalf(second);
    }

    static void multiplyInt128(LongArray matrix, LongArray vector, LongArray out) {
        int rows = out.getSize() / 2;
        for (@Parallel int row = 0; row < rows; row++) {
            long low = 0;
            long high = 0;
            for (int column = 0; column < vector.getSize(); column += 2) {
                int entry = column * rows + 2 * row;
                long a = matrix.get(entry);
                long b = vector.get(column);
                long product = a * b;
                long sum = low + product;
                long carry = (((low & product) | ((low | product) & ~sum)) >> 63) & 1;
                high += matrix.get(entry + 1) * b + a * vector.get(column + 1) + multiplyHigh(a, b) + carry;
                low = sum;
            }
            out.set(2 * row, low);
            out.set(2 * row + 1, high);
        }
    }

    /** It takes numbers, since TornadoVM misreads a local array that is passed to a method. */
    private static float smooth(float a, float b, float c, float d, float e) {
        return 0.0625f * (a + e) + 0.25f * (b + d) + 0.375f * c;
    }

    /** The tiles, passes and barriers are those of {@link ConvolveJob}. */
    static void convolve(KernelContext context, ImageFloat in, ImageFloat out) {
        float[] tile = context.allocateFloatLocalArray(PADDED * PADDED);
        float[] rows = context.allocateFloatLocalArray(PADDED * TILE);
        int column = context.localIdx;
        int firstRow = context.localIdy;
        int left = context.groupIdx * TILE;
        int top = context.groupIdy * TILE;

        for (int pass = 0; pass < PADDED * PADDED; pass += ITEMS) {
            int i = pass + firstRow * TILE + column;
            if (i < PADDED * PADDED) {
                float x = left - RADIUS + i % PADDED + 0.5f;
                float y = top - RADIUS + i / PADDED + 0.5f;
                tile[i] = sample(in, SCALE * x, SCALE * y);
            }
        }
        context.localBarrier();

        for (int pass = 0; pass < PADDED; pass += GROUP_HEIGHT) {
            int row = pass + firstRow;
            if (row < PADDED) {
                int i = row * PADDED + column;
                rows[row * TILE + column] = smooth(tile[i], tile[i + 1], tile[i + 2], tile[i + 3], tile[i + 4]);
            }
        }
        context.localBarrier();

        for (int pass = 0; pass < TILE; pass += GROUP_HEIGHT) {
            int row = pass + firstRow;
            if (left + column < out.X() && top + row < out.Y()) {
                int i = row * TILE + column;
                float smoothed =
                        smooth(rows[i], rows[i + TILE], rows[i + 2 * TILE], rows[i + 3 * TILE], rows[i + 4 * TILE]);
                out.set(left + column, top + row, smoothed);
            }
        }
    }
}
