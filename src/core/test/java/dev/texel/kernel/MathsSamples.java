package dev.texel.kernel;

import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.DoubleStream;

/** Seeded arguments that reach every path of {@link Maths}. A function of one argument ignores the second. */
final class MathsSamples {
    record Arguments(double a, double b) {}

    private MathsSamples() {}

    /** Returns every pair of the values that have special rules, or lie at the edge of a path. */
    static List<Arguments> edges() {
        double[] edges = DoubleStream.concat(
                        DoubleStream.of(
                                0, 0.5, 1, 2, 3, 2.5, 0x1p17, 0x1p30, 0x1p24 - 1, 0x1p53 - 1, 89, 104, 710, 746),
                        DoubleStream.of(
                                Double.MIN_VALUE,
                                Double.MIN_NORMAL,
                                Double.MAX_VALUE,
                                Float.MIN_VALUE,
                                Float.MAX_VALUE,
                                Double.POSITIVE_INFINITY,
                                Double.NaN))
                .flatMap(x -> DoubleStream.of(x, -x))
                .toArray();
        List<Arguments> pairs = new ArrayList<>();
        for (double a : edges) {
            for (double b : edges) {
                pairs.add(new Arguments(a, b));
            }
        }
        return pairs;
    }

    static List<Arguments> random(int count) {
        var random = new SplittableRandom(7);
        List<Arguments> pairs = new ArrayList<>();
        // The double and the float that lie nearest to a multiple of π/2.
        pairs.add(new Arguments(6381956970095103.0 * 0x1p797, 1));
        pairs.add(new Arguments(16367173.0 * 0x1p72, 1));
        while (pairs.size() < count) {
            double a = any(random);
            pairs.add(new Arguments(a, random.nextBoolean() ? any(random) : exponentFor(a, random)));
        }
        return pairs;
    }

    /** Returns an exponent that puts the power anywhere in the range of a float, or of a double. */
    private static double exponentFor(double base, SplittableRandom random) {
        double logarithm = random.nextBoolean() ? random.nextDouble(-104, 89) : random.nextDouble(-746, 710);
        double exponent = logarithm / StrictMath.log(Math.abs(base));
        return base < 0 ? Math.rint(exponent) : exponent;
    }

    private static double any(SplittableRandom random) {
        return switch (random.nextInt(8)) {
            case 0 -> Double.longBitsToDouble(random.nextLong());
            case 1 -> Float.intBitsToFloat(random.nextInt());
            case 2 -> random.nextDouble(-1, 1);
            case 3 -> random.nextDouble(-4, 4);
            case 4 -> random.nextDouble(-750, 750);
            case 5 -> 1 + Math.scalb(random.nextDouble(-1, 1), -random.nextInt(50));
            case 6 -> Math.PI / 2 * (double) (random.nextLong() >> random.nextInt(28, 62));
            default -> Math.scalb(random.nextDouble(-1, 1), random.nextInt(-60, 60));
        };
    }
}
