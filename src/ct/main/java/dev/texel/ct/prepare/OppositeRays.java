package dev.texel.ct.prepare;

import dev.texel.ct.Scan;
import dev.texel.ct.geometry.Arc;
import dev.texel.ct.geometry.Heading;
import dev.texel.ct.geometry.Pose;
import dev.texel.ct.geometry.Vec3;
import dev.texel.ct.prepare.Slopes.Between;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/**
 * Pairs of rays that measure one line from its two ends, and so agree if the axis is where it is thought to be. Half a
 * turn has them only at its seam, where both ends of the scan are continued by half a step.
 */
final class OppositeRays {
    /** The most pairs for one distance from the axis. */
    private static final int MOST_ANGLES = 64;

    /** The ends of a scan are continued by at most this many steps beyond its arc, in all. */
    private static final double MOST_MISSING_STEPS = 2;

    private final Arc arc;
    private final double[] offsets;
    private final List<Line> lines = new ArrayList<>();

    /** The pairs at one distance from the axis, whose rays fall these many columns from the axis's. */
    private record Line(double column, double opposite, List<Between> views, List<Between> oppositeViews) {}

    /** Sums of squares over some pairs: of the differences, and of the slopes themselves. */
    record Match(long pairs, double difference, double energy) {
        /** Returns 0 for rays that agree, and about 1 for unrelated ones. */
        double mismatch() {
            return difference / energy;
        }
    }

    /** Takes a pair of columns about every {@code spacing} pixels, up to this far from the axis. */
    OppositeRays(Pose pose, Arc arc, double spacing, double reach) {
        this.arc = arc;
        offsets =
                arc.groups().stream().mapToDouble(group -> arc.offset(group[0])).toArray();
        Heading heading = Heading.of(pose);
        double radius = pose.beam() == Scan.Beam.PARALLEL ? Double.POSITIVE_INFINITY : heading.radius();
        double axis = pose.shadow(Vec3.ZERO).x();
        double pixel = Math.abs(heading.miss(axis + 1, pose.shadow(Vec3.ZERO).y()));
        int count = (int) (reach / spacing);
        for (int i = -count; i < count; i++) {
            double aside = (i + 0.5) * spacing * pixel;
            addLine(
                    pose.shadow(heading.aside().times(aside)).x() - axis,
                    pose.shadow(heading.aside().times(-aside)).x() - axis,
                    Math.PI - 2 * StrictMath.atan(aside / radius));
        }
    }

    boolean isEmpty() {
        return lines.isEmpty();
    }

    /** Compares the pairs that lie on a detector of this width, if the axis falls on this column. */
    Match compare(Slopes slopes, int width, double centre) {
        long pairs = 0;
        double difference = 0;
        double energy = 0;
        for (Line line : lines) {
            double column = centre + line.column();
            double opposite = centre + line.opposite();
            if (Math.min(column, opposite) < 0 || Math.max(column, opposite) >= width - 1) {
                continue;
            }
            for (int sinogram = 0; sinogram < slopes.sinograms(); sinogram++) {
                for (int i = 0; i < line.views().size(); i++) {
                    double one = slopes.at(sinogram, line.views().get(i), column);
                    double other = -slopes.at(sinogram, line.oppositeViews().get(i), opposite);
                    difference += (one - other) * (one - other);
                    pairs++;
                    energy += one * one + other * other;
                }
            }
        }
        return new Match(pairs, difference, energy);
    }

    /** @param apart the angle from a ray's view to that of its opposite */
    private void addLine(double column, double opposite, double apart) {
        double room = arc.isClosed() ? arc.length() : arc.length() - apart;
        if (offsets.length < 2 || room < -MOST_MISSING_STEPS * arc.step()) {
            return;
        }
        int count = Math.clamp(Math.round(room / arc.step()), 1, MOST_ANGLES);
        Between[] views = new Between[count];
        Between[] oppositeViews = new Between[count];
        for (int i = 0; i < count; i++) {
            double offset = (i + 0.5) * room / count;
            views[i] = between(offset);
            oppositeViews[i] = between(offset + apart);
        }
        lines.add(new Line(column, opposite, List.of(views), List.of(oppositeViews)));
    }

    private Between between(double angle) {
        double offset = arc.isClosed() ? angle % arc.length() : angle;
        int found = Arrays.binarySearch(offsets, offset);
        int before = found >= 0 ? found : -found - 2;
        int last = offsets.length - 1;
        if (arc.isClosed() && (before < 0 || before == last)) {
            double past = offset - offsets[last] + (before < 0 ? arc.length() : 0);
            return new Between(last, 0, past / (offsets[0] + arc.length() - offsets[last]));
        }
        before = Math.clamp(before, 0, last - 1);
        int after = before + 1;
        // Continuing an end from two views at nearly one angle would magnify their noise.
        while (offset < offsets[0] && after < last && offsets[after] - offsets[0] < arc.step() / 2) {
            after++;
        }
        while (offset > offsets[last] && before > 0 && offsets[last] - offsets[before] < arc.step() / 2) {
            before--;
        }
        return new Between(before, after, (offset - offsets[before]) / (offsets[after] - offsets[before]));
    }
}
