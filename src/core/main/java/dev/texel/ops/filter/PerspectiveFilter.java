package dev.texel.ops.filter;

import dev.texel.data.Double4;
import dev.texel.data.Float4;
import dev.texel.kernel.Kernel;

/**
 * The {@link SupersamplingFilter} of a picture of up to 16 bits, for any matrix. Only a pixel's centre is found in doubles,
 * and its samples are placed from there in floats. No sum has more than 64 terms, so those are floats too.
 */
public record PerspectiveFilter(SupersamplingFilter general, Centres centres) {
    /** A sample this near a centre, relative to the pixel's size, is on it, so that a NaN beside it gets no weight. */
    private static final float SNAP = 0x1p-22f;

    /** Gives the matrix as it is around a pixel of the result. */
    public interface Centres extends Kernel {
        Centred at(int x, int y);
    }

    /**
     * A perspective, rearranged with no approximation. A step (i, j) from the pixel's centre goes to {@code centre + (i *
     * across + j * down) / (1 + i * across.z + j * down.z)}.
     */
    public record Centred(Point centre, Point across, Point down) {}

    /** Returns a pixel of the whole result. */
    public Double4 at(int x, int y) {
        Centred map = centres.at(x, y);
        Point sides = general.footprint(x, y, 0);
        // Floats would misplace the samples of a pixel that is huge, or within a pixel of the horizon.
        boolean floatsServe = Math.max(sides.x(), sides.y()) <= SupersamplingFilter.MOST_STEPS_IN_A_PLANE
                && Math.abs(map.across.z()) + Math.abs(map.down.z()) <= 1
                && Math.abs(map.centre.x()) + Math.abs(map.centre.y()) < Point.FAR / 2.0;
        return floatsServe
                ? mean(map, general.cells(map.centre, sides), (float) (sides.x() + sides.y() + 1) * SNAP)
                : general.mean(x, y, 0, 0, Precision.emptySum());
    }

    private Double4 mean(Centred map, Supersampler.Cells cells, float snap) {
        Coordinate.Offset x = Coordinate.Offset.of(map.centre.x());
        Coordinate.Offset y = Coordinate.Offset.of(map.centre.y());
        Float4 across = step(map.across, cells.columns());
        Float4 down = step(map.down, cells.rows());
        Float4 sum = Float4.all(-0f);
        for (int j = 0; j < cells.rows(); j++) {
            Float4 middle = down.times(fromMiddle(j, cells.rows()));
            Float4 row = Float4.all(-0f);
            for (int i = 0; i < cells.columns(); i++) {
                Float4 way = middle.plus(across.times(fromMiddle(i, cells.columns())));
                float scale = 1 / (1 + way.z());
                Place place = new Place.InPlane(x.plus(way.x() * scale, snap), y.plus(way.y() * scale, snap));
                row = row.plus(Precision.narrowed(general.linear().premultiplied(place)));
            }
            sum = sum.plus(row);
        }
        return general.linear().alphaChannel().mean(sum, (float) (cells.columns() * cells.rows()));
    }

    private static Float4 step(Point side, int steps) {
        float share = 1 / (float) steps;
        return new Float4((float) side.x(), (float) side.y(), (float) side.z(), 0).times(share);
    }

    private static float fromMiddle(int step, int steps) {
        return (float) step - (float) (steps - 1) * 0.5f;
    }
}
