package dev.texel.compiler.ir;

import static java.util.stream.Collectors.joining;

import java.util.List;
import java.util.Locale;

/** Prints a program for people to read. */
public final class Listing {
    private final StringBuilder text = new StringBuilder();

    private Listing() {}

    public static String of(List<Statement> body) {
        Listing listing = new Listing();
        listing.print(body, "");
        return listing.text.toString();
    }

    private void print(List<Statement> statements, String indent) {
        for (Statement statement : statements) {
            text.append(indent).append(head(statement));
            if (statement.body().isEmpty()) {
                text.append('\n');
            } else {
                text.append(" {\n");
                print(statement.body(), indent + "  ");
                text.append(indent).append("}\n");
            }
        }
    }

    private static String head(Statement statement) {
        return switch (statement) {
            case Statement.Let(var temp) -> word(temp.type()) + " " + temp + " = " + show(temp.expression());
            case Statement.Assign(var variable, var value) -> "v" + variable.id() + " = " + show(value);
            case Statement.Store(var location, var values) -> show(location) + " = " + show(values);
            case Statement.AtomicAdd(var location, var value) -> "atomic " + show(location) + " += " + show(value);
            case Statement.If branch -> "if " + show(branch.condition());
            case Statement.Block block -> "block L" + block.label().id();
            case Statement.Loop loop -> "loop L" + loop.label().id();
            case Statement.Jump(var label) -> "jump L" + label.id();
            case Statement.Fail _ -> "fail";
            case Statement.Poll(int work) -> "poll " + work;
            case Statement.Barrier _ -> "barrier";
        };
    }

    private static String show(Expression expression) {
        return switch (expression) {
            case Expression.Apply e -> word(e.op()) + " " + show(e.operands());
            case Expression.Read e -> "v" + e.variable().id();
            case Expression.Lookup e -> "[" + show(e.options()) + "][" + show(e.index()) + "]";
            case Expression.Load e -> show(e.location());
            case Expression.Fetch e -> word(e.kind()) + " texture" + show(e.texture()) + " at " + show(e.arguments());
            case Expression.Word e -> show(e.texel()) + "." + "xyzw".charAt(e.index());
            case Expression.InRange e -> show(e.value()) + " checked below " + show(e.limit());
            case Expression.NonZero e -> show(e.value()) + " checked nonzero";
        };
    }

    private static String show(Location at) {
        if (!at.hasSlot()) {
            return "%s.u%d[%s]".formatted(at.isLocal() ? "local" : "private", 8 * at.bytes(), show(at.x()));
        }
        return "memory%s[%s].u%d[%s]"
                .formatted(show(at.memory()), show(List.of(at.x(), at.y(), at.z())), 8 * at.bytes(), show(at.part()));
    }

    private static String show(Pick pick) {
        return pick.isFixed() ? Integer.toString(pick.first()) : pick.slots() + "[" + show(pick.index()) + "]";
    }

    private static String show(List<Value> values) {
        return values.stream().map(Listing::show).collect(joining(", "));
    }

    private static String show(Value value) {
        return switch (value) {
            case Value.Constant(var type, long bits) ->
                switch (type) {
                    case FLOAT -> Float.toString(Float.intBitsToFloat((int) bits));
                    case DOUBLE -> Double.toString(Double.longBitsToDouble(bits));
                    default -> Long.toString(bits);
                };
            case Value.Argument argument -> "a" + argument.slot();
            case Value.Index index -> String.valueOf("xyz".charAt(index.axis()));
            case Value.Extent extent -> List.of("width", "height", "depth").get(extent.axis());
            case Value.Temp temp -> temp.toString();
        };
    }

    private static String word(Enum<?> constant) {
        return constant.name().toLowerCase(Locale.ROOT);
    }
}
