package dev.texel.ops.warp;

import dev.texel.kernel.Kernel;
import dev.texel.ops.Chunk;
import dev.texel.ops.filter.Point;

/** Gives the place in the whole source from which a pixel of the result comes. */
@FunctionalInterface
public interface CoordinateFunction extends Kernel {
    /** The limit of texel coordinates. Up to it, mirroring a float errs by less than a pixel. */
    float FAR_TEXEL = 0x1p22f;

    Point at(int x, int y, int z);

    /** Returns this function for indices that count from a chunk's corner. */
    default CoordinateFunction within(Chunk chunk) {
        int left = chunk.region().x();
        int top = chunk.region().y();
        int front = chunk.region().z();
        CoordinateFunction whole = this;
        return chunk.isWhole() && (left | top | front) == 0
                ? this
                : (x, y, z) -> whole.at(x + left, y + top, z + front);
    }

    /** Returns the coordinates for the texture unit: they are floats, and pixel centres lie on halves. */
    default CoordinateFunction inTexels() {
        CoordinateFunction coordinates = this;
        return (x, y, z) -> {
            Point point = coordinates.at(x, y, z);
            return new Point(texel((float) point.x()), texel((float) point.y()), texel((float) point.z()));
        };
    }

    /**
     * Limits a coordinate and adds the half. NaN goes far before the image, since the texture unit would read it as 0.
     */
    private static float texel(float coordinate) {
        float above = coordinate >= -FAR_TEXEL ? coordinate : -FAR_TEXEL;
        return (above < FAR_TEXEL ? above : FAR_TEXEL) + 0.5f;
    }
}
