package dev.texel.ops.warp;

import dev.texel.data.Image;
import dev.texel.ops.chunk.Chunk;
import dev.texel.ops.chunk.Dimensionality;
import dev.texel.ops.filter.Point;

/** Two images that hold, for each pixel of the result, its x and its y in the source. */
public record CoordinateImages(Image x, Image y) implements InverseMap {
    public CoordinateImages {
        boolean plain = x.format().channels() == 1
                && y.format().channels() == 1
                && Dimensionality.of(x.size()) == Dimensionality.PLANE;
        if (!plain || !x.size().equals(y.size())) {
            throw new IllegalArgumentException(
                    "the maps must be pictures of one channel and the same size, but they are %s and %s"
                            .formatted(x, y));
        }
    }

    @Override
    public CoordinateFunction coordinates(Chunk chunk, Dimensionality dimensionality) {
        Image across = chunk.cut(x);
        Image down = chunk.cut(y);
        return (column, row, _) -> new Point(across.getDouble(column, row), down.getDouble(column, row), 0);
    }
}
