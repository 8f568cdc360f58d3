package dev.texel.examples.tornado;

import dev.texel.texture.Address;
import dev.texel.texture.Coordinates;
import dev.texel.texture.Sampler;
import dev.texel.tornado.Tex;
import dev.texel.tornado.TextureTaskGraph;
import java.util.List;
import uk.ac.manchester.tornado.api.annotations.Parallel;
import uk.ac.manchester.tornado.api.types.images.ImageFloat;

/** The twin of example 4: normalized coordinates that run past 1 wrap round, and the filter blends across the seam. */
record TileJob(ImageFloat in, ImageFloat output) implements Job {
    static final float REPEATS = 2.5f;

    private static final Sampler WRAPPED =
            Sampler.linear().withCoordinates(Coordinates.NORMALIZED).withAddress(Address.WRAP);

    static TileJob of(ImageFloat picture) {
        return new TileJob(picture, Pictures.like(picture));
    }

    static void tile(ImageFloat in, ImageFloat out, float repeats) {
        float across = repeats / out.X();
        float down = repeats / out.Y();
        for (@Parallel int y = 0; y < out.Y(); y++) {
            for (@Parallel int x = 0; x < out.X(); x++) {
                out.set(x, y, Tex.sample(in, WRAPPED, (x + 0.5f) * across, (y + 0.5f) * down));
            }
        }
    }

    @Override
    public List<Object> inputs() {
        return List.of(in);
    }

    @Override
    public TextureTaskGraph addTo(TextureTaskGraph graph) {
        return graph.textureTask("tile", TileJob::tile, in, output, REPEATS);
    }
}
