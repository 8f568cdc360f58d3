package dev.texel.examples.tornado;

import dev.texel.texture.Sampler;
import dev.texel.tornado.Tex;
import dev.texel.tornado.TextureTaskGraph;
import java.util.List;
import uk.ac.manchester.tornado.api.annotations.Parallel;
import uk.ac.manchester.tornado.api.types.images.ImageFloat;

/** The twin of example 1: a copy through a linear filter, which is exact at the centres of pixels and blends between. */
record CopyJob(ImageFloat in, ImageFloat output) implements Job {
    static final float SHIFT = 0.25f;

    static CopyJob of(ImageFloat picture) {
        return new CopyJob(picture, Pictures.like(picture));
    }

    static void copy(ImageFloat in, Sampler sampler, ImageFloat out, float shift) {
        for (@Parallel int y = 0; y < out.Y(); y++) {
            for (@Parallel int x = 0; x < out.X(); x++) {
                out.set(x, y, Tex.sample(in, sampler, x + 0.5f + shift, y + 0.5f + shift));
            }
        }
    }

    @Override
    public List<Object> inputs() {
        return List.of(in);
    }

    @Override
    public TextureTaskGraph addTo(TextureTaskGraph graph) {
        return graph.textureTask("copy", CopyJob::copy, in, Sampler.linear(), output, SHIFT);
    }
}
