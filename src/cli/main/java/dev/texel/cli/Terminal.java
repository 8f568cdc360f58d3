package dev.texel.cli;

import java.io.PrintWriter;
import java.util.function.Consumer;
import java.util.regex.Pattern;

/** Where a command prints, from any thread: results go to standard output, and the rest to standard error. */
final class Terminal {
    /** What could command a terminal, or reorder a line. */
    private static final Pattern CONTROL = Pattern.compile("[\\p{Cc}\\p{Zl}\\p{Zp}\\u202a-\\u202e\\u2066-\\u2069]");

    private static final Pattern CONTROL_IN_LINES = Pattern.compile("(?!\\r?\\n|\\t)" + CONTROL.pattern());

    private final PrintWriter out;
    private final PrintWriter err;
    private final Audience audience;
    private volatile Consumer<String> warnings = warning -> complain("warning: " + warning);
    private boolean stackTraces;
    private boolean failed;
    private boolean silenced;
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
        printAboveTheBar(() -> out.println(escaped(CONTROL_IN_LINES, text)));
    }

    void warn(String warning) {
        warnings.accept(warning);
    }

    /** Hands warnings on from now, instead of printing them. */
    void divertWarnings(Consumer<String> sink) {
        warnings = sink;
    }

    synchronized void complain(String cause) {
        if (!silenced) {
            printAboveTheBar(() -> err.println("texel: " + escaped(cause.strip().replaceAll("\\s*\\R\\s*", " "))));
        }
    }

    /** Returns a text from a file, or a file's name, with its control characters spelled out as in JSON. */
    static String escaped(String text) {
        return escaped(CONTROL, text);
    }

    private static String escaped(Pattern characters, String text) {
        return characters
                .matcher(text)
                .replaceAll(found -> "\\\\u%04x".formatted((int) found.group().charAt(0)));
    }

    /** Reports a failure in one line, after the prefix, and makes the command fail in the end. */
    synchronized void fail(String prefix, Throwable failure) {
        failed = true;
        complain(prefix + CommandFailedException.explain(failure));
        if (stackTraces && !silenced) {
            printAboveTheBar(() -> failure.printStackTrace(err));
        }
    }

    boolean isForPerson() {
        return audience == Audience.PERSON;
    }

    /** Keeps a line at the foot of the output, in place of the last. An empty one takes it away. */
    synchronized void showBar(String next) {
        if (!silenced && !next.equals(bar)) {
            printAboveTheBar(() -> bar = next);
        }
    }

    /** Ends all printing to standard error, since work that is being stopped fails for no reason of its own. */
    synchronized void silenceErrors() {
        showBar("");
        silenced = true;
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
