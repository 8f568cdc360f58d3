package dev.texel.ct.prepare;

import dev.texel.ct.geometry.Arc;
import dev.texel.ct.geometry.Pose;
import dev.texel.ct.prepare.OppositeRays.Match;
import dev.texel.data.Image;
import dev.texel.data.Size;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.OptionalDouble;
import java.util.stream.IntStream;

/** Finds the column about which {@link OppositeRays} agree best: first in blurred sinograms, and then in sharp ones. */
public final class CentreSearch {
    /** The first search blurs a row into about this many parts. */
    private static final int COARSE_PARTS = 128;

    /** Overlaps with less than this part of the richest one's energy count as no match, since anything may match there. */
    private static final double FAINT = 1e-3;

    /** A few pairs may match by chance, so the mismatch of n counts as this over √n more. */
    private static final double CHANCE = 1.5;

    /** Above this mismatch, the sinograms are too noisy at their blur, or do not fit the geometry. */
    private static final double WORST_MISMATCH = 0.6;

    /** Blur takes the mismatch of noise below this, but not that of a wrong arc or beam. */
    private static final double POOR_MISMATCH = 0.025;

    /** A row is blurred into no fewer parts than this. */
    private static final int FEWEST_PARTS = 24;

    /** Columns are spaced by an odd fraction, since interpolation would lower the noise more at half pixels than at whole. */
    private static final double SPACING = 1.118;

    private static final double PRECISION = 0.005;

    private final Pose pose;
    private final Arc arc;
    private final int width;
    private final Slopes slopes;

    private CentreSearch(Image band, List<Pose> poses) {
        pose = poses.getFirst();
        arc = Arc.of(poses, 2 * Math.PI);
        width = band.width();
        slopes = Slopes.of(band, arc.groups());
    }

    /** Returns the column of the axis in some neighbouring rows of each view. */
    public static double find(Image band, List<Pose> poses) {
        CentreSearch search = new CentreSearch(band, poses);
        int most = Math.max(1, band.width() / FEWEST_PARTS);
        // Between two views a feature moves by up to this many pixels. Continuing the ends of half a turn needs a blur
        // as wide.
        double motion = search.arc.step() * band.width() / 2;
        int fine = Math.clamp(Math.round(search.arc.length() < 1.1 * Math.PI ? motion : motion / 4), 1, most);
        for (int blur = Math.max(fine, band.width() / COARSE_PARTS); blur <= most; blur *= 2) {
            OptionalDouble rough = search.roughly(blur);
            if (rough.isPresent()) {
                double column = search.refine(rough.getAsDouble(), blur, fine);
                search.requireAgreement(column, most);
                return column;
            }
        }
        throw new IllegalArgumentException(
                "the centre cannot be found, since opposite views agree about no column: check the arc and the beam");
    }

    /** Returns how much there is to see in a row of some views. Noise counts for little. */
    public static double contrast(Image views, int y) {
        Image row = views.crop(0, y, 0, Size.of(views.width(), 1, views.depth()));
        try (row) {
            List<int[]> each = IntStream.range(0, row.depth())
                    .mapToObj(view -> new int[] {view})
                    .toList();
            return Slopes.of(row, each).smoothed(1 + row.width() / COARSE_PARTS).energy(0);
        }
    }

    private OptionalDouble roughly(int blur) {
        OppositeRays rays = new OppositeRays(pose, arc, SPACING * blur, width / 2.0);
        if (rays.isEmpty()) {
            throw new IllegalArgumentException("the centre cannot be found, since no two views face each other");
        }
        Slopes blurred = slopes.smoothed(blur);
        double step = blur / 2.0;
        List<Match> matches = IntStream.rangeClosed(0, (int) ((width - 1) / step))
                .mapToObj(i -> rays.compare(blurred, width, i * step))
                .toList();
        double faint = FAINT * matches.stream().mapToDouble(Match::energy).max().orElseThrow();
        double[] mismatches = matches.stream()
                .mapToDouble(match -> (match.difference() + faint) / (match.energy() + faint)
                        + CHANCE / Math.sqrt((double) match.pairs()))
                .toArray();
        int best = IntStream.range(0, mismatches.length)
                .boxed()
                .min(Comparator.comparingDouble(i -> mismatches[i]))
                .orElseThrow();
        return mismatches[best] <= WORST_MISMATCH ? OptionalDouble.of(best * step) : OptionalDouble.empty();
    }

    private void requireAgreement(double column, int mostBlur) {
        double least = 1;
        for (int blur = mostBlur; blur >= 1; blur /= 2) {
            // Blurred rows fade towards the detector's edges, so those are left out where the overlap allows.
            double overlap = Math.min(column, width - 1 - column);
            OppositeRays rays = new OppositeRays(pose, arc, SPACING * blur, Math.max(overlap - 2 * blur, overlap / 2));
            double mismatch = rays.compare(slopes.smoothed(blur), width, column).mismatch();
            least = mismatch < least ? mismatch : least;
        }
        // A fan magnifies a feature more from one side, which adds up to the squared sine of its half angle.
        double sine = pose.direction(-width / 2.0, 0)
                        .unit()
                        .minus(pose.direction(width / 2.0, 0).unit())
                        .length()
                / 2;
        if (least > POOR_MISMATCH + sine * sine) {
            throw new IllegalArgumentException(String.format(
                    Locale.ROOT,
                    "opposite views agree poorly, even about the best column, %.2f: "
                            + "check the arc, its sign and the beam, or give the centre",
                    column));
        }
    }

    /** Searches about a rough column, with the least blur at which noise does not drown the match. */
    private double refine(double rough, int within, int blur) {
        // The same pairs serve each column that is tried, so that the mismatch changes smoothly.
        double reach = Math.min(rough, width - 1 - rough) - within;
        OppositeRays rays = new OppositeRays(pose, arc, SPACING * Math.max(blur, width / 512), reach);
        if (rays.isEmpty()) {
            return rough;
        }
        Slopes sharp = slopes.smoothed(blur);
        double best = rough;
        double least = Double.POSITIVE_INFINITY;
        for (double step = within / 4.0; step > PRECISION; step /= 4) {
            double middle = best;
            for (int i = -4; i <= 4; i++) {
                double mismatch = rays.compare(sharp, width, middle + i * step).mismatch();
                if (mismatch < least) {
                    least = mismatch;
                    best = middle + i * step;
                }
            }
        }
        return least > WORST_MISMATCH / 2 && blur < within ? refine(rough, within, Math.min(2 * blur, within)) : best;
    }
}
