package dev.texel.compiler.front;

import static dev.texel.compiler.front.Symbol.Empty.UNUSED;

import dev.texel.compiler.bytecode.BasicBlock;
import dev.texel.compiler.ir.Type;
import dev.texel.compiler.ir.Value;
import java.lang.classfile.Opcode;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;

/** A method's locals, followed by its operand stack. A long or a double takes two locals, but one stack entry. */
final class Frame {
    private final int locals;
    private final List<Symbol> slots;

    Frame(int locals, List<Symbol> slots) {
        this.locals = locals;
        this.slots = new ArrayList<>(slots);
    }

    static Frame entering(int locals, List<Symbol> arguments) {
        Frame frame = new Frame(locals, Collections.nCopies(locals, UNUSED));
        int slot = 0;
        for (Symbol argument : arguments) {
            frame.set(slot, argument);
            slot += words(argument);
        }
        return frame;
    }

    Frame copy() {
        return new Frame(locals, slots);
    }

    /** Returns the slots, without the locals that a block has no use for. */
    List<Symbol> liveAt(BasicBlock block) {
        List<Symbol> live = new ArrayList<>(slots);
        for (int slot = 0; slot < locals; slot++) {
            if (!block.isLive(slot)) {
                live.set(slot, UNUSED);
            }
        }
        return live;
    }

    Symbol get(int slot) {
        return slots.get(slot);
    }

    void set(int slot, Symbol symbol) {
        slots.set(slot, symbol);
    }

    void replace(Symbol old, Symbol replacement) {
        Collections.replaceAll(slots, old, replacement);
    }

    void push(Symbol symbol) {
        slots.add(symbol);
    }

    void push(Value value) {
        push(new Symbol.Scalar(value));
    }

    Symbol pop() {
        return slots.removeLast();
    }

    /** Pops several symbols, and returns them in the order in which they were pushed. */
    List<Symbol> pop(int count) {
        List<Symbol> top = slots.subList(slots.size() - count, slots.size());
        List<Symbol> popped = List.copyOf(top);
        top.clear();
        return popped;
    }

    /** Runs one of the instructions that only rearrange the stack. */
    void shuffle(Opcode opcode) {
        switch (opcode) {
            case POP -> popWords(1);
            case POP2 -> popWords(2);
            case DUP -> duplicate(1, 0);
            case DUP_X1 -> duplicate(1, 1);
            case DUP_X2 -> duplicate(1, 2);
            case DUP2 -> duplicate(2, 0);
            case DUP2_X1 -> duplicate(2, 1);
            case DUP2_X2 -> duplicate(2, 2);
            default -> slots.addAll(pop(2).reversed());
        }
    }

    private void duplicate(int words, int wordsBeneath) {
        List<Symbol> top = popWords(words);
        List<Symbol> beneath = popWords(wordsBeneath);
        slots.addAll(top);
        slots.addAll(beneath);
        slots.addAll(top);
    }

    private List<Symbol> popWords(int words) {
        List<Symbol> popped = new ArrayList<>();
        for (int left = words; left > 0; left -= words(popped.getFirst())) {
            popped.addFirst(pop());
        }
        return popped;
    }

    private static int words(Symbol symbol) {
        Type type = symbol instanceof Symbol.Scalar(var value) ? value.type() : Type.INT;
        return type.isWide() ? 2 : 1;
    }
}
