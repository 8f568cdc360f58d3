package dev.texel.compiler.front;

import dev.texel.compiler.ir.Evaluator;
import dev.texel.compiler.ir.Expression;
import dev.texel.compiler.ir.Location;
import dev.texel.compiler.ir.Op;
import dev.texel.compiler.ir.Statement;
import dev.texel.compiler.ir.Type;
import dev.texel.compiler.ir.Value;
import dev.texel.compiler.pass.Rewriter;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * A kernel's {@code @Parallel} loops. During translation, the counter of the loop at depth n is the IR's index n.
 * Afterwards the loops are given their real axes, and the accesses to memory are checked against the nest.
 */
final class ParallelNest {
    private static final int DEEPEST = 3;

    private final Translation translation;

    /** The outermost first. */
    private final List<ParallelCounter> loops = new ArrayList<>();

    private final List<NotedAccess> accesses = new ArrayList<>();
    private int depth;
    private int ordinaryLoops;

    enum Use {
        LOAD,
        STORE,
        ATOMIC
    }

    private record NotedAccess(Use use, Location at, int depth, CallChain position) {}

    /** A coordinate as a value and a constant that is added to it. */
    private record Offset(Value base, long distance) {}

    ParallelNest(Translation translation) {
        this.translation = translation;
    }

    /** Enters a parallel loop, and returns its counter. */
    Value open() {
        if (ordinaryLoops > 0 || !loops.isEmpty() || depth == DEEPEST) {
            String what = ordinaryLoops > 0
                    ? "a @Parallel loop inside an ordinary one"
                    : loops.isEmpty() ? "a fourth @Parallel loop in its nest" : "a second nest of @Parallel loops";
            throw translation.refuse(Refusal.PARALLEL_NEST, what);
        }
        return new Value.Index(Type.INT, depth++);
    }

    void close(ParallelCounter loop) {
        loops.addFirst(loop);
        depth--;
    }

    void inOrdinaryLoop(Runnable loop) {
        ordinaryLoops++;
        try {
            loop.run();
        } finally {
            ordinaryLoops--;
        }
    }

    boolean isInOrdinaryLoop() {
        return ordinaryLoops > 0;
    }

    void note(Use use, Location at) {
        accesses.add(new NotedAccess(use, at, depth, translation.here()));
        translation.onUndo(accesses::removeLast);
    }

    /** Returns the loops by axis, after refusing a nest whose iterations plainly depend on each other. */
    List<ParallelCounter> axes() {
        if (loops.isEmpty()) {
            throw translation.refuse(Refusal.NO_PARALLEL_LOOP);
        }
        for (NotedAccess write : accesses) {
            if (write.use() != Use.LOAD) {
                accesses.stream().filter(other -> overlap(write, other)).forEach(other -> check(write, other));
            }
        }
        return depthsByAxis().stream().map(loops::get).toList();
    }

    /** Returns a body in which each counter is computed from the index of its axis. */
    List<Statement> withCounters(List<Statement> body) {
        List<Integer> depths = depthsByAxis();
        return new Rewriter() {
            @Override
            protected Value input(Value value) {
                if (!(value instanceof Value.Index(var type, int level))) {
                    return value;
                }
                ParallelCounter loop = loops.get(level);
                Value index = new Value.Index(type, depths.indexOf(level));
                Value steps = code.apply(Op.MULTIPLY, index, code.recompute(loop.step()));
                return code.apply(Op.ADD, steps, code.recompute(loop.start()));
            }
        }.rewrite(body);
    }

    /**
     * Returns the depth of the loop that gets each axis. Axis 0 goes to the loop that walks along the rows of the
     * output, so that a GPU's neighbouring threads write neighbouring elements.
     */
    private List<Integer> depthsByAxis() {
        List<Integer> depths = new ArrayList<>(
                IntStream.range(0, loops.size()).boxed().toList().reversed());
        accesses.stream()
                .filter(access -> access.use() == Use.STORE)
                .flatMap(store -> terms(store.at().x()))
                .filter(Value.Index.class::isInstance)
                .findFirst()
                .ifPresent(counter -> Collections.swap(depths, 0, depths.indexOf(((Value.Index) counter).axis())));
        return depths;
    }

    private boolean overlap(NotedAccess a, NotedAccess b) {
        Resources resources = translation.resources;
        boolean fixed = a.at().memory().isFixed() && b.at().memory().isFixed();
        return fixed
                ? resources.isSameMemory(
                        a.at().memory().first(), b.at().memory().first())
                : a.equals(b);
    }

    private void check(NotedAccess write, NotedAccess other) {
        translation.position = other.position();
        if (other.depth() < loops.size()) {
            throw translation.refuse(
                    Refusal.PARALLEL_NEST, "an access to data that it writes outside its innermost @Parallel loop");
        }
        if (write.use() == Use.STORE && other.use() == Use.LOAD && carries(write.at(), other.at())) {
            throw translation.refuse(Refusal.CARRIED, "an element of an image or buffer");
        }
    }

    /** Tells whether one iteration stores what another loads: at a fixed place, or a fixed distance along a counter. */
    private boolean carries(Location stored, Location loaded) {
        List<Offset> to = offsets(stored);
        List<Offset> from = offsets(loaded);
        if (to.equals(from)) {
            return to.stream().allMatch(offset -> Evaluator.isUniform(offset.base()));
        }
        return IntStream.range(0, to.size())
                .allMatch(i -> to.get(i).equals(from.get(i)) || isStep(to.get(i), from.get(i)));
    }

    private boolean isStep(Offset a, Offset b) {
        return a.base().equals(b.base())
                && a.base() instanceof Value.Index counter
                && loops.get(counter.axis()).step() instanceof Value.Constant step
                && Math.abs(a.distance() - b.distance()) == Math.abs(step.bits());
    }

    private static List<Offset> offsets(Location at) {
        return Stream.of(at.x(), at.y(), at.z()).map(ParallelNest::offset).toList();
    }

    private static Offset offset(Value coordinate) {
        Value value = unwrapped(coordinate);
        if (value.source() instanceof Expression.Apply e
                && (e.op() == Op.ADD || e.op() == Op.SUBTRACT)
                && e.operand(1) instanceof Value.Constant distance) {
            return new Offset(unwrapped(e.operand(0)), e.op() == Op.ADD ? distance.bits() : -distance.bits());
        }
        return new Offset(value, 0);
    }

    private static Stream<Value> terms(Value sum) {
        Value value = unwrapped(sum);
        return value.source() instanceof Expression.Apply e && e.op() == Op.ADD
                ? e.operands().reversed().stream().flatMap(ParallelNest::terms)
                : Stream.of(value);
    }

    /** Returns a value without the range checks and the conversions from int around it. */
    private static Value unwrapped(Value value) {
        if (!(value instanceof Value.Temp temp)) {
            return value;
        }
        return switch (temp.expression()) {
            case Expression.InRange check -> unwrapped(check.value());
            case Expression.Apply e
            when e.op() == Op.CONVERT && e.operand(0).type() == Type.INT -> unwrapped(e.operand(0));
            default -> value;
        };
    }
}
