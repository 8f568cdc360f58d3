package dev.texel.ops;

import dev.texel.data.Image;
import dev.texel.data.memory.Region;
import dev.texel.kernel.Task;

/**
 * Chooses a warp's kernel. Tiles have the bits of one piece because every choice that affects a bit is made from the
 * whole images, and each coordinate is computed in the whole source before the tile's origin is taken from it.
 */
record WarpPlan(Image source, Canvas canvas, Sampling sampling) {
    private static final Point ONE_PIXEL = new Point(1, 1, 1);

    Task task(Tile tile, Image target) {
        Window window = Window.of(source, tile.isWhole() ? Region.of(source.size()) : footprint(tile), sampling, tile);
        if (canvas.geometry() instanceof Projection matrix && isCopy(matrix)) {
            return copy(matrix, window, tile, target);
        }
        Mapping mapping = mapping(tile);
        Lookup lookup = lookup(window, tile);
        if (canvas.geometry() instanceof Maps && !isExactOnCentres()) {
            return keepingCentres(window, mapping, lookup, target);
        }
        return Rank.fill(target, (x, y, z) -> lookup.at(mapping.at(x, y, z)));
    }

    private Lookup lookup(Window window, Tile tile) {
        Precision precision = Precision.of(source.format().component());
        return switch (sampling.filter()) {
            case NEAREST -> window::nearest;
            case LINEAR, PRECISE ->
                usesHardware()
                        ? TextureReads.linear(window, tile)
                        : new Interpolator(window, Curve.LINEAR, precision, opacity());
            case CUBIC ->
                TextureReads.canGatherCubic(source, sampling.border())
                        ? TextureReads.cubic(window, tile)
                        : new Interpolator(window, Curve.CATMULL_ROM, precision, opacity());
            case AREA -> new AreaFilter(window, box(), opacity());
        };
    }

    private Task copy(Projection matrix, Window window, Tile tile, Image target) {
        boolean transposes = canvas.equals(Canvas.transposed(source.size()));
        if (transposes && tile.isWhole() && TextureReads.canGatherTransposed(source)) {
            return TextureReads.transpose(source, tile, target);
        }
        Region region = tile.region();
        Projection local = matrix.after(Projection.shift((double) region.x(), region.y(), region.z()));
        Row.InInt i = local.x().inInt();
        Row.InInt j = local.y().inInt();
        Row.InInt k = local.z().inInt();
        return Rank.fill(target, (x, y, z) -> window.copy(i.at(x, y, z), j.at(x, y, z), k.at(x, y, z)));
    }

    /** Maps are not known until the task runs, so it is each pixel that must find out whether it is a plain copy. */
    private Task keepingCentres(Window window, Mapping mapping, Lookup lookup, Image target) {
        double centre = usesHardware() ? 0.5 : 0;
        return Task.forEach(target.width(), target.height(), (x, y) -> {
            Point point = mapping.at(x, y, 0);
            double i = Point.limited(point.x() - centre);
            double j = Point.limited(point.y() - centre);
            if (i == Math.floor(i) && j == Math.floor(j)) {
                target.set(x, y, window.copy((int) i, (int) j, 0));
            } else {
                target.set(x, y, lookup.at(point));
            }
        });
    }

    private boolean isExactOnCentres() {
        return sampling.filter() == Resampling.NEAREST
                || (source.format().component().isScaled() && opacity() == Opacity.NONE);
    }

    private boolean isCopy(Projection matrix) {
        return matrix.isIntegral(canvas.size()) && box().equals(ONE_PIXEL);
    }

    private boolean usesHardware() {
        boolean floatsServe = !(canvas.geometry() instanceof Projection matrix && matrix.isAffine())
                || matrix.reach(canvas.size()) <= TextureReads.LONGEST_SIDE;
        return sampling.filter() == Resampling.LINEAR
                && floatsServe
                && opacity() == Opacity.NONE
                && TextureReads.canFilter(source, sampling.border());
    }

    private Mapping mapping(Tile tile) {
        Rank rank = Rank.of(source.size());
        return usesHardware()
                ? canvas.geometry().texelMapping(tile, rank)
                : canvas.geometry().mapping(tile, rank);
    }

    private Region footprint(Tile tile) {
        Footprint footprint =
                new Footprint(source.size(), sampling.border(), mapping(Tile.whole(canvas.size())), box());
        return canvas.geometry() instanceof Projection matrix && matrix.isAffine()
                ? footprint.ofCorners(tile.region())
                : footprint.ofEveryPixel(tile.region());
    }

    private Point box() {
        return sampling.filter() == Resampling.AREA
                        && canvas.geometry() instanceof Projection(Row x, Row y, Row z, Row _)
                ? new Point(side(x.x()), side(y.y()), side(z.z()))
                : ONE_PIXEL;
    }

    private static double side(double step) {
        return Math.clamp(Math.abs(step), 1, Point.FAR);
    }

    private Opacity opacity() {
        return Opacity.of(source.format(), sampling.alpha());
    }
}
