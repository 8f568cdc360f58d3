package dev.texel.ops.filter;

import dev.texel.data.Component;
import dev.texel.data.Double4;
import dev.texel.data.Format;
import dev.texel.data.Header;
import dev.texel.data.Image;
import dev.texel.data.Region;
import dev.texel.data.Source;
import dev.texel.ops.Axis;
import dev.texel.ops.Border;
import dev.texel.ops.Chunk;
import dev.texel.ops.Operation;
import dev.texel.ops.chunk.Dimensionality;
import dev.texel.ops.chunk.Span;
import java.util.List;

/**
 * A filter that is applied along one axis after another. Between the passes, pixels are floats or doubles whose colour
 * is weighted by opacity, so the result is rounded to its type once.
 *
 * @param fill the constant border, in stored numbers
 */
public record SeparablePasses(String name, Border border, Double4 fill, AlphaChannel alphaChannel) {
    /** Returns the filtered source, under a header that has the size which the passes give. */
    public Operation apply(Source source, List<AxisWeights> passes, Header result) {
        Format format = source.header().format();
        Precision precision = Precision.of(format.component());
        Source filtered = source;
        for (AxisWeights weights : passes) {
            filtered = pass(filtered, weights, precision, filtered.equals(source));
        }
        Source sums = filtered;
        AlphaChannel weighted = passes.isEmpty() ? AlphaChannel.NONE : alphaChannel;
        return Operation.of(name, result, chunk -> {
            Chunk.Reader pixels = chunk.pixels(sums);
            return (x, y, z) -> weighted.restore(pixels.getDouble4(x, y, z), precision);
        });
    }

    private Operation pass(Source input, AxisWeights weights, Precision precision, boolean isFirst) {
        Header header = input.header();
        Axis axis = weights.axis();
        Region all = new Span(0, weights.length()).in(Region.of(header.size()), axis);
        Component type = precision == Precision.SINGLE ? Component.FLOAT32 : Component.FLOAT64;
        Header sums = header.withFormat(new Format(type, header.format().channels()))
                .withSize(Dimensionality.sizeLike(header.size(), all.width(), all.height(), all.depth()));
        Source table = weights.table(new Format(type, 1));
        AlphaChannel weight = isFirst ? alphaChannel : AlphaChannel.NONE;
        Double4 outside = isFirst ? fill : alphaChannel.premultiply(fill, precision);
        return Operation.of(name, sums, chunk -> {
            Region region = chunk.region();
            Span span = Span.of(region, axis);
            Span rows = weights.rows() == 1 ? new Span(0, 1) : span;
            Image factors = chunk.image(table, 0, new Region(0, rows.start(), 0, weights.taps(), rows.length(), 1));
            Region held =
                    needed(weights, span, Span.lengthOf(header.size(), axis)).in(region, axis);
            Pass pass = new Pass(
                    BorderedImage.of(input, held, border, outside, chunk), weights, factors, precision, weight);
            return (x, y, z) -> pass.at(region, x, y, z);
        });
    }

    private Span needed(AxisWeights weights, Span span, int length) {
        int one = weights.first(span.start());
        int other = weights.first(span.last());
        return new BorderedAxis(border, length, new Span(0, length))
                .covering(Math.min(one, other), Math.max(one, other) + weights.taps() - 1);
    }

    private record Pass(
            BorderedImage input, AxisWeights weights, Image factors, Precision precision, AlphaChannel alphaChannel) {
        Double4 at(Region corner, int x, int y, int z) {
            Axis axis = weights.axis();
            BorderedAxis along = axis == Axis.X ? input.x() : axis == Axis.Y ? input.y() : input.z();
            int index = axis == Axis.X ? x : axis == Axis.Y ? y : z;
            int start = axis == Axis.X ? corner.x() : axis == Axis.Y ? corner.y() : corner.z();
            int row = Math.min(index, factors.height() - 1);
            int position = along.position(weights.first(start + index));
            Double4 sum = Precision.emptySum();
            Double4 last = Double4.ZERO;
            boolean flat = weights.averages();
            for (int tap = 0; tap < factors.width(); tap++) {
                Double4 pixel = input.read(
                        axis == Axis.X ? position : corner.x() + x,
                        axis == Axis.Y ? position : corner.y() + y,
                        axis == Axis.Z ? position : corner.z() + z,
                        precision);
                Double4 term = alphaChannel.premultiply(pixel, precision);
                sum = precision.add(sum, factors.getDouble(tap, row), term);
                flat &= tap == 0 || precision.isEqual(term, last);
                last = term;
                position = along.next(position);
            }
            // Rounded weights do not add up to exactly 1, but the mean of a flat region must be its value.
            return precision.choose(flat, last, sum);
        }
    }
}
