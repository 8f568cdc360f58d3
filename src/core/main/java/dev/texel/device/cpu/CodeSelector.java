package dev.texel.device.cpu;

import dev.texel.device.cpu.code.Routine;

/**
 * Chooses, tile by tile, between two forms of code that give the same bits. Which is faster depends on the data, the
 * processor and what the JIT has compiled so far, so the slower is tried again now and then, for a bounded share of the
 * time. One thread uses it.
 */
final class CodeSelector {
    /** When a trial loses some time, the next waits up to this many times as long. */
    private static final int MOST_BACKOFF = 256;

    private static final int LEAST_TILES_BETWEEN = 2;

    /** A trial may be many times slower than the leader, so it gets little more work than can be timed well. */
    private static final double LONGEST_TRIAL_NANOS = 1e6;

    /** Fewer indices than this would not fill a batch of vector code. */
    private static final int SMALLEST_TRIAL = 256;

    private boolean vectorLeads;
    private double lastPace;
    private double leadersPace;
    private int losses;
    private double nanosToTrial;
    private int tilesToTrial = 1;

    boolean vectorIsNext() {
        return vectorLeads != isTrial();
    }

    /** Runs a tile whole, or halves it until its first part is short enough for a trial. */
    void runInParts(Routine routine, long x, int y, int z, int width, int height) {
        int indices = width * height;
        if (!isTrial() || indices / 2 < SMALLEST_TRIAL || indices * leadersPace <= LONGEST_TRIAL_NANOS) {
            routine.run(x, y, z, width, height);
        } else if (height > 1) {
            runInParts(routine, x, y, z, width, height / 2);
            runInParts(routine, x, y + height / 2, z, width, height - height / 2);
        } else {
            runInParts(routine, x, y, z, width / 2, 1);
            runInParts(routine, x + width / 2, y, z, width - width / 2, 1);
        }
    }

    private boolean isTrial() {
        return tilesToTrial <= 0 && nanosToTrial <= 0;
    }

    /** Notes how long the form that was next took over a tile. */
    void record(long nanos, int indices) {
        double pace = (double) nanos / indices;
        if (!isTrial()) {
            // The thread may have been descheduled during one tile, so the faster of the last two counts.
            leadersPace = lastPace > 0 ? Math.min(pace, lastPace) : pace;
            lastPace = pace;
            nanosToTrial -= nanos;
            tilesToTrial = Math.max(0, tilesToTrial - 1);
            return;
        }
        tilesToTrial = LEAST_TILES_BETWEEN;
        if (pace < leadersPace) {
            vectorLeads = !vectorLeads;
            losses = 0;
        } else {
            // Code that has hardly run may be slow only until the JIT warms up, so the wait grows with each loss.
            losses = Math.min(MOST_BACKOFF, losses + 1);
            nanosToTrial = losses * (pace - leadersPace) * indices;
        }
    }
}
