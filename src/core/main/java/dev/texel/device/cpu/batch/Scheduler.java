package dev.texel.device.cpu.batch;

import dev.texel.compiler.Pipeline;
import dev.texel.compiler.analysis.Divergence;
import dev.texel.compiler.ir.Expression;
import dev.texel.compiler.ir.Expression.Apply;
import dev.texel.compiler.ir.Location;
import dev.texel.compiler.ir.Program;
import dev.texel.compiler.ir.Statement;
import dev.texel.compiler.ir.Type;
import dev.texel.compiler.ir.Value;
import dev.texel.device.cpu.batch.Plan.Kind;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** Makes a plan of a predicated body: it drops what is unused, and decides how each statement runs. */
final class Scheduler {
    /** No statement moves further than this, or too many columns would be alive for the cache. */
    private static final int WINDOW = 600;

    private final Program program;
    private final Divergence divergence;
    private final VectorApi vectors;
    private final Set<Value> used = new HashSet<>();

    Scheduler(Program program, Divergence divergence, VectorApi vectors) {
        this.program = program;
        this.divergence = divergence;
        this.vectors = vectors;
    }

    List<Plan> plan(List<Statement> body) {
        for (Statement statement : Statement.all(body).toList().reversed()) {
            if (isNeeded(statement)) {
                used.addAll(statement.operands());
            }
        }
        return plan(Pipeline.CPU.after("Sinking", Sinking.apply(needed(body))), Value.TRUE);
    }

    private List<Statement> needed(List<Statement> statements) {
        return statements.stream()
                .filter(this::isNeeded)
                .map(statement -> switch (statement) {
                    case Statement.If(var condition, var body) -> new Statement.If(condition, needed(body));
                    case Statement.Loop(var label, var body) -> new Statement.Loop(label, needed(body));
                    default -> statement;
                })
                .toList();
    }

    private boolean isNeeded(Statement statement) {
        return switch (statement) {
            case Statement.Let(var temp) -> used.contains(temp) || temp.expression() instanceof Expression.Check;
            case Statement.If guard -> !guard.body().isEmpty();
            default -> true;
        };
    }

    private List<Plan> plan(List<Statement> statements, Value mask) {
        List<Plan> steps = new ArrayList<>();
        BlockScheduler block = new BlockScheduler(mask);
        for (Statement statement : statements) {
            boolean branches = statement instanceof Statement.If
                    || statement instanceof Statement.Loop
                    || statement instanceof Statement.Jump;
            if (branches || block.size() == WINDOW) {
                steps.addAll(block.stages());
                block = new BlockScheduler(mask);
            }
            switch (statement) {
                case Statement.If(var condition, var body) ->
                    steps.add(new Plan.Guard(condition, plan(body, divergence.varies(condition) ? condition : mask)));
                case Statement.Loop loop -> steps.add(new Plan.Repeat(plan(loop.body(), mask)));
                case Statement.Jump _ -> steps.add(new Plan.Again());
                default -> block.add(statement, kind(statement, mask));
            }
        }
        steps.addAll(block.stages());
        return steps;
    }

    private Kind kind(Statement statement, Value mask) {
        return switch (statement) {
            case Statement.Let(var temp) -> divergence.varies(temp) ? kind(temp.expression(), mask) : Kind.ONCE;
            case Statement.Assign assign -> divergence.varies(assign.variable()) ? Kind.VECTOR : Kind.ONCE;
            case Statement.Store(var at, var values)
            when at.isPrivate() || (values.size() == 1 && divergence.varies(values.getFirst())) -> kind(at, mask);
            case Statement.Fail _ -> Kind.ONCE;
            default -> Kind.LANES;
        };
    }

    private Kind kind(Expression expression, Value mask) {
        return switch (expression) {
            case Expression.Read _, Expression.Word _ -> Kind.VECTOR;
            case Expression.Load(var at) -> kind(at, mask);
            case Apply apply when hasInstruction(apply) -> Kind.VECTOR;
            default -> Kind.LANES;
        };
    }

    private Kind kind(Location at, Value mask) {
        if (at.isPrivate()) {
            return divergence.varies(at.x()) ? Kind.LANES : Kind.VECTOR;
        }
        return mask.equals(Value.TRUE) && isRow(program, divergence, at) ? Kind.ROWS : Kind.LANES;
    }

    /** Tells whether the lanes of a row access bytes that lie in memory as they do in a column. */
    static boolean isRow(Program program, Divergence divergence, Location at) {
        return at.bytes() >= Integer.BYTES && at.bytes() == program.elementBytes(at) && divergence.isConsecutive(at);
    }

    private boolean hasInstruction(Apply e) {
        Type from = e.operand(0).type();
        return switch (e.op()) {
            case DIVIDE -> from.isFloating();
            case REMAINDER, MULTIPLY_HIGH, TO_HALF, FROM_HALF, FLOOR, CEIL, RINT -> false;
            case CONVERT ->
                vectors.convertsLongs()
                        || from.isFloating() == e.type().isFloating()
                        || (from != Type.LONG && e.type() != Type.LONG);
            default -> true;
        };
    }
}
