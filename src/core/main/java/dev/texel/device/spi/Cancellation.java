package dev.texel.device.spi;

import dev.texel.kernel.KernelException;
import java.time.Duration;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import org.jspecify.annotations.Nullable;

/**
 * Tells whether a device's launches must end early. Any thread may ask. It holds no flag that could outlive its run:
 * the answer follows from who is interrupted, and from the clock.
 */
public final class Cancellation {
    private volatile @Nullable TimeLimit timeLimit;
    private volatile @Nullable Thread closer;

    /** The threads that were interrupted in {@link #await}, and whose status is clear until it returns. */
    private final Set<Thread> interruptedInWait = ConcurrentHashMap.newKeySet();

    /** A blocking call. */
    public interface Wait {
        void await() throws InterruptedException;
    }

    private record TimeLimit(Thread thread, Duration length, long start) {
        boolean isPast(Thread launcher) {
            return launcher.equals(thread) && System.nanoTime() - start >= TimeUnit.NANOSECONDS.convert(length);
        }
    }

    /**
     * Why a launch is ended.
     *
     * @param limit the time limit that has passed; null for an interruption
     */
    public record Reason(@Nullable Duration limit) {
        public static final Reason INTERRUPTED = new Reason(null);

        /** Builds the error that every device gives. */
        public KernelException failure(String task) {
            Exception cause = limit == null
                    ? new InterruptedException("a thread that waited for it was interrupted")
                    : new TimeoutException("the run passed its time limit of %,d ms".formatted(limit.toMillis()));
            return new KernelException("task \"%s\" was stopped: %s".formatted(task, cause.getMessage()), cause);
        }
    }

    /** Returns why the launches that a thread waits for must end, or null if they may go on. */
    public @Nullable Reason reasonFor(Thread waiter) {
        if (isInterrupted(waiter) || isClosingInHaste()) {
            return Reason.INTERRUPTED;
        }
        TimeLimit limit = timeLimit;
        return limit != null && limit.isPast(waiter) ? new Reason(limit.length) : null;
    }

    /** Tells whether a thread that closes the device has been interrupted, which ends everyone's launches. */
    boolean isClosingInHaste() {
        Thread closing = closer;
        return closing != null && isInterrupted(closing);
    }

    private boolean isInterrupted(Thread thread) {
        return thread.isInterrupted() || interruptedInWait.contains(thread);
    }

    /**
     * Waits to the end, even if interrupted. The JDK's own uninterruptible waits would hide the interruption meanwhile,
     * and so from the launch that is waited for.
     */
    public void await(Wait wait) {
        Thread self = Thread.currentThread();
        try {
            while (true) {
                try {
                    wait.await();
                    return;
                } catch (InterruptedException _) {
                    interruptedInWait.add(self);
                }
            }
        } finally {
            if (interruptedInWait.remove(self)) {
                self.interrupt();
            }
        }
    }

    /** Notes that this thread is closing the device. */
    public void noteClosing() {
        closer = Thread.currentThread();
    }

    /** Does some work with a limit, partly spent, on this thread's launches. One thread at a time may call it. */
    public void within(Duration length, Duration spent, Runnable work) {
        timeLimit = new TimeLimit(Thread.currentThread(), length, System.nanoTime() - spent.toNanos());
        try {
            work.run();
        } finally {
            timeLimit = null;
        }
    }
}
