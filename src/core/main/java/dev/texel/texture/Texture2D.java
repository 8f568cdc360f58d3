package dev.texel.texture;

import dev.texel.data.Bits4;
import dev.texel.data.Codec;
import dev.texel.data.Double4;
import dev.texel.data.Float4;
import dev.texel.data.Image;
import dev.texel.data.Int4;
import dev.texel.texture.unit.Shape;

/**
 * A picture, or layers of pictures, as a {@link Texture}.
 *
 * {@snippet :
 * Image photo = Image.of(Format.RGBA8, 640, 480);
 * Image shifted = Image.like(photo);
 * Texture2D source = Texture2D.of(photo, Sampler.linear().withAddress(Address.BORDER));
 * Task shift = Task.fill4(shifted, (x, y) -> source.sample4(x + 0.75f, y + 0.5f));
 * }
 */
public final class Texture2D extends Texture {
    private Texture2D(TextureReader reader, int layer, float lod) {
        super(reader, layer, lod);
    }

    /** Returns a texture over a picture. */
    public static Texture2D of(Image image, Sampler sampler) {
        return new Texture2D(TextureReader.of(Shape.PLAIN_2D, image, sampler), 0, 0);
    }

    /** Returns a texture over a picture, in a chosen kind of GPU memory. */
    public static Texture2D of(Image image, Sampler sampler, Storage storage) {
        return new Texture2D(TextureReader.of(image, sampler, storage), 0, 0);
    }

    /** Returns a texture over a mipmap, which needs normalized coordinates. */
    public static Texture2D of(Mipmap mipmap, Sampler sampler) {
        return new Texture2D(TextureReader.of(Shape.PLAIN_2D, mipmap, sampler), 0, 0);
    }

    /** Returns a texture whose layers are a volume's slices, which are never blended. */
    public static Texture2D layered(Image image, Sampler sampler) {
        return new Texture2D(TextureReader.of(Shape.LAYERED_2D, image, sampler), 0, 0);
    }

    /** Returns a texture over a {@linkplain Mipmap#layered layered mipmap}, which needs normalized coordinates. */
    public static Texture2D layered(Mipmap mipmap, Sampler sampler) {
        return new Texture2D(TextureReader.of(Shape.LAYERED_2D, mipmap, sampler), 0, 0);
    }

    /** Returns this texture reading another layer, or the nearest that it has. In a kernel this costs nothing. */
    public Texture2D layer(int index) {
        return new Texture2D(reader, Math.max(index, 0), lod);
    }

    /** Returns this texture reading its mipmap at another level of detail. In a kernel this costs nothing. */
    public Texture2D lod(float level) {
        return new Texture2D(reader, layer, level);
    }

    /** Returns the first channel, scaled. */
    public float sample(float x, float y) {
        return sample4(x, y).x();
    }

    /** Returns every channel, scaled. */
    public Float4 sample4(float x, float y) {
        return reader.floats(at(x, y, 0));
    }

    /** Returns the first channel, as the stored integer. */
    public int sampleInt(float x, float y) {
        return sampleInt4(x, y).x();
    }

    /** Returns every channel, as stored integers. */
    public Int4 sampleInt4(float x, float y) {
        return reader.ints(at(x, y, 0));
    }

    /** Returns the first channel, unscaled. */
    public double sampleDouble(float x, float y) {
        return sampleDouble4(x, y).x();
    }

    /** Returns every channel, unscaled. */
    public Double4 sampleDouble4(float x, float y) {
        return reader.doubles(at(x, y, 0));
    }

    /** Returns a value of a codec that has this texture's format. */
    public <T> T sample(float x, float y, Codec<T> codec) {
        return reader.decode(at(x, y, 0), codec);
    }

    /** Returns the texel at an index, addressed but not filtered, scaled. */
    public Float4 texel4(int x, int y) {
        return reader.texelReader().read(x, y, 0, layer).floats();
    }

    /** Returns the texel at an index, addressed but not filtered, as stored integers. */
    public Int4 texelInt4(int x, int y) {
        return reader.texelReader().read(x, y, 0, layer).ints();
    }

    /** Returns the texel at an index, addressed but not filtered, unscaled. */
    public Double4 texelDouble4(int x, int y) {
        return reader.texelReader().read(x, y, 0, layer).doubles();
    }

    /** Returns the texel at an index, addressed but not filtered, as its stored bits. */
    public Bits4 texelBits4(int x, int y) {
        return reader.texelReader().readBits(x, y, 0, layer);
    }

    /** Returns the texel at an index, addressed but not filtered, through a codec of this texture's format. */
    public <T> T texel(int x, int y, Codec<T> codec) {
        return reader.texelReader().read(x, y, 0, layer).decode(codec);
    }

    /**
     * Returns one channel, scaled, of the four texels that a linear filter would blend, in CUDA's order: (x0, y1),
     * (x1, y1), (x1, y0), (x0, y0). As on the hardware, float32 denormals become zeros. The texture must have a point
     * or linear filter, and neither layers nor a mipmap.
     */
    public Float4 gather(float x, float y, int channel) {
        return reader.gatherFloats(x, y, channel);
    }

    /** Gathers as {@link #gather} does, but returns stored integers. */
    public Int4 gatherInt(float x, float y, int channel) {
        return reader.gatherInts(x, y, channel);
    }

    @Override
    Texture2D withReader(TextureReader other) {
        return new Texture2D(other, layer, lod);
    }
}
