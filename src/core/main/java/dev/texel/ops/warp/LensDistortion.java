package dev.texel.ops.warp;

import dev.texel.kernel.Maths;
import dev.texel.ops.Chunk;
import dev.texel.ops.chunk.Dimensionality;
import dev.texel.ops.filter.Point;
import java.util.Arrays;

/** Takes a pixel of an ideal camera to the place where a real lens put it. */
public record LensDistortion(ProjectiveMatrix toRays, Lens lens, ProjectiveMatrix toPixels) implements InverseMap {
    /** Takes the direction of a ray to where it leaves the lens. */
    interface Lens {
        Point bend(double x, double y);
    }

    /** OpenCV's usual model. */
    record Rational(Radial numerator, Radial denominator, Decentring alongX, Decentring alongY) implements Lens {
        @Override
        public Point bend(double x, double y) {
            double squaredRadius = x * x + y * y;
            double radial = numerator.at(squaredRadius) / denominator.at(squaredRadius);
            return new Point(
                    x * radial + alongX.shift(x, y, squaredRadius, alongY),
                    y * radial + alongY.shift(y, x, squaredRadius, alongX),
                    0);
        }
    }

    /** OpenCV's fisheye model, in which the distance from the centre is a polynomial of the ray's angle. */
    record Fisheye(Radial firstThree, double fourth) implements Lens {
        @Override
        public Point bend(double x, double y) {
            double radius = Math.sqrt(x * x + y * y);
            double angle = Maths.atan(radius);
            double squared = angle * angle;
            double bent = angle * (firstThree.at(squared) + fourth * (squared * squared) * (squared * squared));
            double factor = radius == 0 ? 1 : bent / radius;
            return new Point(x * factor, y * factor, 0);
        }
    }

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
        Lens lens = new Rational(
                new Radial(d[0], d[1], d[4]),
                new Radial(d[5], d[6], d[7]),
                new Decentring(d[3], d[8], d[9]),
                new Decentring(d[2], d[10], d[11]));
        return new LensDistortion(toRays, lens, toPixels.after(tilt(d[12], d[13])));
    }

    /** Returns the map for the four coefficients of a fisheye. */
    public static InverseMap ofFisheye(ProjectiveMatrix toRays, ProjectiveMatrix toPixels, double[] k) {
        return new LensDistortion(toRays, new Fisheye(new Radial(k[0], k[1], k[2]), k[3]), toPixels);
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
        Point bent = lens.bend(x, y);
        return toPixels.project(bent.x(), bent.y());
    }
}
