package dev.texel.examples.tornado;

import dev.texel.device.Filtering;
import dev.texel.texture.Sampler;
import dev.texel.tornado.Tex;
import dev.texel.tornado.TextureTaskGraph;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import uk.ac.manchester.tornado.api.annotations.Parallel;
import uk.ac.manchester.tornado.api.math.TornadoMath;
import uk.ac.manchester.tornado.api.types.images.ImageFloat;
import uk.ac.manchester.tornado.api.types.matrix.Matrix4x4Float;
import uk.ac.manchester.tornado.api.types.vectors.Float4;
import uk.ac.manchester.tornado.api.types.vectors.Short2;
import uk.ac.manchester.tornado.api.types.volumes.VolumeShort2;

/**
 * Integrates depth frames into a volume and ray-casts it, as KinectFusion does. A voxel holds its signed distance from
 * the surface, truncated to -1..1, and the number of frames that this is the mean of.
 */
record FusionJob(List<DepthFrame> frames, RayCastJob rayCast) implements Job {
    /** The distance, in voxels, that is stored as 1. */
    static final float TRUNCATION = 5;

    static final int MOST_WEIGHT = 100;

    private static final Sampler LINEAR = Sampler.linear();

    static FusionJob of(ImageFloat picture) {
        int side = Math.clamp(Math.max(picture.X(), picture.Y()) / 8, 32, 256);
        VolumeShort2 volume = new VolumeShort2(side, side, side);
        for (int i = 0; i < volume.size(); i += 2) {
            volume.getArray().set(i, Short.MAX_VALUE);
        }
        List<DepthFrame> frames = Stream.of(-12, 0, 12)
                .map(degrees -> DepthFrame.of(picture, side, degrees))
                .toList();
        return new FusionJob(frames, RayCastJob.of(volume, Pictures.like(picture)));
    }

    static void integrate(ImageFloat depths, Matrix4x4Float projection, VolumeShort2 volume) {
        for (@Parallel int z = 0; z < volume.Z(); z++) {
            for (@Parallel int y = 0; y < volume.Y(); y++) {
                for (@Parallel int x = 0; x < volume.X(); x++) {
                    Float4 centre = new Float4(x + 0.5f, y + 0.5f, z + 0.5f, 1);
                    float depth = Float4.dot(projection.row(2), centre);
                    float inverse = 1 / depth;
                    float u = Float4.dot(projection.row(0), centre) * inverse;
                    float v = Float4.dot(projection.row(1), centre) * inverse;
                    if (depth > 0 && u >= 0 && v >= 0 && u < depths.X() && v < depths.Y()) {
                        float distance = (Tex.sample(depths, LINEAR, u, v) - depth) * (1 / TRUNCATION);
                        if (distance > -1) {
                            volume.set(x, y, z, averaged(volume.get(x, y, z), distance));
                        }
                    }
                }
            }
        }
    }

    private static Short2 averaged(Short2 voxel, float distance) {
        int weight = voxel.getY();
        float mean = (voxel.getX() * weight + Short.MAX_VALUE * TornadoMath.min(distance, 1f)) / (weight + 1);
        return new Short2((short) (int) mean, (short) TornadoMath.min(weight + 1, MOST_WEIGHT));
    }

    @Override
    public List<Object> inputs() {
        List<Object> inputs = new ArrayList<>(rayCast.inputs());
        frames.forEach(frame -> inputs.addAll(List.of(frame.depths(), frame.projection())));
        return inputs;
    }

    @Override
    public ImageFloat output() {
        return rayCast.output();
    }

    @Override
    public TextureTaskGraph addTo(TextureTaskGraph graph) {
        // A voxel is updated or not by a filtered depth, so another vendor's last bits could change it wholly.
        graph.withFiltering(Filtering.REPRODUCIBLE);
        for (int i = 0; i < frames.size(); i++) {
            DepthFrame frame = frames.get(i);
            graph.textureTask(
                    "integrate" + i, FusionJob::integrate, frame.depths(), frame.projection(), rayCast.volume());
        }
        return rayCast.addTo(graph);
    }
}
