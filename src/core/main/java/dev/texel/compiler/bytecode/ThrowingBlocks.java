package dev.texel.compiler.bytecode;

import dev.texel.compiler.bytecode.BasicBlock.Located;
import dev.texel.compiler.bytecode.BasicBlock.Throw;
import java.lang.classfile.instruction.ConstantInstruction;
import java.lang.classfile.instruction.InvokeInstruction;
import java.lang.classfile.instruction.ReturnInstruction;
import java.lang.classfile.instruction.ThrowInstruction;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Finds the blocks that lead to a throw and to no return. The compiler skips their code, so they are free to build
 * messages with strings, which a kernel cannot otherwise use.
 */
final class ThrowingBlocks {
    private ThrowingBlocks() {}

    static void mark(List<BasicBlock> blocks) {
        Set<BasicBlock> returning = new HashSet<>();
        boolean changed = true;
        while (changed) {
            changed = false;
            for (BasicBlock block : blocks.reversed()) {
                if (block.last().instruction() instanceof ReturnInstruction
                        || block.successors.stream().anyMatch(returning::contains)) {
                    changed |= returning.add(block);
                } else if (block.certainThrow == null) {
                    block.certainThrow = firstThrowFrom(block);
                    changed |= block.certainThrow != null;
                }
            }
        }
        returning.forEach(block -> block.certainThrow = null);
    }

    private static @Nullable Throw firstThrowFrom(BasicBlock block) {
        if (block.last().instruction() instanceof ThrowInstruction) {
            return new Throw(block.last(), thrownBy(block), constantMessage(block));
        }
        List<Throw> ends = block.successors.stream()
                .flatMap(to -> to.certainThrow().stream())
                .distinct()
                .toList();
        if (ends.isEmpty()) {
            return null;
        }
        // The code that chooses among several throws is skipped, so the first one's message may be the wrong one.
        Throw first = ends.getFirst();
        return ends.size() == 1 ? first : new Throw(first.at(), first.thrown(), null);
    }

    /** Only of the JDK's exceptions is it known that their one argument is their message. */
    private static @Nullable String constantMessage(BasicBlock block) {
        List<Located> code = block.instructions;
        return code.size() > 2
                        && code.get(code.size() - 2).instruction() instanceof InvokeInstruction maker
                        && maker.name().equalsString("<init>")
                        && maker.owner().asInternalName().startsWith("java/lang/")
                        && maker.typeSymbol().parameterCount() == 1
                        && code.get(code.size() - 3).instruction() instanceof ConstantInstruction constant
                        && constant.constantValue() instanceof String message
                ? message
                : null;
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
