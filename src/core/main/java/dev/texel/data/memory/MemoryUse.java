package dev.texel.data.memory;

import java.util.concurrent.atomic.AtomicLong;

/**
 * The bytes that all data takes in one kind of memory. They are off the heap, so they never cause a garbage collection
 * by themselves: one is requested when they reach twice what the last one left. Data that stays in use therefore costs
 * one collection each time that it doubles, and data that is closed costs none.
 */
public final class MemoryUse {
    public static final MemoryUse HOST = new MemoryUse();
    public static final MemoryUse DEVICES = new MemoryUse();

    private static final long LEAST_GROWTH = 256 << 20;

    private final AtomicLong bytes = new AtomicLong();
    private volatile long nextCollection = LEAST_GROWTH;

    private MemoryUse() {}

    public long bytes() {
        return bytes.get();
    }

    /** Counts bytes that were allocated, or with a negative number, freed. */
    public void add(long change) {
        bytes.addAndGet(change);
    }

    /** Reclaims unreachable data if that is due. Hold no lock on data or on a device's queue. */
    public void beforeGrowth(long growth) {
        if (bytes() > nextCollection) {
            synchronized (this) {
                if (bytes() > nextCollection) {
                    Reclaimer.collect();
                    // A collection takes longer in a larger heap, so it comes more seldom there.
                    nextCollection = 2 * bytes() + growth + Math.max(LEAST_GROWTH, heapInUse());
                }
            }
        }
    }

    static long heapInUse() {
        return Runtime.getRuntime().totalMemory() - Runtime.getRuntime().freeMemory();
    }
}
