package dev.texel.ct.prepare;

import dev.texel.ct.geometry.Arc;
import dev.texel.ct.geometry.Pose;
import dev.texel.ct.prepare.OppositeRays.Match;
import dev.texel.data.Image;
import dev.texel.data.Size;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;

/** Finds the column about which {@link OppositeRays} agree best: first in blurred sinograms, and then in sharp ones. */
public final class CentreSearch {
    /** The first search blurs a row into about this many parts. */
    private static final int COARSE_PARTS = 128;

    /** Overlaps with less than this part of the richest one's energy count as no match, since anything may match there. */
    private static final double FAINT = 1e-3;

    /** The mismatch is 0 for rays that agree, and 1 for unrelated ones. Above this, no column is believed. */
    private static final double WORST_MISMATCH = 0.7;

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
        // Between two views a feature moves by up to this many pixels, and the seam of half a turn is blind to less.
        double motion = search.arc.step() * band.width() / 2;
        int fine = (int) Math.max(1, Math.round(motion / (search.arc.length() < 1.1 * Math.PI ? 2 : 4)));
        int coarse = Math.max(fine, band.width() / COARSE_PARTS);
        return search.refine(search.roughly(coarse), coarse, fine);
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

    private double roughly(int blur) {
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
                .mapToDouble(match -> (match.difference() + faint) / (match.energy() + faint))
                .toArray();
        int best = IntStream.range(0, mismatches.length)
                .boxed()
                .min(Comparator.comparingDouble(i -> mismatches[i]))
                .orElseThrow();
        if (!(mismatches[best] <= WORST_MISMATCH)) {
            throw new IllegalArgumentException(
                    "the centre cannot be found, since opposite views agree about no column: check the angles");
        }
        return best * step;
    }

    private double refine(double rough, int within, int blur) {
        // The same pairs serve each column that is tried, so that the mismatch changes smoothly.
        double reach = Math.min(rough, width - 1 - rough) - within;
        OppositeRays rays = new OppositeRays(pose, arc, SPACING * Math.max(blur, width / 512), reach);
        if (rays.isEmpty()) {
            return rough;
        }
        Slopes sharp = slopes.smoothed(blur);
        double best = rough;
        for (double step = within / 4.0; step > PRECISION; step /= 4) {
            double middle = best;
            double least = Double.POSITIVE_INFINITY;
            for (int i = -4; i <= 4; i++) {
                Match match = rays.compare(sharp, width, middle + i * step);
                if (match.difference() / match.energy() < least) {
                    least = match.difference() / match.energy();
                    best = middle + i * step;
                }
            }
        }
        return best;
    }
}
