package dev.texel.ct.prepare;

import dev.texel.data.Image;
import java.util.List;

/**
 * The slopes along the rows of a few sinograms, on the host. Slopes match where features do, whereas the values
 * themselves mostly follow the object's outline, and drift with the beam.
 */
final class Slopes {
    private static final int MOST_SINOGRAMS = 4;

    /** By sinogram, group of views, and column. */
    private final float[][][] slopes;

    private Slopes(float[][][] slopes) {
        this.slopes = slopes;
    }

    /** Takes some neighbouring rows of each view, and averages each group of views, and rows if they are many. */
    static Slopes of(Image band, List<int[]> groups) {
        int width = band.width();
        int sinograms = Math.min(band.height(), MOST_SINOGRAMS);
        float[][][] slopes = new float[sinograms][groups.size()][width];
        for (int y = 0; y < band.height(); y++) {
            for (int group = 0; group < groups.size(); group++) {
                float[] sums = slopes[y * sinograms / band.height()][group];
                for (int view : groups.get(group)) {
                    for (int x = 0; x < width; x++) {
                        float rise =
                                band.get(Math.min(x + 1, width - 1), y, view) - band.get(Math.max(x - 1, 0), y, view);
                        sums[x] += rise / groups.get(group).length;
                    }
                }
            }
        }
        return new Slopes(slopes);
    }

    /** Returns these after three boxes of a radius, which are much like a Gaussian of that width. */
    Slopes smoothed(int radius) {
        float[][][] smooth = new float[slopes.length][slopes[0].length][];
        for (int sinogram = 0; sinogram < slopes.length; sinogram++) {
            for (int group = 0; group < slopes[sinogram].length; group++) {
                smooth[sinogram][group] = box(box(box(slopes[sinogram][group], radius), radius), radius);
            }
        }
        return new Slopes(smooth);
    }

    int sinograms() {
        return slopes.length;
    }

    /** Returns the sum of a sinogram's squares. */
    double energy(int sinogram) {
        double sum = 0;
        for (float[] row : slopes[sinogram]) {
            for (float slope : row) {
                sum += (double) slope * slope;
            }
        }
        return sum;
    }

    /** A place between two groups of views, or a little beyond one. */
    record Between(int before, int after, double fraction) {}

    /** Interpolates at a column that lies before the last. */
    double at(int sinogram, Between views, double column) {
        int x = (int) column;
        float[] before = slopes[sinogram][views.before()];
        float[] after = slopes[sinogram][views.after()];
        double early = before[x] + (column - x) * (before[x + 1] - before[x]);
        double late = after[x] + (column - x) * (after[x + 1] - after[x]);
        return early + views.fraction() * (late - early);
    }

    private static float[] box(float[] row, int radius) {
        float[] sums = new float[row.length];
        double sum = 0;
        for (int x = -radius; x < row.length; x++) {
            sum += x + radius < row.length ? row[x + radius] : 0;
            if (x >= 0) {
                sums[x] = (float) (sum / (2 * radius + 1));
                sum -= x >= radius ? row[x - radius] : 0;
            }
        }
        return sums;
    }
}
