package dev.texel.examples.tornado;

import dev.texel.texture.Sampler;
import dev.texel.tornado.Tex;
import dev.texel.tornado.TextureTaskGraph;
import java.util.List;
import uk.ac.manchester.tornado.api.annotations.Parallel;
import uk.ac.manchester.tornado.api.math.TornadoMath;
import uk.ac.manchester.tornado.api.types.images.ImageFloat;
import uk.ac.manchester.tornado.api.types.matrix.Matrix4x4Float;
import uk.ac.manchester.tornado.api.types.vectors.Float3;
import uk.ac.manchester.tornado.api.types.volumes.VolumeShort2;

/**
 * The second half of {@link FusionJob}: it follows each pixel's ray to where the distance turns negative, and shades the
 * surface as if a lamp were at the eye.
 *
 * @param view turns (x, y, 1) into that pixel's ray. Its last column is the eye, which is within the volume
 */
record RayCastJob(VolumeShort2 volume, Matrix4x4Float view, ImageFloat output) implements Job {
    /** A step this long cannot jump over the negative distances behind a surface. */
    static final float LONG_STEP = 0.75f * FusionJob.TRUNCATION;

    /** Below this distance a ray steps by one voxel. */
    static final float NEAR = 0.8f;

    /** Rays stop this far from the faces, so that the gradient's neighbours are all in the volume. */
    private static final float MARGIN = 2;

    private static final Sampler LINEAR = Sampler.linear();

    /** Looks along z, from a little to the right of the depth camera and ahead of it. */
    static RayCastJob of(VolumeShort2 volume, ImageFloat output) {
        float pixel = 0.75f / Math.max(output.X(), output.Y());
        Matrix4x4Float view = new Matrix4x4Float();
        view.identity();
        view.set(0, 0, pixel);
        view.set(1, 1, pixel);
        view.set(0, 2, -pixel * output.X() / 2);
        view.set(1, 2, -pixel * output.Y() / 2);
        view.set(0, 3, 0.6f * volume.X());
        view.set(1, 3, 0.5f * volume.Y());
        view.set(2, 3, 0.1f * volume.Z());
        return new RayCastJob(volume, view, output);
    }

    static void rayCast(VolumeShort2 volume, Matrix4x4Float view, ImageFloat out) {
        for (@Parallel int y = 0; y < out.Y(); y++) {
            for (@Parallel int x = 0; x < out.X(); x++) {
                Float3 eye = view.column(3).asFloat3();
                Float3 ray = Float3.normalise(TornadoMath.rotate(view, new Float3(x + 0.5f, y + 0.5f, 1)));
                float far = reach(volume, eye, ray);
                float t = 0;
                float step = LONG_STEP;
                float before = 1;
                float distance = 1;
                while (distance >= 0 && t + step < far) {
                    t += step;
                    before = distance;
                    distance = distance(volume, along(eye, ray, t));
                    step = distance >= 0 && distance < NEAR ? 1 : step;
                }
                float shade = 0;
                if (distance < 0) {
                    Float3 hit = along(eye, ray, t + step * distance / (before - distance));
                    shade = -Float3.dot(Float3.normalise(gradient(volume, hit)), ray);
                }
                out.set(x, y, shade);
            }
        }
    }

    private static float distance(VolumeShort2 volume, Float3 at) {
        return Tex.sample(volume, LINEAR, at.getX(), at.getY(), at.getZ()).getX();
    }

    private static Float3 gradient(VolumeShort2 volume, Float3 at) {
        return new Float3(
                slope(volume, at, new Float3(1, 0, 0)),
                slope(volume, at, new Float3(0, 1, 0)),
                slope(volume, at, new Float3(0, 0, 1)));
    }

    private static float slope(VolumeShort2 volume, Float3 at, Float3 axis) {
        return distance(volume, Float3.add(at, axis)) - distance(volume, Float3.sub(at, axis));
    }

    private static Float3 along(Float3 eye, Float3 ray, float t) {
        return Float3.add(eye, Float3.mult(ray, t));
    }

    private static float reach(VolumeShort2 volume, Float3 eye, Float3 ray) {
        float x = reach(volume.X(), eye.getX(), ray.getX());
        float y = reach(volume.Y(), eye.getY(), ray.getY());
        return TornadoMath.min(TornadoMath.min(x, y), reach(volume.Z(), eye.getZ(), ray.getZ()));
    }

    /** Returns how far a ray goes before it leaves the volume along one axis. */
    static float reach(int side, float eye, float ray) {
        return ((ray > 0 ? side - eye : eye) - MARGIN) / TornadoMath.abs(ray);
    }

    @Override
    public List<Object> inputs() {
        return List.of(volume, view);
    }

    @Override
    public TextureTaskGraph addTo(TextureTaskGraph graph) {
        return graph.textureTask("rayCast", RayCastJob::rayCast, volume, view, output);
    }
}
