package dev.texel.ops.warp;

import dev.texel.data.Region;
import dev.texel.data.Size;
import dev.texel.ops.filter.Coordinate;
import dev.texel.ops.filter.Place;
import dev.texel.ops.filter.Point;
import dev.texel.ops.filter.SliceShift;

/**
 * An affine matrix in {@linkplain Coordinate.Fixed fixed point}. Its sums are exact, so a chunk's corner can be folded
 * into its constants, and only the rounding of its entries errs: by 2⁻⁴⁸ for each step from the result's origin.
 */
record FixedPointMap(MatrixRow.InFixed u, MatrixRow.InFixed v, MatrixRow.InFixed w, long stepX, long stepY) {
    /** Up to this many steps, the error stays below {@link Point#SNAP}. */
    private static final int MOST_STEPS = 1 << 17;

    /** Tells whether all of a result's places are near enough to the origin. */
    static boolean serves(ProjectiveMatrix matrix, SliceShift shift, Size result) {
        Point step = stepOf(shift);
        double shifts = (Math.abs(step.x()) + Math.abs(step.y())) * (matrix.z().reach(result) + 2);
        return matrix.isAffine()
                && matrix.reach(result) + shifts <= Coordinate.Fixed.LIMIT
                && (long) result.width() + result.height() + result.depth() <= MOST_STEPS;
    }

    static FixedPointMap of(ProjectiveMatrix matrix, SliceShift shift, Region corner) {
        Point step = stepOf(shift);
        return new FixedPointMap(
                matrix.x().plus(matrix.z().times(step.x())).inFixed().from(corner),
                matrix.y().plus(matrix.z().times(step.y())).inFixed().from(corner),
                matrix.z().inFixed().from(corner),
                Coordinate.Fixed.unitsOf(step.x()),
                Coordinate.Fixed.unitsOf(step.y()));
    }

    /** Returns a pixel's place in the whole source, where slices are not shifted. Indices count from the corner. */
    Place.Fixed at(int x, int y, int z) {
        return new Place.Fixed(u.at(x, y, z), v.at(x, y, z), w.at(x, y, z));
    }

    /** Returns the same where they are. */
    Place shifted(int x, int y, int z) {
        return new Place.Shifted(at(x, y, z), stepX, stepY);
    }

    private static Point stepOf(SliceShift shift) {
        return shift.in(-1, new Point(0, 0, 0));
    }
}
