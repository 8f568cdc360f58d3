package dev.texel.texture;

import dev.texel.data.Codec;
import dev.texel.data.Double4;
import dev.texel.data.Float4;
import dev.texel.data.Image;
import dev.texel.data.Int4;
import dev.texel.texture.unit.Shape;

/**
 * A cubemap, or layers of them, as a {@link Texture} that is read by a direction of any length. Its image is a volume
 * of square slices: the faces +x, -x, +y, -y, +z and -z. The sampler's unit of coordinates does not apply.
 *
 * {@snippet :
 * TextureCube sky = TextureCube.of(Image.of(Format.RGBA8, 64, 64, 6), Sampler.linear());
 * Float4 ahead = sky.sample4(0, 0, -1);
 * }
 */
public final class TextureCube extends Texture {
    private TextureCube(TextureReader reader, int layer, float lod) {
        super(reader, layer, lod);
    }

    /** Returns a texture over six faces. */
    public static TextureCube of(Image image, Sampler sampler) {
        return new TextureCube(TextureReader.of(Shape.CUBE, image, sampler), 0, 0);
    }

    /** Returns a texture over a {@linkplain Mipmap#layered layered mipmap} of six faces. */
    public static TextureCube of(Mipmap mipmap, Sampler sampler) {
        return new TextureCube(TextureReader.of(Shape.CUBE, mipmap, sampler), 0, 0);
    }

    /** Returns a texture with a layer for every six faces. */
    public static TextureCube layered(Image image, Sampler sampler) {
        return new TextureCube(TextureReader.of(Shape.LAYERED_CUBE, image, sampler), 0, 0);
    }

    /** Returns a texture with a layer for every six faces of a {@linkplain Mipmap#layered layered mipmap}. */
    public static TextureCube layered(Mipmap mipmap, Sampler sampler) {
        return new TextureCube(TextureReader.of(Shape.LAYERED_CUBE, mipmap, sampler), 0, 0);
    }

    /** Returns this texture reading another layer, or the nearest that it has. In a kernel this costs nothing. */
    public TextureCube layer(int index) {
        return new TextureCube(reader, Math.max(index, 0), lod);
    }

    /** Returns this texture reading its mipmap at another level of detail. In a kernel this costs nothing. */
    public TextureCube lod(float level) {
        return new TextureCube(reader, layer, level);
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

    @Override
    TextureCube withReader(TextureReader other) {
        return new TextureCube(other, layer, lod);
    }
}
