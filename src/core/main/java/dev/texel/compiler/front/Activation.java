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
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** One inlined call. It follows a method's control flow, and takes at once each branch whose condition is known. */
final class Activation {
    /** A side of a branch counts as long if it has more blocks than this. */
    private static final int LONG_BRANCH_BLOCKS = 32;

    private final Translation translation;
    private final MethodCode method;
    private final @Nullable CallChain caller;
    private final Instructions instructions;
    private final JoinPoint exit;

    /** The objects that this call makes are numbered from here on. */
    final int firstObject;

    /** The blocks whose code is emitted elsewhere, each with the point to jump to in order to reach it. */
    private final Map<BasicBlock, JoinPoint> joins = new HashMap<>();

    private final List<ExitWatcher> watchers = new ArrayList<>();

    /** Where a path goes next. It is returned rather than followed, so that a long method needs no deep stack. */
    private record NextBlock(BasicBlock block, Frame frame) {}

    /** Lets an enclosing loop see each branch before it is compiled, so that it can find its exit test. */
    interface ExitWatcher {
        /** Returns the condition on which to go to {@code target}: this one, or one put in its place. */
        Value branching(BasicBlock from, BasicBlock target, Value condition);
    }

    Activation(Translation translation, MethodCode method) {
        this.translation = translation;
        this.method = method;
        this.caller = translation.position;
        this.instructions = new Instructions(translation);
        this.exit = new JoinPoint(translation);
        this.firstObject = translation.nextObject();
    }

    /** Compiles the call, and returns its result. */
    Symbol run(List<Symbol> arguments) {
        if (translation.code.nextId() > translation.largestProgram) {
            throw translation.refuse(Refusal.TOO_LARGE, translation.largestProgram, "operations");
        }
        Optional<MethodCode.Handler> recovery = method.recovery();
        if (recovery.isPresent()) {
            moveTo(recovery.get().start());
            throw translation.refuse(recovery.get().isFinally() ? Refusal.SWALLOWING_FINALLY : Refusal.CATCH);
        }
        List<Symbol> result = exit.after(() -> goTo(method.entry(), Frame.entering(method.maxLocals(), arguments)))
                .orElseThrow(Translation.Unreachable::new);
        translation.heap = translation.heap.withoutGarbage(firstObject, result);
        return result.getFirst();
    }

    MethodCode method() {
        return method;
    }

    CallChain moveTo(Located at) {
        CallChain position = new CallChain(method, at, caller);
        translation.position = position;
        return position;
    }

    /** Compiles one pass through a loop, whose jumps back to the header go to {@code again}. */
    void iterate(BasicBlock header, List<Symbol> slots, JoinPoint backEdge, ExitWatcher watcher) {
        watchers.add(watcher);
        try {
            Frame frame = frame(slots);
            jumpingTo(header, backEdge, () -> follow(withFollowers(header.followers(), () -> compile(header, frame))));
        } finally {
            watchers.removeLast();
        }
    }

    /** Compiles the rest of a path, from the start of a block. */
    void goTo(BasicBlock block, Frame frame) {
        follow(Optional.of(new NextBlock(block, frame)));
    }

    private void follow(Optional<NextBlock> path) {
        Optional<NextBlock> next = path;
        while (next.isPresent()) {
            next = enter(next.get().block(), next.get().frame());
        }
    }

    private Optional<NextBlock> enter(BasicBlock block, Frame frame) {
        Optional<BasicBlock.Throw> certainThrow = block.certainThrow();
        JoinPoint join = joins.get(block);
        if (certainThrow.isPresent()) {
            moveTo(certainThrow.get().at());
            String message = certainThrow.get().message();
            throw message != null
                    ? translation.failSaying(message)
                    : translation.fail(certainThrow.get().thrown());
        }
        if (join != null) {
            join.arrive(frame.liveAt(block));
            return Optional.empty();
        }
        if (block.loop().isEmpty()) {
            return withFollowers(block.followers(), () -> compile(block, frame));
        }
        return withFollowers(block.loopFollowers(), () -> {
            new OrdinaryLoop(translation, this, block).compile(frame.liveAt(block));
            return Optional.empty();
        });
    }

    Frame frame(List<Symbol> slots) {
        return new Frame(method.maxLocals(), slots);
    }

    /** Compiles some code, and then, in order, the blocks that it and they jump forward to. */
    private Optional<NextBlock> withFollowers(List<BasicBlock> followers, Supplier<Optional<NextBlock>> first) {
        if (followers.isEmpty()) {
            return first.get();
        }
        BasicBlock last = followers.getLast();
        List<BasicBlock> earlier = followers.subList(0, followers.size() - 1);
        JoinPoint join = new JoinPoint(translation);
        return join.after(() -> jumpingTo(last, join, () -> follow(withFollowers(earlier, first))))
                .map(slots -> new NextBlock(last, frame(slots)));
    }

    private void jumpingTo(BasicBlock block, JoinPoint join, Runnable paths) {
        joins.put(block, join);
        try {
            paths.run();
        } finally {
            joins.remove(block);
        }
    }

    private Optional<NextBlock> compile(BasicBlock block, Frame frame) {
        for (Located at : block.instructions()) {
            moveTo(at);
            instructions.execute(at.instruction(), frame);
        }
        Instruction last = block.last().instruction();
        List<BasicBlock> next = block.successors();
        return switch (last) {
            case ReturnInstruction _ -> {
                exit.arrive(List.of(last.opcode() == Opcode.RETURN ? Symbol.Empty.UNUSED : frame.pop()));
                yield Optional.empty();
            }
            case BranchInstruction _
            when next.size() == 2 -> branch(block, new Conditions(translation).of(last.opcode(), frame), frame);
            case TableSwitchInstruction _, LookupSwitchInstruction _ ->
                compileSwitch(block, frame.pop().value(), frame);
            default -> Optional.of(new NextBlock(next.getFirst(), frame));
        };
    }

    private Optional<NextBlock> branch(BasicBlock block, Value condition, Frame frame) {
        BasicBlock taken = block.successors().getFirst();
        BasicBlock untaken = block.successors().getLast();
        boolean swap = isBetterNested(untaken, taken);
        return jump(block, swap ? untaken : taken, swap ? translation.code.not(condition) : condition, frame)
                .or(() -> Optional.of(new NextBlock(swap ? taken : untaken, frame)));
    }

    /**
     * Tells whether one side of a branch should go inside the {@code if}, with the other after it. A side that throws
     * or jumps at once goes inside, so that the temps of the other stay in scope for what follows. So does the shorter
     * side when the other is long, or a chain of {@code else if} would be nested as deeply as it is long.
     */
    private boolean isBetterNested(BasicBlock side, BasicBlock other) {
        if (side.certainThrow().isPresent() || other.certainThrow().isPresent() || joins.containsKey(other)) {
            return side.certainThrow().isPresent();
        }
        return joins.containsKey(side) || other.dominated() > Math.max(LONG_BRANCH_BLOCKS, side.dominated());
    }

    private Optional<NextBlock> compileSwitch(BasicBlock block, Value key, Frame frame) {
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
            Optional<NextBlock> certain = jump(block, entry.getKey(), entry.getValue(), frame);
            if (certain.isPresent()) {
                return certain;
            }
        }
        return Optional.of(new NextBlock(otherwise, frame));
    }

    /** Compiles a conditional jump, or returns its target if it is sure to be taken. */
    private Optional<NextBlock> jump(BasicBlock from, BasicBlock target, Value condition, Frame frame) {
        Value jumps = condition;
        for (ExitWatcher watcher : watchers) {
            jumps = watcher.branching(from, target, jumps);
        }
        if (jumps.equals(Value.TRUE)) {
            return Optional.of(new NextBlock(target, frame));
        }
        if (!jumps.equals(Value.FALSE)) {
            translation.when(jumps, () -> goTo(target, frame.copy()));
        }
        return Optional.empty();
    }
}
