package dev.texel.compiler.pass;

import dev.texel.compiler.analysis.CheckProver;
import dev.texel.compiler.analysis.HoistedCheck;
import dev.texel.compiler.analysis.InductionVariable;
import dev.texel.compiler.ir.Evaluator;
import dev.texel.compiler.ir.Expression;
import dev.texel.compiler.ir.Statement;
import dev.texel.compiler.ir.Value;
import dev.texel.compiler.ir.Variable;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * Takes out the range checks that follow from the index space of the launch at hand, and from the bounds of its loops.
 * The host makes them instead, before each launch. If one of them then fails, the kernel is compiled again with that
 * check left in.
 */
public final class RangeChecks extends Rewriter {
    private final CheckProver prover;
    private final Set<HoistedCheck> assumed = new LinkedHashSet<>();

    /** For each branch of the old body that tests a loop's counter, that counter. */
    private final IdentityHashMap<Statement, InductionVariable> tested = new IdentityHashMap<>();

    /** The counters whose tests have been copied, keyed by their values in the new body. */
    private final Map<Value, InductionVariable> counters = new HashMap<>();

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
        return assume(new HoistedCheck(index, limit, Map.of()));
    }

    private boolean assume(HoistedCheck check) {
        boolean holds = prover.proves(check);
        if (holds) {
            assumed.add(check);
        }
        return holds;
    }

    @Override
    protected boolean copy(Statement statement) {
        boolean goesOn = super.copy(statement);
        InductionVariable old = tested.get(statement);
        if (old != null) {
            Value now = value(old.value());
            counters.put(
                    now, new InductionVariable(now, value(old.start()), value(old.end()), old.slack(), old.step()));
        }
        return goesOn;
    }

    @Override
    protected Value let(Expression expression) {
        if (expression instanceof Expression.InRange(var index, var limit, int _)
                && Evaluator.isUniform(limit)
                && assume(new HoistedCheck(index, limit, Map.copyOf(counters)))) {
            return index;
        }
        return super.let(expression);
    }
}
