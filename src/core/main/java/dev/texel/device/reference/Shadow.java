package dev.texel.device.reference;

import dev.texel.data.memory.Memory;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import org.jspecify.annotations.Nullable;

/** A snapshot of some memory, which the reference writes in its place while it watches for races. */
final class Shadow {
    final Memory memory;
    final MemorySegment bytes;
    final Ledger ledger;
    private volatile @Nullable Race race;

    /**
     * Two indices that touch one element in ways whose order matters.
     *
     * @param first -1 if it is only known not to be the second
     */
    record Race(long element, long first, Touch firstTouch, long second, Touch secondTouch) {}

    Shadow(Memory memory, Ledger ledger, Arena arena) {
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

    MemorySegment access(long index, long element, Touch touch) {
        long entry;
        long next;
        do {
            entry = ledger.get(element);
            next = next(entry, index, element, touch);
        } while (next != entry && !ledger.replace(element, entry, next));
        return bytes;
    }

    private long next(long entry, long index, long element, Touch touch) {
        if (entry == 0) {
            return Ledger.entry(index, touch);
        }
        long first = Ledger.index(entry);
        Touch before = Ledger.touch(entry);
        if (first == index && (entry & Ledger.SHARED) == 0) {
            return before == touch ? entry : Ledger.entry(index, Touch.WRITE);
        }
        if (before == touch && touch != Touch.WRITE) {
            return entry | Ledger.SHARED;
        }
        if (race == null) {
            race = new Race(element, first == index ? -1 : first, before, index, touch);
        }
        return entry;
    }
}
