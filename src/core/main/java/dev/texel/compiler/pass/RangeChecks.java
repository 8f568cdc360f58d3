package dev.texel.compiler.pass;

import dev.texel.compiler.analysis.CheckProver;
import dev.texel.compiler.analysis.HoistedCheck;
import dev.texel.compiler.analysis.InductionVariable;
import dev.texel.compiler.ir.Evaluator;
import dev.texel.compiler.ir.Expression;
import dev.texel.compiler.ir.Op;
import dev.texel.compiler.ir.Statement;
import dev.texel.compiler.ir.Type;
import dev.texel.compiler.ir.Value;
import dev.texel.compiler.ir.Variable;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.BooleanSupplier;

/**
 * Takes out the range checks that follow from the index space of the launch at hand, from the bounds of its loops, and
 * from guards such as {@code if (i < n)}. The host makes them instead, before each launch. If one of them then fails, the
 * kernel is compiled again with that check left in.
 */
public final class RangeChecks extends Rewriter {
    private final CheckProver prover;
    private final Set<HoistedCheck> assumed = new LinkedHashSet<>();

    /** For each branch of the old body that tests a loop's counter, that counter. */
    private final IdentityHashMap<Statement, InductionVariable> tested = new IdentityHashMap<>();

    /** The counters whose tests have been copied, keyed by their values in the new body. */
    private final Map<Value, InductionVariable> counters = new HashMap<>();

    /** What each value of the new body is known to be less than, at the place that is being copied. */
    private Map<Value, Value> ceilings = new HashMap<>();

    public RangeChecks(long[] arguments, long[] extents) {
        this.prover = new CheckProver(arguments, extents);
    }

    public List<Statement> remove(List<Statement> body) {
        Map<Variable, List<Statement.Assign>> assigns = InductionVariable.assignsIn(body);
        Statement.visit(body, statement -> {
            if (statement instanceof Statement.Loop loop) {
                for (Statement inner : loop.body()) {
                    if (inner instanceof Statement.If exit) {
                        InductionVariable.testedBy(exit, loop, assigns).ifPresent(counter -> tested.put(exit, counter));
                    }
                }
            }
        });
        return rewrite(body);
    }

    /** Returns the checks that were taken out. */
    public List<HoistedCheck> assumed() {
        return List.copyOf(assumed);
    }

    /** Tells whether an int lies in {@code 0..limit-1} throughout this launch. If so, later launches must show it. */
    public boolean assume(Value index, int limit) {
        return assume(index, Value.of(limit));
    }

    /** Does the same for a limit that is made of constants and arguments. */
    public boolean assume(Value index, Value limit) {
        return assume(new HoistedCheck(index, limit));
    }

    private boolean assume(HoistedCheck check) {
        boolean holds = prover.proves(check);
        if (holds) {
            assumed.add(check);
        }
        return holds;
    }

    @Override
    protected boolean copy(List<Statement> statements) {
        return inScope(() -> super.copy(statements));
    }

    @Override
    protected boolean copy(Statement statement) {
        if (!(statement instanceof Statement.If branch)) {
            return super.copy(statement);
        }
        Value condition = value(branch.condition());
        boolean goesOn = inScope(() -> {
            learn(condition, true);
            return super.copy(statement);
        });
        if (!branch.body().isEmpty() && branch.body().getLast() instanceof Statement.Jump) {
            learn(condition, false);
        }
        InductionVariable old = tested.get(statement);
        if (old != null) {
            Value now = value(old.value());
            counters.put(
                    now, new InductionVariable(now, value(old.start()), value(old.end()), old.slack(), old.step()));
        }
        return goesOn;
    }

    /** Copies some code, and then forgets the ceilings that were learnt in it. */
    private boolean inScope(BooleanSupplier copying) {
        Map<Value, Value> outer = ceilings;
        ceilings = new HashMap<>(outer);
        boolean goesOn = copying.getAsBoolean();
        ceilings = outer;
        return goesOn;
    }

    private void learn(Value condition, boolean holds) {
        if (condition.source() instanceof Expression.Apply e) {
            switch (e.op()) {
                case NOT -> learn(e.operand(0), !holds);
                case Op op when op == (holds ? Op.AND : Op.OR) -> e.operands().forEach(part -> learn(part, holds));
                case Op op when op == Op.LESS && holds -> learnLess(e.operand(0), e.operand(1));
                case Op op when op == Op.LESS_OR_EQUAL && !holds -> learnLess(e.operand(1), e.operand(0));
                default -> {}
            }
        }
    }

    private void learnLess(Value value, Value ceiling) {
        if (value.type() == Type.INT && Evaluator.isUniform(ceiling)) {
            ceilings.put(value, ceiling);
        }
    }

    @Override
    protected Value let(Expression expression) {
        if (expression instanceof Expression.InRange(var index, var limit, int _)
                && Evaluator.isUniform(limit)
                && assume(new HoistedCheck(index, limit, Map.copyOf(counters), Map.copyOf(ceilings)))) {
            return index;
        }
        return super.let(expression);
    }
}
