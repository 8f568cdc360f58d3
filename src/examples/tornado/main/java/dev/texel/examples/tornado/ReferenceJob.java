package dev.texel.examples.tornado;

import dev.texel.data.Format;
import dev.texel.data.Image;
import dev.texel.data.Size;
import dev.texel.texture.ReadMode;
import dev.texel.texture.Texture2D;
import dev.texel.texture.TextureReference;
import dev.texel.tornado.Tex;
import dev.texel.tornado.TextureTaskGraph;
import java.util.List;
import uk.ac.manchester.tornado.api.annotations.Parallel;
import uk.ac.manchester.tornado.api.types.arrays.ByteArray;
import uk.ac.manchester.tornado.api.types.images.ImageFloat;

/** The twin of example 3: a rotation of whichever grey picture is bound to a reference, here a {@link ByteArray}. */
record ReferenceJob(ByteArray in, ByteArray output, Size size) implements Job {
    static ReferenceJob of(ImageFloat picture) {
        return new ReferenceJob(
                Pictures.bytes(picture), new ByteArray(picture.size()), Size.of(picture.X(), picture.Y()));
    }

    static void rotate(TextureReference<Texture2D> source, Image out, float cos, float sin) {
        float cx = 0.5f * out.width();
        float cy = 0.5f * out.height();
        for (@Parallel int y = 0; y < out.height(); y++) {
            for (@Parallel int x = 0; x < out.width(); x++) {
                float dx = x + 0.5f - cx;
                float dy = y + 0.5f - cy;
                out.set(x, y, source.get().sample(cx + cos * dx - sin * dy, cy + sin * dx + cos * dy));
            }
        }
    }

    @Override
    public List<Object> inputs() {
        return List.of(in);
    }

    @Override
    public Image result() {
        return Tex.image(output, Format.GREY8, size);
    }

    @Override
    public TextureTaskGraph addTo(TextureTaskGraph graph) {
        var source = TextureReference.of("source", Texture2D.class, Format.GREY8, ReadMode.SCALED);
        source.bind(Texture2D.of(Tex.image(in, Format.GREY8, size), RotateJob.BORDERED));
        return graph.textureTask("rotate", ReferenceJob::rotate, source, result(), RotateJob.COS, RotateJob.SIN);
    }
}
