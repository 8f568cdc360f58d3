package dev.texel.device.cpu;

/**
 * Chooses, tile by tile, between two forms of code that give the same bits. Which is faster depends on the data, the
 * processor and what the JIT has compiled so far, so the slower is tried again now and then, for a bounded share of the
 * time. One thread uses it.
 */
final class CodeSelector {
    /** When a trial loses some time, the next waits up to this many times as long. */
    private static final int MOST_BACKOFF = 64;

    private static final int LEAST_TILES_BETWEEN = 2;

    private boolean vectorLeads;
    private double lastPace;
    private double leadersPace;
    private int losses;
    private double nanosToTrial;
    private int tilesToTrial = 1;

    boolean vectorIsNext() {
        return vectorLeads != isTrial();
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
