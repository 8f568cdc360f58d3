package dev.texel.texture;

import dev.texel.data.Format;

/**
 * A read-only view of data through a {@link Sampler}, with the same results on every device and on the host, unless an
 * OpenCL device is left to use a linear filter of its own. It is immutable, holds nothing that needs closing, and
 * always sees the data's latest contents. No coordinate is out of range.
 *
 * <p>Methods that return floats are <em>scaled</em>, and those that return ints, doubles or a codec's type give the
 * stored numbers, as an image's accessors do. For 8- and 16-bit integers the sampler's {@link ReadMode} says which kind
 * may sample the texture; the {@code texel} methods serve both. They read a mipmap's finest level.
 * Channels that the format lacks read as 0.
 *
 * <p>A kernel may index an array or a list of textures that differ in nothing but their data, size and border colour.
 *
 * {@snippet :
 * Texture texture = Texture2D.of(Image.of(Format.GREY8, 640, 480), Sampler.point());
 * float aspect = texture.width() / (float) texture.height();
 * }
 */
public abstract sealed class Texture permits Texture1D, Texture2D, Texture3D, TextureCube, BufferTexture {
    final TextureReader reader;
    final int layer;
    final float lod;

    Texture(TextureReader reader, int layer, float lod) {
        this.reader = reader;
        this.layer = layer;
        this.lod = lod;
    }

    /** Returns what one texel holds. */
    public final Format format() {
        return reader.format();
    }

    /** Returns how the data is read. */
    public final Sampler sampler() {
        return reader.plan().sampler();
    }

    /** Returns the width of the image or of the mipmap's finest level, or the length of the buffer. */
    public final int width() {
        return reader.plan().width();
    }

    /** Returns the height of the image, which counts the layers of a 1D texture. */
    public final int height() {
        return reader.plan().height();
    }

    /** Returns the depth of the image, which counts the layers of a 2D texture and the faces of a cubemap. */
    public final int depth() {
        return reader.plan().depth();
    }

    final TextureReader.SamplePoint at(float x, float y, float z) {
        return new TextureReader.SamplePoint(x, y, z, layer, lod);
    }

    /** Returns a texture of the same class, layer and level of detail. */
    abstract Texture withReader(TextureReader other);

    @Override
    public final String toString() {
        return "%s[%s, %s]".formatted(getClass().getSimpleName(), reader.plan().size(), format());
    }
}
