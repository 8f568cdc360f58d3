package dev.texel.compiler.front;

import dev.texel.compiler.bytecode.BasicBlock;
import dev.texel.compiler.bytecode.Locals;
import dev.texel.compiler.ir.Statement;
import dev.texel.compiler.ir.Value;
import dev.texel.kernel.launch.Space;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;

/** Compiles one loop of one call: unrolled if its count is known and small, else as a loop. */
final class OrdinaryLoop {
    private static final int MOST_COPIES = 129;

    /** So many copies may be large, as four taps through the texture model are; more must be small in all. */
    private static final int FEW_COPIES = 5;

    private static final int SMALL = 4_000;
    private static final int LARGE = 12_000;

    /** Each pass that does not settle gives a variable to something; only a growing structure needs this many. */
    private static final int MOST_PASSES = 300;

    private static final int DEEPEST_OBJECT = 16;

    private final Translation translation;
    private final Activation activation;
    private final BasicBlock header;
    private final CallChain place;

    /** Unwinds an iteration that has shown that the loop will not unroll. */
    private static final class Unknown extends RuntimeException {
        private static final long serialVersionUID = 1;

        private final transient Countdown countdown;

        Unknown(Countdown countdown) {
            super(null, null, false, false);
            this.countdown = countdown;
        }
    }

    /** Requires that the first test by which an iteration could leave the loop is decided during compilation. */
    private final class Countdown implements Activation.ExitWatcher {
        private boolean decided;

        @Override
        public Value branching(BasicBlock from, BasicBlock target, Value condition) {
            if (!decided && header.isLeftFrom(from)) {
                if (!(condition instanceof Value.Constant)) {
                    throw new Unknown(this);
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
        this.place = activation.moveTo(header.instructions().getFirst());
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
            if (translation.rolledLoops.contains(place) || !translation.attempt(() -> unroll(entry))) {
                translation.rolledLoops.add(place);
                roll(entry);
            }
        });
    }

    private boolean unroll(List<Symbol> entry) {
        int start = translation.code.nextId();
        int firstObject = translation.nextObject();
        List<Symbol> slots = entry;
        for (int copies = 1; copies <= MOST_COPIES; copies++) {
            Countdown countdown = new Countdown();
            try {
                Optional<List<Symbol>> next = peel(slots, countdown);
                if (next.isEmpty()) {
                    return true;
                }
                slots = next.get();
            } catch (Unknown unknown) {
                if (!countdown.equals(unknown.countdown)) {
                    throw unknown;
                }
                return false;
            }
            translation.heap = translation.heap.collected(firstObject, slots);
            if (!countdown.decided || translation.code.nextId() - start > (copies < FEW_COPIES ? LARGE : SMALL)) {
                return false;
            }
        }
        return false;
    }

    private Optional<List<Symbol>> peel(List<Symbol> slots, Countdown countdown) {
        JoinPoint again = new JoinPoint(translation);
        return again.after(() -> activation.iterate(header, slots, again, countdown));
    }

    /** Compiles the body again and again, each time assuming less, until what it assumes holds on every way back. */
    private void roll(List<Symbol> entry) {
        PathState before = new PathState(entry, translation.heap);
        Merger merger = new Merger(translation, translation.code.nextId(), before);
        Locals.assignedIn(header.loop()).stream().forEach(merger::expectChange);
        for (int pass = 0; pass < MOST_PASSES; pass++) {
            if (translation.attempt(() -> settles(merger, before))) {
                return;
            }
        }
        throw escape();
    }

    private boolean settles(Merger merger, PathState before) {
        int firstObject = translation.nextObject();
        merger.enter(before);
        JoinPoint again = new JoinPoint(translation);
        List<Statement> body = translation.code.nested(() -> {
            PathState state = merger.read();
            translation.heap = state.heap();
            Translation.toItsEnd(
                    () -> activation.iterate(header, state.slots(), again, (_, _, condition) -> condition));
        });
        boolean changed = false;
        for (PathState back : again.states()) {
            VirtualHeap kept = back.heap().collected(firstObject, back.slots());
            if (kept.hasAnyFrom(firstObject)
                    || back.slots().stream().anyMatch(slot -> isDeeper(slot, DEEPEST_OBJECT))) {
                throw escape();
            }
            changed |= merger.cover(new PathState(back.slots(), kept));
        }
        if (!changed) {
            again.assignThrough(merger);
            translation.code.add(new Statement.Loop(again.label(), body));
        }
        return !changed;
    }

    private static boolean isDeeper(Symbol symbol, int depth) {
        return symbol.options().stream()
                .anyMatch(option -> option instanceof Symbol.Struct struct
                        && (depth == 0 || struct.fields().stream().anyMatch(field -> isDeeper(field, depth - 1))));
    }

    private RuntimeException escape() {
        translation.position = place;
        return translation.refuse(Refusal.ESCAPE);
    }
}
