package dev.texel.ops.chunk;

import dev.texel.data.Format;
import dev.texel.data.Image;
import dev.texel.data.Region;
import dev.texel.data.Size;
import dev.texel.device.Limits;
import dev.texel.ops.Axis;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/**
 * A region of an operation's result, and the images that its task uses. The parts that it cuts from inputs are not
 * copied until {@link #load()}, and an image takes no memory before it is first used, so a task can be built just to
 * learn whether it fits.
 */
public final class Chunk implements AutoCloseable {
    private final Region region;
    private final boolean whole;
    private final Set<Image> used = new HashSet<>();
    private final List<Image> textures = new ArrayList<>();
    private final List<Image> owned = new ArrayList<>();
    private final List<Runnable> copies = new ArrayList<>();

    private Chunk(Region region, boolean whole) {
        this.region = region;
        this.whole = whole;
    }

    /** Returns the chunk that is all of a result, and reads the inputs themselves. */
    public static Chunk whole(Size size) {
        return new Chunk(Region.of(size), true);
    }

    /** Returns a chunk that reads copies of the parts of the inputs that it needs. */
    static Chunk part(Region region) {
        return new Chunk(region, false);
    }

    public Region region() {
        return region;
    }

    public boolean isWhole() {
        return whole;
    }

    /** Returns the pixels of an input that lie under this chunk. */
    public Image cut(Image input) {
        return cut(input, region);
    }

    /** Returns a part of an input; or all of it, if this chunk is whole. */
    public Image cut(Image input, Region part) {
        if (whole) {
            return use(input);
        }
        Image copy = own(Image.of(input.format(), part.sizeIn(input.size())));
        copies.add(() -> copy(input, part, copy));
        return copy;
    }

    /** Notes that the task uses all of an image. */
    public Image use(Image image) {
        used.add(image);
        return image;
    }

    /** Notes that the task reads one of its images as a texture. */
    public Image sampled(Image image) {
        textures.add(image);
        return image;
    }

    /** Returns an image that lives as long as this chunk. */
    public Image scratch(Format format, Size size) {
        Image scratch = own(Image.of(format, size));
        scratch.markScratch();
        return scratch;
    }

    /** Returns the image in which to compute this chunk of a result. */
    Image target(Image result) {
        return whole ? use(result) : own(Image.of(result.format(), region.sizeIn(result.size())));
    }

    /** Returns the memory needed. A device may keep a second copy of a texture, in the layout of its texture unit. */
    long bytes() {
        return used.stream().mapToLong(Image::byteSize).sum()
                + textures.stream().mapToLong(Image::byteSize).sum();
    }

    boolean fits(Limits limits) {
        return bytes() <= limits.memoryBytes() && textures.stream().allMatch(image -> fits(image.size(), limits));
    }

    /** Copies the parts that were cut from the inputs. */
    void load() {
        copies.forEach(Runnable::run);
    }

    @Override
    public void close() {
        owned.forEach(Image::close);
    }

    private Image own(Image image) {
        owned.add(image);
        return use(image);
    }

    private static boolean fits(Size texture, Limits limits) {
        return switch (Dimensionality.of(texture)) {
            case PLANE -> texture.width() <= limits.width2D() && texture.height() <= limits.height2D();
            case VOLUME -> Math.max(texture.width(), Math.max(texture.height(), texture.depth())) <= limits.side3D();
        };
    }

    private static void copy(Image input, Region part, Image copy) {
        Span columns = Span.of(part, Axis.X);
        Span rows = Span.of(part, Axis.Y);
        Span slices = Span.of(part, Axis.Z);
        for (Span z : slices.unwrapped(input.depth())) {
            for (Span y : rows.unwrapped(input.height())) {
                for (Span x : columns.unwrapped(input.width())) {
                    Size size = Span.region(x, y, z).sizeIn(input.size());
                    try (Image run = input.crop(x.start(), y.start(), z.start(), size)) {
                        copy.paste(run, columns.offsetOf(x), rows.offsetOf(y), slices.offsetOf(z));
                    }
                }
            }
        }
    }
}
