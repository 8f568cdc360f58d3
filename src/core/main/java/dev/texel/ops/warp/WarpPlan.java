package dev.texel.ops.warp;

import dev.texel.data.Double4;
import dev.texel.data.Format;
import dev.texel.data.Image;
import dev.texel.data.Region;
import dev.texel.data.Size;
import dev.texel.data.Source;
import dev.texel.kernel.Kernel;
import dev.texel.ops.Axis;
import dev.texel.ops.Border;
import dev.texel.ops.Chunk;
import dev.texel.ops.Resampling;
import dev.texel.ops.chunk.Dimensionality;
import dev.texel.ops.chunk.Span;
import dev.texel.ops.filter.AlphaChannel;
import dev.texel.ops.filter.AreaFilter;
import dev.texel.ops.filter.BorderedImage;
import dev.texel.ops.filter.BoxRow;
import dev.texel.ops.filter.ExactAreaFilter;
import dev.texel.ops.filter.FilterFunction;
import dev.texel.ops.filter.FloatAreaFilter;
import dev.texel.ops.filter.GridFilter;
import dev.texel.ops.filter.Interpolator;
import dev.texel.ops.filter.PerspectiveFilter;
import dev.texel.ops.filter.Place;
import dev.texel.ops.filter.Point;
import dev.texel.ops.filter.Precision;
import dev.texel.ops.filter.Resampler;
import dev.texel.ops.filter.SliceShift;
import dev.texel.ops.filter.SupersamplingFilter;
import dev.texel.ops.filter.TextureFilters;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * Chooses a warp's kernel. Chunks change no bit of the result, because every choice that affects a bit is made from the
 * whole images, and each coordinate is computed in the whole source before the chunk's origin is subtracted.
 *
 * @param fill in the source's stored numbers
 */
record WarpPlan(
        Source source, SamplingGrid grid, Resampling filter, Border border, Double4 fill, AlphaChannel alphaChannel) {
    private static final Point ONE_PIXEL = new Point(1, 1, 1);

    WarpPlan {
        if (grid.inverseMap() instanceof ProjectiveMatrix matrix) {
            grid = grid.withMap(matrix.facing(source.header().size(), grid.size()));
        }
    }

    /** Tells whether every pixel of the result has the bits of one of the source, or of the fill. */
    static boolean copies(SamplingGrid grid, Resampling filter) {
        return filter == Resampling.NEAREST || isIntegral(grid, filter);
    }

    private static boolean isIntegral(SamplingGrid grid, Resampling filter) {
        boolean averages = filter == Resampling.AREA || filter == Resampling.LANCZOS;
        return grid.inverseMap() instanceof ProjectiveMatrix matrix
                && matrix.isIntegral(grid.size())
                && !(averages && matrix.skipsPixels());
    }

    Kernel.Pixel3D kernel(Chunk chunk) {
        Kernel.Pixel3D warp = filtered(chunk);
        return emptyLines()
                .map(lines -> lines.around(warp, chunk.region(), source.header().format(), fill))
                .orElse(warp);
    }

    /** With opacity, a blend of nothing but the fill need not have the fill's colour. */
    private Optional<EmptyLines> emptyLines() {
        return grid.inverseMap() instanceof ProjectiveMatrix matrix
                        && matrix.isAffine()
                        && Dimensionality.of(size()) == Dimensionality.VOLUME
                        && border == Border.CONSTANT
                        && filter != Resampling.AREA
                        && (alphaChannel == AlphaChannel.NONE || fill.equals(Double4.ZERO))
                ? EmptyLines.of(matrix, size(), reach(), grid.size())
                : Optional.empty();
    }

    private Kernel.Pixel3D filtered(Chunk chunk) {
        InverseMap map = grid.inverseMap();
        boolean affine = map instanceof ProjectiveMatrix matrix && matrix.isAffine();
        // An image that is in memory is used as it is. From anything else, a crop should read no more than it needs.
        boolean takesAll = chunk.isWhole() && (source instanceof Image || !affine);
        Region held = takesAll ? Region.of(size()) : footprint(chunk);
        BorderedImage input = BorderedImage.of(source, held, border, fill, chunk);
        if (map instanceof ProjectiveMatrix matrix && isIntegral(grid, filter)) {
            return copy(matrix, input, chunk);
        }
        if (map instanceof ProjectiveMatrix matrix && supersamples()) {
            return supersampled(matrix, input, chunk);
        }
        if (map instanceof ProjectiveMatrix matrix && filter == Resampling.AREA) {
            return averaged(matrix, input, chunk);
        }
        if (usesHardware()) {
            return resampled(input, chunk, TextureFilters.linear(input, chunk));
        }
        Place.Filter reader = placeFilter(input, chunk);
        if (map instanceof ProjectiveMatrix matrix && usesFixedPoint(matrix)) {
            FixedPointMap places = FixedPointMap.of(matrix, grid.sliceShift(), chunk.region(), input.dimensionality());
            return grid.sliceShift().equals(SliceShift.NONE)
                    ? (x, y, z) -> reader.at(places.marked(places.at(x, y, z)))
                    : (x, y, z) -> reader.at(places.marked(places.shifted(x, y, z)));
        }
        SliceShift shift = grid.sliceShift();
        return resampled(input, chunk, point -> reader.at(new Place.Floating(point, shift)));
    }

    private Kernel.Pixel3D resampled(BorderedImage input, Chunk chunk, Resampler resampler) {
        CoordinateFunction coordinates = coordinates(chunk);
        return grid.inverseMap() instanceof CoordinateImages && !isExactOnCentres()
                ? keepingCentres(input, coordinates, resampler)
                : (x, y, z) -> resampler.at(coordinates.at(x, y, z));
    }

    private Place.Filter placeFilter(BorderedImage input, Chunk chunk) {
        if (filter == Resampling.NEAREST) {
            return input::nearest;
        }
        return filter == Resampling.CUBIC && TextureFilters.canGatherCubic(source.header(), border)
                ? TextureFilters.cubic(input, chunk)
                : Interpolator.of(input, functions(), alphaChannel);
    }

    private Kernel.Pixel3D averaged(ProjectiveMatrix matrix, BorderedImage input, Chunk chunk) {
        AreaFilter area = new AreaFilter(input, box(), alphaChannel);
        if (area.needsPieces()) {
            return new SteepShrink(area, matrix, size(), grid.size(), border).kernel(chunk);
        }
        List<BoxRow> rows = Stream.of(Axis.values())
                .flatMap(axis -> boxes(matrix, axis).stream())
                .toList();
        if (rows.size() == 3) {
            ExactAreaFilter exact = new ExactAreaFilter(input, rows.get(0), rows.get(1), rows.get(2), alphaChannel);
            if (exact.serves(grid.size())) {
                return exact.kernel(chunk, grid.size());
            }
            FloatAreaFilter inFloats = new FloatAreaFilter(input, alphaChannel);
            if (inFloats.serves()) {
                return inFloats.kernel(chunk.region(), rows.get(0), rows.get(1), rows.get(2));
            }
        }
        return resampled(input, chunk, area);
    }

    private Optional<BoxRow> boxes(ProjectiveMatrix matrix, Axis axis) {
        MatrixRow row = matrix.row(axis);
        return BoxRow.of(
                row.get(Span.indexOf(axis)),
                row.constant(),
                Span.lengthOf(grid.size(), axis),
                Span.lengthOf(size(), axis));
    }

    private Kernel.Pixel3D supersampled(ProjectiveMatrix matrix, BorderedImage input, Chunk chunk) {
        Interpolator linear = Interpolator.of(input, functions(), alphaChannel);
        SupersamplingFilter mean = new SupersamplingFilter(
                linear, matrix.isAffine() ? matrix::applyAffine : (x, y, _) -> matrix.project(x, y), grid.sliceShift());
        // A grid filter rounds its reach up.
        Region near = nearSource(matrix, chunk.region(), mean.reach() + 1);
        boolean floatsServe = source.header().format().component().bytes() <= 2
                && grid.sliceShift().equals(SliceShift.NONE);
        if (floatsServe && usesFixedPoint(matrix)) {
            ProjectiveMatrix sides = matrix.withoutShift();
            FixedPointMap centres =
                    FixedPointMap.of(matrix, SliceShift.NONE, Region.of(grid.size()), input.dimensionality());
            return GridFilter.of(
                            linear,
                            centres::at,
                            sides.applyAffine(1, 0, 0),
                            sides.applyAffine(0, 1, 0),
                            sides.applyAffine(0, 0, input.dimensionality() == Dimensionality.PLANE ? 0 : 1))
                    .kernel(chunk, grid.size(), near);
        }
        if (floatsServe && input.dimensionality() == Dimensionality.PLANE) {
            PerspectiveFilter inFloats = new PerspectiveFilter(mean, matrix::around);
            Region corner = chunk.region();
            return (x, y, _) -> inFloats.at(corner.x() + x, corner.y() + y);
        }
        return mean.kernel(chunk, grid.size(), near);
    }

    /** Returns a part of a region outside which all pixels lie farther than some distance into a constant border. */
    private Region nearSource(ProjectiveMatrix matrix, Region region, double distance) {
        Optional<ProjectiveMatrix> forwards = matrix.inverse();
        if (border != Border.CONSTANT || !matrix.isAffine() || forwards.isEmpty()) {
            return region;
        }
        BoundingBox box = new BoundingBox();
        for (double x : new double[] {-distance, size().width() + distance}) {
            for (double y : new double[] {-distance, size().height() + distance}) {
                for (double z : new double[] {-distance, size().depth() + distance}) {
                    box.add(forwards.get().applyAffine(x, y, z));
                }
            }
        }
        return box.clampedTo(region);
    }

    private Kernel.Pixel3D copy(ProjectiveMatrix matrix, BorderedImage input, Chunk chunk) {
        Region region = chunk.region();
        boolean transposesAll = matrix.equals(ProjectiveMatrix.TRANSPOSITION)
                && input.image().size().equals(size())
                && region.equals(new Region(0, 0, 0, /* width= */ size().height(), /* height= */ size().width(), 1));
        if (transposesAll && border != Border.WRAP && GatherTranspose.serves(source.header())) {
            return GatherTranspose.kernel(chunk.sampled(input.image()));
        }
        ProjectiveMatrix local = matrix.after(ProjectiveMatrix.shift(region.x(), region.y(), region.z()));
        MatrixRow.InInt i = local.x().inInt();
        MatrixRow.InInt j = local.y().inInt();
        MatrixRow.InInt k = local.z().inInt();
        return (x, y, z) -> input.copy(i.at(x, y, z), j.at(x, y, z), k.at(x, y, z));
    }

    /**
     * Returns the kernel of a remap that copies a pixel's bits where a coordinate lies exactly on its centre. The maps'
     * values are not known until the task runs, so each pixel makes that test.
     */
    private Kernel.Pixel3D keepingCentres(BorderedImage input, CoordinateFunction coordinates, Resampler resampler) {
        double centre = usesHardware() ? 0.5 : 0;
        Format format = source.header().format();
        return (x, y, _) -> {
            Point point = coordinates.at(x, y, 0);
            double i = Point.limited(point.x() - centre);
            double j = Point.limited(point.y() - centre);
            return i == Math.floor(i) && j == Math.floor(j)
                    ? input.copy((int) i, (int) j, 0)
                    : format.encode(resampler.at(point));
        };
    }

    private boolean isExactOnCentres() {
        return filter == Resampling.NEAREST
                || (source.header().format().component().isScaled() && alphaChannel == AlphaChannel.NONE);
    }

    private boolean supersamples() {
        return filter == Resampling.AREA
                && !(grid.inverseMap() instanceof ProjectiveMatrix matrix && matrix.isAlongAxes());
    }

    private boolean usesHardware() {
        boolean floatsServe = !(grid.inverseMap() instanceof ProjectiveMatrix matrix && matrix.isAffine())
                || matrix.reach(grid.size()) <= TextureFilters.LONGEST_SIDE;
        return filter == Resampling.LINEAR
                && floatsServe
                && !isIntegral(grid, filter)
                && alphaChannel == AlphaChannel.NONE
                && grid.sliceShift().equals(SliceShift.NONE)
                && TextureFilters.canFilter(source.header(), border);
    }

    private boolean usesFixedPoint(ProjectiveMatrix matrix) {
        boolean floatsServe = Precision.of(source.header().format().component()) == Precision.SINGLE;
        return (floatsServe || filter == Resampling.NEAREST)
                && FixedPointMap.serves(matrix, grid.sliceShift(), grid.size());
    }

    private CoordinateFunction coordinates(Chunk chunk) {
        Dimensionality dimensionality = Dimensionality.of(size());
        return usesHardware()
                ? grid.inverseMap().texelCoordinates(chunk, dimensionality)
                : grid.inverseMap().coordinates(chunk, dimensionality);
    }

    private Region footprint(Chunk chunk) {
        Footprint footprint = new Footprint(size(), border, reach());
        Region region = chunk.region();
        // A pixel that is supersampled reads up to half a pixel to each side, which its neighbours' centres bound.
        int spill = supersamples() ? 1 : 0;
        switch (grid.inverseMap()) {
            case ProjectiveMatrix matrix
            when !matrix.isAffine() && border == Border.CONSTANT -> footprint.addVisible(region, spill, matrix);
            case ProjectiveMatrix matrix
            when matrix.side(region, spill) != 0 -> footprint.addCorners(region, spill, coordinates(chunk));
            case ProjectiveMatrix _
            when supersamples() -> {
                return Region.of(size());
            }
            case ProjectiveMatrix _, LensDistortion _ -> footprint.addEveryPixel(region, coordinates(chunk));
            case CoordinateImages maps ->
                maps.forEachBand(
                        region, (band, at) -> footprint.addEveryPixel(band, usesHardware() ? at.inTexels() : at));
            case Displacement field ->
                field.extremes(chunk, border).forEach(extreme -> footprint.addCorners(region, 0, extreme));
        }
        return footprint.region();
    }

    private FilterFunction.PerAxis functions() {
        return new FilterFunction.PerAxis(function(Axis.X), function(Axis.Y), function(Axis.Z));
    }

    /** A volume is often moved along one or two axes alone, as in a deskew. A picture keeps one kernel for all matrices. */
    private FilterFunction function(Axis axis) {
        boolean onCentres = grid.inverseMap() instanceof ProjectiveMatrix matrix
                && matrix.row(axis).isIntegral(grid.size())
                && grid.sliceShift().in(-1, new Point(0, 0, 0)).get(axis) == 0
                && Dimensionality.of(size()) == Dimensionality.VOLUME
                && filter != Resampling.AREA
                && !usesHardware();
        return onCentres
                ? FilterFunction.CENTRE
                : filter == Resampling.CUBIC ? FilterFunction.CATMULL_ROM : FilterFunction.LINEAR;
    }

    /** Returns how far to each side of a point its pixel reads. */
    private Point reach() {
        return new Point(reach(Axis.X), reach(Axis.Y), reach(Axis.Z));
    }

    private double reach(Axis axis) {
        Point shift = grid.sliceShift().in(-function(Axis.Z).reach(), new Point(0, 0, 0));
        // A float that is mirrored from far away errs by up to a pixel.
        int error = border == Border.MIRROR ? 1 : 0;
        return function(axis).reach() + error + (box().get(axis) - 1) / 2 + Math.abs(shift.get(axis));
    }

    private Point box() {
        return filter == Resampling.AREA && grid.inverseMap() instanceof ProjectiveMatrix matrix && matrix.isAlongAxes()
                ? new Point(
                        side(matrix.x().x()),
                        side(matrix.y().y()),
                        side(matrix.z().z()))
                : ONE_PIXEL;
    }

    private static double side(double step) {
        return Math.clamp(Math.abs(step), 1, Point.FAR);
    }

    private Size size() {
        return source.header().size();
    }
}
