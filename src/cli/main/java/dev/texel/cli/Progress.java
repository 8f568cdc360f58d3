package dev.texel.cli;

import java.time.Duration;
import java.util.function.DoubleConsumer;
import java.util.function.LongSupplier;

/** Tells how far the work on some files is, and how long the rest will take. Any thread may report to it. */
final class Progress implements AutoCloseable {
    private static final int BAR_WIDTH = 30;

    /** Before this, an estimate would be mostly of the start-up. */
    private static final Duration FIRST_ESTIMATE = Duration.ofSeconds(1);

    private static final Duration BETWEEN_LOG_LINES = Duration.ofSeconds(30);

    private final Terminal terminal;
    private final LongSupplier nanoClock;
    private final long start;
    private final double[] fractions;
    private double done;
    private int finished;
    private Duration logged = Duration.ZERO;

    Progress(Terminal terminal, int files) {
        this(terminal, files, System::nanoTime);
    }

    Progress(Terminal terminal, int files, LongSupplier nanoClock) {
        this.terminal = terminal;
        this.nanoClock = nanoClock;
        this.start = nanoClock.getAsLong();
        this.fractions = new double[files];
    }

    /** Returns a listener for one of several passes over the data, which together make up another's work. */
    static DoubleConsumer pass(DoubleConsumer whole, int index, int count) {
        return fraction -> whole.accept((index + fraction) / count);
    }

    /** Returns a listener for the fraction of one file's work that is done. */
    DoubleConsumer of(int file) {
        return fraction -> advance(file, fraction);
    }

    /** Counts a file as done with, whether or not it failed. */
    synchronized void finish(int file) {
        finished++;
        advance(file, 1);
    }

    private synchronized void advance(int file, double fraction) {
        done += Math.max(0, fraction - fractions[file]);
        fractions[file] = Math.max(fraction, fractions[file]);
        double share = Math.min(done / fractions.length, 1);
        Duration spent = Duration.ofNanos(nanoClock.getAsLong() - start);
        boolean estimates = share > 0 && spent.compareTo(FIRST_ESTIMATE) >= 0;
        if (!estimates && fractions.length == 1) {
            return;
        }
        String count = fractions.length > 1 ? finished + "/" + fractions.length : (int) (100 * share) + "%";
        String left =
                estimates && share < 1 ? ", " + roughly(spent.toMillis() / 1e3 * (1 - share) / share) + " left" : "";
        if (terminal.isForPerson()) {
            int filled = (int) (BAR_WIDTH * share);
            terminal.showBar("[" + "#".repeat(filled) + "-".repeat(BAR_WIDTH - filled) + "] " + count + left);
        } else if (share < 1 && spent.minus(logged).compareTo(BETWEEN_LOG_LINES) >= 0) {
            logged = spent;
            terminal.complain("progress: " + count + left);
        }
    }

    private static String roughly(double seconds) {
        long minutes = Math.round(seconds / 60);
        if (seconds < 90) {
            return (long) Math.ceil(seconds) + " s";
        }
        return minutes < 90 ? minutes + " min" : minutes / 60 + " h " + minutes % 60 + " min";
    }

    @Override
    public void close() {
        terminal.showBar("");
    }
}
