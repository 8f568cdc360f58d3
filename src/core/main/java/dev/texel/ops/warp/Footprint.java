package dev.texel.ops.warp;

import dev.texel.data.Region;
import dev.texel.data.Size;
import dev.texel.ops.Axis;
import dev.texel.ops.Border;
import dev.texel.ops.chunk.Span;
import dev.texel.ops.filter.BorderedAxis;
import dev.texel.ops.filter.Point;
import java.util.stream.IntStream;

/**
 * Finds the part of a source that a region of the result reads.
 *
 * @param coordinates the function that the kernel uses, for the whole result
 * @param box the sides of the area that the filter averages, or 1
 */
record Footprint(Size source, Border border, CoordinateFunction coordinates, Point box) {
    /** Covers the cubic filter's two pixels, and the half pixel by which the texture unit's coordinates differ. */
    private static final int MARGIN = 3;

    /** Returns the footprint under an affine map, whose extremes are at the corners. */
    Region ofCorners(Region region) {
        BoundingBox bounds = new BoundingBox();
        for (int x : ends(Span.of(region, Axis.X))) {
            for (int y : ends(Span.of(region, Axis.Y))) {
                for (int z : ends(Span.of(region, Axis.Z))) {
                    bounds.add(limited(coordinates.at(x, y, z)));
                }
            }
        }
        return covering(bounds);
    }

    /** Returns the footprint under any map of the plane, by mapping every pixel. */
    Region ofEveryPixel(Region region) {
        return covering(IntStream.range(region.y(), region.y() + region.height())
                .parallel()
                .collect(
                        BoundingBox::new,
                        (bounds, y) -> addRow(bounds, Span.of(region, Axis.X), y),
                        BoundingBox::addAll));
    }

    private void addRow(BoundingBox bounds, Span row, int y) {
        for (int x = row.start(); x <= row.last(); x++) {
            Point point = limited(coordinates.at(x, y, 0));
            // A remap marks pixels that have no source with NaN or a value such as -1000. They read only the fill.
            if (border != Border.CONSTANT || (isNear(point, Axis.X) && isNear(point, Axis.Y))) {
                bounds.add(point);
            }
        }
    }

    private boolean isNear(Point point, Axis axis) {
        return point.get(axis) > -MARGIN && point.get(axis) < Span.lengthOf(source, axis) + MARGIN;
    }

    private Region covering(BoundingBox bounds) {
        return bounds.isEmpty()
                ? Region.of(Size.of(1))
                : Span.region(covering(bounds, Axis.X), covering(bounds, Axis.Y), covering(bounds, Axis.Z));
    }

    private Span covering(BoundingBox bounds, Axis axis) {
        int length = Span.lengthOf(source, axis);
        double radius = (box.get(axis) - 1) / 2;
        int first = (int) Math.rint(bounds.min(axis) - radius) - MARGIN;
        int last = (int) Math.rint(bounds.max(axis) + radius) + MARGIN;
        return new BorderedAxis(border, length, new Span(0, length)).covering(first, last);
    }

    private static Point limited(Point point) {
        return new Point(Point.limited(point.x()), Point.limited(point.y()), Point.limited(point.z()));
    }

    private static int[] ends(Span span) {
        return new int[] {span.start(), span.last()};
    }
}
