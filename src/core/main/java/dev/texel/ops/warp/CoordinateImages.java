package dev.texel.ops.warp;

import dev.texel.data.Header;
import dev.texel.data.Image;
import dev.texel.data.Region;
import dev.texel.data.Source;
import dev.texel.ops.Axis;
import dev.texel.ops.Chunk;
import dev.texel.ops.chunk.Dimensionality;
import dev.texel.ops.chunk.Span;
import dev.texel.ops.filter.Point;
import java.util.function.BiConsumer;

/** Two pictures that hold, for each pixel of the result, its x and its y in the source. */
public record CoordinateImages(Source x, Source y) implements InverseMap {
    private static final int PIXELS_IN_A_BAND = 1 << 20;

    public CoordinateImages {
        if (!isPlain(x.header())
                || !isPlain(y.header())
                || !x.header().size().equals(y.header().size())) {
            throw new IllegalArgumentException(
                    "the maps must be pictures of one channel and the same size, but they are %s and %s"
                            .formatted(x, y));
        }
    }

    private static boolean isPlain(Header map) {
        return map.format().channels() == 1 && Dimensionality.of(map.stackedSize()) == Dimensionality.PLANE;
    }

    @Override
    public CoordinateFunction coordinates(Chunk chunk, Dimensionality dimensionality) {
        Chunk.Reader across = chunk.pixels(x, 0, chunk.region());
        Chunk.Reader down = chunk.pixels(y, 0, chunk.region());
        return (column, row, _) -> new Point(
                across.getDouble4(column, row, 0).x(),
                down.getDouble4(column, row, 0).x(),
                0);
    }

    /** Reads a region of the maps on the host, a few rows at a time. */
    void forEachBand(Region region, BiConsumer<Region, CoordinateFunction> action) {
        int rows = Math.max(PIXELS_IN_A_BAND / region.width(), 1);
        for (int top = 0; top < region.height(); top += rows) {
            Region band = new Span(region.y() + top, Math.min(rows, region.height() - top)).in(region, Axis.Y);
            try (Image across = Image.of(x.header().format(), band.width(), band.height());
                    Image down = Image.of(y.header().format(), band.width(), band.height())) {
                x.read(0, band, across);
                y.read(0, band, down);
                action.accept(band, (i, j, _) -> new Point(across.getDouble(i, j), down.getDouble(i, j), 0));
            }
        }
    }
}
