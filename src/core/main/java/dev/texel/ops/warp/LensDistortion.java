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
    record BrownConrady(RadialFactor radial, Decentring alongX, Decentring alongY) implements Lens {
        @Override
        public Point bend(double x, double y) {
            double squaredRadius = Math.fma(x, x, y * y);
            double factor = alongX.addTo(alongY.addTo(radial.at(squaredRadius), y), x);
            return new Point(
                    Math.fma(x, factor, alongX.shift(squaredRadius)),
                    Math.fma(y, factor, alongY.shift(squaredRadius)),
                    0);
        }
    }

    /** OpenCV's fisheye model, in which the distance from the centre is a polynomial of the ray's angle. */
    record Fisheye(Polynomial firstThree, double fourth) implements Lens {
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

    /** Gives the factor by which a ray's distance from the centre grows. */
    interface RadialFactor {
        double at(double squaredRadius);
    }

    record Polynomial(double first, double second, double third) implements RadialFactor {
        @Override
        public double at(double squaredRadius) {
            return Math.fma(Math.fma(Math.fma(third, squaredRadius, second), squaredRadius, first), squaredRadius, 1);
        }
    }

    record Rational(Polynomial numerator, Polynomial denominator) implements RadialFactor {
        @Override
        public double at(double squaredRadius) {
            return numerator.at(squaredRadius) / denominator.at(squaredRadius);
        }
    }

    /**
     * The tangential and thin-prism terms of one axis, gathered by their powers.
     *
     * @param slope what the radial factor of both axes gains along this one
     */
    record Decentring(double slope, double ofSquare, double ofFourthPower) {
        static Decentring of(double tangential, double firstPrism, double secondPrism) {
            return new Decentring(2 * tangential, tangential + firstPrism, secondPrism);
        }

        double addTo(double factor, double along) {
            return Math.fma(slope, along, factor);
        }

        double shift(double squaredRadius) {
            return Math.fma(ofFourthPower, squaredRadius, ofSquare) * squaredRadius;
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
        Polynomial numerator = new Polynomial(d[0], d[1], d[4]);
        // Most lenses have no denominator, and a division costs as much as all the rest.
        boolean divides = d[5] != 0 || d[6] != 0 || d[7] != 0;
        Lens lens = new BrownConrady(
                divides ? new Rational(numerator, new Polynomial(d[5], d[6], d[7])) : numerator,
                Decentring.of(d[3], d[8], d[9]),
                Decentring.of(d[2], d[10], d[11]));
        return new LensDistortion(toRays, lens, toPixels.after(tilt(d[12], d[13])));
    }

    /** Returns the map for the four coefficients of a fisheye. */
    public static InverseMap ofFisheye(ProjectiveMatrix toRays, ProjectiveMatrix toPixels, double[] k) {
        return new LensDistortion(toRays, new Fisheye(new Polynomial(k[0], k[1], k[2]), k[3]), toPixels);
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
        CoordinateFunction whole = toPixels.isAffine()
                ? (x, y, _) -> onUprightSensor(bent(x, y))
                : (x, y, _) -> onTiltedSensor(bent(x, y));
        return whole.within(chunk);
    }

    private Point bent(int x, int y) {
        return lens.bend(toRays.x().at(x, y), toRays.y().at(x, y));
    }

    private Point onUprightSensor(Point ray) {
        return new Point(toPixels.x().at(ray.x(), ray.y()), toPixels.y().at(ray.x(), ray.y()), 0);
    }

    private Point onTiltedSensor(Point ray) {
        return toPixels.project(ray.x(), ray.y());
    }
}
