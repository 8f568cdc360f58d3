package dev.texel.ops.filter;

import dev.texel.data.Double4;
import dev.texel.ops.chunk.Dimensionality;

/**
 * The mean over a box around a place, with each pixel taken as a square of one colour. A box that is one pixel wide
 * gives linear interpolation, so axes that grow need no case of their own. Sums can have many terms, so they are
 * doubles, except {@linkplain FloatAreaFilter for float16}.
 *
 * @param box the length of each side, at least 1
 */
public record AreaFilter(BorderedImage input, Point box, AlphaChannel alphaChannel) implements Resampler {
    private static final Precision PRECISION = Precision.DOUBLE;

    /** The pixels of a side that one index visits. */
    private interface Run {
        int first();

        int end();

        /** Returns how much of the side is covered by a pixel and by the border's copies of it. */
        double overlap(int pixel);

        /** Returns this run, where the border does not repeat, and so all but its ends are covered whole. */
        default FloatAreaFilter.Run inFloats() {
            return new FloatAreaFilter.Run(first(), end() - 1, (float) overlap(first()), 1, (float) overlap(end() - 1));
        }
    }

    /**
     * The box's interval on one axis, in coordinates in which pixel i runs from i to i + 1. Pixels that the border
     * makes equal are visited once, so the source's length bounds the work, however long the interval is.
     */
    private record Side(BorderedAxis axis, double from, double to) implements Run {
        static Side around(BorderedAxis axis, double centre, double length) {
            double from = Point.limited(centre) + 0.5 - length / 2;
            return new Side(axis, snapped(from), snapped(from + length));
        }

        private static double snapped(double edge) {
            double whole = Math.rint(edge);
            return Math.abs(edge - whole) < Point.SNAP ? whole : edge;
        }

        @Override
        public int first() {
            int first = (int) Math.floor(from);
            return axis.repeats() ? first : Math.min(Math.max(first, -1), axis.length());
        }

        @Override
        public int end() {
            int end = (int) Math.ceil(to);
            return axis.repeats()
                    ? first() + Math.min(end - first(), axis.period())
                    : Math.min(Math.max(end, 0), axis.length() + 1);
        }

        @Override
        public double overlap(int pixel) {
            if (axis.repeats()) {
                return coveredUpTo(to - pixel) - coveredUpTo(from - pixel);
            }
            double start = pixel < 0 ? from : Math.max(from, pixel);
            return (pixel < axis.length() ? Math.min(to, pixel + 1.0) : to) - start;
        }

        /** Returns how much of the axis from 0 to a place is covered by pixel 0 and its repeats. */
        private double coveredUpTo(double place) {
            double periods = Math.floor(place / axis.period());
            return periods + Math.min(place - periods * axis.period(), 1);
        }

        double length() {
            return to - from;
        }
    }

    private record PartOfSide(Side side, int first, int end) implements Run {
        @Override
        public double overlap(int pixel) {
            return side.overlap(pixel);
        }
    }

    /** The cutting of one side into runs of some length. */
    private record Cut(int length, int count) {
        static Cut of(int pixels, int longest) {
            int count = Math.ceilDiv(pixels, longest);
            return new Cut(Math.ceilDiv(pixels, count), count);
        }

        Run run(Side side, int index) {
            int first = side.first() + index * length;
            return new PartOfSide(side, first, Math.min(first + length, side.end()));
        }
    }

    /** The cutting of a box into blocks of no more than {@link PartialSums#PIECE} pixels. */
    public static final class Pieces {
        private final Cut x;
        private final Cut y;
        private final Cut z;

        private Pieces(int columns, int rows, int slices) {
            x = Cut.of(columns, PartialSums.PIECE);
            y = Cut.of(rows, PartialSums.PIECE / x.length);
            z = Cut.of(slices, PartialSums.PIECE / x.length / y.length);
        }

        public int count() {
            return Math.multiplyExact(Math.multiplyExact(x.count, y.count), z.count);
        }
    }

    /** Tells whether a box can hold too many pixels for one index. */
    public boolean needsPieces() {
        return (double) mostPixels(input.x(), box.x()) * mostPixels(input.y(), box.y()) * mostSlices()
                > PartialSums.MOST_TERMS;
    }

    public Pieces pieces() {
        return new Pieces(mostPixels(input.x(), box.x()), mostPixels(input.y(), box.y()), mostSlices());
    }

    private int mostSlices() {
        return input.dimensionality() == Dimensionality.PLANE ? 1 : mostPixels(input.z(), box.z());
    }

    /** Returns the most pixels that a side of some length visits, wherever it lies. */
    private static int mostPixels(BorderedAxis axis, double length) {
        return (int) Math.min(Math.ceil(length) + 1, axis.repeats() ? axis.period() : axis.length() + 2);
    }

    @Override
    public Double4 at(Point point) {
        Side across = across(point);
        Side down = down(point);
        double area = across.length() * down.length();
        Side back = back(point);
        return alphaChannel.mean(sum(across, down, back), extruded(area, back));
    }

    /** Returns the weighted sum of one piece of the box around a point. */
    public Double4 sum(Point point, Pieces pieces, int piece) {
        int row = piece / pieces.x.count;
        return sum(
                pieces.x.run(across(point), piece % pieces.x.count),
                pieces.y.run(down(point), row % pieces.y.count),
                pieces.z.run(back(point), row / pieces.y.count));
    }

    /** Returns the mean of the box around a point, given the sum of all of it. */
    public Double4 mean(Point point, Double4 sum) {
        double area = across(point).length() * down(point).length();
        return alphaChannel.mean(sum, extruded(area, back(point)));
    }

    private double extruded(double area, Side back) {
        return input.dimensionality() == Dimensionality.PLANE ? area : area * back.length();
    }

    private Side across(Point point) {
        return Side.around(input.x(), point.x(), box.x());
    }

    private Side down(Point point) {
        return Side.around(input.y(), point.y(), box.y());
    }

    private Side back(Point point) {
        return Side.around(input.z(), point.z(), box.z());
    }

    private Double4 sum(Run across, Run down, Run back) {
        FloatAreaFilter inFloats = new FloatAreaFilter(input, alphaChannel);
        if (inFloats.serves()) {
            return inFloats.sum(across.inFloats(), down.inFloats(), back.inFloats())
                    .inDoubles();
        }
        if (input.dimensionality() == Dimensionality.PLANE) {
            return slice(across, down, 0);
        }
        Double4 sum = Precision.emptySum();
        for (int k = back.first(); k < back.end(); k++) {
            sum = PRECISION.add(
                    sum, back.overlap(k), slice(across, down, input.z().position(k)));
        }
        return sum;
    }

    private Double4 slice(Run across, Run down, int z) {
        Double4 sum = Precision.emptySum();
        for (int j = down.first(); j < down.end(); j++) {
            sum = PRECISION.add(sum, down.overlap(j), row(across, input.y().position(j), z));
        }
        return sum;
    }

    private Double4 row(Run across, int y, int z) {
        if (input.image().format().component().isScaled() && !input.x().repeats()) {
            return rowOfIntegers(across, y, z);
        }
        Double4 sum = Precision.emptySum();
        for (int i = across.first(); i < across.end(); i++) {
            sum = plus(sum, across.overlap(i), i, y, z);
        }
        return sum;
    }

    /** All pixels between the first and the last are covered whole, so they need no doubles. */
    private Double4 rowOfIntegers(Run across, int y, int z) {
        int first = across.first();
        int last = across.end() - 1;
        LongSum whole = LongSum.ZERO;
        for (int i = first + 1; i < last; i++) {
            whole = whole.plus(1, LongSum.premultiplied(input.readInts(i, y, z), alphaChannel));
        }
        Double4 sum = plus(whole.inDoubles(), first <= last ? across.overlap(first) : 0, first, y, z);
        return plus(sum, first < last ? across.overlap(last) : 0, last, y, z);
    }

    private Double4 plus(Double4 sum, double weight, int i, int y, int z) {
        Double4 pixel = input.read(input.x().position(i), y, z, PRECISION);
        return PRECISION.add(sum, weight, alphaChannel.premultiply(pixel, PRECISION));
    }
}
