package dev.texel.compiler.pass;

import dev.texel.compiler.ir.Evaluator;
import dev.texel.compiler.ir.Expression;
import dev.texel.compiler.ir.Value;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;

/**
 * Takes out the range checks that follow from the index space of the launch at hand. The host makes them instead,
 * before each launch; one that then fails has the kernel compiled again, with that check left in.
 */
public final class RangeChecks extends Rewriter {
    private final long[] arguments;
    private final long[] extents;
    private final Set<Bound> assumed = new LinkedHashSet<>();

    public RangeChecks(long[] arguments, long[] extents) {
        this.arguments = arguments;
        this.extents = extents;
    }

    /** Returns the checks that were taken out. */
    public List<Bound> assumed() {
        return List.copyOf(assumed);
    }

    @Override
    protected Value let(Expression expression) {
        if (expression instanceof Expression.InRange(var index, var limit, int _) && Evaluator.isUniform(limit)) {
            Bound bound = new Bound(index, limit);
            if (bound.holds(arguments, extents)) {
                assumed.add(bound);
                return index;
            }
        }
        return super.let(expression);
    }
}
