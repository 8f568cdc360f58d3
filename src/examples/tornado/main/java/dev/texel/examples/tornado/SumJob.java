package dev.texel.examples.tornado;

import dev.texel.texture.Sampler;
import dev.texel.texture.Texture2D;
import dev.texel.tornado.Tex;
import dev.texel.tornado.TextureTaskGraph;
import java.util.List;
import java.util.stream.Stream;
import uk.ac.manchester.tornado.api.annotations.Parallel;
import uk.ac.manchester.tornado.api.types.images.ImageFloat;

/** The twin of example 2: a kernel loops over an array of textures, which lie over TornadoVM's images. */
record SumJob(ImageFloat a, ImageFloat b, ImageFloat c, ImageFloat output) implements Job {
    static SumJob of(ImageFloat picture) {
        return new SumJob(
                picture,
                Pictures.rings(picture.X(), picture.Y(), 2),
                Pictures.rings(picture.X(), picture.Y(), 3),
                Pictures.like(picture));
    }

    static void sum(Texture2D[] textures, ImageFloat out) {
        for (@Parallel int y = 0; y < out.Y(); y++) {
            for (@Parallel int x = 0; x < out.X(); x++) {
                float sum = 0;
                for (Texture2D texture : textures) {
                    sum += texture.sample(x + 0.5f, y + 0.5f);
                }
                out.set(x, y, sum);
            }
        }
    }

    @Override
    public List<Object> inputs() {
        return List.of(a, b, c);
    }

    @Override
    public TextureTaskGraph addTo(TextureTaskGraph graph) {
        Texture2D[] textures = Stream.of(a, b, c)
                .map(image -> Texture2D.of(Tex.image(image), Sampler.point()))
                .toArray(Texture2D[]::new);
        return graph.textureTask("sum", SumJob::sum, textures, output);
    }
}
