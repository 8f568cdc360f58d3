package dev.texel.ops.warp;

import dev.texel.kernel.Kernel;
import dev.texel.ops.chunk.Chunk;
import dev.texel.ops.filter.Point;

/** Gives the place in the whole source from which a pixel of the result comes. */
@FunctionalInterface
public interface CoordinateFunction extends Kernel {
    Point at(int x, int y, int z);

    /** Returns this function for indices that count from a chunk's corner. */
    default CoordinateFunction within(Chunk chunk) {
        if (chunk.isWhole()) {
            return this;
        }
        CoordinateFunction whole = this;
        int left = Math.toIntExact(chunk.region().x());
        int top = chunk.region().y();
        int front = chunk.region().z();
        return (x, y, z) -> whole.at(x + left, y + top, z + front);
    }
}
