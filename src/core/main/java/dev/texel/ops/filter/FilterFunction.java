package dev.texel.ops.filter;

/** An interpolating filter along one axis. */
public enum FilterFunction {
    LINEAR(2),
    CATMULL_ROM(4);

    /** How many pixels it blends. */
    final int taps;

    FilterFunction(int taps) {
        this.taps = taps;
    }

    /** The weights of consecutive pixels, and the index of the first. */
    static final class Taps {
        final int first;
        final double[] weights;

        private Taps(int first, double[] weights) {
            this.first = first;
            this.weights = weights;
        }
    }

    Taps around(double coordinate, Precision precision) {
        double limited = Point.limited(coordinate);
        double cell = Math.floor(limited + Point.SNAP);
        double beyond = limited - cell;
        double fraction = precision.choose(beyond < Point.SNAP, 0, beyond);
        return new Taps((int) cell - (taps / 2 - 1), weights(fraction, precision.minus(1, fraction), precision));
    }

    private double[] weights(double fraction, double rest, Precision precision) {
        if (this == LINEAR) {
            return new double[] {rest, fraction};
        }
        // In this form, all but one weight are exactly 0 on a pixel's centre.
        double bulge = precision.times(fraction, rest);
        double lobe = precision.times(-0.5, bulge);
        return new double[] {
            precision.times(lobe, rest),
            precision.fma(bulge, precision.fma(-1.5, fraction, 1), rest),
            precision.fma(bulge, precision.fma(-1.5, rest, 1), fraction),
            precision.times(lobe, fraction)
        };
    }
}
