package dev.texel.ops.warp;

import dev.texel.data.Dimension;
import dev.texel.data.Header;
import dev.texel.data.Lineage;
import dev.texel.data.Source;
import dev.texel.ops.Operation;
import java.util.List;
import java.util.stream.Stream;

/** Picks a run of the frames along one dimension. */
public final class FrameRange {
    private FrameRange() {}

    public static Operation of(Source source, Dimension dimension, int first, int count) {
        Header header = source.header();
        int length = header.length(dimension);
        if (first < 0 || count < 1 || first > length - count) {
            throw new IllegalArgumentException("the axis %s runs from 0 to %d, so it has no %d from %d on"
                    .formatted(dimension.letter(), length - 1, count, first));
        }
        Header result = (count == 1 ? header.without(dimension) : header.withLength(dimension, count))
                .withNames(dimension, part(header.names(dimension), first, count));
        if (dimension == Dimension.CHANNEL && header.palettes().size() > 1) {
            result = result.withPalettes(part(header.palettes(), first, count));
        }
        Header picked = Lineage.withPoints(header, result, dimension, first);
        return Operation.of(
                "crop",
                picked,
                chunk -> chunk.pixels(
                        source,
                        inSource(picked, chunk.frame(), header) + first * header.stride(dimension),
                        chunk.region()));
    }

    /** Returns the frame of a source that has the same place along each dimension as a frame of a result. */
    public static int inSource(Header result, int frame, Header source) {
        return Stream.of(Dimension.values())
                .mapToInt(dimension -> result.index(frame, dimension) * source.stride(dimension))
                .sum();
    }

    private static <T> List<T> part(List<T> all, int first, int count) {
        return all.isEmpty() ? all : all.subList(first, first + count);
    }
}
