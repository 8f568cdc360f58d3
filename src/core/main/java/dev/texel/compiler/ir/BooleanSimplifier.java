package dev.texel.compiler.ir;

import dev.texel.compiler.ir.Expression.Apply;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Shortens a boolean expression by its truth table. Flattening {@code a || b} leaves a condition for every path
 * through it, though together they equal at most one operation on booleans that are already computed.
 */
final class BooleanSimplifier {
    /** The tables of six independent booleans, with a bit for each combination of them. */
    private static final long[] UNKNOWNS = {
        0xaaaaaaaaaaaaaaaaL,
        0xccccccccccccccccL,
        0xf0f0f0f0f0f0f0f0L,
        0xff00ff00ff00ff00L,
        0xffff0000ffff0000L,
        0xffffffff00000000L
    };

    private static final int DEEPEST = 4;

    private final Builder code;
    private final Map<Value, Formula> parts = new LinkedHashMap<>();
    private int unknowns;

    /** A way to compute a truth table, with the number of operations that it takes. */
    private record Formula(long table, int cost, Supplier<Value> value) {}

    private BooleanSimplifier(Builder code) {
        this.code = code;
    }

    /** Returns a cheaper equivalent of an {@code AND} or {@code OR} of two booleans, or null. */
    static @Nullable Value simplify(Builder code, Op op, Value a, Value b) {
        BooleanSimplifier simplifier = new BooleanSimplifier(code);
        Formula asked = simplifier.join(op, simplifier.part(a, DEEPEST), simplifier.part(b, DEEPEST));
        if (simplifier.unknowns > UNKNOWNS.length) {
            return null;
        }
        return simplifier.equalFormulas(asked.table).stream()
                .min(Comparator.comparingInt(Formula::cost))
                .filter(formula -> formula.cost < asked.cost)
                .map(formula -> formula.value.get())
                .orElse(null);
    }

    private Formula part(Value value, int depth) {
        Formula formula = parts.get(value);
        if (formula == null) {
            Formula shape = analyse(value, depth);
            formula = new Formula(shape.table, shape.cost, () -> value);
            parts.put(value, formula);
        }
        return formula;
    }

    private Formula analyse(Value value, int depth) {
        if (value instanceof Value.Constant constant) {
            return new Formula(-constant.bits(), 0, () -> value);
        }
        if (depth > 0 && value.source() instanceof Apply e) {
            if (e.op() == Op.NOT) {
                return not(part(e.operand(0), depth));
            }
            if (e.op() == Op.AND || e.op() == Op.OR) {
                return join(e.op(), part(e.operand(0), depth - 1), part(e.operand(1), depth - 1));
            }
        }
        return new Formula(UNKNOWNS[unknowns++ % UNKNOWNS.length], 0, () -> value);
    }

    private List<Formula> equalFormulas(long table) {
        List<Formula> terms = new ArrayList<>(List.of(analyse(Value.FALSE, 0), analyse(Value.TRUE, 0)));
        parts.values().forEach(part -> terms.addAll(List.of(part, not(part))));
        List<Formula> equal = new ArrayList<>(
                terms.stream().filter(term -> term.table == table).toList());
        for (int i = 0; i < terms.size(); i++) {
            for (Formula other : terms.subList(i + 1, terms.size())) {
                Formula one = terms.get(i);
                if ((one.table & other.table) == table || (one.table & other.table) == ~table) {
                    equal.add(matching(join(Op.AND, one, other), table));
                }
                if ((one.table | other.table) == table || (one.table | other.table) == ~table) {
                    equal.add(matching(join(Op.OR, one, other), table));
                }
            }
        }
        return equal;
    }

    private Formula matching(Formula formula, long table) {
        return formula.table == table ? formula : not(formula);
    }

    private Formula not(Formula a) {
        return new Formula(~a.table, a.cost + 1, () -> code.not(a.value.get()));
    }

    private Formula join(Op op, Formula a, Formula b) {
        long table = op == Op.AND ? a.table & b.table : a.table | b.table;
        return new Formula(
                table,
                a.cost + b.cost + 1,
                () -> code.emit(new Apply(op, Type.BOOL, List.of(a.value.get(), b.value.get()))));
    }
}
