package dev.texel.ops;

import dev.texel.data.Alpha;
import dev.texel.data.Component;
import dev.texel.data.Dimension;
import dev.texel.data.Double4;
import dev.texel.data.Header;
import dev.texel.data.Region;
import dev.texel.data.Size;
import dev.texel.data.Source;
import dev.texel.kernel.Kernel;
import dev.texel.ops.chunk.Dimensionality;
import dev.texel.ops.chunk.Span;
import dev.texel.ops.warp.CoordinateImages;
import dev.texel.ops.warp.Displacement;
import dev.texel.ops.warp.FrameRange;
import dev.texel.ops.warp.GridRecipe;
import dev.texel.ops.warp.InverseMap;
import dev.texel.ops.warp.LightSheet;
import dev.texel.ops.warp.ProjectiveMatrix;
import dev.texel.ops.warp.SamplingGrid;
import dev.texel.ops.warp.WarpOptions;
import dev.texel.ops.warp.WarpSteps;
import dev.texel.ops.warp.WorldGrid;
import java.util.Locale;
import java.util.Optional;

/**
 * An operation that moves pixels, in each frame alike. Unless a method says otherwise, the result has the source's
 * format and size, and the border is a constant 0. The filter is {@link Resampling#LINEAR}, or {@link Resampling#AREA}
 * where a matrix shrinks by more than 2. The geometry follows the pixels.
 *
 * <p>A warp that takes whole pixels to whole pixels, such as the identity or an expanded quarter turn, copies their
 * bits whatever the filter. Any warp that blends takes the colours of a palette's indices.
 *
 * {@snippet :
 * Image photo = Image.of(Format.RGB8, 640, 480);
 * Warp turn = Warp.rotate(photo, 30).withFilter(Resampling.CUBIC).withFill(Double4.all(255)).expanded();
 * try (Device device = Device.best()) {
 *     Image turned = turn.run(device);
 * }
 * }
 */
public final class Warp extends Operation {
    private final Source source;
    private final SamplingGrid grid;
    private final WarpOptions options;
    private final Operation steps;

    /** What the grid was made from, where a later option makes it anew. */
    private final Optional<GridRecipe> recipe;

    private Warp(
            String name,
            Source source,
            SamplingGrid grid,
            WarpOptions options,
            Optional<GridRecipe> recipe,
            Operation steps) {
        super(name, steps.header());
        this.source = source;
        this.grid = grid;
        this.options = options;
        this.recipe = recipe;
        this.steps = steps;
    }

    /** Turns a picture, or each slice of a volume, counter-clockwise about its centre. A circle in the world stays one. */
    public static Warp rotate(Source source, double degrees) {
        if (!Double.isFinite(degrees)) {
            throw new IllegalArgumentException("the angle must be finite, not " + degrees);
        }
        return of("rotate", source, SamplingGrid.rotated(source.header(), degrees));
    }

    /**
     * Applies an affine or a perspective transform, in pixels. Behind a perspective's horizon lies the border.
     *
     * @throws IllegalArgumentException if the matrix is singular, or is not for the source's number of dimensions
     */
    public static Warp transform(Source source, Transform transform) {
        Size size = source.header().size();
        return of(transform.kind(), source, SamplingGrid.of(source.header(), size, transform.backwards(size)));
    }

    /**
     * Takes each pixel from the place in a picture that two maps give, as stored numbers with pixel centres on
     * integers. The result has the maps' size. NaN in a map is a place far outside the picture.
     */
    public static Warp remap(Source source, Source mapX, Source mapY) {
        return ofPicture("remap", source, mapX.header().size(), new CoordinateImages(mapX, mapY));
    }

    /** Gives the picture that the camera would have taken if its lens had no distortion. */
    public static Warp undistort(Source source, Camera camera) {
        return ofPicture("undistort", source, source.header().size(), camera.inverseMap());
    }

    /**
     * Stretches an image to a size; a volume that is given a picture's size keeps its depth. The border is {@link
     * Border#CLAMP}, and the filter is {@link Resampling#AREA} if any axis shrinks.
     */
    public static Warp resize(Source source, Size size) {
        Size from = source.header().size();
        Size to = sizeFor(source, size);
        boolean shrinks = to.width() < from.width() || to.height() < from.height() || to.depth() < from.depth();
        WarpOptions options = WarpOptions.of(source.header())
                .byDefault(Border.CLAMP)
                .byDefault(shrinks ? Resampling.AREA : Resampling.LINEAR);
        return of("resize", source, SamplingGrid.resized(source.header(), to), options, Optional.empty());
    }

    /** Resizes x, y and z by a factor. Lengths are rounded to the nearest, halves upwards, and are at least 1. */
    public static Warp scale(Source source, double factor) {
        if (!(factor > 0 && Double.isFinite(factor))) {
            throw new IllegalArgumentException("the scale must be finite and above 0, not " + factor);
        }
        return resize(source, scaled(source.header().size(), factor, 3));
    }

    /** Resizes by the one factor that makes the result as large as a box can hold. With no depth given, z stays. */
    public static Warp fit(Source source, Size box) {
        Size from = source.header().size();
        Size room = sizeFor(source, box);
        double factor = Math.min((double) room.width() / from.width(), (double) room.height() / from.height());
        boolean deep = box.dimensions() == 3;
        return resize(
                source,
                scaled(from, deep ? Math.min(factor, (double) room.depth() / from.depth()) : factor, deep ? 3 : 2));
    }

    /** Swaps x and y. */
    public static Warp transpose(Source source) {
        return of("transpose", source, SamplingGrid.transposed(source.header()));
    }

    /** Reverses the order of the pixels along an axis. */
    public static Warp flip(Source source, Axis axis) {
        if (axis == Axis.Z
                && source.header().frames() > 1
                && source.header().size().dimensions() < 3) {
            throw new IllegalArgumentException(
                    "there is no z to flip: the axes are %s, unless --axes or FileOptions.withAxes names others"
                            .formatted(source.header().axes()));
        }
        return of("flip", source, SamplingGrid.flipped(source.header(), axis));
    }

    /** Cuts a region out of each frame. Of a file, little more than that is read. */
    public static Warp crop(Source source, Region region) {
        if (!region.isWithin(source.header().size())) {
            throw new IllegalArgumentException("a part of %s does not fit in %s"
                    .formatted(region, source.header().size()));
        }
        return of("crop", source, SamplingGrid.cropped(source.header(), region));
    }

    /** Keeps a run of the channels, the time points or another dimension. If that is 1 long, the dimension goes. */
    public static Operation crop(Source source, Dimension dimension, int first, int count) {
        return FrameRange.of(source, dimension, first, count);
    }

    /** Deskews a stack whose slices are tilted along y. */
    public static Warp deskew(Source source, double degrees) {
        return deskew(source, degrees, Axis.Y);
    }

    /**
     * Moves each slice of a stage-scanned light-sheet stack to its place, so that the axes are at right angles. The
     * filter is {@link Resampling#PRECISE}.
     *
     * @param source has a geometry, whose spacing along z is the step of the stage
     * @param degrees between the slices and the coverslip; negative for a scan in the other direction
     * @param along the tilted axis of a slice, x or y
     */
    public static Warp deskew(Source source, double degrees, Axis along) {
        return of("deskew", source, LightSheet.of(source.header(), degrees, along));
    }

    /**
     * Resamples onto the grid of another image, so that everything stays in its place in the world. The filter is
     * {@link Resampling#PRECISE}.
     *
     * @param like gives the size and the geometry, which the source must have too
     */
    public static Warp resample(Source source, Header like) {
        return of("resample", source, WorldGrid.between(source.header(), like));
    }

    /**
     * Resamples to another spacing, in the source's unit, over the same field of view. The filter is {@link
     * Resampling#PRECISE}, and the border {@link Border#CLAMP}. A picture keeps its spacing along z.
     */
    public static Warp resample(Source source, double x, double y, double z) {
        return resample(source, WorldGrid.respaced(source.header(), new double[] {x, y, z}))
                .clamped();
    }

    /** Returns this deskew with its slices parallel to the coverslip, and as far apart as a slice's pixels. */
    public Warp toCoverslip() {
        return with(recipe(LightSheet.class, "a deskew").upright());
    }

    /**
     * Returns this resampling of a source that has first been moved in the world. The matrix is in the source's unit,
     * and in RAS if the world is a patient's. The default border becomes constant.
     */
    public Warp movedBy(Transform transform) {
        if (transform.kind().equals("perspective")) {
            throw new IllegalArgumentException(
                    "a matrix of the world is affine: it has 12 numbers, or 6 for a picture");
        }
        return with(recipe(WorldGrid.class, "a resampling").movedBy(transform.backwards()));
    }

    /**
     * Returns this resampling through a displacement field, as ITK has them: the result at a place is the source,
     * moved by any matrix, at that place plus the field's vector. The default border becomes constant.
     *
     * @param field has a channel or a frame for each axis. Its vectors are in its own geometry's world and unit
     */
    public Warp displacedBy(Source field) {
        return with(recipe(WorldGrid.class, "a resampling").displacedBy(field));
    }

    /** Returns the matrix from the source's pixels to the result's, if this warp is one. */
    public Optional<Transform> transform() {
        return grid.inverseMap() instanceof ProjectiveMatrix matrix
                ? Optional.of(Transform.ofBackwards(matrix, source.header().size()))
                : Optional.empty();
    }

    /**
     * Returns this warp with a filter, which is then used however much the warp shrinks.
     *
     * @throws IllegalArgumentException for {@link Resampling#AREA} if the warp is no matrix, and for {@link
     *     Resampling#LANCZOS} if it does more than scale and shift
     */
    public Warp withFilter(Resampling filter) {
        boolean serves = grid.inverseMap() instanceof ProjectiveMatrix matrix
                ? filter != Resampling.LANCZOS || matrix.isAlongAxes()
                : filter != Resampling.LANCZOS && filter != Resampling.AREA;
        if (!serves) {
            throw new IllegalArgumentException(
                    "the %s filter serves %s alone, not %s: use nearest, linear, precise or cubic"
                            .formatted(
                                    filter.name().toLowerCase(Locale.ROOT),
                                    filter == Resampling.AREA ? "matrices" : "scaling",
                                    this));
        }
        return with(options.withFilter(filter));
    }

    /** Returns this warp with another border. */
    public Warp withBorder(Border border) {
        return with(options.withBorder(border));
    }

    /**
     * Returns this warp with a {@link Border#CONSTANT} border of this colour, unless another border is named. The colour
     * is unscaled, so white is 255 in 8 bits, and it is rounded and saturated as a stored pixel is. For calibrated
     * numbers it is a value; if they cannot stand for it, the result is in floats.
     */
    public Warp withFill(Double4 fill) {
        return with(options.withFill(fill));
    }

    /**
     * Returns this warp for a source whose last channel, of two or four, has this meaning, whatever its header says.
     * With {@link Alpha#STRAIGHT}, colours count by their opacity, so that what is hidden never shows.
     */
    public Warp withAlpha(Alpha alpha) {
        return with(options.withAlpha(alpha));
    }

    /** Returns this warp with a result of another type. The values are kept, and are rounded only to that type. */
    public Warp withComponent(Component component) {
        return with(options.withType(component));
    }

    /** Returns this warp blending light instead of sRGB's numbers, so that fine detail keeps its brightness. */
    public Warp inLinearLight() {
        return with(options.inLinearLight());
    }

    /**
     * Returns this warp with the result cut off or continued at the right, the bottom and the back, as OpenCV's {@code
     * dsize} does. Call it after {@link #toCoverslip} and {@link #movedBy}, which set the size anew.
     *
     * @throws IllegalArgumentException if maps or a field give its size
     */
    public Warp withSize(Size size) {
        if (grid.inverseMap() instanceof CoordinateImages || grid.inverseMap() instanceof Displacement) {
            throw new IllegalArgumentException(
                    "the size of a %s is that of its maps: crop them instead".formatted(this));
        }
        return with(grid.withSize(sizeFor(source, size)));
    }

    /**
     * Returns this warp with the least size that holds the whole source, which is moved to its centre.
     *
     * @throws IllegalArgumentException if the warp is no matrix, or its result has no end
     */
    public Warp expanded() {
        if (grid.inverseMap() instanceof ProjectiveMatrix backwards) {
            return with(grid.holding(source.header().size(), backwards));
        }
        throw new IllegalArgumentException("%s cannot expand: only a rotation or a matrix can".formatted(this));
    }

    @Override
    Kernel.Pixel3D kernel(Chunk chunk) {
        return steps.kernel(chunk);
    }

    private static Warp of(String name, Source source, SamplingGrid grid) {
        return of(name, source, grid, WarpOptions.of(source.header()), Optional.empty());
    }

    private static Warp of(String name, Source source, GridRecipe recipe) {
        return of(
                name,
                source,
                recipe.grid(),
                WarpOptions.of(source.header()).byDefault(Resampling.PRECISE),
                Optional.of(recipe));
    }

    private static Warp of(
            String name, Source source, SamplingGrid grid, WarpOptions options, Optional<GridRecipe> recipe) {
        for (Axis axis : Axis.values()) {
            int _ = SamplingGrid.length(
                    Math.max(Span.lengthOf(source.header().size(), axis), Span.lengthOf(grid.size(), axis)));
        }
        return new Warp(name, source, grid, options, recipe, new WarpSteps(name, grid, options).from(source));
    }

    private static Warp ofPicture(String name, Source source, Size size, InverseMap map) {
        if (Dimensionality.of(source.header().size()) == Dimensionality.VOLUME) {
            throw new IllegalArgumentException("%s takes a picture, but %s is a volume".formatted(name, source));
        }
        return of(name, source, SamplingGrid.of(source.header(), size, map));
    }

    private Warp clamped() {
        return with(options.byDefault(Border.CLAMP));
    }

    private Warp with(WarpOptions other) {
        return of(toString(), source, grid, other, recipe);
    }

    private Warp with(SamplingGrid other) {
        return of(toString(), source, other, options, recipe);
    }

    private Warp with(WorldGrid other) {
        return of(toString(), source, other.grid(), options.byDefault(Border.CONSTANT), Optional.of(other))
                .withFilter(options.filter().orElseThrow());
    }

    private <R extends GridRecipe> R recipe(Class<R> kind, String needed) {
        return recipe.filter(kind::isInstance)
                .map(kind::cast)
                .orElseThrow(() -> new IllegalArgumentException("this is for %s, not for %s".formatted(needed, this)));
    }

    private static Size sizeFor(Source source, Size size) {
        Size from = source.header().size();
        boolean hasDepth = Dimensionality.of(size) == Dimensionality.VOLUME;
        if (hasDepth && Dimensionality.of(from) == Dimensionality.PLANE) {
            throw new IllegalArgumentException(
                    "the size %s is a volume's, but %s is a picture: leave out the depth".formatted(size, source));
        }
        return Dimensionality.sizeLike(from, size.width(), size.height(), hasDepth ? size.depth() : from.depth());
    }

    private static Size scaled(Size size, double factor, int axes) {
        int dimensions = size.dimensions();
        return new Size(
                dimensions,
                scaled(size.width(), factor),
                dimensions > 1 ? scaled(size.height(), factor) : 1,
                Math.min(dimensions, axes) > 2 ? scaled(size.depth(), factor) : size.depth());
    }

    private static int scaled(int length, double factor) {
        return SamplingGrid.length(Math.floor(length * factor + 0.5));
    }
}
