package dev.texel.ops.warp;

import dev.texel.data.Double4;
import dev.texel.data.Size;
import dev.texel.ops.filter.Point;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Measures how far apart a matrix puts the result's samples in the source. Past 2, a linear filter skips whole pixels.
 * What counts is the distance between neighbouring rows or planes of samples, so a shear, however steep, does not
 * shrink.
 */
final class Shrinkage {
    private static final double LIMIT = 2 + 1e-6;

    /** A perspective's scale varies smoothly, so it is measured on a coarse grid. */
    private static final int STEPS = 8;

    private Shrinkage() {}

    static boolean isOverTwo(Size source, SamplingGrid grid) {
        if (!(grid.inverseMap() instanceof ProjectiveMatrix given)) {
            return false;
        }
        ProjectiveMatrix matrix = given.facing(source, grid.size());
        if (matrix.isAffine()) {
            return at(matrix, new Point(0, 0, 0), source) > LIMIT;
        }
        // Either picture may be a small part of the other, so the grids of both are tried.
        Stream<Point> ofSource = matrix.inverse().stream()
                .flatMap(forwards -> points(source).map(point -> forwards.project(point.x(), point.y())));
        return Stream.concat(points(grid.size()), ofSource)
                .filter(point -> isIn(grid.size(), point) && isIn(source, matrix.project(point.x(), point.y())))
                .anyMatch(point -> at(matrix, point, source) > LIMIT);
    }

    /** Returns the longest of the steps along the axes, once each is made perpendicular to the shorter ones. */
    private static double at(ProjectiveMatrix matrix, Point at, Size source) {
        List<Double4> steps = new ArrayList<>();
        for (int axis = 0; axis < Math.max(source.dimensions(), 2); axis++) {
            Point from = matrix.apply(at.x(), at.y(), at.z());
            Point to = matrix.apply(at.x() + (axis == 0 ? 1 : 0), at.y() + (axis == 1 ? 1 : 0), axis == 2 ? 1 : 0);
            steps.add(new Double4(to.x() - from.x(), to.y() - from.y(), to.z() - from.z(), 0));
        }
        double longest = 0;
        while (!steps.isEmpty()) {
            steps.sort(Comparator.comparingDouble(step -> step.dot(step)));
            Double4 shortest = steps.removeFirst();
            double squared = shortest.dot(shortest);
            longest = Math.max(longest, Math.sqrt(squared));
            steps.replaceAll(step -> squared == 0 ? step : step.minus(shortest.times(step.dot(shortest) / squared)));
        }
        return longest;
    }

    private static Stream<Point> points(Size size) {
        return IntStream.rangeClosed(0, STEPS)
                .boxed()
                .flatMap(row -> IntStream.rangeClosed(0, STEPS)
                        .mapToObj(column -> new Point(
                                column * (size.width() - 1.0) / STEPS, row * (size.height() - 1.0) / STEPS, 0)));
    }

    private static boolean isIn(Size size, Point point) {
        return point.x() > -1 && point.x() < size.width() && point.y() > -1 && point.y() < size.height();
    }
}
