package dev.texel.ops.warp;

import dev.texel.data.Image;
import dev.texel.data.Region;
import dev.texel.kernel.Task;
import dev.texel.ops.Resampling;
import dev.texel.ops.chunk.Chunk;
import dev.texel.ops.chunk.Dimensionality;
import dev.texel.ops.filter.AlphaChannel;
import dev.texel.ops.filter.AreaFilter;
import dev.texel.ops.filter.BorderedImage;
import dev.texel.ops.filter.FilterFunction;
import dev.texel.ops.filter.Point;
import dev.texel.ops.filter.Precision;
import dev.texel.ops.filter.Resampler;
import dev.texel.ops.filter.SeparableFilter;
import dev.texel.ops.filter.TextureFilters;

/**
 * Chooses a warp's kernel. Chunks change no bit of the result, because every choice that affects a bit is made from the
 * whole images, and each coordinate is computed in the whole source before the chunk's origin is subtracted.
 */
public record WarpPlan(Image source, SamplingGrid grid, WarpOptions options) {
    private static final Point ONE_PIXEL = new Point(1, 1, 1);

    public Task task(Chunk chunk, Image target) {
        Region held = chunk.isWhole() ? Region.of(source.size()) : footprint(chunk);
        BorderedImage input = BorderedImage.of(source, held, options.border(), options.fill(), chunk);
        if (grid.inverseMap() instanceof ProjectiveMatrix matrix && isCopy(matrix)) {
            return copy(matrix, input, chunk, target);
        }
        CoordinateFunction coordinates = coordinates(chunk);
        Resampler resampler = resampler(input, chunk);
        if (grid.inverseMap() instanceof CoordinateImages && !isExactOnCentres()) {
            return keepingCentres(input, coordinates, resampler, target);
        }
        return Dimensionality.fill(target, (x, y, z) -> resampler.at(coordinates.at(x, y, z)));
    }

    private Resampler resampler(BorderedImage input, Chunk chunk) {
        Precision precision = Precision.of(source.format().component());
        return switch (options.filter()) {
            case NEAREST -> input::nearest;
            case LINEAR, PRECISE ->
                usesHardware()
                        ? TextureFilters.linear(input, chunk)
                        : new SeparableFilter(input, FilterFunction.LINEAR, precision, alphaChannel());
            case CUBIC ->
                TextureFilters.canGatherCubic(source, options.border())
                        ? TextureFilters.cubic(input, chunk)
                        : new SeparableFilter(input, FilterFunction.CATMULL_ROM, precision, alphaChannel());
            case AREA -> new AreaFilter(input, box(), alphaChannel());
        };
    }

    private Task copy(ProjectiveMatrix matrix, BorderedImage input, Chunk chunk, Image target) {
        boolean transposes = grid.equals(SamplingGrid.transposed(source.size()));
        if (transposes && chunk.isWhole() && GatherTranspose.serves(source)) {
            return GatherTranspose.task(source, chunk, target);
        }
        Region region = chunk.region();
        ProjectiveMatrix local = matrix.after(ProjectiveMatrix.shift((double) region.x(), region.y(), region.z()));
        MatrixRow.InInt i = local.x().inInt();
        MatrixRow.InInt j = local.y().inInt();
        MatrixRow.InInt k = local.z().inInt();
        return Dimensionality.fill(target, (x, y, z) -> input.copy(i.at(x, y, z), j.at(x, y, z), k.at(x, y, z)));
    }

    /**
     * Returns the task of a remap that copies a pixel's bits where a coordinate lies exactly on its centre. The maps'
     * values are not known until the task runs, so each pixel makes that test.
     */
    private Task keepingCentres(
            BorderedImage input, CoordinateFunction coordinates, Resampler resampler, Image target) {
        double centre = usesHardware() ? 0.5 : 0;
        return Task.forEach(target.width(), target.height(), (x, y) -> {
            Point point = coordinates.at(x, y, 0);
            double i = Point.limited(point.x() - centre);
            double j = Point.limited(point.y() - centre);
            if (i == Math.floor(i) && j == Math.floor(j)) {
                target.set(x, y, input.copy((int) i, (int) j, 0));
            } else {
                target.set(x, y, resampler.at(point));
            }
        });
    }

    private boolean isExactOnCentres() {
        return options.filter() == Resampling.NEAREST
                || (source.format().component().isScaled() && alphaChannel() == AlphaChannel.NONE);
    }

    private boolean isCopy(ProjectiveMatrix matrix) {
        return matrix.isIntegral(grid.size()) && box().equals(ONE_PIXEL);
    }

    private boolean usesHardware() {
        boolean floatsServe = !(grid.inverseMap() instanceof ProjectiveMatrix matrix && matrix.isAffine())
                || matrix.reach(grid.size()) <= TextureFilters.LONGEST_SIDE;
        return options.filter() == Resampling.LINEAR
                && floatsServe
                && alphaChannel() == AlphaChannel.NONE
                && TextureFilters.canFilter(source, options.border());
    }

    private CoordinateFunction coordinates(Chunk chunk) {
        Dimensionality dimensionality = Dimensionality.of(source.size());
        return usesHardware()
                ? grid.inverseMap().texelCoordinates(chunk, dimensionality)
                : grid.inverseMap().coordinates(chunk, dimensionality);
    }

    private Region footprint(Chunk chunk) {
        Footprint footprint =
                new Footprint(source.size(), options.border(), coordinates(Chunk.whole(grid.size())), box());
        return grid.inverseMap() instanceof ProjectiveMatrix matrix && matrix.isAffine()
                ? footprint.ofCorners(chunk.region())
                : footprint.ofEveryPixel(chunk.region());
    }

    private Point box() {
        return options.filter() == Resampling.AREA
                        && grid.inverseMap()
                                instanceof ProjectiveMatrix(MatrixRow x, MatrixRow y, MatrixRow z, MatrixRow _)
                ? new Point(side(x.x()), side(y.y()), side(z.z()))
                : ONE_PIXEL;
    }

    private static double side(double step) {
        return Math.clamp(Math.abs(step), 1, Point.FAR);
    }

    private AlphaChannel alphaChannel() {
        return AlphaChannel.of(source.format(), options.alpha());
    }
}
