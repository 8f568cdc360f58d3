package dev.texel.compiler.analysis;

import dev.texel.compiler.ir.Expression;
import dev.texel.compiler.ir.Expression.Apply;
import dev.texel.compiler.ir.Location;
import dev.texel.compiler.ir.Op;
import dev.texel.compiler.ir.Tile;
import dev.texel.compiler.ir.Value;
import dev.texel.compiler.ir.Variable;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * How values differ between indices that run together: those of a GPU thread's tile, or the lanes of a batch on the
 * CPU. It follows operands, and its user tells it what varies for any other reason, such as a branch.
 */
public final class Divergence {
    private final Set<Variable> varying = new HashSet<>();
    private final Map<Value.Temp, Spread> known = new HashMap<>();

    private final Tile box;

    /** Makes the analysis of indices that share a z. */
    public Divergence() {
        this(new Tile(2, 2));
    }

    /** Makes the analysis of indices that differ only along the axes on which a tile is longer than 1. */
    Divergence(Tile box) {
        this.box = box;
    }

    /** From the most regular to the least. */
    private enum Spread {
        UNIFORM,
        /** The same along each row. */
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

    /** Notes that a temp varies, whatever its operands do. */
    void markVarying(Value.Temp temp) {
        known.put(temp, Spread.ANY);
    }

    /** Works out how a value varies, and remembers it. Visit temps in their order, so that no recursion is deep. */
    public void visit(Value value) {
        Spread _ = spread(value);
    }

    /** Forgets what is known of temps, which is out of date if they read a variable that has since been marked. */
    void forgetTemps() {
        known.clear();
    }

    /**
     * Tells whether the lanes of a row have neighbouring elements. It is for bodies in which an index is an offset from
     * a corner, whose sum cannot overflow.
     */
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
        return value instanceof Value.Index index && box.side(index.axis()) > 1
                ? (index.axis() == 0 ? Spread.CONSECUTIVE : Spread.BY_ROW)
                : Spread.UNIFORM;
    }

    private Spread spread(Expression expression) {
        if (expression instanceof Expression.Read(var variable)) {
            return varies(variable) ? Spread.ANY : Spread.UNIFORM;
        }
        if (expression instanceof Expression.Load(var at) && at.isPrivate()) {
            return Spread.ANY;
        }
        Spread widest = widest(expression.operands());
        if (widest != Spread.CONSECUTIVE) {
            return widest;
        }
        return expression instanceof Apply apply && keepsStep(apply) ? Spread.CONSECUTIVE : Spread.ANY;
    }

    /**
     * An int that may have overflowed within a row is not consecutive as a long, so only the index itself is widened.
     */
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
