package dev.texel.spark;

import dev.texel.data.Header;
import dev.texel.data.Region;
import dev.texel.data.Size;
import dev.texel.data.Source;
import dev.texel.ops.ChunkExecutor;
import dev.texel.ops.Operation;
import dev.texel.ops.ValueRange;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** A dataset's values, measured in numbered parts: the slices of its volumes, or the rows of its pictures. */
final class Slabs {
    private Slabs() {}

    static long count(Header header) {
        return (long) header.frames() * perFrame(header.size());
    }

    static int perFrame(Size size) {
        return size.depth() > 1 ? size.depth() : size.height();
    }

    /** Returns the ranges of the channels within some parts. */
    static List<ValueRange> measure(Source source, long first, long end, ChunkExecutor executor) {
        Size size = source.header().size();
        int perFrame = perFrame(size);
        List<ValueRange> all = List.of();
        for (long next = first; next < end; ) {
            int frame = (int) (next / perFrame);
            int start = (int) (next % perFrame);
            int length = (int) Math.min(perFrame - start, end - next);
            Region slab = size.depth() > 1
                    ? new Region(0, 0, start, size.width(), size.height(), length)
                    : new Region(0, start, 0, size.width(), length, 1);
            all = merged(all, ValueRange.of(Operation.ofPart(source, frame, slab), executor));
            next += length;
        }
        return all;
    }

    /** @param some is empty if nothing has been measured yet */
    static List<ValueRange> merged(List<ValueRange> some, List<ValueRange> more) {
        return some.isEmpty()
                ? more
                : IntStream.range(0, more.size())
                        .mapToObj(i -> new ValueRange(
                                Math.min(some.get(i).min(), more.get(i).min()),
                                Math.max(some.get(i).max(), more.get(i).max()),
                                some.get(i).nans() + more.get(i).nans(),
                                some.get(i).infinities() + more.get(i).infinities()))
                        .toList();
    }

    /** Returns ranges as numbers, which any serializer takes. No count is past 2^53. */
    static double[][] pack(List<ValueRange> ranges) {
        return ranges.stream()
                .map(it -> new double[] {it.min(), it.max(), (double) it.nans(), (double) it.infinities()})
                .toArray(double[][]::new);
    }

    static List<ValueRange> unpack(double[][] numbers) {
        return Stream.of(numbers)
                .map(it -> new ValueRange(it[0], it[1], (long) it[2], (long) it[3]))
                .toList();
    }
}
