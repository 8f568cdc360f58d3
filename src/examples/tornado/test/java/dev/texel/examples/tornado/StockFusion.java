package dev.texel.examples.tornado;

import uk.ac.manchester.tornado.api.annotations.Parallel;
import uk.ac.manchester.tornado.api.math.TornadoMath;
import uk.ac.manchester.tornado.api.types.arrays.ShortArray;
import uk.ac.manchester.tornado.api.types.images.ImageFloat;
import uk.ac.manchester.tornado.api.types.matrix.Matrix4x4Float;

/**
 * The work of {@link FusionJob} as TornadoVM can do it alone. The volume is a bare array, which is the fastest to index.
 * Rays stay within it, so the filter clamps nothing: it finds one index, and loads only the distances of the eight voxels from there on.
 */
final class StockFusion {
    private StockFusion() {}

    private static float project(Matrix4x4Float matrix, int row, float x, float y, float z) {
        return matrix.get(row, 0) * x + matrix.get(row, 1) * y + matrix.get(row, 2) * z + matrix.get(row, 3);
    }

    static void integrate(ImageFloat depths, Matrix4x4Float projection, ShortArray voxels, Bounds slice) {
        int side = slice.width();
        for (@Parallel int z = 0; z < side; z++) {
            for (@Parallel int y = 0; y < side; y++) {
                for (@Parallel int x = 0; x < side; x++) {
                    float depth = project(projection, 2, x + 0.5f, y + 0.5f, z + 0.5f);
                    float inverse = 1 / depth;
                    float u = project(projection, 0, x + 0.5f, y + 0.5f, z + 0.5f) * inverse;
                    float v = project(projection, 1, x + 0.5f, y + 0.5f, z + 0.5f) * inverse;
                    if (depth > 0 && u >= 0 && v >= 0 && u < depths.X() && v < depths.Y()) {
                        float distance = (StockKernels.sample(depths, u, v) - depth) * (1 / FusionJob.TRUNCATION);
                        if (distance > -1) {
                            average(voxels, 2 * ((z * side + y) * side + x), distance);
                        }
                    }
                }
            }
        }
    }

    private static void average(ShortArray voxels, int index, float distance) {
        int weight = voxels.get(index + 1);
        float mean = (voxels.get(index) * weight + Short.MAX_VALUE * TornadoMath.min(distance, 1f)) / (weight + 1);
        voxels.set(index, (short) (int) mean);
        voxels.set(index + 1, (short) TornadoMath.min(weight + 1, FusionJob.MOST_WEIGHT));
    }

    private static float alongX(ShortArray voxels, int first, float weight) {
        return StockKernels.blend(voxels.get(first), voxels.get(first + 2), weight);
    }

    /** Takes coordinates in which the centres of voxels are whole, and gives the distance as it is stored. */
    private static float distance(ShortArray voxels, int side, float x, float y, float z) {
        int i = (int) x;
        int j = (int) y;
        int k = (int) z;
        int row = 2 * side;
        int near = (k * side + j) * row + 2 * i;
        int far = near + side * row;
        return StockKernels.blend(
                StockKernels.blend(alongX(voxels, near, x - i), alongX(voxels, near + row, x - i), y - j),
                StockKernels.blend(alongX(voxels, far, x - i), alongX(voxels, far + row, x - i), y - j),
                z - k);
    }

    private static float turn(Matrix4x4Float view, int row, int x, int y) {
        return view.get(row, 0) * (x + 0.5f) + view.get(row, 1) * (y + 0.5f) + view.get(row, 2);
    }

    static void rayCast(ShortArray voxels, int side, Matrix4x4Float view, ImageFloat out) {
        for (@Parallel int y = 0; y < out.Y(); y++) {
            for (@Parallel int x = 0; x < out.X(); x++) {
                float dx = turn(view, 0, x, y);
                float dy = turn(view, 1, x, y);
                float dz = turn(view, 2, x, y);
                float scale = 1 / TornadoMath.sqrt(dx * dx + dy * dy + dz * dz);
                dx *= scale;
                dy *= scale;
                dz *= scale;
                float far = TornadoMath.min(
                        TornadoMath.min(
                                RayCastJob.reach(side, view.get(0, 3), dx), RayCastJob.reach(side, view.get(1, 3), dy)),
                        RayCastJob.reach(side, view.get(2, 3), dz));
                float eyeX = view.get(0, 3) - 0.5f;
                float eyeY = view.get(1, 3) - 0.5f;
                float eyeZ = view.get(2, 3) - 0.5f;
                float t = 0;
                float step = RayCastJob.LONG_STEP;
                float before = Short.MAX_VALUE;
                float distance = Short.MAX_VALUE;
                while (distance >= 0 && t + step < far) {
                    t += step;
                    before = distance;
                    distance = distance(voxels, side, eyeX + t * dx, eyeY + t * dy, eyeZ + t * dz);
                    step = distance >= 0 && distance < RayCastJob.NEAR * Short.MAX_VALUE ? 1 : step;
                }
                float shade = 0;
                if (distance < 0) {
                    t += step * distance / (before - distance);
                    float u = eyeX + t * dx;
                    float v = eyeY + t * dy;
                    float w = eyeZ + t * dz;
                    float gx = distance(voxels, side, u + 1, v, w) - distance(voxels, side, u - 1, v, w);
                    float gy = distance(voxels, side, u, v + 1, w) - distance(voxels, side, u, v - 1, w);
                    float gz = distance(voxels, side, u, v, w + 1) - distance(voxels, side, u, v, w - 1);
                    shade = -(gx * dx + gy * dy + gz * dz) / TornadoMath.sqrt(gx * gx + gy * gy + gz * gz);
                }
                out.set(x, y, shade);
            }
        }
    }
}
