package dev.texel.compiler.bytecode;

import dev.texel.compiler.bytecode.BasicBlock.Located;
import java.lang.classfile.instruction.IncrementInstruction;
import java.lang.classfile.instruction.LoadInstruction;
import java.lang.classfile.instruction.StoreInstruction;
import java.util.BitSet;
import java.util.Collection;
import java.util.List;

/** Where a method's local variables are read and assigned. */
public final class Locals {
    private Locals() {}

    /** Returns the slots that some blocks assign. */
    public static BitSet assignedIn(Collection<BasicBlock> blocks) {
        BitSet slots = new BitSet();
        for (BasicBlock block : blocks) {
            for (Located at : block.instructions) {
                switch (at.instruction()) {
                    case StoreInstruction store -> slots.set(store.slot());
                    case IncrementInstruction increment -> slots.set(increment.slot());
                    default -> {}
                }
            }
        }
        return slots;
    }

    /** Works out which locals are live on entry to each block. */
    static void markLive(List<BasicBlock> blocks) {
        boolean changed = true;
        while (changed) {
            changed = false;
            for (BasicBlock block : blocks.reversed()) {
                BitSet live = liveOnEntry(block);
                changed |= !live.equals(block.live);
                block.live.or(live);
            }
        }
    }

    private static BitSet liveOnEntry(BasicBlock block) {
        BitSet live = new BitSet();
        if (block.certainThrow != null) {
            return live;
        }
        block.successors.forEach(next -> live.or(next.live));
        for (Located at : block.instructions.reversed()) {
            switch (at.instruction()) {
                case StoreInstruction store -> live.clear(store.slot());
                case LoadInstruction load -> live.set(load.slot());
                case IncrementInstruction increment -> live.set(increment.slot());
                default -> {}
            }
        }
        return live;
    }
}
