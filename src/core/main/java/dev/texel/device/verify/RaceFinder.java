package dev.texel.device.verify;

import dev.texel.device.reference.AccessKind;
import java.lang.foreign.Arena;
import org.jspecify.annotations.Nullable;

/** Finds a race between the indices, or the work-groups, that access some elements. Any thread may tell it of one. */
public final class RaceFinder {

    private final AccessHistory history;
    private volatile @Nullable Race race;

    /**
     * Two indices, or two work-groups, that access one element in ways whose order matters.
     *
     * @param first -1 if all that is known is that it is another index than the second
     */
    public record Race(long element, long first, AccessKind firstAccess, long second, AccessKind secondAccess) {}

    RaceFinder(AccessHistory history) {
        this.history = history;
    }

    /** Watches so many elements, for as long as the arena is open. */
    public RaceFinder(Arena arena, long elements) {
        this(new AccessHistory.Dense(arena, elements));
    }

    /** Returns the first race that was found. */
    public @Nullable Race race() {
        return race;
    }

    /** Notes an access by an index, whose number is below 2⁶⁰. */
    public void note(long index, long element, AccessKind kind) {
        long entry;
        long next;
        do {
            entry = history.get(element);
            next = next(entry, index, element, kind);
        } while (next != entry && !history.replace(element, entry, next));
    }

    private long next(long entry, long index, long element, AccessKind kind) {
        if (entry == 0) {
            return AccessHistory.entry(index, kind);
        }
        long first = AccessHistory.index(entry);
        AccessKind before = AccessHistory.kind(entry);
        if (first == index && (entry & AccessHistory.SHARED) == 0) {
            return AccessHistory.entry(index, before.and(kind));
        }
        if (before == kind && kind.isShareable()) {
            return entry | AccessHistory.SHARED;
        }
        if (race == null) {
            race = new Race(element, first == index ? -1 : first, before, index, kind);
        }
        return entry;
    }
}
