package dev.texel.compiler.analysis;

import dev.texel.compiler.ir.Expression;
import dev.texel.compiler.ir.Label;
import dev.texel.compiler.ir.Program;
import dev.texel.compiler.ir.Statement;
import dev.texel.compiler.ir.Value;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** Finds the statements that all the indices of a tile run alike: with the same values, or along the same path. */
public final class Uniformity {
    private final Program program;

    /** The temps, variables and labels whose value, or whose being reached, differs between the indices. */
    private final Set<Object> varying = new HashSet<>();

    public Uniformity(Program program) {
        this.program = program;
        int known = -1;
        while (known < varying.size()) {
            known = varying.size();
            scan(program.body(), false);
        }
    }

    /** Tells whether a value is the same for every index that has the same z. */
    public boolean isUniform(Value value) {
        return value instanceof Value.Index index ? index.axis() == 2 : !varying.contains(value);
    }

    /** Tells whether one run of a statement serves every index. Of one with a body, it speaks for the control alone. */
    public boolean isShared(Statement statement) {
        return switch (statement) {
            case Statement.Let(var temp) -> isUniform(temp);
            case Statement.Assign assign -> !varying.contains(assign.variable());
            case Statement.If branch -> isUniform(branch.condition());
            case Statement.Block block -> !varying.contains(block.label());
            case Statement.Loop loop -> !varying.contains(loop.label());
            case Statement.Jump _, Statement.Fail _ -> true;
            case Statement.Store _, Statement.AtomicAdd _ -> false;
        };
    }

    /** Marks what varies. Where the indices have parted ways, everything does, and so does all that they jump to. */
    private void scan(List<Statement> statements, boolean parted) {
        for (Statement statement : statements) {
            boolean differs = parted || !statement.operands().stream().allMatch(this::isUniform);
            switch (statement) {
                case Statement.Let(var temp) -> scan(temp, differs);
                case Statement.Assign assign when differs -> varying.add(assign.variable());
                case Statement.Jump(Label label) when differs -> varying.add(label);
                default -> scan(statement.body(), parted || !isShared(statement));
            }
        }
    }

    private void scan(Value.Temp temp, boolean differs) {
        if (differs && temp.expression() instanceof Expression.Read(var variable)) {
            varying.add(variable);
        }
        boolean changes = switch (temp.expression()) {
            case Expression.Read(var variable) -> varying.contains(variable);
            case Expression.Load(var at) -> !program.isConstant(at);
            default -> false;
        };
        if (differs || changes) {
            varying.add(temp);
        }
    }
}
