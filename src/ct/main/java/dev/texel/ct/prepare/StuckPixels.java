package dev.texel.ct.prepare;

import dev.texel.data.Region;
import dev.texel.data.Size;
import dev.texel.data.Source;
import java.util.Arrays;

/**
 * Finds the bad pixels that the fields do not show. In one view, such a pixel looks like a bead or a wire. But a fault
 * stays put as the object turns, whereas a shadow moves on along the row.
 */
final class StuckPixels {
    /** The views that are read, from all over the scan. */
    private static final int SAMPLES = 32;

    /** A shadow that rests on a pixel for this many of them, where it turns back, is seen beside it in another. */
    private static final int RESTING = 3;

    /** A fault may be two pixels wide, so a pixel is compared with those from this far along its row. */
    private static final int BESIDE = 2;

    private static final int FURTHEST = 6;

    /** A fraction of the open beam, or of what the pixels beside it get, below which a pixel is dark. */
    private static final float DIM = 0.02f;

    private final int width;

    /** Each pixel's least and greatest fraction of the open beam. They are infinite if it has none. */
    private final float[] lowest;

    private final float[] highest;

    /** The number of views in which each pixel is not above the dark field. */
    private final byte[] empty;

    private StuckPixels(int width, int pixels) {
        this.width = width;
        lowest = new float[pixels];
        highest = new float[pixels];
        empty = new byte[pixels];
        Arrays.fill(lowest, Float.POSITIVE_INFINITY);
        Arrays.fill(highest, Float.NEGATIVE_INFINITY);
    }

    /** Sets the gain of each stuck pixel to NaN. The fields are as large as one picture of the counts. */
    static void mark(Source counts, int frame, float[] dark, float[] gains) {
        Size size = counts.header().size();
        boolean sinogram = size.depth() == 1;
        int views = sinogram ? size.height() : size.depth();
        if (views < RESTING) {
            return;
        }
        int rows = sinogram ? 1 : size.height();
        int pixels = size.width() * rows;
        StuckPixels survey = new StuckPixels(size.width(), pixels);
        int samples = Math.min(views, SAMPLES);
        for (long sample = 0; sample < samples; sample++) {
            int view = (int) (sample * views / samples);
            int y = sinogram ? view : 0;
            float[] values = Values.read(counts, frame, new Region(0, y, view - y, size.width(), rows, 1));
            for (int i = 0; i < pixels; i++) {
                survey.add(i, (values[i] - dark[y * pixels + i]) / gains[y * pixels + i]);
            }
        }
        for (int i = 0; i < gains.length; i++) {
            gains[i] = survey.isStuck(i % pixels) ? Float.NaN : gains[i];
        }
    }

    private void add(int pixel, float fraction) {
        if (Float.isFinite(fraction)) {
            lowest[pixel] = Math.min(lowest[pixel], fraction);
            highest[pixel] = Math.max(highest[pixel], fraction);
            if (fraction <= 0) {
                empty[pixel]++;
            }
        }
    }

    private boolean isStuck(int pixel) {
        int first = pixel - pixel % width;
        int last = first + width - 1;
        int left = Math.max(pixel - BESIDE, first);
        int right = Math.min(pixel + BESIDE, last);
        float beside = Math.min(highest[left], highest[right]);
        boolean dead = beside > DIM && highest[pixel] < DIM * beside;
        boolean hot = lowest[pixel] > Transmission.BRIGHT
                && lowest[pixel] > Transmission.HOT * Math.max(lowest[left], lowest[right]);
        // Some pixels fail only for a part of the scan.
        boolean failing = empty[pixel] >= RESTING;
        for (int i = Math.max(pixel - FURTHEST, first); failing && i <= Math.min(pixel + FURTHEST, last); i++) {
            failing = Math.abs(i - pixel) < BESIDE || lowest[i] > DIM;
        }
        return dead || hot || failing;
    }
}
