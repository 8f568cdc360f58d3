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
 */
public record Orbit(Overlap overlap, Arc arc, FieldOfView field, double radius) {
    /** Angles that were rounded to a few digits may leave an arc short by this much. */
    private static final double SLACK = Math.toRadians(0.5);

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
        require(field.near() >= 0, "the axis does not fall on the detector");
        Arc turn = Arc.of(poses, 2 * Math.PI);
        if (turn.isClosed() && field.far() - field.near() > pixel) {
            return new Orbit(Overlap.NEAR_THE_AXIS, turn, field, radius);
        }
        if (parallel) {
            return new Orbit(Overlap.NONE, Arc.of(poses, Math.PI), field, radius);
        }
        require(
                turn.length() >= Math.PI - SLACK,
                "the views cover only %.1f°, and not half a turn".formatted(Math.toDegrees(turn.length())));
        return new Orbit(turn.isClosed() ? Overlap.ALL : Overlap.AT_THE_ENDS, turn, field, radius);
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
        if (overlap != Overlap.NEAR_THE_AXIS && field.far() > 2 * field.near()) {
            warnings.add("the axis is far off centre, and the views do not go all the way round, "
                    + "so only the circle that reaches the detector's nearer edge is true");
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
