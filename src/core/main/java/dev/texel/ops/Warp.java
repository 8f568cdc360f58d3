package dev.texel.ops;

import dev.texel.data.Alpha;
import dev.texel.data.Double4;
import dev.texel.data.Image;
import dev.texel.data.Size;
import dev.texel.kernel.Task;
import dev.texel.ops.chunk.Chunk;
import dev.texel.ops.chunk.Dimensionality;
import dev.texel.ops.chunk.Span;
import dev.texel.ops.warp.CoordinateImages;
import dev.texel.ops.warp.ProjectiveMatrix;
import dev.texel.ops.warp.SamplingGrid;
import dev.texel.ops.warp.WarpOptions;
import dev.texel.ops.warp.WarpPlan;

/**
 * An operation that moves pixels. The result keeps the source's format. Unless a method says otherwise, it has the
 * source's size, the filter is {@link Resampling#LINEAR}, the border is a constant 0, and all channels are filtered
 * alike.
 *
 * <p>A warp that takes whole pixels to whole pixels, such as the identity or an expanded quarter turn, copies their
 * bits whatever the filter.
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
    private final Image source;
    private final SamplingGrid grid;
    private final WarpOptions options;

    private Warp(String name, Image source, SamplingGrid grid, WarpOptions options) {
        super(name, source.format(), grid.size());
        for (Axis axis : Axis.values()) {
            int _ = SamplingGrid.length(Math.max(Span.lengthOf(source.size(), axis), Span.lengthOf(grid.size(), axis)));
        }
        this.source = source;
        this.grid = grid;
        this.options = options;
    }

    /** Turns a picture, or each slice of a volume, counter-clockwise about its centre. */
    public static Warp rotate(Image source, double degrees) {
        if (!Double.isFinite(degrees)) {
            throw new IllegalArgumentException("the angle must be finite, not " + degrees);
        }
        return new Warp("rotate", source, SamplingGrid.rotated(source.size(), degrees), WarpOptions.DEFAULT);
    }

    /**
     * Applies an affine or a perspective transform.
     *
     * @throws IllegalArgumentException if the matrix is singular, or is not for the source's number of dimensions
     */
    public static Warp transform(Image source, Transform transform) {
        SamplingGrid grid = new SamplingGrid(source.size(), transform.backwards(source.size()));
        return new Warp(transform.kind(), source, grid, WarpOptions.DEFAULT);
    }

    /**
     * Takes each pixel from the place in a picture that two maps give, as stored numbers with pixel centres on
     * integers. The result has the maps' size. NaN in a map is a place far outside the picture.
     */
    public static Warp remap(Image source, Image mapX, Image mapY) {
        return ofPicture("remap", source, new SamplingGrid(mapX.size(), new CoordinateImages(mapX, mapY)));
    }

    /** Gives the picture that the camera would have taken if its lens had no distortion. */
    public static Warp undistort(Image source, Camera camera) {
        return ofPicture("undistort", source, new SamplingGrid(source.size(), camera.inverseMap()));
    }

    /**
     * Stretches an image to a size; a volume that is given a picture's size keeps its depth. The border is {@link
     * Border#CLAMP}, and the filter is {@link Resampling#AREA} if any axis shrinks.
     */
    public static Warp resize(Image source, Size size) {
        Size to = sizeFor(source, size);
        boolean shrinks = to.width() < source.width() || to.height() < source.height() || to.depth() < source.depth();
        return new Warp("resize", source, SamplingGrid.resized(source.size(), to), WarpOptions.DEFAULT)
                .withBorder(Border.CLAMP)
                .withFilter(shrinks ? Resampling.AREA : Resampling.LINEAR);
    }

    /** Resizes every axis by a factor. Lengths are rounded to the nearest, halves upwards, and are at least 1. */
    public static Warp scale(Image source, double factor) {
        if (!(factor > 0 && Double.isFinite(factor))) {
            throw new IllegalArgumentException("the scale must be finite and above 0, not " + factor);
        }
        int dimensions = source.size().dimensions();
        return resize(
                source,
                new Size(
                        dimensions,
                        scaled(source.width(), factor),
                        dimensions > 1 ? scaled(source.height(), factor) : 1,
                        dimensions > 2 ? scaled(source.depth(), factor) : 1));
    }

    /** Swaps x and y. */
    public static Warp transpose(Image source) {
        return new Warp("transpose", source, SamplingGrid.transposed(source.size()), WarpOptions.DEFAULT);
    }

    /** Reverses the order of the pixels along an axis. */
    public static Warp flip(Image source, Axis axis) {
        return new Warp("flip", source, SamplingGrid.flipped(source.size(), axis), WarpOptions.DEFAULT);
    }

    /**
     * Returns this warp with another filter.
     *
     * @throws IllegalArgumentException for {@link Resampling#AREA}, if the warp does more than scale and shift
     */
    public Warp withFilter(Resampling filter) {
        if (filter == Resampling.AREA
                && !(grid.inverseMap() instanceof ProjectiveMatrix matrix && matrix.isAlongAxes())) {
            throw new IllegalArgumentException(
                    "the area filter serves scaling alone, not %s: use nearest, linear, precise or cubic"
                            .formatted(this));
        }
        return with(new WarpOptions(filter, options.border(), options.fill(), options.alpha()));
    }

    /** Returns this warp with another border. */
    public Warp withBorder(Border border) {
        return with(new WarpOptions(options.filter(), border, options.fill(), options.alpha()));
    }

    /**
     * Returns this warp with another colour for the {@link Border#CONSTANT} border. It is unscaled, so white is 255 in
     * 8 bits, and it is rounded and saturated as a stored pixel is.
     */
    public Warp withFill(Double4 fill) {
        return with(new WarpOptions(options.filter(), options.border(), fill, options.alpha()));
    }

    /**
     * Returns this warp for a source whose last channel, of two or four, has this meaning. With {@link Alpha#STRAIGHT},
     * colours count by their opacity, so that what is hidden never shows.
     */
    public Warp withAlpha(Alpha alpha) {
        return with(new WarpOptions(options.filter(), options.border(), options.fill(), alpha));
    }

    /**
     * Returns this warp with the result cut off or continued at the right, the bottom and the back, as OpenCV's {@code
     * dsize} does.
     *
     * @throws IllegalArgumentException for a remap, whose maps give its size
     */
    public Warp withSize(Size size) {
        if (grid.inverseMap() instanceof CoordinateImages) {
            throw new IllegalArgumentException("the size of a remap is that of its maps: crop them instead");
        }
        return with(new SamplingGrid(sizeFor(source, size), grid.inverseMap()));
    }

    /**
     * Returns this warp with the least size that holds the whole source, which is moved to its centre.
     *
     * @throws IllegalArgumentException if the warp is no matrix, or its result has no end
     */
    public Warp expanded() {
        if (grid.inverseMap() instanceof ProjectiveMatrix backwards) {
            return with(SamplingGrid.holding(source.size(), backwards));
        }
        throw new IllegalArgumentException("%s cannot expand: only a rotation or a matrix can".formatted(this));
    }

    @Override
    Task task(Chunk chunk, Image target) {
        return new WarpPlan(source, grid, options).task(chunk, target);
    }

    @Override
    void requireTarget(Image target) {
        super.requireTarget(target);
        if (target.equals(source)) {
            throw new IllegalArgumentException("%s cannot write to its own source: use newImage()".formatted(this));
        }
    }

    private Warp with(WarpOptions other) {
        return new Warp(toString(), source, grid, other);
    }

    private Warp with(SamplingGrid other) {
        return new Warp(toString(), source, other, options);
    }

    private static Warp ofPicture(String name, Image source, SamplingGrid grid) {
        if (Dimensionality.of(source.size()) == Dimensionality.VOLUME) {
            throw new IllegalArgumentException("%s takes a picture, but %s is a volume".formatted(name, source));
        }
        return new Warp(name, source, grid, WarpOptions.DEFAULT);
    }

    private static Size sizeFor(Image source, Size size) {
        boolean hasDepth = Dimensionality.of(size) == Dimensionality.VOLUME;
        if (hasDepth && Dimensionality.of(source.size()) == Dimensionality.PLANE) {
            throw new IllegalArgumentException(
                    "the size %s is a volume's, but %s is a picture: leave out the depth".formatted(size, source));
        }
        return Dimensionality.sizeLike(
                source.size(), size.width(), size.height(), hasDepth ? size.depth() : source.depth());
    }

    private static int scaled(int length, double factor) {
        return SamplingGrid.length(Math.floor(length * factor + 0.5));
    }
}
