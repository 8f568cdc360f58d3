package dev.texel.texture;

import dev.texel.data.Buffer;
import dev.texel.data.Codec;
import dev.texel.data.Double4;
import dev.texel.data.Float4;
import dev.texel.data.Int4;

/**
 * A buffer as a {@link Texture}, read by an integer index with no copy and no filter. Outside the buffer, every bit
 * is 0.
 *
 * {@snippet :
 * BufferTexture weights = BufferTexture.of(Doubles.of(0.25, 0.5, 0.25));
 * Doubles padded = Doubles.allocate(5);
 * Task pad = Task.fill(padded, i -> weights.fetchDouble(i - 1));
 * }
 */
public final class BufferTexture extends Texture {
    private BufferTexture(TextureReader reader) {
        super(reader, 0, 0);
    }

    /** Returns a texture that reads the stored numbers. */
    public static BufferTexture of(Buffer buffer) {
        return of(buffer, ReadMode.ELEMENT);
    }

    /** Returns a texture that reads 8- and 16-bit integers in this mode. */
    public static BufferTexture of(Buffer buffer, ReadMode readMode) {
        return new BufferTexture(TextureReader.of(buffer, readMode));
    }

    /** Returns an element's first channel, scaled. */
    public float fetch(int index) {
        return fetch4(index).x();
    }

    /** Returns an element, scaled. */
    public Float4 fetch4(int index) {
        return reader.floats(reader.fetch(index));
    }

    /** Returns an element's first channel, as the stored integer. */
    public int fetchInt(int index) {
        return fetchInt4(index).x();
    }

    /** Returns an element, as stored integers. */
    public Int4 fetchInt4(int index) {
        return reader.rawTexel(reader.fetch(index)).ints();
    }

    /** Returns an element's first channel, unscaled. */
    public double fetchDouble(int index) {
        return fetchDouble4(index).x();
    }

    /** Returns an element, unscaled. */
    public Double4 fetchDouble4(int index) {
        return reader.rawTexel(reader.fetch(index)).doubles();
    }

    /** Returns an element through a codec that has this texture's format. */
    public <T> T fetch(int index, Codec<T> codec) {
        return reader.rawTexel(reader.fetch(index)).decode(codec);
    }

    @Override
    BufferTexture withReader(TextureReader other) {
        return new BufferTexture(other);
    }
}
