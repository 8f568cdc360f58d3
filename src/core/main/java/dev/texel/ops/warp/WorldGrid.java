package dev.texel.ops.warp;

import dev.texel.data.Alpha;
import dev.texel.data.Geometry;
import dev.texel.data.Header;
import dev.texel.data.Size;
import dev.texel.data.Source;
import dev.texel.ops.Axis;
import dev.texel.ops.Border;
import dev.texel.ops.Resampling;
import dev.texel.ops.chunk.Dimensionality;
import dev.texel.ops.filter.Point;
import dev.texel.ops.filter.SliceShift;
import java.util.Arrays;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * The grid of a resampling in world coordinates.
 *
 * @param source where the source's pixels lie
 * @param target where the result's do
 * @param backwards takes a place of the result to that of the source, in RAS if the worlds are a patient's
 * @param field moves the result's places before that
 */
public record WorldGrid(Header source, Header target, ProjectiveMatrix backwards, Optional<Source> field)
        implements GridRecipe {
    public WorldGrid {
        if (Dimensionality.of(source.size()) != Dimensionality.of(target.size())) {
            throw new IllegalArgumentException("cannot resample %s onto %s: one is a picture and the other a volume"
                    .formatted(source.size(), target.size()));
        }
    }

    public static WorldGrid between(Header source, Header target) {
        return new WorldGrid(source, target, ProjectiveMatrix.IDENTITY, Optional.empty());
    }

    /** Returns the header of a grid with another spacing, and the same directions and centre. It covers about as much. */
    public static Header respaced(Header source, double[] spacing) {
        Geometry old = geometry(source, "the source");
        double[] was = old.spacing();
        Size from = source.size();
        Geometry spaced = old.withSpacing(spacing[0], spacing[1], from.dimensions() == 3 ? spacing[2] : was[2]);
        double[] step = new double[3];
        Arrays.setAll(step, axis -> spaced.spacing()[axis] / was[axis]);
        Size size = Dimensionality.sizeLike(
                from,
                SamplingGrid.length(Math.floor(from.width() / step[0] + 0.5)),
                SamplingGrid.length(Math.floor(from.height() / step[1] + 0.5)),
                SamplingGrid.length(Math.floor(from.depth() / step[2] + 0.5)));
        Point first = new Point(
                (from.width() - 1 - (size.width() - 1) * step[0]) / 2,
                (from.height() - 1 - (size.height() - 1) * step[1]) / 2,
                (from.depth() - 1 - (size.depth() - 1) * step[2]) / 2);
        Point origin = ProjectiveMatrix.of(old).applyAffine(first.x(), first.y(), first.z());
        return source.withSize(size)
                .withGeometry(ProjectiveMatrix.of(spaced).withShift(origin).in(old));
    }

    public static Geometry geometry(Header header, String role) {
        return header.geometry()
                .filter(geometry -> header.size().depth() == 1 || !geometry.guessesZ())
                .orElseThrow(() -> new IllegalArgumentException(
                        "%s has no voxel size%s: give it one, with --voxel-size or Header.withGeometry"
                                .formatted(role, header.geometry().isPresent() ? " along z" : "")));
    }

    /** Returns this grid for a source that is moved once more, by the inverse of a matrix. */
    public WorldGrid movedBy(ProjectiveMatrix back) {
        return new WorldGrid(source, target, backwards.after(back), field);
    }

    public WorldGrid displacedBy(Source vectors) {
        return new WorldGrid(source, target, backwards, Optional.of(vectors));
    }

    @Override
    public SamplingGrid grid() {
        Geometry result = geometry(target, "the reference");
        ProjectiveMatrix toPixels =
                inverse(geometry(source, "the source"), "the source").after(backwards);
        ProjectiveMatrix matrix = tidied(toPixels.after(inCommonWorld(result)));
        InverseMap map = field.<InverseMap>map(given -> displaced(matrix, toPixels, given))
                .orElse(matrix);
        // The source's pixels may be vectors along the axes of its own world, so the result stays in that.
        Geometry.World own = geometry(source, "the source").world();
        boolean anatomical = own.isAnatomical() && result.world().isAnatomical();
        return new SamplingGrid(
                target.size(), map, Optional.of(anatomical ? result.inWorld(own) : result), SliceShift.NONE);
    }

    private Displacement displaced(ProjectiveMatrix matrix, ProjectiveMatrix toPixels, Source given) {
        Source vectors = Displacement.vectorsOf(given, Math.max(target.size().dimensions(), 2));
        Header header = vectors.header();
        if (header.geometry().isEmpty() && !header.size().equals(target.size())) {
            throw new IllegalArgumentException("a field with no voxel size must have the result's size, %s, not %s"
                    .formatted(target.size(), header.size()));
        }
        Geometry own = header.geometry().orElse(geometry(target, "the reference"));
        SamplingGrid onResult = between(header.withGeometry(own), target).grid();
        WarpOptions precise = WarpOptions.of(header)
                .withAlpha(Alpha.NONE)
                .withFilter(Resampling.PRECISE)
                .withBorder(Border.CLAMP);
        Geometry unitVectors = ProjectiveMatrix.IDENTITY.in(own);
        ProjectiveMatrix toSteps = toPixels.after(inCommonWorld(unitVectors)).withoutShift();
        return new Displacement(
                matrix, vectors, new WarpSteps("field", onResult, precise).from(vectors), flat(toSteps, 0));
    }

    /**
     * Returns the matrix from pixels to the source's unit, and to RAS if the source is a patient's. Numbers that are in
     * no patient's world are taken to be in the other image's.
     */
    private ProjectiveMatrix inCommonWorld(Geometry geometry) {
        Geometry own = geometry(source, "the source");
        Geometry.World common = own.world().isAnatomical()
                ? Geometry.World.RAS
                : geometry(target, "the reference").world();
        Geometry placed = geometry.world().isAnatomical() ? geometry : geometry.inWorld(own.world());
        return ProjectiveMatrix.of(placed.inUnit(own.unit()).inWorld(common));
    }

    private ProjectiveMatrix inverse(Geometry geometry, String role) {
        return inCommonWorld(geometry)
                .inverse()
                .orElseThrow(
                        () -> new IllegalArgumentException("the axes of " + role + " lie in one plane: " + geometry));
    }

    /**
     * Files keep their matrices in floats, so two copies of one grid differ a little. A matrix that is a whole
     * number of pixels to within that error is made exact, so that it copies.
     */
    private ProjectiveMatrix tidied(ProjectiveMatrix matrix) {
        ProjectiveMatrix flat = flat(matrix, 1);
        ProjectiveMatrix whole = ProjectiveMatrix.affine(
                flat.x().rounded(), flat.y().rounded(), flat.z().rounded());
        boolean near = Stream.of(Axis.values())
                .allMatch(axis -> flat.row(axis).plus(whole.row(axis).times(-1)).reach(target.size()) < 1e-4);
        return near ? whole : flat;
    }

    /** A picture has no z to move along. */
    private ProjectiveMatrix flat(ProjectiveMatrix matrix, double z) {
        return Dimensionality.of(target.size()) == Dimensionality.VOLUME
                ? matrix
                : ProjectiveMatrix.affine(matrix.x(), matrix.y(), MatrixRow.Z.times(z));
    }
}
