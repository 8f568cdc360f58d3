package dev.texel.ct.fbp;

import dev.texel.ct.Scan;
import dev.texel.ct.geometry.Arc;
import dev.texel.ct.geometry.FieldOfView;
import dev.texel.ct.geometry.Heading;
import dev.texel.ct.geometry.Pose;
import java.util.ArrayList;
import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.function.ToDoubleFunction;

/**
 * What decides how much each ray of a circular scan counts. A line that two rays measure must count once.
 *
 * @param arc along which the views' shares are measured
 * @param radius from the source to the axis, which is infinite for parallel rays
 * @param pixel a pixel's width at the axis
 */
public record Orbit(Overlap overlap, Arc arc, FieldOfView field, double radius, double pixel) {
    /** Angles that were rounded to a few digits may leave an arc short by this much. */
    private static final double SLACK = Math.toRadians(0.5);

    /** Across fewer columns than this to each side of the axis, the weights change too fast for the pixels to follow. */
    private static final int LEAST_OVERLAP = 8;

    /** An object may well fill the detector's longer side, if that is this many times as long as the shorter. */
    private static final double LOPSIDED = 1.25;

    /** Which lines are measured twice. */
    enum Overlap {
        /** None: parallel views half a turn apart are taken for repeats, and split their share. */
        NONE,
        /** All, in a full turn. */
        ALL,
        /** Those near the axis, in a full turn whose detector reaches further to one side. */
        NEAR_THE_AXIS,
        /** Those at the ends of a short scan. */
        AT_THE_ENDS
    }

    /** Throws {@link IllegalArgumentException} if filtered back-projection cannot reconstruct the scan. */
    public static Orbit of(Scan scan, List<Pose> poses) {
        boolean parallel = scan.beam() == Scan.Beam.PARALLEL;
        double radius = parallel
                ? Double.POSITIVE_INFINITY
                : Heading.of(poses.getFirst()).radius();
        double pixel = scan.pixelWidth()
                * (parallel ? 1 : radius / poses.getFirst().direction(0, 0).length());
        if (parallel) {
            require(
                    poses.stream()
                            .allMatch(pose -> Math.abs(pose.source().unit().z()) * scan.columns() <= 2),
                    "the rays are not square to the z axis");
        } else {
            require(spread(poses, pose -> pose.source().z()) <= 2 * pixel, "the source does not stay at one height");
            require(
                    spread(poses, pose -> Heading.of(pose).radius()) <= 0.01 * radius,
                    "the source does not stay on a circle about the z axis");
        }
        FieldOfView field = FieldOfView.of(poses, scan.columns(), scan.rows());
        require(field.near() >= -pixel / 2, "the axis does not fall on the detector");
        Arc directions = Arc.of(poses, Math.PI);
        require(directions.groups().size() > 1, "all views look along one line");
        Arc turn = Arc.of(poses, 2 * Math.PI);
        if (turn.isClosed() && field.far() - field.near() > pixel) {
            return new Orbit(Overlap.NEAR_THE_AXIS, turn, field, radius, pixel);
        }
        if (parallel) {
            return new Orbit(Overlap.NONE, directions, field, radius, pixel);
        }
        require(
                turn.length() >= Math.PI - SLACK,
                "the views cover only %.1f°, and not half a turn".formatted(Math.toDegrees(turn.length())));
        return new Orbit(turn.isClosed() ? Overlap.ALL : Overlap.AT_THE_ENDS, turn, field, radius, pixel);
    }

    /** Returns what the scan lacks for a true result. */
    public List<String> warnings() {
        List<String> warnings = new ArrayList<>();
        double needed = Math.PI + 2 * StrictMath.asin(field.near() / radius);
        if (arc.length() < needed - SLACK) {
            warnings.add("the views cover %.1f° of the %.1f° that the field of view needs, so expect streaks and wrong "
                            .formatted(Math.toDegrees(arc.length()), Math.toDegrees(needed))
                    + "values: an iterative method does better");
        }
        if (arc.hole() > 0) {
            warnings.add(
                    "the views leave a gap of %.1f° within their arc, so expect streaks: an iterative method does better"
                            .formatted(Math.toDegrees(arc.hole())));
        }
        if (overlap != Overlap.NEAR_THE_AXIS && field.far() > LOPSIDED * field.near() + pixel) {
            warnings.add("the axis is far off centre, and the views do not go all the way round, "
                    + "so only the circle that reaches the detector's nearer edge is true");
        }
        if (overlap == Overlap.NEAR_THE_AXIS && field.near() < Math.min(LEAST_OVERLAP * pixel, field.far() / 2)) {
            warnings.add("the axis is within %d columns of the detector's edge, so values near it are wrong"
                    .formatted(LEAST_OVERLAP));
        }
        return List.copyOf(warnings);
    }

    private static double spread(List<Pose> poses, ToDoubleFunction<Pose> measure) {
        DoubleSummaryStatistics range = poses.stream().mapToDouble(measure).summaryStatistics();
        return range.getMax() - range.getMin();
    }

    private static void require(boolean condition, String fault) {
        if (!condition) {
            throw new IllegalArgumentException(
                    "filtered back-projection cannot reconstruct this scan, since %s: iterate, with SIRT or CGLS"
                            .formatted(fault));
        }
    }
}
