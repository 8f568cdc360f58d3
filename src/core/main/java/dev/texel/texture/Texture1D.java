package dev.texel.texture;

import dev.texel.data.Bits4;
import dev.texel.data.Codec;
import dev.texel.data.Double4;
import dev.texel.data.Float4;
import dev.texel.data.Image;
import dev.texel.data.Int4;
import dev.texel.texture.unit.Shape;

/**
 * A row of texels, or layers of rows, as a {@link Texture}.
 *
 * {@snippet :
 * Image table = Image.of(Format.FLOAT4, Size.of(256));
 * Texture1D transfer = Texture1D.of(table, Sampler.linear().withCoordinates(Coordinates.NORMALIZED));
 * Float4 colour = transfer.sample4(0.3f);
 * }
 */
public final class Texture1D extends Texture {
    private Texture1D(TextureReader reader, int layer, float lod) {
        super(reader, layer, lod);
    }

    /** Returns a texture over an image of one row. */
    public static Texture1D of(Image image, Sampler sampler) {
        return new Texture1D(TextureReader.of(Shape.PLAIN_1D, image, sampler), 0, 0);
    }

    /** Returns a texture over a mipmap, which needs normalized coordinates. */
    public static Texture1D of(Mipmap mipmap, Sampler sampler) {
        return new Texture1D(TextureReader.of(Shape.PLAIN_1D, mipmap, sampler), 0, 0);
    }

    /** Returns a texture whose layers are a picture's rows. */
    public static Texture1D layered(Image image, Sampler sampler) {
        return new Texture1D(TextureReader.of(Shape.LAYERED_1D, image, sampler), 0, 0);
    }

    /** Returns a texture over a {@linkplain Mipmap#layered layered mipmap}, which needs normalized coordinates. */
    public static Texture1D layered(Mipmap mipmap, Sampler sampler) {
        return new Texture1D(TextureReader.of(Shape.LAYERED_1D, mipmap, sampler), 0, 0);
    }

    /** Returns this texture reading another layer, or the nearest that it has. In a kernel this costs nothing. */
    public Texture1D layer(int index) {
        return new Texture1D(reader, Math.max(index, 0), lod);
    }

    /** Returns this texture reading its mipmap at another level of detail. In a kernel this costs nothing. */
    public Texture1D lod(float level) {
        return new Texture1D(reader, layer, level);
    }

    /** Returns the first channel, scaled. */
    public float sample(float x) {
        return sample4(x).x();
    }

    /** Returns every channel, scaled. */
    public Float4 sample4(float x) {
        return reader.floats(at(x, 0, 0));
    }

    /** Returns the first channel, as the stored integer. */
    public int sampleInt(float x) {
        return sampleInt4(x).x();
    }

    /** Returns every channel, as stored integers. */
    public Int4 sampleInt4(float x) {
        return reader.ints(at(x, 0, 0));
    }

    /** Returns the first channel, unscaled. */
    public double sampleDouble(float x) {
        return sampleDouble4(x).x();
    }

    /** Returns every channel, unscaled. */
    public Double4 sampleDouble4(float x) {
        return reader.doubles(at(x, 0, 0));
    }

    /** Returns a value of a codec that has this texture's format. */
    public <T> T sample(float x, Codec<T> codec) {
        return reader.decode(at(x, 0, 0), codec);
    }

    /** Returns the texel at an index, addressed but not filtered, scaled. */
    public Float4 texel4(int x) {
        return reader.texelReader().read(x, 0, 0, layer).floats();
    }

    /** Returns the texel at an index, addressed but not filtered, as stored integers. */
    public Int4 texelInt4(int x) {
        return reader.texelReader().read(x, 0, 0, layer).ints();
    }

    /** Returns the texel at an index, addressed but not filtered, unscaled. */
    public Double4 texelDouble4(int x) {
        return reader.texelReader().read(x, 0, 0, layer).doubles();
    }

    /** Returns the texel at an index, addressed but not filtered, as its stored bits. */
    public Bits4 texelBits4(int x) {
        return reader.texelReader().readBits(x, 0, 0, layer);
    }

    /** Returns the texel at an index, addressed but not filtered, through a codec of this texture's format. */
    public <T> T texel(int x, Codec<T> codec) {
        return reader.texelReader().read(x, 0, 0, layer).decode(codec);
    }

    @Override
    Texture1D withReader(TextureReader other) {
        return new Texture1D(other, layer, lod);
    }
}
