package dev.texel.ops.warp;

import dev.texel.data.Double4;
import dev.texel.data.Region;
import dev.texel.data.Size;
import dev.texel.ops.Axis;
import dev.texel.ops.Border;
import dev.texel.ops.chunk.Span;
import dev.texel.ops.filter.BorderedAxis;
import dev.texel.ops.filter.Point;
import java.util.ArrayList;
import java.util.List;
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

    /**
     * Adds what a region, grown by some pixels, sees of the source in a perspective. The region is clipped to the
     * source's edges before the division by depth, so a horizon does no harm.
     */
    void addVisible(Region region, int spill, ProjectiveMatrix matrix) {
        int left = region.x() - spill;
        int top = region.y() - spill;
        int right = region.x() + region.width() - 1 + spill;
        int bottom = region.y() + region.height() - 1 + spill;
        List<Double4> polygon = List.of(
                matrix.homogeneous(left, top),
                matrix.homogeneous(right, top),
                matrix.homogeneous(right, bottom),
                matrix.homogeneous(left, bottom));
        polygon = clipped(clipped(polygon, new Double4(1, 0, 0, NEAR)), new Double4(-1, 0, 0, source.width() + NEAR));
        polygon = clipped(clipped(polygon, new Double4(0, 1, 0, NEAR)), new Double4(0, -1, 0, source.height() + NEAR));
        polygon.forEach(corner -> bounds.add(limited(new Point(corner.x() / corner.w(), corner.y() / corner.w(), 0))));
    }

    /** Returns the part of a convex polygon whose dot product with a plane is not negative. */
    private static List<Double4> clipped(List<Double4> polygon, Double4 plane) {
        List<Double4> part = new ArrayList<>();
        for (int i = 0; i < polygon.size(); i++) {
            Double4 from = polygon.get(i);
            Double4 to = polygon.get((i + 1) % polygon.size());
            if (from.dot(plane) >= 0) {
                part.add(from);
            }
            if ((from.dot(plane) >= 0) != (to.dot(plane) >= 0)) {
                part.add(from.plus(to.minus(from).times(from.dot(plane) / (from.dot(plane) - to.dot(plane)))));
            }
        }
        return part;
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
