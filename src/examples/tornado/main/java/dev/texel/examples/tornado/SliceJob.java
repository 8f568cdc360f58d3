package dev.texel.examples.tornado;

import dev.texel.texture.Sampler;
import dev.texel.tornado.Tex;
import dev.texel.tornado.TextureTaskGraph;
import java.util.List;
import uk.ac.manchester.tornado.api.annotations.Parallel;
import uk.ac.manchester.tornado.api.types.images.ImageFloat;
import uk.ac.manchester.tornado.api.types.vectors.Float2;
import uk.ac.manchester.tornado.api.types.volumes.VolumeShort2;

/** Cuts a volume's first channel along the plane from its first corner to its last. */
record SliceJob(VolumeShort2 volume, ImageFloat output) implements Job {
    static SliceJob of(ImageFloat picture) {
        return new SliceJob(Pictures.volume(picture), Pictures.like(picture));
    }

    static void slice(VolumeShort2 volume, Sampler sampler, ImageFloat out) {
        for (@Parallel int y = 0; y < out.Y(); y++) {
            for (@Parallel int x = 0; x < out.X(); x++) {
                float u = (x + 0.5f) * (1f / out.X());
                float v = (y + 0.5f) * (1f / out.Y());
                Float2 voxel = Tex.sample(volume, sampler, u * volume.X(), v * volume.Y(), 0.5f * (u + v) * volume.Z());
                out.set(x, y, voxel.getX());
            }
        }
    }

    @Override
    public List<Object> inputs() {
        return List.of(volume);
    }

    @Override
    public TextureTaskGraph addTo(TextureTaskGraph graph) {
        return graph.textureTask("slice", SliceJob::slice, volume, Sampler.linear(), output);
    }
}
