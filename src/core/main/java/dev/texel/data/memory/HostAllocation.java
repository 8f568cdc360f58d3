package dev.texel.data.memory;

import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.util.Map;
import java.util.NavigableMap;
import java.util.concurrent.ConcurrentSkipListMap;
import org.jspecify.annotations.Nullable;

/** Zeroed off-heap bytes, which {@code -Xmx} does not cap. */
final class HostAllocation {
    private static final long PAGE = 4096;
    private static final long CACHE_LINE = 64;
    private static final NavigableMap<Long, HostAllocation> BY_ADDRESS = new ConcurrentSkipListMap<>();

    private final Arena arena = Arena.ofShared();
    private final MemorySegment segment;
    private final Residency user;

    HostAllocation(long bytes, Residency user) {
        this.user = user;
        try {
            // Large blocks take whole pages, so that a GPU driver can pin one without its neighbours.
            segment = bytes >= 16 * PAGE
                    ? arena.allocate(Math.ceilDiv(bytes, PAGE) * PAGE, PAGE).asSlice(0, bytes)
                    : arena.allocate(bytes, CACHE_LINE);
        } catch (OutOfMemoryError e) {
            arena.close();
            throw new OutOfMemoryError("the host has no room for %,d bytes of data".formatted(bytes));
        }
        MemoryUse.HOST.add(bytes);
        BY_ADDRESS.put(segment.address(), this);
    }

    /** Collects garbage if that is due, and throws if the host cannot spare so many bytes. Hold no lock on data. */
    static void makeRoom(long bytes) {
        MemoryUse.HOST.beforeGrowth(bytes);
        if (bytes > HostCapacity.roomFor(bytes)) {
            boolean collected = Reclaimer.collect();
            long room = HostCapacity.roomFor(bytes);
            if (bytes > room) {
                throw new OutOfMemoryError(("the host has no room for %,d bytes of data: %,d are free, and images and "
                                + "buffers take %,d%s; close data that is no longer needed")
                        .formatted(
                                bytes,
                                room,
                                MemoryUse.HOST.bytes(),
                                collected ? "" : ", which this JVM will not collect on request"));
            }
        }
    }

    /** Returns the memory among whose own bytes a segment starts, if there is one. */
    static @Nullable Residency userOf(MemorySegment part) {
        Map.Entry<Long, HostAllocation> below = BY_ADDRESS.floorEntry(part.address());
        return below != null
                        && part.address() - below.getKey()
                                < below.getValue().segment.byteSize()
                ? below.getValue().user
                : null;
    }

    MemorySegment segment() {
        return segment;
    }

    void free() {
        BY_ADDRESS.remove(segment.address(), this);
        arena.close();
        MemoryUse.HOST.add(-segment.byteSize());
    }
}
