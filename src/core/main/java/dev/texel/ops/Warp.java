package dev.texel.ops;

import dev.texel.data.Alpha;
import dev.texel.data.Double4;
import dev.texel.data.Image;
import dev.texel.data.Size;
import dev.texel.kernel.Task;

/**
 * An operation that moves pixels. The result keeps the source's format. Unless a method says otherwise, it has the
 * source's size, the filter is {@link Resampling#LINEAR}, the border is a constant 0, and all channels are filtered alike.
 *
 * <p>A warp that takes whole pixels to whole pixels, such as the identity or an expanded quarter turn, copies their bits
 * whatever the filter.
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
    private final Canvas canvas;
    private final Sampling sampling;

    private Warp(String name, Image source, Canvas canvas, Sampling sampling) {
        super(name, source.format(), canvas.size());
        for (Axis axis : Axis.values()) {
            int _ = Canvas.length(Math.max(axis.of(source.size()), axis.of(canvas.size())));
        }
        this.source = source;
        this.canvas = canvas;
        this.sampling = sampling;
    }

    /** Turns a picture, or each slice of a volume, counter-clockwise about its centre. */
    public static Warp rotate(Image source, double degrees) {
        if (!Double.isFinite(degrees)) {
            throw new IllegalArgumentException("the angle must be finite, not " + degrees);
        }
        return new Warp("rotate", source, Canvas.rotated(source.size(), degrees), Sampling.DEFAULT);
    }

    /**
     * Applies an affine or a perspective transform.
     *
     * @throws IllegalArgumentException if the matrix is singular, or is not for the source's number of dimensions
     */
    public static Warp transform(Image source, Transform transform) {
        Canvas canvas = new Canvas(source.size(), transform.backwards(source.size()));
        return new Warp(transform.kind(), source, canvas, Sampling.DEFAULT);
    }

    /**
     * Takes each pixel from the place in a picture that two maps give, as stored numbers with pixel centres on integers.
     * The result has the maps' size. NaN in a map is a place far outside the picture.
     */
    public static Warp remap(Image source, Image mapX, Image mapY) {
        return ofPicture("remap", source, new Canvas(mapX.size(), new Maps(mapX, mapY)));
    }

    /** Gives the picture that the camera would have taken if its lens had no distortion. */
    public static Warp undistort(Image source, Camera camera) {
        return ofPicture("undistort", source, new Canvas(source.size(), camera.geometry()));
    }

    /**
     * Stretches an image to a size; a volume that is given a picture's size keeps its depth. The border is {@link
     * Border#CLAMP}, and the filter is {@link Resampling#AREA} if any axis shrinks.
     */
    public static Warp resize(Image source, Size size) {
        Size to = sizeFor(source, size);
        boolean shrinks = to.width() < source.width() || to.height() < source.height() || to.depth() < source.depth();
        return new Warp("resize", source, Canvas.resized(source.size(), to), Sampling.DEFAULT)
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
        return new Warp("transpose", source, Canvas.transposed(source.size()), Sampling.DEFAULT);
    }

    /** Reverses the order of the pixels along an axis. */
    public static Warp flip(Image source, Axis axis) {
        return new Warp("flip", source, Canvas.flipped(source.size(), axis), Sampling.DEFAULT);
    }

    /**
     * Returns this warp with another filter.
     *
     * @throws IllegalArgumentException for {@link Resampling#AREA}, if the warp does more than scale and shift
     */
    public Warp withFilter(Resampling filter) {
        if (filter == Resampling.AREA && !(canvas.geometry() instanceof Projection matrix && matrix.isAlongAxes())) {
            throw new IllegalArgumentException(
                    "the area filter serves scaling alone, not %s: use nearest, linear, precise or cubic"
                            .formatted(this));
        }
        return with(new Sampling(filter, sampling.border(), sampling.fill(), sampling.alpha()));
    }

    /** Returns this warp with another border. */
    public Warp withBorder(Border border) {
        return with(new Sampling(sampling.filter(), border, sampling.fill(), sampling.alpha()));
    }

    /**
     * Returns this warp with another colour for the {@link Border#CONSTANT} border. It is unscaled, so white is 255 in 8
     * bits, and it is rounded and saturated as a stored pixel is.
     */
    public Warp withFill(Double4 fill) {
        return with(new Sampling(sampling.filter(), sampling.border(), fill, sampling.alpha()));
    }

    /**
     * Returns this warp for a source whose last channel, of two or four, has this meaning. With {@link Alpha#STRAIGHT},
     * colours count by their opacity, so that what is hidden never shows.
     */
    public Warp withAlpha(Alpha alpha) {
        return with(new Sampling(sampling.filter(), sampling.border(), sampling.fill(), alpha));
    }

    /**
     * Returns this warp with the result cut off or continued at the right, the bottom and the back, as OpenCV's {@code
     * dsize} does.
     *
     * @throws IllegalArgumentException for a remap, whose maps give its size
     */
    public Warp withSize(Size size) {
        if (canvas.geometry() instanceof Maps) {
            throw new IllegalArgumentException("the size of a remap is that of its maps: crop them instead");
        }
        return with(new Canvas(sizeFor(source, size), canvas.geometry()));
    }

    /**
     * Returns this warp with the least size that holds the whole source, which is moved to its centre.
     *
     * @throws IllegalArgumentException if the warp is no matrix, or its result has no end
     */
    public Warp expanded() {
        if (canvas.geometry() instanceof Projection backwards) {
            return with(Canvas.holding(source.size(), backwards));
        }
        throw new IllegalArgumentException("%s cannot expand: only a rotation or a matrix can".formatted(this));
    }

    @Override
    Task task(Tile tile, Image target) {
        return new WarpPlan(source, canvas, sampling).task(tile, target);
    }

    @Override
    void requireTarget(Image target) {
        super.requireTarget(target);
        if (target.equals(source)) {
            throw new IllegalArgumentException("%s cannot write to its own source: use newImage()".formatted(this));
        }
    }

    private Warp with(Sampling other) {
        return new Warp(toString(), source, canvas, other);
    }

    private Warp with(Canvas other) {
        return new Warp(toString(), source, other, sampling);
    }

    private static Warp ofPicture(String name, Image source, Canvas canvas) {
        if (Rank.of(source.size()) == Rank.VOLUME) {
            throw new IllegalArgumentException("%s takes a picture, but %s is a volume".formatted(name, source));
        }
        return new Warp(name, source, canvas, Sampling.DEFAULT);
    }

    private static Size sizeFor(Image source, Size size) {
        boolean hasDepth = Rank.of(size) == Rank.VOLUME;
        if (hasDepth && Rank.of(source.size()) == Rank.PLANE) {
            throw new IllegalArgumentException(
                    "the size %s is a volume's, but %s is a picture: leave out the depth".formatted(size, source));
        }
        return Rank.sizeLike(source.size(), size.width(), size.height(), hasDepth ? size.depth() : source.depth());
    }

    private static int scaled(int length, double factor) {
        return Canvas.length(Math.floor(length * factor + 0.5));
    }
}
