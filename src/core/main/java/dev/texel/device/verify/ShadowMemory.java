package dev.texel.device.verify;

import dev.texel.data.memory.Memory;
import dev.texel.device.reference.AccessKind;
import dev.texel.device.reference.ReferenceLaunch;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import org.jspecify.annotations.Nullable;

/** A snapshot of some memory, which the reference uses instead of the original, and which watches for races. */
final class ShadowMemory implements ReferenceLaunch.Shadow {
    final Memory memory;
    final MemorySegment bytes;
    final AccessHistory history;
    private volatile @Nullable Race race;

    /**
     * Two indices, or two work-groups, that access one element in ways whose order matters.
     *
     * @param first -1 if all that is known is that it is another index than the second
     */
    record Race(long element, long first, AccessKind firstAccess, long second, AccessKind secondAccess) {}

    ShadowMemory(Memory memory, AccessHistory history, Arena arena) {
        this.memory = memory;
        this.history = history;
        this.bytes = arena.allocate(memory.bytes(), Long.BYTES);
        if (!memory.residency().isBlank()) {
            bytes.copyFrom(memory.residency().forReading());
        }
    }

    @Nullable
    Race race() {
        return race;
    }

    @Override
    public boolean hasRace() {
        return race != null;
    }

    @Override
    public MemorySegment access(long index, long element, AccessKind kind) {
        long entry;
        long next;
        do {
            entry = history.get(element);
            next = next(entry, index, element, kind);
        } while (next != entry && !history.replace(element, entry, next));
        return bytes;
    }

    private long next(long entry, long index, long element, AccessKind kind) {
        if (entry == 0) {
            return AccessHistory.entry(index, kind);
        }
        long first = AccessHistory.index(entry);
        AccessKind before = AccessHistory.kind(entry);
        if (first == index && (entry & AccessHistory.SHARED) == 0) {
            return before == kind ? entry : AccessHistory.entry(index, AccessKind.WRITE);
        }
        if (before == kind && kind != AccessKind.WRITE) {
            return entry | AccessHistory.SHARED;
        }
        if (race == null) {
            race = new Race(element, first == index ? -1 : first, before, index, kind);
        }
        return entry;
    }
}
