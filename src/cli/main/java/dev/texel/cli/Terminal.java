package dev.texel.cli;

import java.io.PrintWriter;

/** Where a command prints, from any thread: results go to standard output, and the rest to standard error. */
final class Terminal {
    private static final int BAR_WIDTH = 30;

    private final PrintWriter out;
    private final PrintWriter err;
    private final Audience audience;
    private boolean stackTraces;
    private boolean failed;
    private String bar = "";

    /** Who reads standard error. */
    enum Audience {
        PERSON,
        LOG
    }

    Terminal(PrintWriter out, PrintWriter err, Audience audience) {
        this.out = out;
        this.err = err;
        this.audience = audience;
    }

    /** Java cannot ask whether standard error is a terminal, so the launcher tells it. */
    static Terminal system() {
        return new Terminal(
                new PrintWriter(System.out, true, System.out.charset()),
                new PrintWriter(System.err, true, System.err.charset()),
                Boolean.getBoolean("texel.terminal") ? Audience.PERSON : Audience.LOG);
    }

    PrintWriter out() {
        return out;
    }

    PrintWriter err() {
        return err;
    }

    synchronized void showStackTraces() {
        stackTraces = true;
    }

    synchronized boolean hasFailed() {
        return failed;
    }

    void say(String text) {
        printAboveTheBar(() -> out.println(text));
    }

    void warn(String warning) {
        complain("warning: " + warning);
    }

    void complain(String cause) {
        printAboveTheBar(() -> err.println("texel: " + cause.strip().replaceAll("\\s*\\R\\s*", " ")));
    }

    /** Reports a failure in one line, after the prefix, and makes the command fail in the end. */
    synchronized void fail(String prefix, Throwable failure) {
        failed = true;
        complain(prefix + CommandFailedException.explain(failure));
        if (stackTraces) {
            printAboveTheBar(() -> failure.printStackTrace(err));
        }
    }

    /** Shows a person how far a long job is. The bar goes once all is done. */
    synchronized void progress(int done, int total) {
        if (audience == Audience.PERSON && total > 1) {
            int filled = (int) ((long) BAR_WIDTH * done / total);
            String next = "[" + "#".repeat(filled) + "-".repeat(BAR_WIDTH - filled) + "] " + done + "/" + total;
            printAboveTheBar(() -> bar = done < total ? next : "");
        }
    }

    private synchronized void printAboveTheBar(Runnable print) {
        if (!bar.isEmpty()) {
            err.append('\r').append(" ".repeat(bar.length())).append('\r').flush();
        }
        print.run();
        out.flush();
        err.append(bar).flush();
    }
}
