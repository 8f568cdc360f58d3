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
 * Shortens a boolean expression by its truth table. Flattening {@code a || b} leaves the conditions of every path
 * through it, which come to no more than one operation on booleans that are there already.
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
    private final Map<Value, Form> parts = new LinkedHashMap<>();
    private int unknowns;

    /** A way to compute a truth table, with the number of operations that it takes. */
    private record Form(long table, int cost, Supplier<Value> value) {}

    private BooleanSimplifier(Builder code) {
        this.code = code;
    }

    /** Returns a cheaper equal of an {@code AND} or {@code OR} of two booleans, or null. */
    static @Nullable Value simplify(Builder code, Op op, Value a, Value b) {
        BooleanSimplifier logic = new BooleanSimplifier(code);
        Form asked = logic.join(op, logic.part(a, DEEPEST), logic.part(b, DEEPEST));
        if (logic.unknowns > UNKNOWNS.length) {
            return null;
        }
        return logic.equalForms(asked.table).stream()
                .min(Comparator.comparingInt(Form::cost))
                .filter(form -> form.cost < asked.cost)
                .map(form -> form.value.get())
                .orElse(null);
    }

    private Form part(Value value, int depth) {
        Form form = parts.get(value);
        if (form == null) {
            Form shape = analyse(value, depth);
            form = new Form(shape.table, shape.cost, () -> value);
            parts.put(value, form);
        }
        return form;
    }

    private Form analyse(Value value, int depth) {
        if (value instanceof Value.Constant constant) {
            return new Form(-constant.bits(), 0, () -> value);
        }
        if (depth > 0 && value.source() instanceof Apply e) {
            if (e.op() == Op.NOT) {
                return not(part(e.operand(0), depth));
            }
            if (e.op() == Op.AND || e.op() == Op.OR) {
                return join(e.op(), part(e.operand(0), depth - 1), part(e.operand(1), depth - 1));
            }
        }
        return new Form(UNKNOWNS[unknowns++ % UNKNOWNS.length], 0, () -> value);
    }

    private List<Form> equalForms(long table) {
        List<Form> terms = new ArrayList<>(List.of(analyse(Value.FALSE, 0), analyse(Value.TRUE, 0)));
        parts.values().forEach(part -> terms.addAll(List.of(part, not(part))));
        List<Form> equal = new ArrayList<>(
                terms.stream().filter(term -> term.table == table).toList());
        for (int i = 0; i < terms.size(); i++) {
            for (Form other : terms.subList(i + 1, terms.size())) {
                Form one = terms.get(i);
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

    private Form matching(Form form, long table) {
        return form.table == table ? form : not(form);
    }

    private Form not(Form a) {
        return new Form(~a.table, a.cost + 1, () -> code.not(a.value.get()));
    }

    private Form join(Op op, Form a, Form b) {
        long table = op == Op.AND ? a.table & b.table : a.table | b.table;
        return new Form(
                table,
                a.cost + b.cost + 1,
                () -> code.emit(new Apply(op, Type.BOOL, List.of(a.value.get(), b.value.get()))));
    }
}
