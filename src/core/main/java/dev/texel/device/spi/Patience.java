package dev.texel.device.spi;

import dev.texel.kernel.KernelException;
import java.time.Duration;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import org.jspecify.annotations.Nullable;

/** How long a thread waits for other threads' work: until it is interrupted, or a time limit passes. */
public final class Patience {
    public static final Patience UNLIMITED = new Patience(null);

    /** A wait lasts this long at least, so that an interrupted thread can still clean up on a device that is nearly idle. */
    private static final long SLICE_MILLIS = 50;

    private final @Nullable Duration limit;
    private final long start = System.nanoTime();

    /** A blocking call that tells whether it succeeded in time. */
    public interface TimedWait {
        boolean await(long time, TimeUnit unit) throws InterruptedException;
    }

    /** Starts the clock, if there is a limit. */
    public Patience(@Nullable Duration limit) {
        this.limit = limit;
    }

    /** Returns the time since this was made. */
    public Duration spent() {
        return Duration.ofNanos(System.nanoTime() - start);
    }

    /** Waits, or throws a {@link KernelException}. The interrupt status stays set. */
    public void await(String device, TimedWait wait) {
        boolean interrupted = false;
        try {
            while (true) {
                try {
                    if (wait.await(SLICE_MILLIS, TimeUnit.MILLISECONDS)) {
                        return;
                    }
                } catch (InterruptedException _) {
                    interrupted = true;
                    continue;
                }
                if (interrupted) {
                    throw interruption(device, new InterruptedException());
                }
                if (limit != null && spent().compareTo(limit) >= 0) {
                    String why = "the run passed its time limit of %,d ms".formatted(limit.toMillis());
                    throw new KernelException(why + " before its turn on " + device, new TimeoutException(why));
                }
            }
        } finally {
            if (interrupted) {
                Thread.currentThread().interrupt();
            }
        }
    }

    /** Builds the error for a thread that gave up its turn. */
    public static KernelException interruption(String device, InterruptedException cause) {
        return new KernelException("the thread was interrupted before its turn on " + device, cause);
    }
}
