package dev.texel.ops.warp;

import dev.texel.data.Region;
import dev.texel.data.Size;
import dev.texel.ops.chunk.Dimensionality;
import dev.texel.ops.filter.Coordinate;
import dev.texel.ops.filter.Place;
import dev.texel.ops.filter.Point;
import dev.texel.ops.filter.SliceShift;

/**
 * An affine matrix in {@linkplain Coordinate.Fixed fixed point}. Its sums are exact, so a chunk's corner can be folded
 * into its constants, and only the rounding of its entries errs: by 2⁻⁴⁸ for each step from the result's origin.
 */
record FixedPointMap(Row u, Row v, Row w, long stepX, long stepY) {
    /** Up to this many steps, the error stays below {@link Point#SNAP}. */
    private static final int MOST_STEPS = 1 << 17;

    /** A turn about one axis has this many of the nine terms. */
    private static final int MOST_ALIGNED_TERMS = 5;

    /** Whether a coordinate depends on an index. Kernels are compiled for each value. */
    private enum Term {
        ABSENT,
        PRESENT;

        /** A picture keeps one kernel for all matrices. */
        static Term of(long factor, Dimensionality dimensionality) {
            return factor == 0 && dimensionality == Dimensionality.VOLUME ? ABSENT : PRESENT;
        }

        int of(int index) {
            return this == ABSENT ? 0 : index;
        }
    }

    /**
     * One coordinate. Where a volume is scaled or sheared it depends on one or two indices alone, and a compiler that
     * sees this shares its weights and its border between neighbours.
     */
    record Row(MatrixRow.InFixed factors, Term x, Term y, Term z) {
        static Row of(MatrixRow row, Region corner, Dimensionality dimensionality) {
            MatrixRow.InFixed factors = row.inFixed().from(corner);
            return new Row(
                    factors,
                    Term.of(factors.x(), dimensionality),
                    Term.of(factors.y(), dimensionality),
                    Term.of(factors.z(), dimensionality));
        }

        int terms() {
            return x.of(1) + y.of(1) + z.of(1);
        }

        long at(int atX, int atY, int atZ) {
            return factors.at(x.of(atX), y.of(atY), z.of(atZ));
        }
    }

    /** Tells whether all of a result's places are near enough to the origin. */
    static boolean serves(ProjectiveMatrix matrix, SliceShift shift, Size result) {
        Point step = stepOf(shift);
        double shifts = (Math.abs(step.x()) + Math.abs(step.y())) * (matrix.z().reach(result) + 2);
        return matrix.isAffine()
                && matrix.reach(result) + shifts <= Coordinate.Fixed.LIMIT
                && (long) result.width() + result.height() + result.depth() <= MOST_STEPS;
    }

    static FixedPointMap of(ProjectiveMatrix matrix, SliceShift shift, Region corner, Dimensionality dimensionality) {
        Point step = stepOf(shift);
        return new FixedPointMap(
                Row.of(matrix.x().plus(matrix.z().times(step.x())), corner, dimensionality),
                Row.of(matrix.y().plus(matrix.z().times(step.y())), corner, dimensionality),
                Row.of(matrix.z(), corner, dimensionality),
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

    /** Returns one of these places, marked if the map leaves an axis alone, or only scales and shears. */
    Place marked(Place place) {
        return u.terms() + v.terms() + w.terms() <= MOST_ALIGNED_TERMS ? new Place.Aligned(place) : place;
    }

    private static Point stepOf(SliceShift shift) {
        return shift.in(-1, new Point(0, 0, 0));
    }
}
