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
    /** A pass of this many terms repays the compiling of a second loop, for the pixels that reach no edge. */
    private static final double MANY_TERMS = 0x1p27;

    /** Returns the filtered source, under a header that has the size which the passes give. */
    public Operation apply(Source source, List<AxisWeights> passes, Header result) {
        Format format = source.header().format();
        Precision precision = Precision.of(format.component());
        Source filtered = source;
        for (AxisWeights weights : passes) {
            Flats flats = Flats.of(weights, format.component().isScaled());
            filtered = pass(filtered, weights, flats, precision, filtered.equals(source));
        }
        Source sums = filtered;
        AlphaChannel weighted = passes.isEmpty() ? AlphaChannel.NONE : alphaChannel;
        return Operation.of(name, result, chunk -> {
            Chunk.Reader pixels = chunk.pixels(sums);
            return (x, y, z) -> weighted.restore(pixels.getDouble4(x, y, z), precision);
        });
    }

    private Operation pass(Source input, AxisWeights weights, Flats flats, Precision precision, boolean isFirst) {
        Header header = input.header();
        Axis axis = weights.axis();
        Region all = new Span(0, weights.length()).in(Region.of(header.size()), axis);
        Component type = precision.component();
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
            Region held = weights.needed(span, Span.lengthOf(header.size(), axis), border)
                    .in(region, axis);
            Pass pass = new Pass(
                    BorderedImage.of(input, held, border, outside, chunk), weights, factors, flats, precision, weight);
            if (weights.taps() <= PartialSums.MOST_TERMS || Math.abs(weights.step()) <= 1) {
                // A wide blur has an index for each pixel of its source, and no more taps than two rows have pixels.
                return border == Border.MIRROR && sums.size().count() * (double) weights.taps() >= MANY_TERMS
                        ? (x, y, z) -> pass.mirroredSum(region, x, y, z).get()
                        : (x, y, z) -> pass.sum(region, x, y, z).get();
            }
            PartialSums.Total deviations = new PartialSums(
                            chunk, region.sizeIn(sums.size()), header.format().channels(), (a, b) -> a.plus(b))
                    .of(
                            Math.ceilDiv(weights.taps(), PartialSums.PIECE),
                            (x, y, z, piece) -> pass.deviation(region, x, y, z, piece));
            return (x, y, z) -> pass.middle(region, x, y, z).plus(deviations.at(x, y, z));
        });
    }

    private record Pass(
            BorderedImage input,
            AxisWeights weights,
            Image factors,
            Flats flats,
            Precision precision,
            AlphaChannel alphaChannel) {
        /** Mirroring takes longer than a tap's arithmetic, so pixels that reach no edge do without it. */
        Precision.Held mirroredSum(Region corner, int x, int y, int z) {
            int first = first(corner, x, y, z);
            Pass plain = new Pass(input.clamped(), weights, factors, flats, precision, alphaChannel);
            return (first | (along().length() - factors.width() - first)) >= 0
                    ? plain.sum(corner, x, y, z)
                    : sum(corner, x, y, z);
        }

        Precision.Held sum(Region corner, int x, int y, int z) {
            int row = row(x, y, z);
            int first = first(corner, x, y, z);
            int position = along().position(first);
            Precision.Held sum = precision.hold(Precision.emptySum());
            // The value of each channel while it is flat, and NaN otherwise.
            Precision.Held level = precision.hold(Double4.all(Double.NaN));
            for (int tap = 0; tap < factors.width(); tap++) {
                Double4 term = term(corner, x, y, z, along().repeats() ? position : first + tap);
                sum = precision.hold(precision.add(sum.get(), factors.getDouble(tap, row), term));
                if (flats == Flats.DETECTED) {
                    level = precision.hold(precision.whereEqual(term, level.get(), tap == 0));
                }
                position = along().next(position);
            }
            return flats == Flats.DETECTED ? precision.hold(precision.unlessNaN(level.get(), sum.get())) : sum;
        }

        /** Returns the weighted sum of how far one piece of the taps lies from the {@link #middle}: 0 where all is flat. */
        Double4 deviation(Region corner, int x, int y, int z, int piece) {
            Double4 middle = middle(corner, x, y, z);
            int first = piece * PartialSums.PIECE;
            int position = position(corner, x, y, z, first);
            Double4 sum = Precision.emptySum();
            for (int tap = first; tap < Math.min(first + PartialSums.PIECE, factors.width()); tap++) {
                sum = Precision.DOUBLE.add(
                        sum,
                        factors.getDouble(tap, row(x, y, z)),
                        term(corner, x, y, z, position).minus(middle));
                position = along().next(position);
            }
            return sum;
        }

        /** Returns the value at the middle tap, or 0 where that is not finite. */
        Double4 middle(Region corner, int x, int y, int z) {
            Double4 term = term(corner, x, y, z, position(corner, x, y, z, factors.width() / 2));
            return new Double4(finite(term.x()), finite(term.y()), finite(term.z()), finite(term.w()));
        }

        private static double finite(double value) {
            return Math.abs(value) <= Double.MAX_VALUE ? value : 0;
        }

        private int position(Region corner, int x, int y, int z, int tap) {
            return along().position(first(corner, x, y, z) + tap);
        }

        private int first(Region corner, int x, int y, int z) {
            return weights.first().of(onAxis(corner.x(), corner.y(), corner.z()) + onAxis(x, y, z));
        }

        private int row(int x, int y, int z) {
            return Math.min(onAxis(x, y, z), factors.height() - 1);
        }

        private Double4 term(Region corner, int x, int y, int z, int position) {
            Axis axis = weights.axis();
            Double4 pixel = input.read(
                    axis == Axis.X ? position : corner.x() + x,
                    axis == Axis.Y ? position : corner.y() + y,
                    axis == Axis.Z ? position : corner.z() + z,
                    precision);
            return alphaChannel.premultiply(pixel, precision);
        }

        private BorderedAxis along() {
            return weights.axis() == Axis.X ? input.x() : weights.axis() == Axis.Y ? input.y() : input.z();
        }

        private int onAxis(int x, int y, int z) {
            return weights.axis() == Axis.X ? x : weights.axis() == Axis.Y ? y : z;
        }
    }
}
