package dev.texel.device.reference;

import dev.texel.data.memory.Memory;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import org.jspecify.annotations.Nullable;

/** A snapshot of some memory, which the reference writes in its place while it watches for races. */
final class ShadowMemory {
    final Memory memory;
    final MemorySegment bytes;
    final AccessHistory ledger;
    private volatile @Nullable Race race;

    /**
     * Two indices that touch one element in ways whose order matters.
     *
     * @param first -1 if it is only known not to be the second
     */
    record Race(long element, long first, AccessKind firstTouch, long second, AccessKind secondTouch) {}

    ShadowMemory(Memory memory, AccessHistory ledger, Arena arena) {
        this.memory = memory;
        this.ledger = ledger;
        this.bytes = arena.allocate(memory.bytes(), Long.BYTES);
        if (!memory.residency().isBlank()) {
            bytes.copyFrom(memory.residency().forReading());
        }
    }

    @Nullable
    Race race() {
        return race;
    }

    MemorySegment access(long index, long element, AccessKind touch) {
        long entry;
        long next;
        do {
            entry = ledger.get(element);
            next = next(entry, index, element, touch);
        } while (next != entry && !ledger.replace(element, entry, next));
        return bytes;
    }

    private long next(long entry, long index, long element, AccessKind touch) {
        if (entry == 0) {
            return AccessHistory.entry(index, touch);
        }
        long first = AccessHistory.index(entry);
        AccessKind before = AccessHistory.touch(entry);
        if (first == index && (entry & AccessHistory.SHARED) == 0) {
            return before == touch ? entry : AccessHistory.entry(index, AccessKind.WRITE);
        }
        if (before == touch && touch != AccessKind.WRITE) {
            return entry | AccessHistory.SHARED;
        }
        if (race == null) {
            race = new Race(element, first == index ? -1 : first, before, index, touch);
        }
        return entry;
    }
}
