package dev.texel.ops.warp;

import dev.texel.data.Size;
import dev.texel.ops.Axis;
import dev.texel.ops.chunk.Dimensionality;
import dev.texel.ops.chunk.Span;
import dev.texel.ops.filter.Point;

/** The size of a warp's result, and where each of its pixels comes from. */
public record SamplingGrid(Size size, InverseMap inverseMap) {
    /** An extent that passes a whole number by less than this is rounding error, and gets no further pixel. */
    private static final double SLIVER = 1e-6;

    public static SamplingGrid rotated(Size source, double degrees) {
        // Whole quarter turns are applied separately, so that their sines and cosines are exactly 0 and ±1.
        double rest = Math.IEEEremainder(degrees, 90);
        double cos = StrictMath.cos(Math.toRadians(rest));
        double sin = StrictMath.sin(Math.toRadians(rest));
        ProjectiveMatrix turn = turn(cos, sin);
        for (int quarters = Math.floorMod(Math.round((degrees % 360 - rest) / 90), 4); quarters > 0; quarters--) {
            turn = turn.after(turn(0, 1));
        }
        double x = (source.width() - 1) / 2.0;
        double y = (source.height() - 1) / 2.0;
        return new SamplingGrid(
                source, ProjectiveMatrix.shift(x, y, 0).after(turn).after(ProjectiveMatrix.shift(-x, -y, 0)));
    }

    /** Stretches so that the outer edges of the source and the result meet. */
    public static SamplingGrid resized(Size source, Size size) {
        return new SamplingGrid(
                size,
                ProjectiveMatrix.affine(
                        stretch(MatrixRow.X, source.width(), size.width()),
                        stretch(MatrixRow.Y, source.height(), size.height()),
                        stretch(MatrixRow.Z, source.depth(), size.depth())));
    }

    public static SamplingGrid transposed(Size source) {
        int columns = source.height();
        int rows = source.width();
        return new SamplingGrid(
                Dimensionality.sizeLike(source, columns, rows, source.depth()),
                ProjectiveMatrix.affine(MatrixRow.Y, MatrixRow.X, MatrixRow.Z));
    }

    public static SamplingGrid flipped(Size source, Axis axis) {
        int last = Span.lengthOf(source, axis) - 1;
        return new SamplingGrid(
                source,
                ProjectiveMatrix.affine(
                        axis == Axis.X ? MatrixRow.X.times(-1).plus(last) : MatrixRow.X,
                        axis == Axis.Y ? MatrixRow.Y.times(-1).plus(last) : MatrixRow.Y,
                        axis == Axis.Z ? MatrixRow.Z.times(-1).plus(last) : MatrixRow.Z));
    }

    /** Returns the smallest grid that holds all of the source, which is centred on it. */
    public static SamplingGrid holding(Size source, ProjectiveMatrix matrix) {
        // Centring cancels any shift, so leave it out: a large one would cost the corners their precision.
        ProjectiveMatrix backwards = matrix.isAffine() ? matrix.withoutShift() : matrix;
        ProjectiveMatrix forwards = backwards
                .inverse()
                .orElseThrow(() -> new IllegalArgumentException(
                        "the matrix is singular, so its result has no end: give a size instead of expanding"));
        // If pixel centres go to pixel centres, as in a shear by 1, bound the centres and not the outer edges.
        // Room for the slanted edges would move the result by a fraction of a pixel, and so blur it.
        boolean wholePixels = forwards.isIntegral(source) && backwards.isIntegral(source);
        BoundingBox bounds = corners(source, wholePixels ? 0 : 0.5, forwards);
        int extra = wholePixels ? 1 : 0;
        Size size = Dimensionality.sizeLike(
                source,
                length(bounds, Axis.X, extra),
                length(bounds, Axis.Y, extra),
                Dimensionality.of(source) == Dimensionality.VOLUME ? length(bounds, Axis.Z, extra) : 1);
        ProjectiveMatrix shift = ProjectiveMatrix.shift(
                origin(bounds, Axis.X, size), origin(bounds, Axis.Y, size), origin(bounds, Axis.Z, size));
        return new SamplingGrid(size, backwards.after(shift));
    }

    /** Returns a whole number of pixels as an int. */
    public static int length(double pixels) {
        if (!(pixels <= Point.FAR)) {
            throw new IllegalArgumentException(
                    "a side of %.0f pixels is past the limit of %d".formatted(pixels, Point.FAR));
        }
        return Math.max((int) pixels, 1);
    }

    private static ProjectiveMatrix turn(double cos, double sin) {
        return ProjectiveMatrix.ofPlane(cos, -sin, 0, sin, cos, 0, 0, 0, 1);
    }

    private static MatrixRow stretch(MatrixRow axis, int from, int to) {
        return axis.times((double) from / to).plus((from - to) / (2.0 * to));
    }

    private static BoundingBox corners(Size source, double margin, ProjectiveMatrix forwards) {
        BoundingBox bounds = new BoundingBox();
        double side = Math.signum(forwards.w().constant());
        for (double x : ends(source.width(), margin)) {
            for (double y : ends(source.height(), margin)) {
                if (!(forwards.w().at(x, y) * side > 0)) {
                    throw new IllegalArgumentException(
                            "the horizon crosses the picture, so its result has no end: give a size instead of expanding");
                }
                for (double z : ends(source.depth(), margin)) {
                    bounds.add(forwards.apply(x, y, z));
                }
            }
        }
        return bounds;
    }

    private static double[] ends(int length, double margin) {
        return new double[] {-margin, length - 1 + margin};
    }

    private static int length(BoundingBox bounds, Axis axis, int extra) {
        return length(Math.ceil(bounds.max(axis) - bounds.min(axis) - SLIVER) + extra);
    }

    private static double origin(BoundingBox bounds, Axis axis, Size size) {
        return (bounds.min(axis) + bounds.max(axis) - (Span.lengthOf(size, axis) - 1)) / 2;
    }
}
