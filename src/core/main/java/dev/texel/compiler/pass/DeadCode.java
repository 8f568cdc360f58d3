package dev.texel.compiler.pass;

import dev.texel.compiler.ir.Expression;
import dev.texel.compiler.ir.Statement;
import dev.texel.compiler.ir.Value;
import dev.texel.compiler.ir.Variable;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Drops the temps and variables that no store, check or branch depends on. */
public final class DeadCode extends Rewriter {
    private final Map<Variable, List<Value>> assigned = new HashMap<>();
    private final Deque<Value> needed = new ArrayDeque<>();
    private final Set<Value> liveValues = new HashSet<>();
    private final Set<Variable> liveVariables = new HashSet<>();

    private DeadCode() {}

    public static List<Statement> remove(List<Statement> body) {
        DeadCode pass = new DeadCode();
        Statement.visit(body, pass::note);
        pass.markNeeded();
        return pass.rewrite(body);
    }

    private void note(Statement statement) {
        switch (statement) {
            case Statement.Let(var temp) when temp.expression() instanceof Expression.Check -> needed.add(temp);
            case Statement.Let _ -> {}
            case Statement.Assign(var variable, var value) ->
                assigned.computeIfAbsent(variable, _ -> new ArrayList<>()).add(value);
            default -> needed.addAll(statement.operands());
        }
    }

    private void markNeeded() {
        while (!needed.isEmpty()) {
            if (needed.pop() instanceof Value.Temp temp && liveValues.add(temp)) {
                needed.addAll(temp.expression().operands());
                if (temp.expression() instanceof Expression.Read(var variable) && liveVariables.add(variable)) {
                    needed.addAll(assigned.getOrDefault(variable, List.of()));
                }
            }
        }
    }

    @Override
    protected boolean copy(Statement statement) {
        boolean dead = switch (statement) {
            case Statement.Let(var temp) -> !liveValues.contains(temp);
            case Statement.Assign assign -> !liveVariables.contains(assign.variable());
            default -> false;
        };
        return dead || super.copy(statement);
    }
}
