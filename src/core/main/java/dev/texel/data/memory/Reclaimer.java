package dev.texel.data.memory;

import java.lang.management.ManagementFactory;
import java.lang.ref.Cleaner;
import java.lang.ref.PhantomReference;
import java.lang.ref.Reference;
import java.lang.ref.WeakReference;
import java.time.Duration;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.locks.LockSupport;
import javax.management.JMException;
import javax.management.ObjectName;

/** Frees the memory of data that has become unreachable without being closed. */
public final class Reclaimer {
    private static final Cleaner CLEANER = Cleaner.create();
    private static final Set<Reference<Memory>> UNRECLAIMED = ConcurrentHashMap.newKeySet();

    /** Freeing a device's copy waits for that device, which may be busy with another thread's long kernel. */
    private static final Duration PATIENCE = Duration.ofSeconds(10);

    private static final Duration PAUSE = Duration.ofMillis(1);

    private Reclaimer() {}

    static void register(Memory memory, Residency residency) {
        Reference<Memory> reference = new PhantomReference<>(memory, null);
        UNRECLAIMED.add(reference);
        CLEANER.register(memory, () -> {
            try {
                residency.reclaim();
            } finally {
                UNRECLAIMED.remove(reference);
            }
        });
    }

    /**
     * Collects garbage, and waits until the data in it is freed. Hold no lock on data or on a device's queue.
     *
     * @return false if the JVM collects on no request
     */
    public static boolean collect() {
        Reference<Object> sentinel = new WeakReference<>(new Object());
        System.gc();
        if (!sentinel.refersTo(null)) {
            Jcmd.collect();
        }
        long deadline = System.nanoTime() + PATIENCE.toNanos();
        for (Reference<Memory> reference : UNRECLAIMED) {
            while (reference.refersTo(null) && UNRECLAIMED.contains(reference) && System.nanoTime() - deadline < 0) {
                LockSupport.parkNanos(PAUSE.toNanos());
            }
        }
        return sentinel.refersTo(null);
    }

    /** A class apart, so that a program that never needs the management server loads none of it. It is slow to start. */
    private static final class Jcmd {
        /** {@code -XX:+DisableExplicitGC} spares the command {@code GC.run}. */
        static void collect() {
            try {
                ManagementFactory.getPlatformMBeanServer()
                        .invoke(new ObjectName("com.sun.management:type=DiagnosticCommand"), "gcRun", null, null);
            } catch (JMException _) {
                // This JVM has no such command, which the sentinel tells the caller.
            }
        }
    }
}
