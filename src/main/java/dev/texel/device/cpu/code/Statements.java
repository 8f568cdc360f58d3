package dev.texel.device.cpu.code;

import dev.texel.compiler.ir.Expression;
import dev.texel.compiler.ir.Location;
import dev.texel.compiler.ir.Statement;
import dev.texel.compiler.ir.Variable;
import java.util.Optional;

/** Questions about a statement. */
public final class Statements {
    private Statements() {}

    /** Returns the location that a statement itself accesses. */
    public static Optional<Location> location(Statement statement) {
        return switch (statement) {
            case Statement.Store store -> Optional.of(store.location());
            case Statement.AtomicAdd add -> Optional.of(add.location());
            case Statement.Let(var temp) when temp.expression() instanceof Expression.Load(var at) -> Optional.of(at);
            default -> Optional.empty();
        };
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
