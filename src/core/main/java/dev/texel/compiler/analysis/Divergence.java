package dev.texel.compiler.analysis;

import dev.texel.compiler.ir.Expression;
import dev.texel.compiler.ir.Expression.Apply;
import dev.texel.compiler.ir.Location;
import dev.texel.compiler.ir.Op;
import dev.texel.compiler.ir.Value;
import dev.texel.compiler.ir.Variable;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** How values differ between the lanes of a batch. Ask about temps in their order, and the recursion stays shallow. */
public final class Divergence {
    private final Set<Variable> varying = new HashSet<>();
    private final Map<Value.Temp, Spread> known = new HashMap<>();

    /** From the most regular to the least. */
    private enum Spread {
        UNIFORM,
        BY_ROW,
        /** One more in each lane of a row than in the lane before. */
        CONSECUTIVE,
        ANY
    }

    public boolean varies(Value value) {
        return spread(value) != Spread.UNIFORM;
    }

    public boolean varies(Variable variable) {
        return varying.contains(variable);
    }

    /** Notes that a variable varies, and tells whether that is news. */
    public boolean markVarying(Variable variable) {
        return varying.add(variable);
    }

    /** Tells whether the lanes of a row have neighbouring elements. */
    public boolean isConsecutive(Location at) {
        return spread(at.x()) == Spread.CONSECUTIVE
                && isSameInRow(widest(List.of(at.memory().index(), at.y(), at.z())));
    }

    private Spread spread(Value value) {
        if (value instanceof Value.Temp temp) {
            Spread spread = known.get(temp);
            if (spread == null) {
                spread = spread(temp.expression());
                known.put(temp, spread);
            }
            return spread;
        }
        return value instanceof Value.Index index
                ? (index.axis() == 0 ? Spread.CONSECUTIVE : Spread.BY_ROW)
                : Spread.UNIFORM;
    }

    private Spread spread(Expression expression) {
        if (expression instanceof Expression.Read(var variable)) {
            return varies(variable) ? Spread.ANY : Spread.UNIFORM;
        }
        Spread widest = widest(expression.operands());
        if (widest != Spread.CONSECUTIVE) {
            return widest;
        }
        return expression instanceof Apply apply && keepsStep(apply) ? Spread.CONSECUTIVE : Spread.ANY;
    }

    /** An int that may have overflowed within a row is not consecutive as a long, so only the index itself is widened. */
    private boolean keepsStep(Apply e) {
        return switch (e.op()) {
            case ADD -> isSameInRow(spread(e.operand(0))) || isSameInRow(spread(e.operand(1)));
            case SUBTRACT -> isSameInRow(spread(e.operand(1)));
            case CONVERT -> !e.type().isFloating() && (!e.type().isWide() || isIndex(e.operand(0)));
            default -> false;
        };
    }

    private static boolean isIndex(Value value) {
        return value instanceof Value.Temp temp
                && temp.expression() instanceof Apply e
                && e.op() == Op.ADD
                && e.operand(0) instanceof Value.Index;
    }

    private static boolean isSameInRow(Spread spread) {
        return spread == Spread.UNIFORM || spread == Spread.BY_ROW;
    }

    private Spread widest(List<Value> values) {
        Spread widest = Spread.UNIFORM;
        for (Value value : values) {
            widest = spread(value).compareTo(widest) > 0 ? spread(value) : widest;
        }
        return widest;
    }
}
