package dev.texel.ops.filter;

import dev.texel.ops.Axis;

/** A place in an image. */
public record Point(double x, double y, double z) {
    /**
     * A coordinate this near a whole number, or a half, counts as exactly on it. So the rounding error of a ratio such
     * as 1/3 neither decides which pixel is nearest, nor gives weight to a neighbour that may be NaN. The distance is
     * far above a double's rounding error, and far too small to see.
     */
    public static final double SNAP = 0x1p-30;

    /** No image is longer than this, and twice it still fits an int. */
    public static final int FAR = 1 << 29;

    /** Returns the coordinate limited to ±{@link #FAR}. NaN counts as far before the image. */
    public static double limited(double coordinate) {
        double above = coordinate >= -FAR ? coordinate : -FAR;
        return above < FAR ? above : FAR;
    }

    /** Returns the distance from the origin. */
    double length() {
        return Math.sqrt(x * x + y * y + z * z);
    }

    public double get(Axis axis) {
        return switch (axis) {
            case X -> x;
            case Y -> y;
            case Z -> z;
        };
    }
}
