package dev.texel.ops.warp;

import dev.texel.data.Geometry;
import dev.texel.data.Header;
import dev.texel.data.Region;
import dev.texel.data.Size;
import dev.texel.ops.Axis;
import dev.texel.ops.chunk.Dimensionality;
import dev.texel.ops.chunk.Span;
import dev.texel.ops.filter.Point;
import dev.texel.ops.filter.SliceShift;
import java.util.Optional;

/**
 * The size of a warp's result, and where each of its pixels comes from.
 *
 * @param geometry where they lie in the world
 */
public record SamplingGrid(Size size, InverseMap inverseMap, Optional<Geometry> geometry, SliceShift sliceShift) {
    /** An extent that passes a whole number by less than this is rounding error, and gets no further pixel. */
    static final double SLIVER = 1e-6;

    /**
     * Returns the grid of a map. Under an affine one, everything stays in its place in the world. Any other leaves no
     * single pixel size, but for a lens's, which is small; and a resolution for printing stays as it was chosen.
     */
    public static SamplingGrid of(Header source, Size size, InverseMap map) {
        Optional<Geometry> geometry = source.geometry();
        if (map instanceof ProjectiveMatrix matrix
                && matrix.isAffine()
                && matrix.inverse().isPresent()) {
            geometry =
                    geometry.map(old -> ProjectiveMatrix.of(old).after(matrix).in(old));
        } else if (!(map instanceof LensDistortion)) {
            geometry = geometry.filter(old -> old.unit().equals("inch"));
        }
        return new SamplingGrid(size, map, geometry, SliceShift.NONE);
    }

    /** Turns in the world, so that a circle stays one where pixels are not square. Quarter turns swap their sides. */
    public static SamplingGrid rotated(Header header, double degrees) {
        Size source = header.size();
        double ratio =
                header.geometry().map(it -> it.spacing()[1] / it.spacing()[0]).orElse(1.0);
        double aspect = Math.abs(ratio - 1) < SLIVER ? 1 : ratio;
        // Whole quarter turns are applied separately, so that their sines and cosines are exactly 0 and ±1.
        double rest = Math.IEEEremainder(degrees, 90);
        double cos = StrictMath.cos(Math.toRadians(rest));
        double sin = StrictMath.sin(Math.toRadians(rest));
        ProjectiveMatrix turn = turn(cos, sin, aspect);
        for (int quarters = Math.floorMod(Math.round((degrees % 360 - rest) / 90), 4); quarters > 0; quarters--) {
            turn = turn.after(turn(0, 1, 1));
        }
        double x = (source.width() - 1) / 2.0;
        double y = (source.height() - 1) / 2.0;
        return of(header, source, ProjectiveMatrix.shift(x, y, 0).after(turn).after(ProjectiveMatrix.shift(-x, -y, 0)));
    }

    /** Stretches so that the outer edges of the source and the result meet. */
    public static SamplingGrid resized(Header header, Size size) {
        Size source = header.size();
        return of(
                header,
                size,
                ProjectiveMatrix.affine(
                        stretch(MatrixRow.X, source.width(), size.width()),
                        stretch(MatrixRow.Y, source.height(), size.height()),
                        stretch(MatrixRow.Z, source.depth(), size.depth())));
    }

    public static SamplingGrid transposed(Header header) {
        int columns = header.size().height();
        int rows = header.size().width();
        return of(
                header,
                Dimensionality.sizeLike(
                        header.size(), columns, rows, header.size().depth()),
                ProjectiveMatrix.TRANSPOSITION);
    }

    public static SamplingGrid cropped(Header header, Region region) {
        return of(header, region.sizeIn(header.size()), ProjectiveMatrix.shift(region.x(), region.y(), region.z()));
    }

    public static SamplingGrid flipped(Header header, Axis axis) {
        Size source = header.size();
        int last = Span.lengthOf(source, axis) - 1;
        return of(
                header,
                source,
                ProjectiveMatrix.affine(
                        axis == Axis.X ? MatrixRow.X.times(-1).plus(last) : MatrixRow.X,
                        axis == Axis.Y ? MatrixRow.Y.times(-1).plus(last) : MatrixRow.Y,
                        axis == Axis.Z ? MatrixRow.Z.times(-1).plus(last) : MatrixRow.Z));
    }

    public SamplingGrid withSize(Size other) {
        return new SamplingGrid(other, inverseMap, geometry, sliceShift);
    }

    SamplingGrid withMap(InverseMap other) {
        return new SamplingGrid(size, other, geometry, sliceShift);
    }

    /** Returns the smallest grid that holds all of the source, which is centred on it. The matrix is this grid's. */
    public SamplingGrid holding(Size source, ProjectiveMatrix matrix) {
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
        Size room = Dimensionality.sizeLike(
                source,
                length(bounds, Axis.X, extra),
                length(bounds, Axis.Y, extra),
                Dimensionality.of(source) == Dimensionality.VOLUME ? length(bounds, Axis.Z, extra) : 1);
        ProjectiveMatrix shift = ProjectiveMatrix.shift(
                origin(bounds, Axis.X, room), origin(bounds, Axis.Y, room), origin(bounds, Axis.Z, room));
        ProjectiveMatrix moved = backwards.after(shift);
        return new SamplingGrid(
                room, moved, geometry.map(old -> matrix.isAffine() ? shifted(old, matrix, moved) : old), sliceShift);
    }

    /** Returns the geometry of a grid whose matrix has changed by a shift alone. */
    private static Geometry shifted(Geometry old, ProjectiveMatrix from, ProjectiveMatrix to) {
        Point first = from.inverse().orElseThrow().after(to).applyAffine(0, 0, 0);
        return ProjectiveMatrix.of(old)
                .after(ProjectiveMatrix.shift(first.x(), first.y(), first.z()))
                .in(old);
    }

    /** Returns a whole number of pixels as an int. */
    public static int length(double pixels) {
        if (!(pixels <= Point.FAR)) {
            throw new IllegalArgumentException(
                    "a side of %.0f pixels is past the limit of %d".formatted(pixels, Point.FAR));
        }
        return Math.max((int) pixels, 1);
    }

    private static ProjectiveMatrix turn(double cos, double sin, double aspect) {
        return ProjectiveMatrix.ofPlane(cos, -sin * aspect, 0, sin / aspect, cos, 0, 0, 0, 1);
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
