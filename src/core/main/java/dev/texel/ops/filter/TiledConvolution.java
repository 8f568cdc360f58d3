package dev.texel.ops.filter;

import dev.texel.data.Component;
import dev.texel.data.Double4;
import dev.texel.data.Format;
import dev.texel.data.Header;
import dev.texel.data.Image;
import dev.texel.data.Region;
import dev.texel.data.Size;
import dev.texel.data.Source;
import dev.texel.kernel.Task;
import dev.texel.ops.Axis;
import dev.texel.ops.Border;
import dev.texel.ops.Chunk;
import dev.texel.ops.Operation;
import dev.texel.ops.chunk.Span;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BiFunction;

/**
 * A short convolution of a large image, in floats. A pass filters along y or z, and the first one along x too, with the
 * sums between the two in {@linkplain ConvolutionTiles local memory}. So a picture is read and written only once.
 * The bits are those of {@link SeparablePasses} on the same {@link #changes}.
 */
public record TiledConvolution(AxisWeights x, AxisWeights y, AxisWeights z, Border border) {
    /** With more, over half of a tile's columns would only serve their neighbours. */
    private static final int MOST_TAPS = 65;

    /** The unrolled code takes a second longer to compile, which a single run repays from about this many pixels. */
    private static final int FEWEST_PIXELS_FOR_ONE_RUN = 1 << 23;

    private static final int FEWEST_PIXELS = 1 << 20;

    /** In a narrower or a shorter image, most of a tile would lie outside. */
    private static final int NARROWEST = 64;

    private static final int SHORTEST = 16;

    /** Returns the weights of the axes that the convolution changes, in the order in which tiles apply them. */
    public List<AxisWeights> changes() {
        List<AxisWeights> changes = new ArrayList<>(y.isIdentity() ? List.of(z, x) : List.of(y, x, z));
        changes.removeIf(AxisWeights::isIdentity);
        return changes;
    }

    /** Tells whether tiles, where they serve, are faster even if they are compiled for one run alone. */
    public static boolean repaysOneRun(Header image) {
        return (double) image.size().count() * image.frames() >= FEWEST_PIXELS_FOR_ONE_RUN;
    }

    public boolean serves(Header image) {
        Size size = image.size();
        return Precision.of(image.format().component()) == Precision.SINGLE
                && size.count() >= FEWEST_PIXELS
                && size.width() >= NARROWEST
                && size.height() >= SHORTEST
                && (z.isIdentity() || size.depth() >= SHORTEST)
                && size.width() <= Integer.MAX_VALUE / 4
                && !changes().isEmpty()
                && changes().stream().allMatch(weights -> weights.taps() <= MOST_TAPS);
    }

    /** Returns the filtered source. */
    public Operation apply(String name, Source source, AlphaChannel alpha) {
        Header header = source.header();
        Format format = header.format();
        if (y.isIdentity() || z.isIdentity()) {
            return Operation.ofTasks(name, header, pass(source, x, z.isIdentity() ? y : z, alpha, alpha, format));
        }
        Source sums = Operation.ofTasks(
                name,
                header.withFormat(new Format(Component.FLOAT32, format.channels())),
                pass(source, x, y, alpha, AlphaChannel.NONE, format));
        return Operation.ofTasks(
                name,
                header,
                pass(sums, AxisWeights.identity(Axis.X, x.length()), z, AlphaChannel.NONE, alpha, format));
    }

    private BiFunction<Chunk, Image, Task> pass(
            Source source,
            AxisWeights across,
            AxisWeights down,
            AlphaChannel weigh,
            AlphaChannel restore,
            Format result) {
        boolean rounded = result.component().isScaled();
        return (chunk, target) -> {
            Region held = needed(across, needed(down, chunk.region()));
            return new ConvolutionTiles(
                            BorderedImage.of(source, held, border, Double4.ZERO, chunk),
                            weigh,
                            down.axis(),
                            RunFilter.of(down, rounded),
                            RunFilter.of(across, rounded),
                            restore,
                            chunk.region(),
                            target,
                            target.format().channels())
                    .task();
        };
    }

    private Region needed(AxisWeights weights, Region region) {
        Axis axis = weights.axis();
        return weights.needed(Span.of(region, axis), weights.length(), border).in(region, axis);
    }
}
