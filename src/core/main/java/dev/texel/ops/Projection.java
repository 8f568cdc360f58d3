package dev.texel.ops;

import dev.texel.data.Size;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.IntFunction;

/** A homogeneous 4 × 4 matrix. It is affine, or a perspective of the plane that leaves z alone. */
record Projection(Row x, Row y, Row z, Row w) implements Geometry {
    static final Projection IDENTITY = affine(Row.X, Row.Y, Row.Z);

    private static final List<Integer> ALL = List.of(0, 1, 2, 3);

    /** A determinant this small, beside the terms that cancelled to give it, is rounding error. */
    private static final double SINGULAR = 0x1p-48;

    static Projection affine(Row x, Row y, Row z) {
        return new Projection(x, y, z, Row.ONE);
    }

    static Projection shift(double x, double y, double z) {
        return affine(Row.X.plus(x), Row.Y.plus(y), Row.Z.plus(z));
    }

    /** Returns the projection of a 3 × 3 matrix, given row by row. */
    static Projection ofPlane(double... m) {
        return normalized(
                new Row(m[0], m[1], 0, m[2]), new Row(m[3], m[4], 0, m[5]), Row.Z, new Row(m[6], m[7], 0, m[8]));
    }

    /** Makes a perspective matrix that is affine look so. */
    private static Projection normalized(Row x, Row y, Row z, Row w) {
        return w.x() == 0 && w.y() == 0 && w.constant() != 0
                ? affine(x.dividedBy(w.constant()), y.dividedBy(w.constant()), z)
                : new Projection(x, y, z, w);
    }

    boolean isAffine() {
        return w.equals(Row.ONE);
    }

    /** Tells whether this only scales and shifts. */
    boolean isAlongAxes() {
        return isAffine() && x.y() == 0 && x.z() == 0 && y.x() == 0 && y.z() == 0 && z.x() == 0 && z.y() == 0;
    }

    /** Tells whether this takes every pixel of an image to the centre of a pixel. */
    boolean isIntegral(Size size) {
        return isAffine() && x.isIntegral(size) && y.isIntegral(size) && z.isIntegral(size);
    }

    double reach(Size size) {
        return Math.max(x.reach(size), Math.max(y.reach(size), z.reach(size)));
    }

    Projection withoutShift() {
        return affine(x.plus(-x.constant()), y.plus(-y.constant()), z.plus(-z.constant()));
    }

    /** Returns the projection that applies another, and then this one. */
    Projection after(Projection first) {
        return normalized(first.combined(x), first.combined(y), first.combined(z), first.combined(w));
    }

    Point apply(double atX, double atY, double atZ) {
        double divisor = w.at(atX, atY);
        return new Point(x.at(atX, atY, atZ) / divisor, y.at(atX, atY, atZ) / divisor, z.at(atX, atY, atZ));
    }

    /** Applies this to a point of the plane, with one division where {@link #apply} has two. */
    Point project(double atX, double atY) {
        double scale = 1 / w.at(atX, atY);
        return new Point(x.at(atX, atY) * scale, y.at(atX, atY) * scale, 0);
    }

    /** Inverts by cofactors, which are exact for matrices of small integers. */
    Optional<Projection> inverse() {
        Minor whole = minor(ALL, ALL);
        if (!(Math.abs(whole.determinant()) > SINGULAR * whole.magnitude())) {
            return Optional.empty();
        }
        IntFunction<Row> row = i ->
                new Row(cofactor(0, i), cofactor(1, i), cofactor(2, i), cofactor(3, i)).dividedBy(whole.determinant());
        return Optional.of(normalized(row.apply(0), row.apply(1), row.apply(2), row.apply(3)));
    }

    @Override
    public Mapping mapping(Tile tile, Rank rank) {
        Mapping whole;
        if (!isAffine()) {
            whole = (i, j, _) -> project(i, j);
        } else if (rank == Rank.PLANE) {
            whole = (i, j, _) -> new Point(x.at(i, j), y.at(i, j), 0);
        } else {
            whole = (i, j, k) -> new Point(x.at(i, j, k), y.at(i, j, k), z.at(i, j, k));
        }
        return whole.within(tile);
    }

    @Override
    public Mapping texelMapping(Tile tile, Rank rank) {
        if (!isAffine()) {
            return Geometry.super.texelMapping(tile, rank);
        }
        Row.InFloat u = x.plus(0.5).inFloat();
        Row.InFloat v = y.plus(0.5).inFloat();
        Row.InFloat s = z.plus(0.5).inFloat();
        Mapping whole = rank == Rank.PLANE
                ? (i, j, _) -> new Point(u.at(i, j), v.at(i, j), 0)
                : (i, j, k) -> new Point(u.at(i, j, k), v.at(i, j, k), s.at(i, j, k));
        return whole.within(tile);
    }

    private Row combined(Row factors) {
        return x.times(factors.x())
                .plus(y.times(factors.y()))
                .plus(z.times(factors.z()))
                .plus(w.times(factors.constant()));
    }

    private double cofactor(int row, int column) {
        return sign(row + column)
                * minor(without(ALL, row), without(ALL, column)).determinant();
    }

    /** A determinant, and the sum of the sizes of its terms. */
    private record Minor(double determinant, double magnitude) {}

    private Minor minor(List<Integer> rows, List<Integer> columns) {
        if (rows.isEmpty()) {
            return new Minor(1, 1);
        }
        Row top = List.of(x, y, z, w).get(rows.getFirst());
        double determinant = 0;
        double magnitude = 0;
        for (int i = 0; i < columns.size(); i++) {
            double entry = top.get(columns.get(i));
            Minor rest = minor(without(rows, 0), without(columns, i));
            determinant += sign(i) * entry * rest.determinant();
            magnitude += Math.abs(entry) * rest.magnitude();
        }
        return new Minor(determinant, magnitude);
    }

    private static List<Integer> without(List<Integer> indices, int position) {
        List<Integer> rest = new ArrayList<>(indices);
        rest.remove(/* index */ position);
        return rest;
    }

    private static int sign(int exponent) {
        return exponent % 2 == 0 ? 1 : -1;
    }
}
