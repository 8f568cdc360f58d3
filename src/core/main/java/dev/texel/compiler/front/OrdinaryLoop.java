package dev.texel.compiler.front;

import dev.texel.compiler.bytecode.BasicBlock;
import dev.texel.compiler.bytecode.Locals;
import dev.texel.compiler.ir.Statement;
import dev.texel.compiler.ir.Value;
import dev.texel.kernel.launch.Space;
import java.util.BitSet;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;

/** Compiles a loop that is not {@code @Parallel}. It is unrolled if its count is known and small. */
final class OrdinaryLoop {
    private static final int MOST_COPIES = 129;

    /**
     * Below this many copies, an unrolled loop may take the large budget of operations, as four taps through the
     * texture model need. From here on, all the copies together must fit the small one.
     */
    private static final int FEW_COPIES = 5;

    private static final int SMALL_BUDGET = 4_000;
    private static final int LARGE_BUDGET = 12_000;

    /** Each pass that reaches no fixed point adds a variable, so only a structure that grows needs this many. */
    private static final int MOST_PASSES = 300;

    private final Translation translation;
    private final Activation activation;
    private final BasicBlock header;
    private final CallChain position;

    /** Abandons the iteration that is being compiled, since the loop has turned out not to unroll. */
    private static final class UnknownTripCount extends RuntimeException {
        private static final long serialVersionUID = 1;

        private final transient ConstantExitCheck exitCheck;

        UnknownTripCount(ConstantExitCheck exitCheck) {
            super(null, null, false, false);
            this.exitCheck = exitCheck;
        }
    }

    /** Requires that the first test by which an iteration could leave the loop is decided during compilation. */
    private final class ConstantExitCheck implements Activation.ExitWatcher {
        private boolean decided;

        @Override
        public Value branching(BasicBlock from, BasicBlock target, Value condition) {
            if (!decided && header.isLeftFrom(from)) {
                if (!(condition instanceof Value.Constant)) {
                    throw new UnknownTripCount(this);
                }
                decided = true;
            }
            return condition;
        }
    }

    OrdinaryLoop(Translation translation, Activation activation, BasicBlock header) {
        this.translation = translation;
        this.activation = activation;
        this.header = header;
        this.position = activation.moveTo(header.instructions().getFirst());
    }

    void compile(List<Symbol> entry) {
        OptionalInt counter = translation.request.launch().space() instanceof Space.Loops
                ? activation.method().parallelCounter(header)
                : OptionalInt.empty();
        if (counter.isPresent()) {
            new ParallelLoop(translation, activation, header, counter.getAsInt()).compile(entry);
            return;
        }
        translation.nest.inOrdinaryLoop(() -> {
            if (translation.rolledLoops.contains(position) || !translation.attempt(() -> unroll(entry))) {
                translation.rolledLoops.add(position);
                int localBytes = translation.local.bytes();
                roll(entry);
                if (translation.local.bytes() > localBytes) {
                    translation.position = position;
                    throw translation.refuse(Refusal.LOCAL_IN_LOOP);
                }
            }
        });
    }

    private boolean unroll(List<Symbol> entry) {
        int start = translation.code.nextId();
        int firstObject = translation.nextObject();
        List<Symbol> slots = entry;
        for (int copies = 1; copies <= MOST_COPIES; copies++) {
            ConstantExitCheck exitCheck = new ConstantExitCheck();
            try {
                Optional<List<Symbol>> next = peel(slots, exitCheck);
                if (next.isEmpty()) {
                    return true;
                }
                slots = next.get();
            } catch (UnknownTripCount unknown) {
                if (!exitCheck.equals(unknown.exitCheck)) {
                    throw unknown;
                }
                return false;
            }
            translation.heap = translation.heap.withoutGarbage(firstObject, slots);
            if (!exitCheck.decided
                    || translation.code.nextId() - start > (copies < FEW_COPIES ? LARGE_BUDGET : SMALL_BUDGET)) {
                return false;
            }
        }
        return false;
    }

    private Optional<List<Symbol>> peel(List<Symbol> slots, ConstantExitCheck exitCheck) {
        JoinPoint backEdge = new JoinPoint(translation);
        return backEdge.after(() -> activation.iterate(header, slots, backEdge, exitCheck));
    }

    /** Compiles the body again and again, each time assuming less, until what it assumes holds on every way back. */
    private void roll(List<Symbol> entry) {
        BitSet assigned = Locals.assignedIn(header.loop());
        CarriedObjects carried = new CarriedObjects(translation, this::refuseEscape);
        PathState before = carried.entering(new PathState(entry, translation.heap), assigned, activation.firstObject);
        Merger merger = new Merger(translation, translation.code.nextId(), before);
        assigned.stream().forEach(merger::expectChange);
        for (int pass = 0; pass < MOST_PASSES; pass++) {
            if (translation.attempt(() -> reachesFixedPoint(merger, before, carried))) {
                return;
            }
        }
        throw refuseEscape();
    }

    private boolean reachesFixedPoint(Merger merger, PathState before, CarriedObjects carried) {
        merger.assignFrom(before);
        JoinPoint backEdge = new JoinPoint(translation, carried::goingBack);
        List<Statement> body = translation.code.nested(() -> {
            PathState state = merger.read();
            translation.heap = state.heap();
            Translation.compileToEnd(
                    () -> activation.iterate(header, state.slots(), backEdge, (_, _, condition) -> condition));
        });
        boolean changed = false;
        for (PathState back : backEdge.states()) {
            changed |= merger.include(back);
        }
        if (!changed) {
            backEdge.assignThrough(merger);
            translation.code.add(new Statement.Loop(backEdge.label(), body));
        }
        return !changed;
    }

    private RuntimeException refuseEscape() {
        translation.position = position;
        return translation.refuse(Refusal.ESCAPE);
    }
}
