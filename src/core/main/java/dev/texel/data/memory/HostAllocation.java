package dev.texel.data.memory;

import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.util.concurrent.atomic.AtomicLong;

/** Zeroed off-heap bytes, which {@code -Xmx} does not cap. */
final class HostAllocation {
    private static final long PAGE = 4096;
    private static final long CACHE_LINE = 64;
    private static final long FIRST_COLLECTION = 1L << 30;
    private static final AtomicLong ALLOCATED = new AtomicLong();
    private static final AtomicLong LOW_WATER = new AtomicLong();

    private final Arena arena = Arena.ofShared();
    private final MemorySegment segment;

    HostAllocation(long bytes) {
        collectIfGrown();
        try {
            // Large blocks take whole pages, so that a GPU driver can pin one without its neighbours.
            segment = bytes >= 16 * PAGE
                    ? arena.allocate(Math.ceilDiv(bytes, PAGE) * PAGE, PAGE).asSlice(0, bytes)
                    : arena.allocate(bytes, CACHE_LINE);
        } catch (OutOfMemoryError e) {
            arena.close();
            throw new OutOfMemoryError("the host has no room for %,d bytes of data".formatted(bytes));
        }
        ALLOCATED.addAndGet(bytes);
    }

    /** Off-heap bytes never cause a garbage collection, so one is requested each time that they double. */
    private static void collectIfGrown() {
        long allocated = ALLOCATED.get();
        if (allocated > 2 * LOW_WATER.get() + FIRST_COLLECTION) {
            LOW_WATER.set(allocated);
            System.gc();
        }
    }

    MemorySegment segment() {
        return segment;
    }

    void free() {
        arena.close();
        LOW_WATER.accumulateAndGet(ALLOCATED.addAndGet(-segment.byteSize()), Math::min);
    }
}
