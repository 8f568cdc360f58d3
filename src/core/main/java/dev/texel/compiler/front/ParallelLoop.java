package dev.texel.compiler.front;

import dev.texel.compiler.bytecode.BasicBlock;
import dev.texel.compiler.front.Symbol.Scalar;
import dev.texel.compiler.ir.Evaluator;
import dev.texel.compiler.ir.Expression.Apply;
import dev.texel.compiler.ir.Op;
import dev.texel.compiler.ir.Type;
import dev.texel.compiler.ir.Value;
import dev.texel.kernel.KernelRefusedException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Compiles one iteration of a {@code @Parallel} loop, and makes the loop an axis of the index space. */
final class ParallelLoop implements Activation.ExitWatcher {
    private final Translation translation;
    private final Activation activation;
    private final BasicBlock header;
    private final int slot;
    private final CallChain position;
    private final Value counter;
    private @Nullable Limit limit;

    private record Limit(Value end, ParallelCounter.Test test) {}

    ParallelLoop(Translation translation, Activation activation, BasicBlock header, int slot) {
        this.translation = translation;
        this.activation = activation;
        this.header = header;
        this.slot = slot;
        this.position = translation.here();
        this.counter = translation.nest.open();
    }

    void compile(List<Symbol> entry) {
        if (!(entry.get(slot) instanceof Scalar(var start)) || start.type() != Type.INT) {
            throw refuse(Refusal.PARALLEL_FORM, "does not count with an int");
        }
        if (!header.isLeftFrom(header)
                || header.loop().stream().filter(header::isLeftFrom).count() > 1) {
            throw refuse(Refusal.PARALLEL_FORM, "has a break, a return or more than one condition");
        }
        VirtualHeap heap = translation.heap;
        int firstObject = translation.nextObject();
        int stores = translation.privateMemory.stored().size();
        List<Symbol> slots = new ArrayList<>(entry);
        slots.set(slot, new Scalar(counter));
        JoinPoint backEdge = new JoinPoint(translation);
        Optional<List<Symbol>> next = backEdge.after(() -> activation.iterate(header, slots, backEdge, this));
        Value step = Value.of(1);
        if (next.isPresent()) {
            step = step(next.get().get(slot).value());
            requireNothingCarried(slots, next.get());
            if (!translation.heap.withoutGarbage(firstObject, List.of()).equals(heap)
                    || translation.privateMemory.stored().stream()
                            .skip(stores)
                            .anyMatch(array -> array.id() < firstObject)) {
                throw refuse(Refusal.CARRIED, "the contents of an array or object");
            }
        }
        if (limit == null
                || !Evaluator.isUniform(start)
                || !Evaluator.isUniform(step)
                || !Evaluator.isUniform(limit.end())) {
            throw refuse(Refusal.PARALLEL_FORM, "has a start, end or step that is not known before the launch");
        }
        translation.nest.close(new ParallelCounter(start, limit.end(), step, limit.test()));
        if (next.isPresent()) {
            translation.heap = heap;
            activation.goTo(exit(), activation.frame(entry));
        }
    }

    /** Records the loop's exit test, and replaces it with a constant, since every index that is launched passes it. */
    @Override
    public Value branching(BasicBlock from, BasicBlock target, Value condition) {
        if (!from.equals(header)) {
            return condition;
        }
        boolean leaves = target.equals(exit());
        limit = limit(condition, !leaves);
        return leaves ? Value.FALSE : Value.TRUE;
    }

    private BasicBlock exit() {
        return header.successors().stream()
                .filter(next -> !header.loop().contains(next))
                .findFirst()
                .orElseThrow();
    }

    private Limit limit(Value condition, boolean holdsInside) {
        if (condition.source() instanceof Apply(var op, var _, var operands)) {
            if (op == Op.NOT) {
                return limit(operands.getFirst(), !holdsInside);
            }
            int side = isCounter(operands.getFirst()) ? 0 : isCounter(operands.getLast()) ? 1 : -1;
            if (side >= 0
                    && (op == Op.LESS || op == Op.LESS_OR_EQUAL)
                    && !operands.getFirst().type().isFloating()) {
                boolean rising = (side == 0) == holdsInside;
                boolean strict = (op == Op.LESS) == holdsInside;
                return new Limit(operands.get(1 - side), new ParallelCounter.Test(rising, strict));
            }
        }
        throw refuse(Refusal.PARALLEL_FORM, "does not compare its counter with an end");
    }

    private boolean isCounter(Value value) {
        return value.equals(counter)
                || (value.source() instanceof Apply e
                        && e.op() == Op.CONVERT
                        && e.operand(0).equals(counter));
    }

    private Value step(Value next) {
        if (next.source() instanceof Apply e && e.operands().contains(counter)) {
            boolean first = e.operand(0).equals(counter);
            if (e.op() == Op.ADD) {
                return e.operand(first ? 1 : 0);
            }
            if (e.op() == Op.SUBTRACT && first && Evaluator.isUniform(e.operand(1))) {
                return translation.code.apply(Op.NEGATE, translation.code.recompute(e.operand(1)));
            }
        }
        throw refuse(Refusal.PARALLEL_FORM, "does not add a step to its counter");
    }

    private void requireNothingCarried(List<Symbol> before, List<Symbol> after) {
        for (int other = 0; other < before.size(); other++) {
            if (other != slot && !before.get(other).equals(after.get(other))) {
                String name = activation
                        .method()
                        .localName(other, header)
                        .map(n -> "`" + n + "`")
                        .orElse("a local variable");
                throw refuse(Refusal.CARRIED, name);
            }
        }
    }

    private KernelRefusedException refuse(Refusal why, String detail) {
        translation.position = position;
        return translation.refuse(why, detail);
    }
}
