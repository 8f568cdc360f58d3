package dev.texel.compiler.pass;

import dev.texel.compiler.analysis.InductionVariable;
import dev.texel.compiler.ir.Builder;
import dev.texel.compiler.ir.Expression;
import dev.texel.compiler.ir.Label;
import dev.texel.compiler.ir.Op;
import dev.texel.compiler.ir.Statement;
import dev.texel.compiler.ir.Type;
import dev.texel.compiler.ir.Value;
import dev.texel.compiler.ir.Variable;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/**
 * Puts a {@link Statement.Poll} in the loops that might not end soon, so that the host can stop a GPU's launch. Other
 * loops must not pay for that:
 *
 * <ul>
 *   <li>A loop that the host can show to be short, for the whole launch, stays as it is.
 *   <li>An innermost loop whose bounds are known as it starts gets a second copy, which polls and is taken only if they
 *       are far apart.
 * </ul>
 */
public final class LoopPolls extends Rewriter {
    /** The most turns that a nest of loops takes with no poll. */
    private static final int MOST_TURNS = 1 << 20;

    /** The bounds that the host tries to prove for one loop. They are few, since each may mean another variant. */
    private static final int[] BOUNDS = {1 << 4, 1 << 8, 1 << 12, 1 << 16, MOST_TURNS};

    /** What one turn counts for, if it has loops in it. */
    private static final int OUTER_WEIGHT = 64;

    private final RangeChecks host;
    private final Map<Variable, List<Statement.Assign>> assigns;
    private final IdentityHashMap<Statement, Boolean> isShort = new IdentityHashMap<>();

    private LoopPolls(List<Statement> body, RangeChecks host) {
        this.host = host;
        this.assigns = InductionVariable.assignsIn(body);
    }

    /** Returns the body with its polls, and leaves with {@code host} what has been assumed of the short loops. */
    public static List<Statement> apply(List<Statement> body, RangeChecks host) {
        LoopPolls pass = new LoopPolls(body, host);
        pass.turns(body);
        return pass.isShort.containsValue(false) ? pass.rewrite(body) : body;
    }

    /** Returns the most turns that any nest of loops among some statements takes, and notes which loops are short. */
    private long turns(List<Statement> statements) {
        long most = 1;
        for (Statement statement : statements) {
            long turns = turns(statement.body());
            if (statement instanceof Statement.Loop loop) {
                long allowed = MOST_TURNS / turns;
                OptionalInt bound = counter(loop).stream()
                        .flatMapToInt(counter -> provedBound(counter, allowed).stream())
                        .findFirst();
                isShort.put(loop, bound.isPresent());
                turns *= bound.orElse(MOST_TURNS / (int) turns);
            }
            most = Math.max(most, turns);
        }
        return most;
    }

    private Optional<InductionVariable> counter(Statement.Loop loop) {
        return loop.body().stream()
                .filter(Statement.If.class::isInstance)
                .flatMap(exit -> InductionVariable.testedBy((Statement.If) exit, loop, assigns).stream())
                .filter(counter -> counter.stepsInEveryTurn(loop, assigns))
                .findFirst();
    }

    private OptionalInt provedBound(InductionVariable counter, long allowed) {
        Builder aside = new Builder();
        Value span = aside.apply(Op.MAX, aside.apply(Op.SUBTRACT, counter.end(), counter.start()), Value.of(0));
        Value end = aside.apply(Op.MAX, counter.end(), Value.of(0));
        if (counter.lastSafeEnd() < Integer.MAX_VALUE && !host.assume(end, counter.lastSafeEnd() + 1)) {
            return OptionalInt.empty();
        }
        return IntStream.of(BOUNDS)
                .filter(bound -> bound <= allowed && host.assume(span, bound))
                .findFirst();
    }

    @Override
    protected boolean copy(Statement statement) {
        if (!(statement instanceof Statement.Loop loop) || Objects.requireNonNull(isShort.get(loop))) {
            return super.copy(statement);
        }
        if (Statement.all(loop.body()).anyMatch(Statement.Loop.class::isInstance)) {
            return copyPolling(loop, OUTER_WEIGHT);
        }
        Set<Value> inside = Statement.all(loop.body())
                .<Value>mapMulti((inner, found) -> {
                    if (inner instanceof Statement.Let(var temp)) {
                        found.accept(temp);
                    }
                })
                .collect(Collectors.toSet());
        // The items of a work-group might take different copies, and so wait at different barriers.
        Optional<InductionVariable> counter =
                counter(loop).filter(known -> isInvariant(known.end(), inside) && !Statement.hasBarriers(loop.body()));
        return counter.isPresent() ? copyTwice(loop, isLong(counter.get(), inside)) : copyPolling(loop, 1);
    }

    private boolean copyPolling(Statement.Loop loop, int weight) {
        List<Statement> body = new ArrayList<>(loop.body());
        body.addFirst(new Statement.Poll(weight));
        return super.copy(new Statement.Loop(loop.label(), body));
    }

    private boolean copyTwice(Statement.Loop loop, Value isLong) {
        if (isLong instanceof Value.Constant) {
            return isLong.equals(Value.TRUE) ? copyPolling(loop, 1) : super.copy(loop);
        }
        Label done = code.label();
        boolean[] ends = {false};
        List<Statement> both = code.nested(() -> {
            code.add(new Statement.If(isLong, code.nested(() -> {
                if (copyPolling(loop, 1)) {
                    code.add(new Statement.Jump(done));
                }
            })));
            ends[0] = super.copy(loop);
        });
        code.add(new Statement.Block(done, both));
        return ends[0];
    }

    /** Emits the test of whether a loop that is about to start takes many turns, or would overflow its counter. */
    private Value isLong(InductionVariable counter, Set<Value> inside) {
        Value end = hoisted(counter.end(), inside);
        Value start = code.read(variable(counter.variable()));
        Value span = code.apply(Op.SUBTRACT, code.convert(end, Type.LONG), code.convert(start, Type.LONG));
        return code.apply(
                Op.OR,
                code.apply(Op.LESS, Value.of(MOST_TURNS * counter.step()), span),
                code.apply(Op.LESS, Value.of(counter.lastSafeEnd()), end));
    }

    private static boolean isInvariant(Value value, Set<Value> inside) {
        return !inside.contains(value)
                || (value.source() instanceof Expression.Apply apply
                        && !apply.dividesIntegers()
                        && apply.operands().stream().allMatch(operand -> isInvariant(operand, inside)));
    }

    /** Computes before a loop a value that {@link #isInvariant}. */
    private Value hoisted(Value old, Set<Value> inside) {
        return inside.contains(old)
                ? code.let(((Value.Temp) old).expression().map(operand -> hoisted(operand, inside)))
                : value(old);
    }
}
