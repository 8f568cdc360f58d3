package dev.texel.ops;

import dev.texel.data.Alpha;
import dev.texel.data.Component;
import dev.texel.data.Format;
import dev.texel.data.Header;
import dev.texel.data.Source;
import dev.texel.kernel.Kernel;
import dev.texel.ops.colour.CommonScale;
import dev.texel.ops.filter.Accumulation;
import java.util.List;
import java.util.Objects;
import java.util.function.IntFunction;

/**
 * The sum or the mean of any number of sources of one format and size, frame by frame. Values are added in order, in
 * double precision, and rounded once. The result has the first one's header, and its type, in which a sum saturates,
 * unless it is given another.
 *
 * {@snippet :
 * List<Image> frames = List.of(Image.of(Format.GREY16, 640, 480), Image.of(Format.GREY16, 640, 480));
 * Operation exposure = ImageStack.sum(frames).withComponent(Component.UINT32);
 * }
 */
public final class ImageStack extends Operation {
    /** More are read in batches. Chunks small enough to hold a part of each would read each file thousands of times. */
    private static final int FEW = 64;

    private final List<Source> sources;
    private final Projection kind;

    private ImageStack(List<Source> sources, Projection kind, Header header) {
        super("stack", header);
        this.sources = sources;
        this.kind = kind;
    }

    /** Returns the sum. */
    public static ImageStack sum(List<? extends Source> sources) {
        return of(sources, Projection.SUM);
    }

    /** Returns the mean. */
    public static ImageStack mean(List<? extends Source> sources) {
        return of(sources, Projection.MEAN);
    }

    /** Returns this stack with a result of another type. The numbers are not scaled, but opaque stays opaque. */
    public ImageStack withComponent(Component component) {
        return new ImageStack(
                sources,
                kind,
                Accumulation.header(kind, CommonScale.header(sources).withAlpha(header().alpha()), component));
    }

    /**
     * Returns this stack for sources whose last channel, of two or four, has this meaning, whatever their headers say.
     * If it is opacity, each colour counts by its own. A sum's opacity stops at opaque while its light goes on adding
     * up, so opaque pictures give the sum of their colours.
     */
    public ImageStack withAlpha(Alpha meaning) {
        Objects.requireNonNull(meaning, "alpha");
        return new ImageStack(sources, kind, header().withAlpha(format().channels() % 2 == 0 ? meaning : Alpha.NONE));
    }

    @Override
    Kernel.Pixel3D kernel(Chunk chunk) {
        IntFunction<Chunk.Reader> input = i -> chunk.withoutFusion().pixels(sources.get(i));
        Format given = sources.getFirst().header().format();
        int count = sources.size();
        if (count == 1 && given.equals(format())) {
            return input.apply(0);
        }
        double bytesOfEach = (double) chunk.region().count() * given.pixelBytes();
        int held = count <= FEW ? count : Math.clamp((long) (chunk.memory() / 2.0 / bytesOfEach), 1, count);
        return Accumulation.of(kind, count, given.component(), format(), header().alpha())
                .across(count, input, held, chunk, header());
    }

    private static ImageStack of(List<? extends Source> given, Projection kind) {
        if (given.isEmpty()) {
            throw new IllegalArgumentException("a stack needs at least one image");
        }
        List<Source> sources = CommonScale.values(given);
        Header first = CommonScale.header(sources);
        for (int i = 1; i < sources.size(); i++) {
            Header other = sources.get(i).header();
            if (!other.format().equals(first.format()) || !CommonScale.haveOneShape(first, other)) {
                throw new IllegalArgumentException(
                        "image %d of the stack is %s, but the first is %s: convert or resize it to match"
                                .formatted(i + 1, given.get(i), given.getFirst()));
            }
        }
        return new ImageStack(
                sources, kind, Accumulation.header(kind, first, first.format().component()));
    }
}
