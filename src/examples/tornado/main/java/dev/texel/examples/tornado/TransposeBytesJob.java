package dev.texel.examples.tornado;

import dev.texel.data.Format;
import dev.texel.data.Image;
import dev.texel.data.Size;
import dev.texel.texture.ReadMode;
import dev.texel.texture.Sampler;
import dev.texel.texture.Texture2D;
import dev.texel.tornado.Tex;
import dev.texel.tornado.TextureTaskGraph;
import java.util.List;
import uk.ac.manchester.tornado.api.annotations.Parallel;
import uk.ac.manchester.tornado.api.types.arrays.ByteArray;
import uk.ac.manchester.tornado.api.types.images.ImageFloat;

/**
 * The twin of example 5: a {@link ByteArray} is viewed as a grey picture, and read down its columns through a texture.
 *
 * @param size that of the input
 */
record TransposeBytesJob(ByteArray in, ByteArray output, Size size) implements Job {
    static TransposeBytesJob of(ImageFloat picture) {
        return new TransposeBytesJob(
                Pictures.bytes(picture), new ByteArray(picture.size()), Size.of(picture.X(), picture.Y()));
    }

    static void transpose(Texture2D in, Image out) {
        for (@Parallel int y = 0; y < out.height(); y++) {
            for (@Parallel int x = 0; x < out.width(); x++) {
                out.setInt(x, y, in.sampleInt(y + 0.5f, x + 0.5f));
            }
        }
    }

    @Override
    public List<Object> inputs() {
        return List.of(in);
    }

    @Override
    public Image result() {
        return Tex.image(output, Format.GREY8, Size.of(size.height(), size.width()));
    }

    @Override
    public TextureTaskGraph addTo(TextureTaskGraph graph) {
        Sampler integers = Sampler.point().withReadMode(ReadMode.ELEMENT);
        Texture2D texture = Texture2D.of(Tex.image(in, Format.GREY8, size), integers);
        return graph.textureTask("transpose", TransposeBytesJob::transpose, texture, result());
    }
}
