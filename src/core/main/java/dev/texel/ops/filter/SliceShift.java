package dev.texel.ops.filter;

/**
 * Where a filter reads each of the slices around a point. In a stage-scanned stack each slice lies further along than
 * the last. The nearest point of a slice is then not the one with the same x and y, and blending those would smear a
 * bead along the scan.
 */
public sealed interface SliceShift {
    SliceShift NONE = new None();

    /** Returns the place in a slice that is nearest to a point. */
    Point in(int slice, Point point);

    /** The slices lie straight above one another. */
    record None() implements SliceShift {
        @Override
        public Point in(int slice, Point point) {
            return point;
        }
    }

    /** Each slice lies this many pixels further along x and y than the last. */
    record By(double x, double y) implements SliceShift {
        @Override
        public Point in(int slice, Point point) {
            double away = Point.limited(point.z()) - slice;
            return new Point(Math.fma(away, x, point.x()), Math.fma(away, y, point.y()), point.z());
        }
    }
}
