package dev.texel.ops.filter;

import dev.texel.data.Double4;
import dev.texel.ops.chunk.Dimensionality;

/**
 * The mean over a box around a place, with each pixel taken as a square of one colour. A box that is one pixel wide
 * gives linear interpolation, so axes that grow need no case of their own. Sums can have many terms, so they are
 * doubles.
 *
 * @param box the length of each side, at least 1
 */
public record AreaFilter(BorderedImage input, Point box, AlphaChannel alphaChannel) implements Resampler {
    private static final Precision PRECISION = Precision.DOUBLE;

    /**
     * The box's interval on one axis, in coordinates in which pixel i runs from i to i + 1. Pixels that the border
     * makes equal are visited once, so the source's length bounds the work, however long the interval is.
     */
    private record Side(BorderedAxis axis, double from, double to) {
        static Side around(BorderedAxis axis, double centre, double length) {
            double from = Point.limited(centre) + 0.5 - length / 2;
            return new Side(axis, snapped(from), snapped(from + length));
        }

        private static double snapped(double edge) {
            double whole = Math.rint(edge);
            return Math.abs(edge - whole) < Point.SNAP ? whole : edge;
        }

        int first() {
            int first = (int) Math.floor(from);
            return axis.repeats() ? first : Math.min(Math.max(first, -1), axis.length());
        }

        int end() {
            int end = (int) Math.ceil(to);
            return axis.repeats()
                    ? first() + Math.min(end - first(), axis.period())
                    : Math.min(Math.max(end, 0), axis.length() + 1);
        }

        /** Returns how much of the interval is covered by a pixel and by the border's copies of it. */
        double overlap(int pixel) {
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

    @Override
    public Double4 at(Point point) {
        Side across = Side.around(input.x(), point.x(), box.x());
        Side down = Side.around(input.y(), point.y(), box.y());
        double area = across.length() * down.length();
        if (input.dimensionality() == Dimensionality.PLANE) {
            return alphaChannel.mean(slice(across, down, 0), area);
        }
        Side back = Side.around(input.z(), point.z(), box.z());
        Double4 sum = Precision.emptySum();
        for (int k = back.first(); k < back.end(); k++) {
            sum = PRECISION.add(
                    sum, back.overlap(k), slice(across, down, input.z().position(k)));
        }
        return alphaChannel.mean(sum, area * back.length());
    }

    private Double4 slice(Side across, Side down, int z) {
        Double4 sum = Precision.emptySum();
        for (int j = down.first(); j < down.end(); j++) {
            sum = PRECISION.add(sum, down.overlap(j), row(across, input.y().position(j), z));
        }
        return sum;
    }

    private Double4 row(Side across, int y, int z) {
        Double4 sum = Precision.emptySum();
        for (int i = across.first(); i < across.end(); i++) {
            Double4 pixel = input.read(input.x().position(i), y, z, PRECISION);
            sum = PRECISION.add(sum, across.overlap(i), alphaChannel.premultiply(pixel, PRECISION));
        }
        return sum;
    }
}
