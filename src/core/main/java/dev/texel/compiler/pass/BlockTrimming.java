package dev.texel.compiler.pass;

import dev.texel.compiler.ir.Label;
import dev.texel.compiler.ir.Statement;
import java.util.ArrayList;
import java.util.List;

/**
 * Moves out of each block the statements before its first jump. A block whose earlier jumps were folded away can hold
 * much that always runs, loads among it, and that would keep the small branch at its end from becoming a select.
 */
public final class BlockTrimming {
    private BlockTrimming() {}

    public static List<Statement> apply(List<Statement> statements) {
        List<Statement> trimmed = new ArrayList<>();
        for (Statement statement : statements) {
            switch (statement) {
                case Statement.If(var condition, var body) -> trimmed.add(new Statement.If(condition, apply(body)));
                case Statement.Loop(var label, var body) -> trimmed.add(new Statement.Loop(label, apply(body)));
                case Statement.Block(var label, var body) -> trim(label, apply(body), trimmed);
                default -> trimmed.add(statement);
            }
        }
        return trimmed;
    }

    private static void trim(Label label, List<Statement> body, List<Statement> trimmed) {
        int first = 0;
        while (first < body.size() - 1 && !jumpsTo(body.get(first), label)) {
            trimmed.add(body.get(first++));
        }
        trimmed.add(new Statement.Block(label, body.subList(first, body.size())));
    }

    private static boolean jumpsTo(Statement statement, Label label) {
        return statement instanceof Statement.Jump jump
                ? jump.label().equals(label)
                : statement.body().stream().anyMatch(inner -> jumpsTo(inner, label));
    }
}
