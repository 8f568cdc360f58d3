package dev.texel.compiler.front;

import dev.texel.compiler.capture.Captured.Path;
import dev.texel.compiler.ir.Pick;
import dev.texel.compiler.ir.Program.TextureSlot;
import dev.texel.compiler.library.Substitutions;
import dev.texel.texture.unit.View;
import java.lang.reflect.Executable;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;

/** The memories and textures that a translation has met. A slot is a position in one of these lists. */
public final class Resources {
    private final List<Path> memories = new ArrayList<>();
    private final List<Path> textures = new ArrayList<>();
    private final Set<Path> sampled = new LinkedHashSet<>();
    private final Set<String> replacedMaths = new TreeSet<>();

    Resources() {}

    public static TextureSlot slotOf(View view) {
        return new TextureSlot(view.shape(), view.returnsFloats(), view.hasMargin());
    }

    public List<Path> memories() {
        return memories;
    }

    public List<Path> textures() {
        return textures;
    }

    /** Returns the memories that the model reads as textures. */
    public Set<Path> sampled() {
        return sampled;
    }

    /** Returns the names of the methods of {@link Math} that were replaced by Texel's own. */
    public Set<String> replacedMaths() {
        return replacedMaths;
    }

    Pick pickMemory(Symbol memory) {
        return pick(memory, memories);
    }

    Pick pickTexture(Symbol view) {
        return pick(view, textures);
    }

    boolean isSameMemory(int slot, int other) {
        return memories.get(slot).sample().equals(memories.get(other).sample());
    }

    void noteSampled(Path memory) {
        sampled.add(memory);
    }

    void noteSubstitution(Executable replaced) {
        if (Substitutions.isMaths(replaced)) {
            replacedMaths.add(Forbidden.name(replaced));
        }
    }

    private static Pick pick(Symbol symbol, List<Path> known) {
        List<Integer> slots = new ArrayList<>();
        for (Symbol option : symbol.options()) {
            Path path = ((Symbol.Host) option).path();
            if (!known.contains(path)) {
                known.add(path);
            }
            slots.add(known.indexOf(path));
        }
        return symbol instanceof Symbol.Choice choice ? new Pick(slots, choice.index()) : Pick.of(slots.getFirst());
    }
}
