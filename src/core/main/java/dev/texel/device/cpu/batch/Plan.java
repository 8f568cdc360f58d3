package dev.texel.device.cpu.batch;

import dev.texel.compiler.ir.Statement;
import dev.texel.compiler.ir.Value;
import java.util.List;

/** What a batch does, step by step. */
sealed interface Plan {
    /** The ways to run a statement. */
    enum Kind {
        /** Once for the batch, since it is the same in every lane. */
        ONCE,
        /** With vector instructions, in all lanes: it has no effect, so the inactive ones do no harm. */
        VECTOR,
        /** In one active lane after another. */
        LANES,
        /** As a copy between memory and a column, row by row. */
        ROWS
    }

    /** Statements that become one method. */
    record Stage(Kind kind, Value mask, List<Statement> statements) implements Plan {}

    /** Steps that are skipped unless a condition holds in some lane. */
    record Guard(Value condition, List<Plan> steps) implements Plan {}

    /** Steps that start over whenever they reach {@link Again}. */
    record Repeat(List<Plan> steps) implements Plan {}

    record Again() implements Plan {}
}
