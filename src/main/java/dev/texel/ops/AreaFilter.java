package dev.texel.ops;

import dev.texel.data.Double4;

/**
 * The mean over a box around a place, with each pixel taken as a square of one colour. A box that is one pixel wide
 * gives linear interpolation, so axes that grow need no case of their own. Sums can be long, so they are doubles.
 *
 * @param box the length of each side, at least 1
 */
record AreaFilter(Window window, Point box, Opacity opacity) implements Lookup {
    private static final Precision PRECISION = Precision.DOUBLE;

    /** An interval, in coordinates in which pixel i runs from i to i + 1. */
    private record Side(double from, double to) {
        static Side around(double centre, double length) {
            double from = Point.limited(centre) + 0.5 - length / 2;
            return new Side(snapped(from), snapped(from + length));
        }

        private static double snapped(double edge) {
            double whole = Math.rint(edge);
            return Math.abs(edge - whole) < Point.SNAP ? whole : edge;
        }

        int first() {
            return (int) Math.floor(from);
        }

        int end() {
            return (int) Math.ceil(to);
        }

        double overlap(int pixel) {
            return Math.min(to, pixel + 1.0) - Math.max(from, pixel);
        }

        double length() {
            return to - from;
        }
    }

    @Override
    public Double4 at(Point point) {
        Side across = Side.around(point.x(), box.x());
        Side down = Side.around(point.y(), box.y());
        double area = across.length() * down.length();
        if (window.rank() == Rank.PLANE) {
            return opacity.mean(slice(across, down, 0), area);
        }
        Side back = Side.around(point.z(), box.z());
        Double4 sum = Precision.emptySum();
        for (int k = back.first(); k < back.end(); k++) {
            sum = PRECISION.add(
                    sum, back.overlap(k), slice(across, down, window.z().position(k)));
        }
        return opacity.mean(sum, area * back.length());
    }

    private Double4 slice(Side across, Side down, int z) {
        Double4 sum = Precision.emptySum();
        for (int j = down.first(); j < down.end(); j++) {
            sum = PRECISION.add(sum, down.overlap(j), row(across, window.y().position(j), z));
        }
        return sum;
    }

    private Double4 row(Side across, int y, int z) {
        Double4 sum = Precision.emptySum();
        for (int i = across.first(); i < across.end(); i++) {
            Double4 pixel = window.read(window.x().position(i), y, z, PRECISION);
            sum = PRECISION.add(sum, across.overlap(i), opacity.premultiply(pixel, PRECISION));
        }
        return sum;
    }
}
