package dev.texel.ops.warp;

import dev.texel.data.Region;
import dev.texel.data.Size;
import dev.texel.ops.Axis;
import dev.texel.ops.Border;
import dev.texel.ops.chunk.Span;
import dev.texel.ops.filter.BorderedAxis;
import dev.texel.ops.filter.Point;
import java.util.stream.IntStream;

/** Finds the part of a source that a region of the result reads. Coordinates count from that region's corner. */
final class Footprint {
    /** No filter that reads around a point reaches further than this many pixels from it. */
    private static final int NEAR = 3;

    private final Size source;
    private final Border border;
    private final Point reach;
    private final BoundingBox bounds = new BoundingBox();

    /** Starts with no pixels. {@code reach} is how far a filter reads to each side of the pixel nearest to a point. */
    Footprint(Size source, Border border, Point reach) {
        this.source = source;
        this.border = border;
        this.reach = reach;
    }

    /** Adds a region, grown by some pixels, under a map that keeps lines straight, whose extremes are at the corners. */
    void addCorners(Region region, int spill, CoordinateFunction coordinates) {
        for (int x : new int[] {-spill, region.width() - 1 + spill}) {
            for (int y : new int[] {-spill, region.height() - 1 + spill}) {
                for (int z : new int[] {-spill, region.depth() - 1 + spill}) {
                    bounds.add(limited(coordinates.at(x, y, z)));
                }
            }
        }
    }

    /** Adds a region under any map of the plane, by mapping every pixel. */
    void addEveryPixel(Region region, CoordinateFunction coordinates) {
        bounds.addAll(IntStream.range(0, region.height())
                .parallel()
                .collect(
                        BoundingBox::new,
                        (box, y) -> addRow(box, region.width(), y, coordinates),
                        BoundingBox::addAll));
    }

    private void addRow(BoundingBox box, int width, int y, CoordinateFunction coordinates) {
        for (int x = 0; x < width; x++) {
            Point point = limited(coordinates.at(x, y, 0));
            // A remap marks pixels that have no source with NaN or a value such as -1000. They read only the fill.
            if (border != Border.CONSTANT || (isNear(point, Axis.X) && isNear(point, Axis.Y))) {
                box.add(point);
            }
        }
    }

    private boolean isNear(Point point, Axis axis) {
        return point.get(axis) > -NEAR && point.get(axis) < Span.lengthOf(source, axis) + NEAR;
    }

    Region region() {
        return bounds.isEmpty() ? Region.of(Size.of(1)) : Span.region(span(Axis.X), span(Axis.Y), span(Axis.Z));
    }

    private Span span(Axis axis) {
        int length = Span.lengthOf(source, axis);
        double radius = Math.min(reach.get(axis), Point.FAR / 2.0);
        int first = (int) Math.ceil(bounds.min(axis) - radius - 0.5);
        int last = (int) Math.floor(bounds.max(axis) + radius + 0.5);
        return new BorderedAxis(border, length, new Span(0, length)).covering(first, last);
    }

    private static Point limited(Point point) {
        return new Point(Point.limited(point.x()), Point.limited(point.y()), Point.limited(point.z()));
    }
}
