package dev.texel.ops;

import dev.texel.kernel.Kernel;

/** Gives the place in the whole source from which a pixel of the result comes. */
@FunctionalInterface
interface Mapping extends Kernel {
    Point at(int x, int y, int z);

    /** Returns this mapping for indices that count from a tile's corner. */
    default Mapping within(Tile tile) {
        if (tile.isWhole()) {
            return this;
        }
        Mapping whole = this;
        int left = Math.toIntExact(tile.region().x());
        int top = tile.region().y();
        int front = tile.region().z();
        return (x, y, z) -> whole.at(x + left, y + top, z + front);
    }
}
