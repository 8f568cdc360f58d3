package dev.texel.compiler.analysis;

import dev.texel.compiler.ir.Expression;
import dev.texel.compiler.ir.Label;
import dev.texel.compiler.ir.Program;
import dev.texel.compiler.ir.Statement;
import dev.texel.compiler.ir.Tile;
import dev.texel.compiler.ir.Value;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/**
 * Finds the statements that all the indices of a tile run alike: with the same values, or along the same path. It
 * follows a program's branches, and tells a {@link Divergence} what varies because of them.
 */
public final class Uniformity {
    private final Program program;
    private final Divergence values;

    /** The labels to which some indices may jump while others do not. */
    private final Set<Label> divergent = new HashSet<>();

    /** The indices of a tile use the same private memory, so each must end before the next starts. */
    private final boolean takeTurns;

    private boolean learned = true;

    public Uniformity(Program program, Tile tile) {
        this.program = program;
        this.values = new Divergence(tile);
        this.takeTurns = program.privateCells().bytes() > 0;
        while (learned) {
            learned = false;
            values.forgetTemps();
            scan(program.body(), false);
        }
    }

    /** Tells whether a value is the same for every index of a tile. */
    public boolean isUniform(Value value) {
        return !takeTurns && !values.varies(value);
    }

    /** Tells whether one run of a statement serves every index. For one with a body, only the branching is meant. */
    public boolean isShared(Statement statement) {
        return !takeTurns
                && switch (statement) {
                    case Statement.Let(var temp) -> isUniform(temp);
                    case Statement.Assign assign -> !values.varies(assign.variable());
                    case Statement.If branch -> isUniform(branch.condition());
                    case Statement.Block block -> !divergent.contains(block.label());
                    case Statement.Loop loop -> !divergent.contains(loop.label());
                    case Statement.Jump _, Statement.Fail _, Statement.Poll _, Statement.Barrier _ -> true;
                    case Statement.Store _, Statement.AtomicAdd _ -> false;
                };
    }

    /** Marks what varies. Where the indices may be on different paths, everything does, and so do the jumps' labels. */
    private void scan(List<Statement> statements, boolean diverged) {
        for (Statement statement : statements) {
            switch (statement) {
                case Statement.Let(var temp) -> scan(temp, diverged);
                case Statement.Assign(var variable, var value)
                when diverged || values.varies(value) -> learned |= values.markVarying(variable);
                case Statement.Jump(Label label) when diverged -> learned |= divergent.add(label);
                default -> scan(statement.body(), diverged || !isShared(statement));
            }
        }
    }

    private void scan(Value.Temp temp, boolean diverged) {
        if (diverged && temp.expression() instanceof Expression.Read(var variable)) {
            learned |= values.markVarying(variable);
        }
        // One index may write what the next then loads.
        if (diverged || (temp.expression() instanceof Expression.Load(var at) && !program.isConstant(at))) {
            values.markVarying(temp);
        } else {
            values.visit(temp);
        }
    }
}
