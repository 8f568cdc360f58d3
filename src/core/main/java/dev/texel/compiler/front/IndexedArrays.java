package dev.texel.compiler.front;

import dev.texel.compiler.front.Symbol.Ref;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * Finds the short arrays that would be better off in {@link PrivateMemory}. Registers have no addresses, so an index that
 * is not a constant costs a select for each element. That shows only after an array is made, so what one translation
 * finds serves the next. An array is known by the code that makes it.
 */
final class IndexedArrays {
    /** Up to this many selects cost no more than an access to memory. */
    private static final int MOST_SELECTS = 8;

    /** A reference to one of more arrays than this, as a row after pivoting is, makes OpenCL's build take seconds. */
    private static final int MOST_ARRAYS = 4;

    private final Translation translation;
    private final Map<Symbol, Set<CallChain>> makers = new HashMap<>();
    private final Set<CallChain> found = new HashSet<>();

    IndexedArrays(Translation translation) {
        this.translation = translation;
    }

    Set<CallChain> found() {
        return found;
    }

    /** Notes that the code being compiled makes an array of primitives in registers. */
    void noteMade(Ref array) {
        makers.put(array, new HashSet<>(Set.of(translation.here())));
    }

    /** Notes that an object stands for some others, as the one that a loop carries does. */
    void noteCopy(Ref copy, List<Symbol> originals) {
        for (Symbol original : originals) {
            Set<CallChain> known = makers.get(original);
            if (known != null) {
                makers.computeIfAbsent(copy, _ -> new HashSet<>()).addAll(known);
            }
        }
    }

    /** Notes an access that picks among so many elements of the arrays that a reference may be. */
    void noteAccess(Symbol reference, int elements) {
        if (elements <= MOST_SELECTS && reference.options().size() <= MOST_ARRAYS) {
            return;
        }
        for (Symbol array : reference.options()) {
            for (CallChain maker : makers.getOrDefault(array, Set.of())) {
                if (found.add(maker)) {
                    translation.onUndo(() -> found.remove(maker));
                }
            }
        }
    }
}
