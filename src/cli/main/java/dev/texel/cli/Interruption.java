package dev.texel.cli;

import java.util.concurrent.CancellationException;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;

/**
 * Winds a command down after SIGINT or SIGTERM. The library deletes the unfinished files when the JVM is told to end,
 * but threads run on until it does, and must not begin others.
 */
final class Interruption implements AutoCloseable {
    private static final long PATIENCE_MILLIS = 1000;

    private final CountDownLatch ended = new CountDownLatch(1);
    private final Thread hook;
    private volatile boolean stopping;

    Interruption(Terminal terminal) {
        hook = new Thread(() -> stop(terminal));
        Runtime.getRuntime().addShutdownHook(hook);
    }

    void check() {
        if (stopping) {
            throw new CancellationException();
        }
    }

    private void stop(Terminal terminal) {
        terminal.silenceErrors();
        stopping = true;
        try {
            var _ = ended.await(PATIENCE_MILLIS, TimeUnit.MILLISECONDS);
        } catch (InterruptedException _) {
            Thread.currentThread().interrupt();
        }
    }

    @Override
    public void close() {
        ended.countDown();
        try {
            Runtime.getRuntime().removeShutdownHook(hook);
        } catch (IllegalStateException _) {
            // The hook is running.
        }
    }
}
