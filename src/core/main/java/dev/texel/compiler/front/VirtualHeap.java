package dev.texel.compiler.front;

import dev.texel.compiler.front.Symbol.Ref;
import dev.texel.compiler.front.Symbol.Struct;
import java.util.HashSet;
import java.util.List;
import java.util.NavigableMap;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;

/** The contents of the kernel's own objects at one point of its code, by their numbers. Immutable. */
record VirtualHeap(NavigableMap<Integer, Struct> objects) {
    static final VirtualHeap EMPTY = new VirtualHeap(new TreeMap<>());

    Struct get(Ref ref) {
        return Objects.requireNonNull(objects.get(ref.id()));
    }

    VirtualHeap with(Ref ref, Struct contents) {
        NavigableMap<Integer, Struct> changed = new TreeMap<>(objects);
        changed.put(ref.id(), contents);
        return new VirtualHeap(changed);
    }

    VirtualHeap without(Ref ref) {
        NavigableMap<Integer, Struct> changed = new TreeMap<>(objects);
        changed.remove(ref.id());
        return new VirtualHeap(changed);
    }

    /** Drops the objects numbered from {@code firstId} on that neither these roots nor an older object lead to. */
    VirtualHeap withoutGarbage(int firstId, List<Symbol> roots) {
        if (objects.ceilingKey(firstId) == null) {
            return this;
        }
        Set<Integer> reached = reachedFrom(roots);
        objects.headMap(firstId).keySet().forEach(id -> mark(new Ref(id), reached));
        NavigableMap<Integer, Struct> kept = new TreeMap<>(objects);
        kept.keySet().retainAll(reached);
        return new VirtualHeap(kept);
    }

    /** Returns the numbers of the objects that some symbols lead to. */
    Set<Integer> reachedFrom(List<Symbol> roots) {
        Set<Integer> reached = new HashSet<>();
        roots.forEach(root -> mark(root, reached));
        return reached;
    }

    /** Tells whether any object leads to this one. */
    boolean refersTo(Ref ref) {
        Set<Integer> reached = new HashSet<>();
        objects.values().forEach(contents -> mark(contents, reached));
        return reached.contains(ref.id());
    }

    private void mark(Symbol symbol, Set<Integer> reached) {
        switch (symbol) {
            case Ref ref when reached.add(ref.id()) -> mark(get(ref), reached);
            case Struct struct -> struct.fields().forEach(field -> mark(field, reached));
            case Symbol.Choice choice -> choice.options().forEach(option -> mark(option, reached));
            default -> {}
        }
    }
}
