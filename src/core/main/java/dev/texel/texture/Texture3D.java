package dev.texel.texture;

import dev.texel.data.Bits4;
import dev.texel.data.Codec;
import dev.texel.data.Double4;
import dev.texel.data.Float4;
import dev.texel.data.Image;
import dev.texel.data.Int4;
import dev.texel.texture.unit.Shape;

/**
 * A volume as a {@link Texture}.
 *
 * {@snippet :
 * Texture3D density = Texture3D.of(Image.of(Format.GREY8, 32, 32, 32), Sampler.linear());
 * float centre = density.sample(16, 16, 16);
 * }
 */
public final class Texture3D extends Texture {
    private Texture3D(TextureReader reader, int layer, float lod) {
        super(reader, layer, lod);
    }

    /** Returns a texture over a volume. */
    public static Texture3D of(Image image, Sampler sampler) {
        return new Texture3D(TextureReader.of(Shape.PLAIN_3D, image, sampler), 0, 0);
    }

    /** Returns a texture over a mipmap, which needs normalized coordinates. */
    public static Texture3D of(Mipmap mipmap, Sampler sampler) {
        return new Texture3D(TextureReader.of(Shape.PLAIN_3D, mipmap, sampler), 0, 0);
    }

    /** Returns this texture reading its mipmap at another level of detail. In a kernel this costs nothing. */
    public Texture3D lod(float level) {
        return new Texture3D(reader, layer, level);
    }

    /** Returns the first channel, scaled. */
    public float sample(float x, float y, float z) {
        return sample4(x, y, z).x();
    }

    /** Returns every channel, scaled. */
    public Float4 sample4(float x, float y, float z) {
        return reader.floats(at(x, y, z));
    }

    /** Returns the first channel, as the stored integer. */
    public int sampleInt(float x, float y, float z) {
        return sampleInt4(x, y, z).x();
    }

    /** Returns every channel, as stored integers. */
    public Int4 sampleInt4(float x, float y, float z) {
        return reader.ints(at(x, y, z));
    }

    /** Returns the first channel, unscaled. */
    public double sampleDouble(float x, float y, float z) {
        return sampleDouble4(x, y, z).x();
    }

    /** Returns every channel, unscaled. */
    public Double4 sampleDouble4(float x, float y, float z) {
        return reader.doubles(at(x, y, z));
    }

    /** Returns a value of a codec that has this texture's format. */
    public <T> T sample(float x, float y, float z, Codec<T> codec) {
        return reader.decode(at(x, y, z), codec);
    }

    /** Returns the texel at an index, addressed but not filtered, scaled. */
    public Float4 texel4(int x, int y, int z) {
        return reader.texelReader().read(x, y, z, layer).floats();
    }

    /** Returns the texel at an index, addressed but not filtered, as stored integers. */
    public Int4 texelInt4(int x, int y, int z) {
        return reader.texelReader().read(x, y, z, layer).ints();
    }

    /** Returns the texel at an index, addressed but not filtered, unscaled. */
    public Double4 texelDouble4(int x, int y, int z) {
        return reader.texelReader().read(x, y, z, layer).doubles();
    }

    /** Returns the texel at an index, addressed but not filtered, as its stored bits. */
    public Bits4 texelBits4(int x, int y, int z) {
        return reader.texelReader().readBits(x, y, z, layer);
    }

    /** Returns the texel at an index, addressed but not filtered, through a codec of this texture's format. */
    public <T> T texel(int x, int y, int z, Codec<T> codec) {
        return reader.texelReader().read(x, y, z, layer).decode(codec);
    }

    @Override
    Texture3D withReader(TextureReader other) {
        return new Texture3D(other, layer, lod);
    }
}
