package dev.texel.ops;

import dev.texel.data.Alpha;
import dev.texel.data.Component;
import dev.texel.data.Double4;
import dev.texel.data.Format;
import dev.texel.data.Image;
import dev.texel.kernel.Kernel;
import dev.texel.kernel.Task;
import dev.texel.ops.chunk.Chunk;
import dev.texel.ops.chunk.Dimensionality;
import dev.texel.ops.filter.AlphaChannel;
import dev.texel.ops.filter.Precision;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;

/**
 * The sum or the mean of any number of images of one format and size. Stored numbers are added in order, in double
 * precision, and rounded once. The result has the images' format, in which a sum saturates, unless it is given another.
 *
 * {@snippet :
 * List<Image> frames = List.of(Image.of(Format.GREY16, 640, 480), Image.of(Format.GREY16, 640, 480));
 * Operation exposure = ImageStack.sum(frames).withComponent(Component.UINT32);
 * }
 */
public final class ImageStack extends Operation {
    /** A kernel takes a fixed number of images, so that a new count needs no new compilation. */
    private static final int IMAGES_PER_PASS = 8;

    private final List<Image> images;
    private final int divisor;
    private final Alpha alpha;

    private interface Total extends Kernel {
        Double4 at(int x, int y, int z);
    }

    /**
     * What is done to pixels before and after they are added.
     *
     * @param weight the channel by which colours are multiplied before they are added, if any
     * @param opacity the channel that holds opacity, if any
     * @param ceiling the limit of opacity, in each term and in the sum
     * @param gain the factor that takes an opacity to the result's type
     */
    private record Blend(AlphaChannel weight, AlphaChannel opacity, double ceiling, double divisor, double gain) {
        Double4 term(Double4 pixel) {
            return weight.premultiply(capped(pixel), Precision.DOUBLE);
        }

        Double4 result(Double4 sum) {
            return opacity.changed(weight.mean(capped(sum), divisor), alpha -> alpha * gain);
        }

        private Double4 capped(Double4 pixel) {
            return opacity.changed(pixel, alpha -> Math.min(alpha, ceiling));
        }
    }

    private ImageStack(List<Image> images, int divisor, Component component, Alpha alpha) {
        super(
                "stack",
                new Format(component, images.getFirst().format().channels()),
                images.getFirst().size());
        this.images = images;
        this.divisor = divisor;
        this.alpha = Objects.requireNonNull(alpha, "alpha");
    }

    /** Returns the sum. */
    public static ImageStack sum(List<Image> images) {
        return of(List.copyOf(images), 1);
    }

    /** Returns the mean. */
    public static ImageStack mean(List<Image> images) {
        return of(List.copyOf(images), images.size());
    }

    /** Returns this stack with a result of another type. The numbers are not scaled, but opaque stays opaque. */
    public ImageStack withComponent(Component component) {
        return new ImageStack(images, divisor, component, alpha);
    }

    /**
     * Returns this stack for images whose last channel, of two or four, has this meaning. If it is opacity, each
     * colour counts by its own. A sum's opacity stops at opaque while its light goes on adding up, so opaque pictures
     * give the sum of their colours.
     */
    public ImageStack withAlpha(Alpha meaning) {
        return new ImageStack(images, divisor, format().component(), meaning);
    }

    @Override
    Task task(Chunk chunk, Image target) {
        List<Image> parts = images.stream().map(chunk::cut).toList();
        Image first = parts.getFirst();
        if (parts.size() == 1 && first.format().equals(format())) {
            return Dimensionality.fill(target, (x, y, z) -> first.getBits4(x, y, z));
        }
        Component given = first.format().component();
        Blend blend = new Blend(
                AlphaChannel.of(format(), alpha),
                AlphaChannel.stored(format(), alpha),
                divisor < images.size() ? given.opaque() : Double.POSITIVE_INFINITY,
                divisor,
                format().component().opaque() / given.opaque());
        List<Task> passes = new ArrayList<>();
        Total total = plus((_, _, _) -> Precision.emptySum(), parts, 0, blend);
        if (parts.size() > IMAGES_PER_PASS) {
            Image partial = chunk.scratch(new Format(Component.FLOAT64, format().channels()), target.size());
            for (int from = IMAGES_PER_PASS; from < parts.size(); from += IMAGES_PER_PASS) {
                passes.add(Dimensionality.fill(partial, total::at));
                total = plus((x, y, z) -> partial.getDouble4(x, y, z), parts, from, blend);
            }
        }
        Total all = total;
        passes.add(Dimensionality.fill(target, (x, y, z) -> blend.result(all.at(x, y, z))));
        return Task.sequence(toString(), passes);
    }

    private static Total plus(Total before, List<Image> images, int from, Blend blend) {
        int count = Math.min(images.size() - from, IMAGES_PER_PASS);
        Image[] pass = new Image[IMAGES_PER_PASS];
        Arrays.setAll(pass, i -> images.get(from + Math.min(i, count - 1)));
        return (x, y, z) -> {
            Double4 sum = before.at(x, y, z);
            for (int i = 0; i < IMAGES_PER_PASS; i++) {
                if (i < count) {
                    sum = sum.plus(blend.term(pass[i].getDouble4(x, y, z)));
                }
            }
            return sum;
        };
    }

    private static ImageStack of(List<Image> images, int divisor) {
        if (images.isEmpty()) {
            throw new IllegalArgumentException("a stack needs at least one image");
        }
        Image first = images.getFirst();
        for (int i = 1; i < images.size(); i++) {
            Image image = images.get(i);
            if (!image.format().equals(first.format()) || !image.size().equals(first.size())) {
                throw new IllegalArgumentException(
                        "image %d of the stack is %s, but the first is %s: convert or resize it to match"
                                .formatted(i + 1, image, first));
            }
        }
        return new ImageStack(images, divisor, first.format().component(), Alpha.NONE);
    }
}
