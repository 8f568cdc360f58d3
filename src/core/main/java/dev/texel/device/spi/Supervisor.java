package dev.texel.device.spi;

import java.time.Duration;
import java.util.Collections;
import java.util.List;
import java.util.Set;
import java.util.WeakHashMap;
import java.util.concurrent.ThreadFactory;
import java.util.concurrent.locks.LockSupport;
import org.jspecify.annotations.Nullable;

/**
 * Looks in on every open device a few times a second. A thread that is inside a kernel or a driver cannot notice that
 * it has been interrupted, so this one notices for it, and a launch pays nothing.
 */
public final class Supervisor {
    private static final Duration PERIOD = Duration.ofMillis(50);
    private static final ThreadFactory THREADS = Thread.ofPlatform()
            .name("texel-supervisor")
            .daemon()
            .inheritInheritableThreadLocals(false)
            .factory();
    private static final Set<Watched> WATCHED = Collections.newSetFromMap(new WeakHashMap<>());
    private static @Nullable Thread thread;

    private Supervisor() {}

    /** A device, or a launch that runs beside one. */
    public interface Watched {
        void supervise();
    }

    /** Calls {@link Watched#supervise} until its owner is forgotten or unreachable. */
    public static synchronized void watch(Watched watched) {
        WATCHED.add(watched);
        if (thread == null) {
            thread = THREADS.newThread(() -> {
                do {
                    LockSupport.parkNanos(PERIOD.toNanos());
                } while (lookIn());
            });
            thread.start();
        }
    }

    public static synchronized void forget(Watched watched) {
        WATCHED.remove(watched);
    }

    /** Runs a call that may block, on a thread of its own, so that the other devices are still looked after. */
    static void aside(Runnable call) {
        THREADS.newThread(call).start();
    }

    /** Tells whether any device is left. */
    private static synchronized boolean lookIn() {
        List<Watched> all = List.copyOf(WATCHED);
        all.forEach(Watched::supervise);
        if (all.isEmpty()) {
            thread = null;
        }
        return thread != null;
    }
}
