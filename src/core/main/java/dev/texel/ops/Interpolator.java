package dev.texel.ops;

import dev.texel.data.Double4;

/** The precise and cubic filters, for every format and border: along x, then y, then z. */
record Interpolator(Window window, Curve curve, Precision precision, Opacity opacity) implements Lookup {
    @Override
    public Double4 at(Point point) {
        Curve.Taps across = curve.around(point.x(), precision);
        Curve.Taps down = curve.around(point.y(), precision);
        int[] columns = positions(window.x(), across);
        int[] rows = positions(window.y(), down);
        if (window.rank() == Rank.PLANE) {
            return opacity.restore(slice(columns, across, rows, down, 0), precision);
        }
        Curve.Taps back = curve.around(point.z(), precision);
        int[] slices = positions(window.z(), back);
        Double4 sum = Precision.emptySum();
        for (int k = 0; k < curve.taps; k++) {
            sum = precision.add(sum, back.weights[k], slice(columns, across, rows, down, slices[k]));
        }
        return opacity.restore(sum, precision);
    }

    private Double4 slice(int[] columns, Curve.Taps across, int[] rows, Curve.Taps down, int z) {
        Double4 sum = Precision.emptySum();
        for (int j = 0; j < curve.taps; j++) {
            sum = precision.add(sum, down.weights[j], row(columns, across, rows[j], z));
        }
        return sum;
    }

    private Double4 row(int[] columns, Curve.Taps across, int y, int z) {
        Double4 sum = Precision.emptySum();
        for (int i = 0; i < curve.taps; i++) {
            Double4 pixel = window.read(columns[i], y, z, precision);
            sum = precision.add(sum, across.weights[i], opacity.premultiply(pixel, precision));
        }
        return sum;
    }

    private int[] positions(Line line, Curve.Taps taps) {
        int[] positions = new int[curve.taps];
        positions[0] = line.position(taps.first);
        for (int i = 1; i < curve.taps; i++) {
            positions[i] = line.next(positions[i - 1]);
        }
        return positions;
    }
}
