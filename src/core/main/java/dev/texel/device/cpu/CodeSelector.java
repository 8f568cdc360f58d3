package dev.texel.device.cpu;

/**
 * Chooses, tile by tile, between two forms of code that give the same bits. Which is faster depends on the data, the
 * processor and what the JIT has compiled so far, so the loser is tried again now and then, for a bounded share of the
 * time. One thread uses it.
 */
final class CodeSelector {
    /** A trial that lost some time is followed by this many times as long without one. */
    private static final int PATIENCE = 64;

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
            // A tile during which the thread was put aside says nothing of the code.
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
            // Code that has hardly run is slow only because of that, so patience grows with its losses.
            losses = Math.min(PATIENCE, losses + 1);
            nanosToTrial = losses * (pace - leadersPace) * indices;
        }
    }
}
