package dev.texel.ops;

import dev.texel.data.Size;

/** The size of a warp's result, and where each of its pixels comes from. */
record Canvas(Size size, Geometry geometry) {
    /** An extent that passes a whole number by less than this is rounding error, and gets no further pixel. */
    private static final double SLIVER = 1e-6;

    static Canvas rotated(Size source, double degrees) {
        // Whole quarter turns are taken out first, so that theirs are exactly 0 and 1.
        double rest = Math.IEEEremainder(degrees, 90);
        double cos = StrictMath.cos(Math.toRadians(rest));
        double sin = StrictMath.sin(Math.toRadians(rest));
        Projection turn = turn(cos, sin);
        for (int quarters = Math.floorMod(Math.round((degrees % 360 - rest) / 90), 4); quarters > 0; quarters--) {
            turn = turn.after(turn(0, 1));
        }
        double x = (source.width() - 1) / 2.0;
        double y = (source.height() - 1) / 2.0;
        return new Canvas(source, Projection.shift(x, y, 0).after(turn).after(Projection.shift(-x, -y, 0)));
    }

    /** Stretches so that the outer edges of the source and the result meet. */
    static Canvas resized(Size source, Size size) {
        return new Canvas(
                size,
                Projection.affine(
                        stretch(Row.X, source.width(), size.width()),
                        stretch(Row.Y, source.height(), size.height()),
                        stretch(Row.Z, source.depth(), size.depth())));
    }

    static Canvas transposed(Size source) {
        int columns = source.height();
        int rows = source.width();
        return new Canvas(Rank.sizeLike(source, columns, rows, source.depth()), Projection.affine(Row.Y, Row.X, Row.Z));
    }

    static Canvas flipped(Size source, Axis axis) {
        int last = axis.of(source) - 1;
        return new Canvas(
                source,
                Projection.affine(
                        axis == Axis.X ? Row.X.times(-1).plus(last) : Row.X,
                        axis == Axis.Y ? Row.Y.times(-1).plus(last) : Row.Y,
                        axis == Axis.Z ? Row.Z.times(-1).plus(last) : Row.Z));
    }

    /** Returns the least canvas that holds all of the source, which is centred on it. */
    static Canvas holding(Size source, Projection matrix) {
        // Centring undoes a shift, and a large one would only round the corners away.
        Projection backwards = matrix.isAffine() ? matrix.withoutShift() : matrix;
        Projection forwards = backwards
                .inverse()
                .orElseThrow(() -> new IllegalArgumentException(
                        "the matrix is singular, so its result has no end: give a size instead of expanding"));
        // If whole pixels go to whole pixels, as in a shear by 1, room for their slanted corners would only blur them.
        boolean wholePixels = forwards.isIntegral(source) && backwards.isIntegral(source);
        Bounds bounds = corners(source, wholePixels ? 0 : 0.5, forwards);
        int extra = wholePixels ? 1 : 0;
        Size size = Rank.sizeLike(
                source,
                length(bounds, Axis.X, extra),
                length(bounds, Axis.Y, extra),
                Rank.of(source) == Rank.VOLUME ? length(bounds, Axis.Z, extra) : 1);
        Projection shift = Projection.shift(
                origin(bounds, Axis.X, size), origin(bounds, Axis.Y, size), origin(bounds, Axis.Z, size));
        return new Canvas(size, backwards.after(shift));
    }

    /** Returns a whole number of pixels as an int. */
    static int length(double pixels) {
        if (!(pixels <= Point.FAR)) {
            throw new IllegalArgumentException(
                    "a side of %.0f pixels is past the limit of %d".formatted(pixels, Point.FAR));
        }
        return Math.max((int) pixels, 1);
    }

    private static Projection turn(double cos, double sin) {
        return Projection.ofPlane(cos, -sin, 0, sin, cos, 0, 0, 0, 1);
    }

    private static Row stretch(Row axis, int from, int to) {
        return axis.times((double) from / to).plus((from - to) / (2.0 * to));
    }

    private static Bounds corners(Size source, double margin, Projection forwards) {
        Bounds bounds = new Bounds();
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

    private static int length(Bounds bounds, Axis axis, int extra) {
        return length(Math.ceil(bounds.max(axis) - bounds.min(axis) - SLIVER) + extra);
    }

    private static double origin(Bounds bounds, Axis axis, Size size) {
        return (bounds.min(axis) + bounds.max(axis) - (axis.of(size) - 1)) / 2;
    }
}
