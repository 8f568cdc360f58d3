package dev.texel.device.cpu.scalar;

import dev.texel.compiler.ir.Expression;
import dev.texel.compiler.ir.Label;
import dev.texel.compiler.ir.Location;
import dev.texel.compiler.ir.Statement;
import dev.texel.compiler.ir.Value;
import dev.texel.device.cpu.code.Statements;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.OptionalInt;
import java.util.Set;
import java.util.function.Consumer;

/**
 * A body cut into parts that each fit one method. A part is a block with a negative label, to which nothing jumps.
 * The temps and variables that several parts use get places in an array, the frame.
 */
final class Outlining {
    /** The JIT inlines some twenty methods for each access to memory, and only so many nodes for each method. */
    private static final int ACCESS_WEIGHT = 160;

    private static final int CALL_WEIGHT = 40;

    private final int budget;
    private final boolean usesLocalMemory;
    private final FusedConditions conditions;
    private final List<Statement.Block> parts = new ArrayList<>();
    private final Map<Integer, Integer> frame = new HashMap<>();

    /** Cuts a body into parts of about {@code budget} bytes of code. */
    Outlining(List<Statement> body, int budget) {
        this.budget = budget;
        this.usesLocalMemory = Statement.all(body)
                .anyMatch(statement ->
                        statement.accessed().filter(Location::isLocal).isPresent());
        this.conditions = new FusedConditions(part(fit(body)).body());
        Map<Integer, Label> firstUser = new HashMap<>();
        for (Statement.Block part : parts) {
            visitOwn(
                    part.body(),
                    statement -> cells(statement).forEach(id -> {
                        if (!firstUser.computeIfAbsent(id, _ -> part.label()).equals(part.label())) {
                            frame.putIfAbsent(id, frame.size());
                        }
                    }));
        }
    }

    /** Returns the parts, of which the last is the whole body. */
    List<Statement.Block> parts() {
        return parts;
    }

    FusedConditions conditions() {
        return conditions;
    }

    boolean usesLocalMemory() {
        return usesLocalMemory;
    }

    int frameSize() {
        return frame.size();
    }

    /** Returns the place of a temp or variable in the frame, unless one part has it to itself. */
    OptionalInt placeOf(int id) {
        return frame.containsKey(id) ? OptionalInt.of(frame.get(id)) : OptionalInt.empty();
    }

    static boolean isPart(Statement statement) {
        return statement instanceof Statement.Block block && block.label().id() < 0;
    }

    /** Visits the statements at any depth, but not those of other parts. */
    static void visitOwn(List<Statement> statements, Consumer<Statement> visitor) {
        for (Statement statement : statements) {
            visitor.accept(statement);
            if (!isPart(statement)) {
                visitOwn(statement.body(), visitor);
            }
        }
    }

    /** Returns the labels outside a part to which it may jump. */
    static Set<Label> exits(Statement.Block part) {
        Set<Label> exits = new LinkedHashSet<>();
        List<Label> inside = new ArrayList<>();
        Statement.visit(part.body(), statement -> {
            switch (statement) {
                case Statement.Jump jump -> exits.add(jump.label());
                case Statement.Block block -> inside.add(block.label());
                case Statement.Loop loop -> inside.add(loop.label());
                default -> {}
            }
        });
        inside.forEach(exits::remove);
        return exits;
    }

    private static List<Integer> cells(Statement statement) {
        List<Integer> ids = new ArrayList<>();
        if (statement instanceof Statement.Let(var temp)) {
            ids.add(temp.id());
        }
        for (Value operand : statement.operands()) {
            if (operand instanceof Value.Temp temp) {
                ids.add(temp.id());
            }
        }
        Statements.variable(statement).ifPresent(variable -> ids.add(variable.id()));
        return ids;
    }

    private List<Statement> fit(List<Statement> statements) {
        if (weight(statements) <= budget) {
            return statements;
        }
        List<Statement> fitted = statements.stream().map(this::fit).toList();
        while (weight(fitted) > budget) {
            fitted = group(fitted);
        }
        return fitted;
    }

    private Statement fit(Statement statement) {
        return switch (statement) {
            case Statement.If(var condition, var body) -> new Statement.If(condition, fit(body));
            case Statement.Block(var label, var body) -> new Statement.Block(label, fit(body));
            case Statement.Loop(var label, var body) -> new Statement.Loop(label, fit(body));
            default -> statement;
        };
    }

    private List<Statement> group(List<Statement> statements) {
        List<Statement> calls = new ArrayList<>();
        int start = 0;
        int weight = 0;
        for (int i = 0; i < statements.size(); i++) {
            int more = weight(statements.get(i));
            if (i > start && weight + more > budget) {
                calls.add(part(statements.subList(start, i)));
                start = i;
                weight = 0;
            }
            weight += more;
        }
        calls.add(part(statements.subList(start, statements.size())));
        return calls;
    }

    private Statement part(List<Statement> statements) {
        parts.add(new Statement.Block(new Label(-1 - parts.size()), statements));
        return parts.getLast();
    }

    private static int weight(List<Statement> statements) {
        int weight = 0;
        for (Statement statement : statements) {
            weight += weight(statement);
        }
        return weight;
    }

    private static int weight(Statement statement) {
        return switch (statement) {
            case Statement.Store store
            when store.location().hasSlot() -> ACCESS_WEIGHT * store.values().size();
            case Statement.Let(var temp)
            when temp.expression() instanceof Expression.Load(var at) && at.hasSlot() -> ACCESS_WEIGHT;
            case Statement.Block _ when isPart(statement) -> CALL_WEIGHT;
            default -> 6 + 3 * Statements.pushed(statement).size() + weight(statement.body());
        };
    }
}
