package dev.texel.examples.tornado;

import dev.texel.texture.Address;
import dev.texel.texture.Sampler;
import dev.texel.tornado.Tex;
import dev.texel.tornado.TextureTaskGraph;
import java.util.List;
import uk.ac.manchester.tornado.api.annotations.Parallel;
import uk.ac.manchester.tornado.api.types.images.ImageFloat;

/** Turns a picture by 30° about its centre. */
record RotateJob(ImageFloat in, ImageFloat output) implements Job {
    static final float COS = (float) StrictMath.cos(Math.PI / 6);
    static final float SIN = 0.5f;
    static final Sampler BORDERED = Sampler.linear().withAddress(Address.BORDER);

    static RotateJob of(ImageFloat picture) {
        return new RotateJob(picture, Pictures.like(picture));
    }

    static void rotate(ImageFloat in, Sampler sampler, ImageFloat out, float cos, float sin) {
        float cx = 0.5f * in.X();
        float cy = 0.5f * in.Y();
        for (@Parallel int y = 0; y < out.Y(); y++) {
            for (@Parallel int x = 0; x < out.X(); x++) {
                float dx = x + 0.5f - cx;
                float dy = y + 0.5f - cy;
                out.set(x, y, Tex.sample(in, sampler, cx + cos * dx - sin * dy, cy + sin * dx + cos * dy));
            }
        }
    }

    @Override
    public List<Object> inputs() {
        return List.of(in);
    }

    @Override
    public TextureTaskGraph addTo(TextureTaskGraph graph) {
        return graph.textureTask("rotate", RotateJob::rotate, in, BORDERED, output, COS, SIN);
    }
}
