package dev.texel.compiler.analysis;

import dev.texel.compiler.ir.Expression;
import dev.texel.compiler.ir.Label;
import dev.texel.compiler.ir.Statement;
import dev.texel.compiler.ir.Variable;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Finds the variables that a body may read before it has assigned them. */
public final class IncomingVariables {
    private final Set<Variable> incoming = new LinkedHashSet<>();
    /** For each label, what every jump to it so far has assigned. */
    private final Map<Label, Set<Variable>> atLabel = new HashMap<>();

    private IncomingVariables() {}

    public static Set<Variable> of(List<Statement> body) {
        IncomingVariables analysis = new IncomingVariables();
        analysis.scan(body, new HashSet<>());
        return analysis.incoming;
    }

    /** Adds what the statements assign on every way to their end, and tells whether there is such a way. */
    private boolean scan(List<Statement> statements, Set<Variable> assigned) {
        return statements.stream().allMatch(statement -> scan(statement, assigned));
    }

    private boolean scan(Statement statement, Set<Variable> assigned) {
        switch (statement) {
            case Statement.Let(var temp)
            when temp.expression() instanceof Expression.Read(var variable) && !assigned.contains(variable) ->
                incoming.add(variable);
            case Statement.Assign assign -> assigned.add(assign.variable());
            case Statement.If branch -> scan(branch.body(), new HashSet<>(assigned));
            case Statement.Block(var label, var body) -> {
                if (scan(body, assigned)) {
                    arrive(label, assigned);
                }
                assigned.clear();
                assigned.addAll(atLabel.getOrDefault(label, Set.of()));
                return atLabel.containsKey(label);
            }
            case Statement.Loop loop -> {
                return scan(loop.body(), assigned);
            }
            case Statement.Jump(var label) -> arrive(label, assigned);
            default -> {}
        }
        return !(statement instanceof Statement.Jump || statement instanceof Statement.Fail);
    }

    private void arrive(Label label, Set<Variable> assigned) {
        atLabel.computeIfAbsent(label, _ -> new HashSet<>(assigned)).retainAll(assigned);
    }
}
