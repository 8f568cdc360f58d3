package dev.texel.ops;

/** Takes a pixel of an ideal camera to the place where a real lens put it. */
record Lens(Projection toRays, Radial above, Radial below, Decentring alongX, Decentring alongY, Projection toPixels)
        implements Geometry {
    /** The numerator or the denominator of the radial factor. */
    record Radial(double first, double second, double third) {
        double at(double squaredRadius) {
            return Math.fma(Math.fma(Math.fma(third, squaredRadius, second), squaredRadius, first), squaredRadius, 1);
        }
    }

    /** The tangential and thin-prism coefficients of one axis. */
    record Decentring(double tangential, double firstPrism, double secondPrism) {
        double shift(double along, double across, double squaredRadius, Decentring other) {
            return tangential * (squaredRadius + 2 * along * along)
                    + other.tangential * 2 * along * across
                    + (firstPrism + secondPrism * squaredRadius) * squaredRadius;
        }
    }

    @Override
    public Mapping mapping(Tile tile, Rank rank) {
        Mapping whole = (x, y, _) -> distort(toRays.x().at(x, y), toRays.y().at(x, y));
        return whole.within(tile);
    }

    private Point distort(double x, double y) {
        double squaredRadius = x * x + y * y;
        double radial = above.at(squaredRadius) / below.at(squaredRadius);
        return toPixels.project(
                x * radial + alongX.shift(x, y, squaredRadius, alongY),
                y * radial + alongY.shift(y, x, squaredRadius, alongX));
    }
}
