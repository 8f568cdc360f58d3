package dev.texel.ops.warp;

import dev.texel.data.Double4;
import dev.texel.data.Geometry;
import dev.texel.data.Region;
import dev.texel.data.Size;
import dev.texel.ops.Axis;
import dev.texel.ops.Chunk;
import dev.texel.ops.chunk.Dimensionality;
import dev.texel.ops.chunk.Span;
import dev.texel.ops.filter.PerspectiveFilter;
import dev.texel.ops.filter.Point;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** A homogeneous 4 × 4 matrix. It is affine, or a perspective of the plane that leaves z alone. */
public record ProjectiveMatrix(MatrixRow x, MatrixRow y, MatrixRow z, MatrixRow w) implements InverseMap {
    public static final ProjectiveMatrix IDENTITY = affine(MatrixRow.X, MatrixRow.Y, MatrixRow.Z);
    static final ProjectiveMatrix TRANSPOSITION = affine(MatrixRow.Y, MatrixRow.X, MatrixRow.Z);

    private static final List<Integer> ALL = List.of(0, 1, 2, 3);

    /** A determinant this small, relative to the terms that cancelled to give it, is rounding error. */
    private static final double SINGULAR = 0x1p-48;

    public static ProjectiveMatrix affine(MatrixRow x, MatrixRow y, MatrixRow z) {
        return new ProjectiveMatrix(x, y, z, MatrixRow.ONE);
    }

    /** Returns the matrix of 12 numbers, given row by row. */
    public static ProjectiveMatrix ofSpace(double... m) {
        return affine(
                new MatrixRow(m[0], m[1], m[2], m[3]),
                new MatrixRow(m[4], m[5], m[6], m[7]),
                new MatrixRow(m[8], m[9], m[10], m[11]));
    }

    /** Returns the matrix from pixels to the world. */
    public static ProjectiveMatrix of(Geometry geometry) {
        return ofSpace(geometry.matrix());
    }

    /** Returns the geometry that has this affine matrix, and the world and the unit of another. */
    public Geometry in(Geometry other) {
        return Geometry.of(other.world(), other.unit(), numbers(List.of(x, y, z), 0, 1, 2, 3))
                .withGuessedZ(other.guessesZ());
    }

    /** Returns some columns of some rows, row by row. */
    public static double[] numbers(List<MatrixRow> rows, int... columns) {
        return rows.stream()
                .flatMapToDouble(row -> IntStream.of(columns).mapToDouble(column -> row.get(column)))
                .toArray();
    }

    public static ProjectiveMatrix shift(double x, double y, double z) {
        return affine(MatrixRow.X.plus(x), MatrixRow.Y.plus(y), MatrixRow.Z.plus(z));
    }

    /** Returns the matrix for a 3 × 3 one of the plane, given row by row. */
    public static ProjectiveMatrix ofPlane(double... m) {
        return normalized(
                new MatrixRow(m[0], m[1], 0, m[2]),
                new MatrixRow(m[3], m[4], 0, m[5]),
                MatrixRow.Z,
                new MatrixRow(m[6], m[7], 0, m[8]));
    }

    /** Divides by w if that is constant, so that {@link #isAffine} recognises every affine matrix. */
    private static ProjectiveMatrix normalized(MatrixRow x, MatrixRow y, MatrixRow z, MatrixRow w) {
        return w.x() == 0 && w.y() == 0 && w.constant() != 0
                ? affine(x.dividedBy(w.constant()), y.dividedBy(w.constant()), z)
                : new ProjectiveMatrix(x, y, z, w);
    }

    MatrixRow row(Axis axis) {
        return List.of(x, y, z).get(Span.indexOf(axis));
    }

    public boolean isAffine() {
        return w.equals(MatrixRow.ONE);
    }

    /** Tells whether this only scales and shifts. */
    public boolean isAlongAxes() {
        return isAffine() && x.y() == 0 && x.z() == 0 && y.x() == 0 && y.z() == 0 && z.x() == 0 && z.y() == 0;
    }

    /** Tells whether this takes every pixel of an image to the centre of a pixel. */
    boolean isIntegral(Size size) {
        return isAffine() && x.isIntegral(size) && y.isIntegral(size) && z.isIntegral(size);
    }

    /** Tells whether a matrix of whole numbers leaves some pixels out, as a shrink does and a shear does not. */
    boolean skipsPixels() {
        return isAlongAxes()
                ? Math.max(Math.abs(x.x()), Math.max(Math.abs(y.y()), Math.abs(z.z()))) > 1
                : Math.abs(minor(ALL, ALL).determinant()) > 1.5;
    }

    /**
     * Returns this matrix, from a result to a source, with the sign for which w is positive in front of the horizon. A
     * homography does not say which side that is. It is the side on which all of the source lies, or else all of the
     * result, or else that on which the picture is not mirrored.
     */
    ProjectiveMatrix facing(Size source, Size result) {
        if (isAffine()) {
            return this;
        }
        int side =
                inverse().map(forwards -> forwards.side(Region.of(source), 0)).orElse(0);
        side = side != 0 ? side : side(Region.of(result), 0);
        boolean turned = side != 0 ? side < 0 : minor(ALL, ALL).determinant() < 0;
        return turned ? new ProjectiveMatrix(x.times(-1), y.times(-1), z, w.times(-1)) : this;
    }

    /** Returns 1 if all of a region, grown by some pixels, is in front of the horizon, -1 if it is behind, and else 0. */
    int side(Region region, int spill) {
        int sum = 0;
        for (int atX : new int[] {region.x() - spill, region.x() + region.width() - 1 + spill}) {
            for (int atY : new int[] {region.y() - spill, region.y() + region.height() - 1 + spill}) {
                sum += (int) Math.signum(w.at(atX, atY));
            }
        }
        return sum / 4;
    }

    /** Tells whether every pixel of a result comes from between the centres of a source's pixels. */
    boolean staysWithin(Size source, Size result) {
        return isAffine()
                && Stream.of(Axis.values())
                        .allMatch(axis -> row(axis).staysWithin(Span.lengthOf(source, axis) - 1, result));
    }

    double reach(Size size) {
        return Math.max(x.reach(size), Math.max(y.reach(size), z.reach(size)));
    }

    ProjectiveMatrix withoutShift() {
        return withShift(new Point(0, 0, 0));
    }

    ProjectiveMatrix withShift(Point shift) {
        return affine(x.withConstant(shift.x()), y.withConstant(shift.y()), z.withConstant(shift.z()));
    }

    /** Returns the matrix that applies another, and then this one. */
    public ProjectiveMatrix after(ProjectiveMatrix first) {
        return normalized(first.combined(x), first.combined(y), first.combined(z), first.combined(w));
    }

    Point apply(double atX, double atY, double atZ) {
        double divisor = w.at(atX, atY);
        return new Point(x.at(atX, atY, atZ) / divisor, y.at(atX, atY, atZ) / divisor, z.at(atX, atY, atZ));
    }

    Double4 homogeneous(double atX, double atY) {
        return new Double4(x.at(atX, atY), y.at(atX, atY), 0, w.at(atX, atY));
    }

    Point applyAffine(double atX, double atY, double atZ) {
        return new Point(x.at(atX, atY, atZ), y.at(atX, atY, atZ), z.at(atX, atY, atZ));
    }

    /** Applies this to a point of the plane. Behind the horizon the result is NaN, which lies far outside any image. */
    Point project(double atX, double atY) {
        double depth = w.at(atX, atY);
        double scale = depth > 0 ? 1 / depth : Double.NaN;
        return new Point(x.at(atX, atY) * scale, y.at(atX, atY) * scale, 0);
    }

    /** Returns this as it is around a point of the plane. */
    PerspectiveFilter.Centred around(double atX, double atY) {
        Point at = project(atX, atY);
        double scale = 1 / w.at(atX, atY);
        return new PerspectiveFilter.Centred(
                at,
                new Point((x.x() - at.x() * w.x()) * scale, (y.x() - at.y() * w.x()) * scale, w.x() * scale),
                new Point((x.y() - at.x() * w.y()) * scale, (y.y() - at.y() * w.y()) * scale, w.y() * scale));
    }

    /** Inverts by cofactors, which are exact for matrices of small integers. */
    public Optional<ProjectiveMatrix> inverse() {
        Minor whole = minor(ALL, ALL);
        if (!(Math.abs(whole.determinant()) > SINGULAR * whole.magnitude())) {
            return Optional.empty();
        }
        IntFunction<MatrixRow> row = i -> new MatrixRow(cofactor(0, i), cofactor(1, i), cofactor(2, i), cofactor(3, i))
                .dividedBy(whole.determinant());
        return Optional.of(normalized(row.apply(0), row.apply(1), row.apply(2), row.apply(3)));
    }

    @Override
    public CoordinateFunction coordinates(Chunk chunk, Dimensionality dimensionality) {
        CoordinateFunction whole;
        if (!isAffine()) {
            whole = (i, j, _) -> project(i, j);
        } else if (dimensionality == Dimensionality.PLANE) {
            whole = (i, j, _) -> new Point(x.at(i, j), y.at(i, j), 0);
        } else {
            whole = (i, j, k) -> applyAffine(i, j, k);
        }
        return whole.within(chunk);
    }

    @Override
    public CoordinateFunction texelCoordinates(Chunk chunk, Dimensionality dimensionality) {
        if (!isAffine()) {
            return InverseMap.super.texelCoordinates(chunk, dimensionality);
        }
        MatrixRow.InFloat u = x.plus(0.5).inFloat();
        MatrixRow.InFloat v = y.plus(0.5).inFloat();
        MatrixRow.InFloat s = z.plus(0.5).inFloat();
        CoordinateFunction whole = dimensionality == Dimensionality.PLANE
                ? (i, j, _) -> new Point(u.at(i, j), v.at(i, j), 0)
                : (i, j, k) -> new Point(u.at(i, j, k), v.at(i, j, k), s.at(i, j, k));
        return whole.within(chunk);
    }

    private MatrixRow combined(MatrixRow factors) {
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
        MatrixRow top = List.of(x, y, z, w).get(rows.getFirst());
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
