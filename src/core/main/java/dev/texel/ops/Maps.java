package dev.texel.ops;

import dev.texel.data.Image;

/** Two images that hold, for each pixel of the result, its x and its y in the source. */
record Maps(Image x, Image y) implements Geometry {
    Maps {
        boolean plain = x.format().channels() == 1 && y.format().channels() == 1 && Rank.of(x.size()) == Rank.PLANE;
        if (!plain || !x.size().equals(y.size())) {
            throw new IllegalArgumentException(
                    "the maps must be pictures of one channel and the same size, but they are %s and %s"
                            .formatted(x, y));
        }
    }

    @Override
    public Mapping mapping(Tile tile, Rank rank) {
        Image across = tile.cut(x);
        Image down = tile.cut(y);
        return (column, row, _) -> new Point(across.getDouble(column, row), down.getDouble(column, row), 0);
    }
}
