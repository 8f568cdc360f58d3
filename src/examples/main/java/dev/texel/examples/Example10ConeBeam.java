package dev.texel.examples;

import dev.texel.data.Codec;
import dev.texel.data.Elements;
import dev.texel.data.Float4;
import dev.texel.data.Format;
import dev.texel.data.Image;
import dev.texel.data.Size;
import dev.texel.device.Device;
import dev.texel.kernel.Maths;
import dev.texel.kernel.Task;
import dev.texel.texture.Address;
import dev.texel.texture.Sampler;
import dev.texel.texture.Texture2D;

/**
 * Cone-beam back-projection. The projections are the layers of one texture, so the filter never blends two views, and a
 * buffer holds each view's 3 × 4 matrix. For a sharp result, filter the projections first, as example 8 does.
 */
final class Example10ConeBeam {
    static final int SIDE = 32;
    static final int DETECTOR = 64;
    static final int VIEWS = 24;

    /** From the source to the axis, in voxels. The detector is scaled as if it stood on the axis. */
    static final float DISTANCE = 100;

    private Example10ConeBeam() {}

    static void main() {
        Elements<Float4> matrices = circularOrbit();
        Image projections = Image.of(Format.FLOAT, DETECTOR, DETECTOR, VIEWS);
        Image volume = Image.of(Format.FLOAT, SIDE, SIDE, SIDE);

        try (Device device = Device.best()) {
            device.run(
                    scanBead(position(22, 10, 20), matrices, projections), backProject(projections, matrices, volume));
        }
        Show.picture("Slice 20, where the rays through a bead meet:", volume.crop(0, 0, 20, Size.of(SIDE, SIDE)));
    }

    /** Sets each voxel to the mean of what the views saw through it, weighted by the inverse square of its depth. */
    static Task backProject(Image projections, Elements<Float4> matrices, Image volume) {
        Texture2D views = Texture2D.layered(projections, Sampler.linear().withAddress(Address.BORDER));
        return Task.fill(volume, (x, y, z) -> {
            float sum = 0;
            for (int view = 0; view < projections.depth(); view++) {
                Shadow shadow = project(matrices, view, position(x, y, z));
                sum += views.layer(view).sample(shadow.u(), shadow.v()) * shadow.scale() * shadow.scale();
            }
            return sum / projections.depth();
        });
    }

    /** Returns three rows for each view of a source that circles the z axis. */
    static Elements<Float4> circularOrbit() {
        Elements<Float4> rows = Elements.allocate(Codec.ofFloat4(), 3 * VIEWS);
        for (int view = 0; view < VIEWS; view++) {
            float cos = (float) Math.cos(2 * Math.PI * view / VIEWS);
            float sin = (float) Math.sin(2 * Math.PI * view / VIEWS);
            Float4 depth = new Float4(-sin / DISTANCE, cos / DISTANCE, 0, 1);
            Float4 toCentre = depth.times(DETECTOR / 2f);
            rows.set(3L * view, new Float4(cos, sin, 0, 0).plus(toCentre));
            rows.set(3L * view + 1, new Float4(0, 0, 1, 0).plus(toCentre));
            rows.set(3L * view + 2, depth);
        }
        return rows;
    }

    /** Stands in for a scanner: each view shows a blurred spot. */
    static Task scanBead(Float4 bead, Elements<Float4> matrices, Image projections) {
        return Task.fill(projections, (u, v, view) -> {
            Shadow shadow = project(matrices, view, bead);
            float du = u + 0.5f - shadow.u();
            float dv = v + 0.5f - shadow.v();
            return Maths.exp(-(du * du + dv * dv) / 16);
        });
    }

    /** Returns a voxel's centre, measured from the volume's centre, in homogeneous coordinates. */
    static Float4 position(int x, int y, int z) {
        float centre = (SIDE - 1) / 2f;
        return new Float4(x - centre, y - centre, z - centre, 1);
    }

    /** Where a point falls on the detector, and how much it is magnified. */
    private record Shadow(float u, float v, float scale) {}

    private static Shadow project(Elements<Float4> matrices, int view, Float4 point) {
        float u = matrices.get(3L * view).dot(point);
        float v = matrices.get(3L * view + 1).dot(point);
        float scale = 1 / matrices.get(3L * view + 2).dot(point);
        return new Shadow(u * scale, v * scale, scale);
    }
}
