package dev.texel.ops.warp;

import dev.texel.ops.chunk.Chunk;
import dev.texel.ops.chunk.Dimensionality;
import dev.texel.ops.filter.Point;
import java.util.Arrays;

/** Takes a pixel of an ideal camera to the place where a real lens put it. */
public record LensDistortion(
        ProjectiveMatrix toRays,
        Radial numerator,
        Radial denominator,
        Decentring alongX,
        Decentring alongY,
        ProjectiveMatrix toPixels)
        implements InverseMap {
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

    /**
     * Returns the map for all 14 of OpenCV's coefficients. With no distortion it is the identity, which copies pixels.
     */
    public static InverseMap of(ProjectiveMatrix toRays, ProjectiveMatrix toPixels, double[] distortion) {
        double[] d = distortion;
        if (Arrays.stream(d).allMatch(coefficient -> coefficient == 0)) {
            return ProjectiveMatrix.IDENTITY;
        }
        return new LensDistortion(
                toRays,
                new Radial(d[0], d[1], d[4]),
                new Radial(d[5], d[6], d[7]),
                new Decentring(d[3], d[8], d[9]),
                new Decentring(d[2], d[10], d[11]),
                toPixels.after(tilt(d[12], d[13])));
    }

    /** Returns the projection onto a sensor that is turned about x, and then about y. */
    private static ProjectiveMatrix tilt(double aboutX, double aboutY) {
        double cosX = StrictMath.cos(aboutX);
        double sinX = StrictMath.sin(aboutX);
        double cosY = StrictMath.cos(aboutY);
        double sinY = StrictMath.sin(aboutY);
        return ProjectiveMatrix.ofPlane(cosX, 0, 0, -sinX * sinY, cosY, 0, sinY, -cosY * sinX, cosY * cosX);
    }

    @Override
    public CoordinateFunction coordinates(Chunk chunk, Dimensionality dimensionality) {
        CoordinateFunction whole =
                (x, y, _) -> distort(toRays.x().at(x, y), toRays.y().at(x, y));
        return whole.within(chunk);
    }

    private Point distort(double x, double y) {
        double squaredRadius = x * x + y * y;
        double radial = numerator.at(squaredRadius) / denominator.at(squaredRadius);
        return toPixels.project(
                x * radial + alongX.shift(x, y, squaredRadius, alongY),
                y * radial + alongY.shift(y, x, squaredRadius, alongX));
    }
}
