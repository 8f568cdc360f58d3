package dev.texel.device.cpu.batch;

import dev.texel.compiler.ir.Expression;
import dev.texel.compiler.ir.Op;
import dev.texel.compiler.ir.Statement;
import dev.texel.compiler.ir.Value;
import dev.texel.device.cpu.batch.Plan.Kind;
import dev.texel.device.cpu.code.Statements;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Cuts statements of one kind into stages of about equal weight, which suit both the JIT and the processor. */
final class StageCutting {
    /** The JIT boxes vectors, at a hundred times the cost, once a method outgrows its limits on inlining. */
    private static final int MOST_WEIGHT = 112;

    private static final int ACCESS_WEIGHT = 6;

    /**
     * A processor overlaps the trips of a loop only as far as it can queue the operations that wait. So a chain of
     * dependent ones that takes more cycles than this runs faster as several loops.
     */
    private static final int MOST_CYCLES = 24;

    /** A lighter stage would spend too much on its call and its columns. */
    private static final int LEAST_WEIGHT = 24;

    /** About what a multiplication or a floating operation takes. The others take one. */
    private static final int SLOW_CYCLES = 4;

    private StageCutting() {}

    static List<List<Statement>> cut(Kind kind, List<Statement> statements) {
        return switch (kind) {
            case ROWS -> statements.stream().map(List::of).toList();
            case ONCE, LANES -> forJit(statements);
            case VECTOR ->
                forJit(statements).stream()
                        .flatMap(stage -> forProcessor(stage).stream())
                        .toList();
        };
    }

    private static List<List<Statement>> forJit(List<Statement> statements) {
        return equalParts(statements, Math.ceilDiv(weight(statements), MOST_WEIGHT));
    }

    private static List<List<Statement>> forProcessor(List<Statement> statements) {
        int parts = Math.min(Math.ceilDiv(criticalPath(statements), MOST_CYCLES), weight(statements) / LEAST_WEIGHT);
        return equalParts(statements, Math.max(parts, 1));
    }

    private static List<List<Statement>> equalParts(List<Statement> statements, int count) {
        int share = Math.ceilDiv(weight(statements), count);
        List<List<Statement>> parts = new ArrayList<>();
        int start = 0;
        int weight = 0;
        for (int end = 1; end <= statements.size(); end++) {
            weight += weight(statements.get(end - 1));
            if (weight >= share || end == statements.size()) {
                parts.add(List.copyOf(statements.subList(start, end)));
                start = end;
                weight = 0;
            }
        }
        return parts;
    }

    /** Returns the cycles that the longest chain of dependent operations takes. */
    private static int criticalPath(List<Statement> statements) {
        Map<Value, Integer> ready = new HashMap<>();
        for (Statement statement : statements) {
            if (statement instanceof Statement.Let(var temp)) {
                int start = statement.operands().stream()
                        .mapToInt(operand -> ready.getOrDefault(operand, 0))
                        .reduce(0, Math::max);
                ready.put(temp, start + cycles(temp.expression()));
            }
        }
        return ready.values().stream().reduce(0, Math::max);
    }

    private static int cycles(Expression expression) {
        if (!(expression instanceof Expression.Apply e)) {
            return 1;
        }
        if (e.op() == Op.REINTERPRET) {
            return 0;
        }
        return e.op() == Op.MULTIPLY
                        || e.op() == Op.CONVERT
                        || e.operand(0).type().isFloating()
                ? SLOW_CYCLES
                : 1;
    }

    private static int weight(List<Statement> statements) {
        return statements.stream().mapToInt(StageCutting::weight).sum();
    }

    private static int weight(Statement statement) {
        return switch (statement) {
            case Statement.Let(var temp) when temp.expression() instanceof Expression.Load -> ACCESS_WEIGHT;
            case Statement.Let(var temp)
            when temp.expression() instanceof Expression.Lookup ->
                Statements.pushed(statement).size();
            case Statement.Store _, Statement.AtomicAdd _ -> ACCESS_WEIGHT;
            default -> 1;
        };
    }
}
