package dev.texel.device.spi;

import dev.texel.compiler.CompiledKernel;
import dev.texel.data.memory.Reclaimer;
import java.lang.ref.PhantomReference;
import java.lang.ref.Reference;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.Iterator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.SequencedSet;
import java.util.Set;

/**
 * The compiled variants that a device keeps for tasks to come, of which it evicts the least recently used. A step
 * that has a variant keeps it, so a prepared graph is never compiled again: an evicted variant is unloaded only once it
 * is unreachable. One thread at a time may use this.
 */
final class Variants {
    static final int MOST_OF_ONE_KERNEL = 64;

    /** This also bounds how many of the user's classes a device keeps from being unloaded. */
    static final int MOST_IN_ALL = 1024;

    /** The collector cannot see what a driver holds for a variant, so it is asked to run after so many evictions. */
    static final int EVICTIONS_PER_COLLECTION = 128;

    // Both kinds of set have the most recently used first.
    private final Map<Class<?>, SequencedSet<Variant>> byFamily = new HashMap<>();
    private final SequencedSet<Variant> all = new LinkedHashSet<>();

    private final List<Evicted> evicted = new ArrayList<>();
    private int collectAt = EVICTIONS_PER_COLLECTION;

    /** A kernel as compiled for some captures. A step must keep this, and not just its parts, while it can launch. */
    record Variant(Class<?> family, CompiledKernel kernel, Executable executable) {}

    private record Evicted(Reference<Variant> variant, Executable executable) {}

    /** Returns the variants of a kernel, the most recently used first. */
    Iterable<Variant> of(Class<?> family) {
        Set<Variant> known = byFamily.get(family);
        return known == null ? Set.of() : known;
    }

    /** Notes the use of a variant, which may be new. */
    void use(Variant variant) {
        SequencedSet<Variant> family = byFamily.computeIfAbsent(variant.family(), _ -> new LinkedHashSet<>());
        family.addFirst(variant);
        all.addFirst(variant);
        if (family.size() > MOST_OF_ONE_KERNEL) {
            evict(family.getLast());
        } else if (all.size() > MOST_IN_ALL) {
            evict(all.getLast());
        }
    }

    /** Unloads the evicted variants that no step has any more. */
    void unloadUnused() {
        unloadCollected();
        if (evicted.size() >= collectAt) {
            Reclaimer.collect();
            unloadCollected();
            collectAt = evicted.size() + EVICTIONS_PER_COLLECTION;
        }
        collectAt = Math.min(collectAt, evicted.size() + EVICTIONS_PER_COLLECTION);
    }

    private void unloadCollected() {
        for (Iterator<Evicted> each = evicted.iterator(); each.hasNext(); ) {
            Evicted next = each.next();
            if (next.variant().refersTo(null)) {
                each.remove();
                next.executable().unload();
            }
        }
    }

    private void evict(Variant variant) {
        all.remove(variant);
        byFamily.computeIfPresent(variant.family(), (_, family) -> {
            family.remove(variant);
            return family.isEmpty() ? null : family;
        });
        evicted.add(new Evicted(new PhantomReference<>(variant, null), variant.executable()));
    }
}
