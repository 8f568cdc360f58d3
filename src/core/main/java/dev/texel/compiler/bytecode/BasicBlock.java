package dev.texel.compiler.bytecode;

import java.lang.classfile.Instruction;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Instructions that run one after another, and their place in the method. Unchanged once the method is analysed. */
public final class BasicBlock {
    final List<Located> instructions = new ArrayList<>();
    final List<BasicBlock> successors = new ArrayList<>();
    final BitSet live = new BitSet();
    final Set<BasicBlock> loop = new HashSet<>();
    final List<BasicBlock> followers = new ArrayList<>();
    final List<BasicBlock> loopFollowers = new ArrayList<>();

    int dominated = 1;

    @Nullable
    Throw certainThrow;

    /**
     * An instruction and where it is.
     *
     * @param line -1 if the class was compiled without line numbers
     */
    public record Located(Instruction instruction, int offset, int line) {}

    /**
     * A throw statement.
     *
     * @param thrown the simple name of what it throws
     * @param message the exception's message, if that is a constant
     */
    public record Throw(Located at, String thrown, @Nullable String message) {}

    BasicBlock() {}

    public List<Located> instructions() {
        return instructions;
    }

    public Located last() {
        return instructions.getLast();
    }

    /** Returns a branch's target and then the next block, or a switch's targets and then its default. */
    public List<BasicBlock> successors() {
        return successors;
    }

    /** Tells whether a local's value on entry may still be read. */
    public boolean isLive(int slot) {
        return live.get(slot);
    }

    /**
     * Returns the throw that this block leads to, if no path from it returns. Such a block is compiled as a failure,
     * and its instructions are skipped.
     */
    public Optional<Throw> certainThrow() {
        return Optional.ofNullable(certainThrow);
    }

    /** Returns how many blocks can be reached only through this one, itself among them. */
    public int dominated() {
        return dominated;
    }

    /** Returns the blocks of the loop that this one heads, itself among them, or none. */
    public Set<BasicBlock> loop() {
        return loop;
    }

    /** Tells whether a block lies in the loop that this one heads, and can leave it other than by throwing. */
    public boolean isLeftFrom(BasicBlock block) {
        return loop.contains(block)
                && block.successors.stream().anyMatch(to -> to.certainThrow == null && !loop.contains(to));
    }

    /** Returns, in order, the blocks at which the paths from this one meet again. */
    public List<BasicBlock> followers() {
        return followers;
    }

    /** Returns, in order, the blocks that come after the loop that this one heads. */
    public List<BasicBlock> loopFollowers() {
        return loopFollowers;
    }
}
