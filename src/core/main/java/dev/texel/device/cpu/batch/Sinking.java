package dev.texel.device.cpu.batch;

import dev.texel.compiler.ir.Expression;
import dev.texel.compiler.ir.Statement;
import dev.texel.compiler.ir.Value;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Moves arithmetic into the one branch that uses it, which a batch may skip. */
final class Sinking {
    /** The statements that stay in this list, in reverse order. */
    private final List<Statement> kept = new ArrayList<>();

    /** For each value that is used, the reversed list in which it is to be computed: this one, or a branch's. */
    private final Map<Value, List<Statement>> destinations = new HashMap<>();

    private Sinking() {}

    static List<Statement> apply(List<Statement> statements) {
        Sinking sinking = new Sinking();
        statements.reversed().forEach(sinking::place);
        return sinking.kept.reversed().stream().map(Sinking::finish).toList();
    }

    private void place(Statement statement) {
        switch (statement) {
            case Statement.If(var condition, var body) -> {
                List<Statement> inside = new ArrayList<>();
                body.reversed().forEach(inner -> add(inner, inside));
                kept.add(new Statement.If(condition, inside));
                destinations.put(condition, kept);
            }
            case Statement.Let(var temp)
            when isArithmetic(temp) -> add(statement, destinations.getOrDefault(temp, kept));
            default -> add(statement, kept);
        }
    }

    @SuppressWarnings("ReferenceEquality") // Two lists with the same statements are still two places.
    private void add(Statement statement, List<Statement> destination) {
        destination.add(statement);
        Statement.visit(
                List.of(statement),
                user -> user.operands()
                        .forEach(value -> destinations.merge(value, destination, (a, b) -> a == b ? a : kept)));
    }

    private static boolean isArithmetic(Value.Temp temp) {
        return temp.expression() instanceof Expression.Apply;
    }

    private static Statement finish(Statement statement) {
        return switch (statement) {
            case Statement.If(var condition, var reversed) -> new Statement.If(condition, apply(reversed.reversed()));
            case Statement.Loop(var label, var body) -> new Statement.Loop(label, apply(body));
            default -> statement;
        };
    }
}
