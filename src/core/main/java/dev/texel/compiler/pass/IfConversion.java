package dev.texel.compiler.pass;

import dev.texel.compiler.ir.Expression;
import dev.texel.compiler.ir.Label;
import dev.texel.compiler.ir.Op;
import dev.texel.compiler.ir.Statement;
import dev.texel.compiler.ir.Value;
import dev.texel.compiler.ir.Variable;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * Turns small branches that only compute into selects, which cost a GPU or a vector unit less than a divergent branch.
 * Both sides are then computed, so neither may load, store or fail.
 */
public final class IfConversion extends Rewriter {
    private static final int BUDGET = 16;
    private static final int COSTLY = 8;

    private final Map<Variable, Integer> assignments;

    /** The variables that only converted code assigns, and the values that it gave them, where those are in scope. */
    private Map<Variable, Value> known = new HashMap<>();

    private IfConversion(List<Statement> body) {
        this.assignments = assignments(body);
    }

    public static List<Statement> apply(List<Statement> body) {
        return new IfConversion(body).rewrite(body);
    }

    private static Map<Variable, Integer> assignments(List<Statement> body) {
        Map<Variable, Integer> counts = new LinkedHashMap<>();
        Statement.visit(body, statement -> {
            if (statement instanceof Statement.Assign assign) {
                counts.merge(assign.variable(), 1, Integer::sum);
            }
        });
        return counts;
    }

    @Override
    protected Value let(Expression expression) {
        Value value = expression instanceof Expression.Read(var variable) ? known.get(variable) : null;
        return value != null ? value : super.let(expression);
    }

    @Override
    protected boolean copy(List<Statement> statements) {
        Map<Variable, Value> outer = known;
        known = new HashMap<>(outer);
        boolean ends = super.copy(statements);
        known = outer;
        return ends;
    }

    @Override
    protected boolean copy(Statement statement) {
        if (statement.body().isEmpty() || cost(statement, new HashSet<>(), BUDGET) > BUDGET) {
            return super.copy(statement);
        }
        Map<Variable, Integer> inside = assignments(List.of(statement));
        inside.entrySet().retainAll(assignments.entrySet());
        new Flattening(inside.keySet()).flatten(List.of(statement), Value.TRUE);
        for (Variable variable : inside.keySet()) {
            Value value = known.get(variable);
            if (value != null) {
                code.add(new Statement.Assign(variable(variable), value));
            }
        }
        return true;
    }

    /** Returns the cost of running all of a statement, or something above {@code budget} if it must not be. */
    private static int cost(Statement statement, Set<Label> enclosing, int budget) {
        int total = switch (statement) {
            case Statement.Let(var temp) -> cost(temp.expression());
            case Statement.Assign _, Statement.If _ -> 0;
            case Statement.Block block -> enclosing.add(block.label()) ? 0 : BUDGET + 1;
            case Statement.Jump(var label) -> enclosing.contains(label) ? 1 : BUDGET + 1;
            default -> BUDGET + 1;
        };
        for (int i = 0; i < statement.body().size() && total <= budget; i++) {
            total += cost(statement.body().get(i), enclosing, budget - total);
        }
        return total;
    }

    private static int cost(Expression expression) {
        return switch (expression) {
            case Expression.Apply e when e.op() == Op.DIVIDE || e.op() == Op.REMAINDER || e.op() == Op.SQRT -> COSTLY;
            case Expression.Apply e -> e.op() == Op.NOT || e.op() == Op.REINTERPRET ? 0 : 1;
            case Expression.Read _, Expression.Word _ -> 0;
            default -> BUDGET + 1;
        };
    }

    /**
     * A statement that is being flattened. Each part of it runs under the condition on which it would have been
     * reached.
     */
    private final class Flattening {
        private final Set<Variable> own;
        private final Map<Label, Value> arriving = new HashMap<>();

        Flattening(Set<Variable> own) {
            this.own = own;
        }

        /** Returns the condition on which the end of the statements is reached. */
        Value flatten(List<Statement> statements, Value entered) {
            Value reached = entered;
            for (Statement statement : statements) {
                switch (statement) {
                    case Statement.Assign(var variable, var value) -> assign(variable, value(value), reached);
                    case Statement.If(var old, var body) -> {
                        Value condition = value(old);
                        Value through = flatten(body, code.apply(Op.AND, reached, condition));
                        reached = either(through, code.apply(Op.AND, reached, code.not(condition)));
                    }
                    case Statement.Block(var label, var body) -> {
                        Value through = flatten(body, reached);
                        reached = either(through, arriving.getOrDefault(label, Value.FALSE));
                    }
                    case Statement.Jump(var label) -> {
                        arriving.merge(label, reached, this::either);
                        reached = Value.FALSE;
                    }
                    default -> IfConversion.super.copy(statement);
                }
            }
            return reached;
        }

        private Value either(Value a, Value b) {
            return code.apply(Op.OR, a, b);
        }

        /** A variable that only this statement assigns has no earlier value, so its first needs no select. */
        private void assign(Variable variable, Value value, Value condition) {
            if (own.contains(variable)) {
                known.merge(variable, value, (old, _) -> code.select(condition, value, old));
            } else {
                Value old = code.read(variable(variable));
                code.add(new Statement.Assign(variable(variable), code.select(condition, value, old)));
            }
        }
    }
}
