package dev.texel.ct.projector;

import dev.texel.ct.geometry.Basis;
import dev.texel.ct.geometry.Vec3;
import dev.texel.data.Float4;
import dev.texel.data.Image;
import dev.texel.data.Region;
import dev.texel.data.Size;
import dev.texel.kernel.Kernel;
import dev.texel.kernel.Task;
import dev.texel.texture.Texture2D;
import java.util.List;
import java.util.function.UnaryOperator;

/**
 * The kernel of forward projection, by Joseph's method: a ray makes one bilinear fetch in each layer across its main
 * axis. A thread follows one pixel's rays in several neighbouring views, which meet nearly the same voxels.
 *
 * @param points from a place on the detector to a point of its ray. That is near the volume, so floats suffice however
 *     far off the source is
 * @param directions from the place to the ray's direction
 */
record RayKernel(AffineMaps points, AffineMaps directions, Basis steps, Size volume, Size projections) {
    private static final int VIEWS_PER_THREAD = 4;

    /** A slope below this moves a ray by nothing that could matter. */
    private static final float LEVEL = 1e-9f;

    /**
     * The rays of a region's pixels that have one main axis.
     *
     * @param offsets for each channel, how much later than a ray's own view is the one that gets its sum
     */
    @SuppressWarnings("ArrayRecordComponent") // A kernel can index an array, and bundles are never compared.
    record Bundle(Region region, int[] views, List<Integer> offsets, MainAxis axis) {}

    /**
     * A ray in the texture coordinates of whole layers, as a function of the layer's distance from the middle one.
     *
     * @param wanted whether it is one of the bundle
     */
    private record Ray(boolean wanted, int view, float column, float row, float columnSlope, float rowSlope) {}

    /** The distances from the middle layer between which a ray may meet voxels. */
    private record Passage(float first, float last) {
        static final Passage NONE = new Passage(Float.POSITIVE_INFINITY, Float.NEGATIVE_INFINITY);

        /** Returns where a coordinate lies within a range of texels, or within one more on either side. */
        static Passage of(float start, float slope, int low, int length) {
            float run = 1 / (Math.abs(slope) < LEVEL ? LEVEL : slope);
            float middle = (low + length / 2f - start) * run;
            float half = (length / 2f + 1) * Math.abs(run);
            return new Passage(middle - half, middle + half);
        }

        Passage and(Passage other) {
            return new Passage(Math.max(first, other.first), Math.min(last, other.last));
        }

        Passage or(Passage other) {
            return new Passage(Math.min(first, other.first), Math.max(last, other.last));
        }
    }

    static RayKernel of(Setup setup) {
        return new RayKernel(
                AffineMaps.of(setup.poses().stream()
                        .<UnaryOperator<Vec3>>map(pose -> at -> pose.abreast(at.x(), at.y(), Vec3.ZERO))
                        .toList()),
                AffineMaps.of(setup.poses().stream()
                        .<UnaryOperator<Vec3>>map(pose -> at -> pose.direction(at.x(), at.y()))
                        .toList()),
                setup.grid().steps(),
                setup.volume(),
                setup.projections());
    }

    /**
     * Returns the task that adds a batch of layers to the sums of a bundle.
     *
     * @param continues whether the sums hold those of earlier batches
     */
    Task add(Texture2D layers, Region batch, Image sums, Bundle bundle, boolean continues) {
        Region region = bundle.region();
        Region whole = bundle.axis().toLayers(Region.of(volume));
        float front = batch.z() - (whole.depth() - 1) / 2f;
        float left = batch.x();
        float top = batch.y();
        int ownPage = bundle.offsets().getFirst() - region.z();
        int twinPage = bundle.offsets().getLast() - region.z();
        return Patches.of(region.width(), region.height())
                .byBands(Math.ceilDiv(bundle.views().length, VIEWS_PER_THREAD), (x, y, number) -> {
                    boolean paired = layers.format().channels() == 2;
                    Ray[] rays = new Ray[VIEWS_PER_THREAD];
                    float[] own = new float[VIEWS_PER_THREAD];
                    float[] twin = new float[VIEWS_PER_THREAD];
                    Passage any = Passage.NONE;
                    for (int i = 0; i < VIEWS_PER_THREAD; i++) {
                        Ray ray = ray(bundle, whole, x, y, number * VIEWS_PER_THREAD + i);
                        Passage passage = Passage.of(ray.column(), ray.columnSlope(), batch.x(), batch.width())
                                .and(Passage.of(ray.row(), ray.rowSlope(), batch.y(), batch.height()));
                        any = ray.wanted() && passage.first() <= passage.last() ? any.or(passage) : any;
                        rays[i] = ray;
                        own[i] = continues && ray.wanted() ? sums.get(x, y, ray.view() + ownPage) : 0;
                        twin[i] = continues && ray.wanted() && paired ? sums.get(x, y, ray.view() + twinPage) : 0;
                    }
                    // Every thread counts from the first layer, so that neighbours are in the same one at the
                    // same time.
                    float at = front;
                    for (int layer = 0; layer < batch.depth() && at <= any.last(); layer++, at++) {
                        if (at >= any.first()) {
                            for (int i = 0; i < VIEWS_PER_THREAD; i++) {
                                Ray ray = rays[i];
                                Float4 value = layers.layer(layer)
                                        .sample4(
                                                Math.fma(at, ray.columnSlope(), ray.column()) - left,
                                                Math.fma(at, ray.rowSlope(), ray.row()) - top);
                                own[i] += value.x();
                                twin[i] += value.y();
                            }
                        }
                    }
                    for (int i = 0; i < VIEWS_PER_THREAD; i++) {
                        if (rays[i].wanted()) {
                            sums.set(x, y, rays[i].view() + ownPage, own[i]);
                            if (paired) {
                                sums.set(x, y, rays[i].view() + twinPage, twin[i]);
                            }
                        }
                    }
                })
                .named("projection of layers");
    }

    /** Returns how far each of a region's rays goes from one layer to the next, in the scan's unit. */
    Kernel.Float3D stepLengths(Region region) {
        Float4 a = floats(steps.a());
        Float4 b = floats(steps.b());
        Float4 c = floats(steps.c());
        return (x, y, z) -> {
            Float4 d = directions.get(region.z() + z).apply(u(region, x), v(region, y));
            Float4 inScanner = a.times(d.x()).plus(b.times(d.y())).plus(c.times(d.z()));
            float most = Math.max(Math.abs(d.x()), Math.max(Math.abs(d.y()), Math.abs(d.z())));
            return (float) Math.sqrt(inScanner.dot(inScanner)) / most;
        };
    }

    private Ray ray(Bundle bundle, Region layers, int x, int y, int index) {
        int view = bundle.views()[Math.min(index, bundle.views().length - 1)];
        float u = u(bundle.region(), x);
        float v = v(bundle.region(), y);
        Float4 direction = directions.get(view).apply(u, v);
        Float4 along = bundle.axis().toLayers(direction);
        Float4 point = bundle.axis().toLayers(points.get(view).apply(u, v));
        float run = 1 / along.z();
        float columnSlope = along.x() * run;
        float rowSlope = along.y() * run;
        return new Ray(
                index < bundle.views().length && bundle.axis().isOf(direction),
                view,
                Math.fma(-point.z(), columnSlope, point.x()) + layers.width() / 2f,
                Math.fma(-point.z(), rowSlope, point.y()) + layers.height() / 2f,
                columnSlope,
                rowSlope);
    }

    private float u(Region region, int x) {
        return region.x() + x - (projections.width() - 1) / 2f;
    }

    private float v(Region region, int y) {
        return region.y() + y - (projections.height() - 1) / 2f;
    }

    private static Float4 floats(Vec3 vector) {
        return new Float4((float) vector.x(), (float) vector.y(), (float) vector.z(), 0);
    }
}
