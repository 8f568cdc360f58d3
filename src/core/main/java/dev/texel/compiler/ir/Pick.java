package dev.texel.compiler.ir;

import java.util.List;
import java.util.function.UnaryOperator;

/**
 * One of several memories or textures, chosen at run time. The candidates have equal
 * {@link Program.MemorySlot#elementBytes()}, or equal {@link Program.TextureSlot}s. Usually there is just one.
 *
 * @param index an int in range of {@code slots}
 */
public record Pick(List<Integer> slots, Value index) {
    public static Pick of(int slot) {
        return new Pick(List.of(slot), Value.of(0));
    }

    public boolean isFixed() {
        return slots.size() == 1;
    }

    public int first() {
        return slots.getFirst();
    }

    Pick map(UnaryOperator<Value> change) {
        Value changed = change.apply(index);
        return changed instanceof Value.Constant known ? of(slots.get((int) known.bits())) : new Pick(slots, changed);
    }
}
