package dev.texel.compiler.bytecode;

import dev.texel.compiler.bytecode.BasicBlock.Located;
import dev.texel.compiler.bytecode.BasicBlock.Throw;
import java.lang.classfile.instruction.InvokeInstruction;
import java.lang.classfile.instruction.ThrowInstruction;
import java.util.List;

/** Finds the blocks from which every path throws. They may build messages in ways that no kernel could. */
final class Dooms {
    private Dooms() {}

    static void mark(List<BasicBlock> blocks) {
        boolean changed = true;
        while (changed) {
            changed = false;
            for (BasicBlock block : blocks.reversed()) {
                if (block.doom == null) {
                    if (block.last().instruction() instanceof ThrowInstruction) {
                        block.doom = new Throw(block.last(), thrownBy(block));
                    } else if (!block.successors.isEmpty()
                            && block.successors.stream().allMatch(to -> to.doom != null)) {
                        block.doom = block.successors.getFirst().doom;
                    }
                    changed |= block.doom != null;
                }
            }
        }
    }

    private static String thrownBy(BasicBlock block) {
        List<Located> code = block.instructions;
        if (code.size() > 1 && code.get(code.size() - 2).instruction() instanceof InvokeInstruction maker) {
            boolean constructor = maker.name().equalsString("<init>");
            return (constructor ? maker.owner().asSymbol() : maker.typeSymbol().returnType()).displayName();
        }
        return "an exception";
    }
}
