package dev.texel.device.cpu.code;

import dev.texel.compiler.ir.Expression;
import dev.texel.compiler.ir.Program;
import dev.texel.compiler.ir.Statement;
import dev.texel.compiler.ir.Value;
import dev.texel.compiler.ir.Variable;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** Questions about a statement. */
public final class Statements {
    private Statements() {}

    /** Returns the operands that a statement's code pushes, which those in a {@link LookupTable} are not. */
    public static List<Value> pushed(Statement statement) {
        return statement instanceof Statement.Let(var temp)
                        && temp.expression() instanceof Expression.Lookup lookup
                        && LookupTable.serves(lookup)
                ? List.of(lookup.index())
                : statement.operands();
    }

    /** Tells whether a row of indices may reach many rows of some memory, as it does in a rotation. */
    public static boolean mayCrossRows(Program program) {
        Set<Value> alongRow = new HashSet<>(Set.of(program.index(0)));
        Statement.visit(program.body(), statement -> {
            if (statement instanceof Statement.Let(var temp)
                    && (temp.expression() instanceof Expression.Read
                            || statement.operands().stream().anyMatch(alongRow::contains))) {
                alongRow.add(temp);
            }
        });
        return Statement.all(program.body())
                .flatMap(statement -> statement.accessed().stream())
                .anyMatch(at -> alongRow.contains(at.y()) || alongRow.contains(at.z()));
    }

    /** Returns the variable that a statement itself reads or assigns. */
    public static Optional<Variable> variable(Statement statement) {
        return switch (statement) {
            case Statement.Assign assign -> Optional.of(assign.variable());
            case Statement.Let(var temp)
            when temp.expression() instanceof Expression.Read(var read) -> Optional.of(read);
            default -> Optional.empty();
        };
    }
}
