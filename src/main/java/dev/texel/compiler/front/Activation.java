package dev.texel.compiler.front;

import dev.texel.compiler.bytecode.BasicBlock;
import dev.texel.compiler.bytecode.BasicBlock.Located;
import dev.texel.compiler.bytecode.MethodCode;
import dev.texel.compiler.ir.Op;
import dev.texel.compiler.ir.Value;
import java.lang.classfile.Instruction;
import java.lang.classfile.Opcode;
import java.lang.classfile.instruction.BranchInstruction;
import java.lang.classfile.instruction.LookupSwitchInstruction;
import java.lang.classfile.instruction.ReturnInstruction;
import java.lang.classfile.instruction.SwitchCase;
import java.lang.classfile.instruction.TableSwitchInstruction;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** One inlined call. It follows a method's control flow, and takes at once each branch whose condition is known. */
final class Activation {
    private static final int LARGEST_PROGRAM = 2_000_000;

    private final Translation translation;
    private final MethodCode method;
    private final @Nullable Call caller;
    private final Instructions instructions;
    private final Join exit;

    /** The blocks that are reached by a jump, since their code lies elsewhere. */
    private final Map<BasicBlock, Join> joins = new HashMap<>();

    private final List<ExitWatcher> watchers = new ArrayList<>();

    /** Sees each branch before it is compiled, for the sake of a loop around it. */
    interface ExitWatcher {
        /** Returns the condition on which to go to {@code target}: this one, or one put in its place. */
        Value branching(BasicBlock from, BasicBlock target, Value condition);
    }

    Activation(Translation translation, MethodCode method) {
        this.translation = translation;
        this.method = method;
        this.caller = translation.position;
        this.instructions = new Instructions(translation);
        this.exit = new Join(translation);
    }

    /** Compiles the call, and returns its result. */
    Symbol run(List<Symbol> arguments) {
        if (translation.code.nextId() > LARGEST_PROGRAM) {
            throw translation.refuse(Refusal.TOO_LARGE, LARGEST_PROGRAM);
        }
        Optional<Located> recovery = method.recovery();
        if (recovery.isPresent()) {
            moveTo(recovery.get());
            throw translation.refuse(Refusal.CATCH);
        }
        int firstObject = translation.nextObject();
        List<Symbol> result = exit.after(() -> goTo(method.entry(), Frame.entering(method.maxLocals(), arguments)))
                .orElseThrow(Translation.Unreachable::new);
        translation.heap = translation.heap.collected(firstObject, result);
        return result.getFirst();
    }

    MethodCode method() {
        return method;
    }

    Call moveTo(Located at) {
        Call position = new Call(method, at, caller);
        translation.position = position;
        return position;
    }

    /** Compiles one pass through a loop, whose jumps back to the header go to {@code again}. */
    void iterate(BasicBlock header, List<Symbol> slots, Join again, ExitWatcher watcher) {
        watchers.add(watcher);
        try {
            Frame frame = frame(slots);
            jumpingTo(header, again, () -> withFollowers(header.followers(), () -> compile(header, frame)));
        } finally {
            watchers.removeLast();
        }
    }

    /** Compiles the rest of a path, from the start of a block. */
    void goTo(BasicBlock block, Frame frame) {
        Optional<BasicBlock.Throw> doom = block.doom();
        Join join = joins.get(block);
        if (doom.isPresent()) {
            moveTo(doom.get().at());
            throw translation.fail(doom.get().thrown());
        } else if (join != null) {
            join.arrive(frame.liveAt(block));
        } else if (block.loop().isEmpty()) {
            withFollowers(block.followers(), () -> compile(block, frame));
        } else {
            withFollowers(block.loopFollowers(), () -> new Loop(translation, this, block).compile(frame.liveAt(block)));
        }
    }

    Frame frame(List<Symbol> slots) {
        return new Frame(method.maxLocals(), slots);
    }

    /** Compiles some code, and then, in order, the blocks that it and they jump forward to. */
    private void withFollowers(List<BasicBlock> followers, Runnable first) {
        if (followers.isEmpty()) {
            first.run();
            return;
        }
        BasicBlock last = followers.getLast();
        List<BasicBlock> earlier = followers.subList(0, followers.size() - 1);
        Join join = new Join(translation);
        join.after(() -> jumpingTo(last, join, () -> withFollowers(earlier, first)))
                .ifPresent(slots -> goTo(last, frame(slots)));
    }

    private void jumpingTo(BasicBlock block, Join join, Runnable paths) {
        joins.put(block, join);
        try {
            paths.run();
        } finally {
            joins.remove(block);
        }
    }

    private void compile(BasicBlock block, Frame frame) {
        for (Located at : block.instructions()) {
            moveTo(at);
            instructions.execute(at.instruction(), frame);
        }
        Instruction last = block.last().instruction();
        List<BasicBlock> next = block.successors();
        switch (last) {
            case ReturnInstruction _ ->
                exit.arrive(List.of(last.opcode() == Opcode.RETURN ? Symbol.Empty.UNUSED : frame.pop()));
            case BranchInstruction _
            when next.size() == 2 -> branch(block, new Conditions(translation).of(last.opcode(), frame), frame);
            case TableSwitchInstruction _, LookupSwitchInstruction _ ->
                dispatch(block, frame.pop().value(), frame);
            default -> goTo(next.getFirst(), frame);
        }
    }

    private void branch(BasicBlock block, Value condition, Frame frame) {
        BasicBlock taken = block.successors().getFirst();
        BasicBlock untaken = block.successors().getLast();
        // The side that ends at once is nested, so that the other keeps its temps in scope for what follows.
        boolean swap =
                untaken.doom().isPresent() || (taken.doom().isEmpty() && endsAtOnce(untaken) && !endsAtOnce(taken));
        if (swap
                ? goesOn(block, untaken, translation.code.not(condition), frame)
                : goesOn(block, taken, condition, frame)) {
            goTo(swap ? taken : untaken, frame);
        }
    }

    private boolean endsAtOnce(BasicBlock block) {
        return joins.containsKey(block);
    }

    private void dispatch(BasicBlock block, Value key, Frame frame) {
        List<SwitchCase> cases = MethodCode.cases(block.last().instruction());
        BasicBlock otherwise = block.successors().getLast();
        Map<BasicBlock, Value> conditions = new LinkedHashMap<>();
        for (int i = 0; i < cases.size(); i++) {
            Value matches =
                    translation.code.apply(Op.EQUAL, key, Value.of(cases.get(i).caseValue()));
            conditions.merge(block.successors().get(i), matches, (a, b) -> translation.code.apply(Op.OR, a, b));
        }
        conditions.remove(otherwise);
        for (var entry : conditions.entrySet()) {
            if (!goesOn(block, entry.getKey(), entry.getValue(), frame)) {
                return;
            }
        }
        goTo(otherwise, frame);
    }

    /** Compiles a conditional jump, and tells whether the code after it can be reached. */
    private boolean goesOn(BasicBlock from, BasicBlock target, Value condition, Frame frame) {
        Value jumps = condition;
        for (ExitWatcher watcher : watchers) {
            jumps = watcher.branching(from, target, jumps);
        }
        if (jumps.equals(Value.TRUE)) {
            goTo(target, frame);
            return false;
        }
        if (!jumps.equals(Value.FALSE)) {
            translation.when(jumps, () -> goTo(target, frame.copy()));
        }
        return true;
    }
}
