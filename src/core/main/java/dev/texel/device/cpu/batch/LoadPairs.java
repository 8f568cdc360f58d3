package dev.texel.device.cpu.batch;

import dev.texel.compiler.ir.Expression;
import dev.texel.compiler.ir.Expression.Apply;
import dev.texel.compiler.ir.Location;
import dev.texel.compiler.ir.Op;
import dev.texel.compiler.ir.Program;
import dev.texel.compiler.ir.Statement;
import dev.texel.compiler.ir.Value;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Finds the loads of adjacent bytes that one load of twice the width can replace, as it can two taps of a linear
 * filter. Lanes load one at a time, so this halves their work. A pair reads no byte that its two loads would not.
 */
final class LoadPairs {
    private final Program program;
    private final Map<Value.Temp, Value.Temp> upperHalves = new HashMap<>();

    LoadPairs(Program program) {
        this.program = program;
        find(program.body());
    }

    /** Returns the later load of the bytes that follow this load's, if it has one. */
    Value.@Nullable Temp upperHalf(Value.Temp load) {
        return upperHalves.get(load);
    }

    /** Returns the location of a pair, given that of its lower half, or null if no part of that width starts there. */
    static @Nullable Location widened(Location lower) {
        return lower.part() instanceof Value.Constant part && part.bits() % 2 == 0
                ? new Location(
                        lower.memory(),
                        lower.x(),
                        lower.y(),
                        lower.z(),
                        Value.of((int) part.bits() / 2),
                        2 * lower.bytes())
                : null;
    }

    private void find(List<Statement> statements) {
        Map<Location, Value.Temp> unpaired = new HashMap<>();
        for (Statement statement : statements) {
            if (!(statement instanceof Statement.Let(var temp)) || temp.expression() instanceof Expression.Check) {
                // A load cannot move up past a store, or past a check or a branch on which it may rely.
                unpaired.clear();
                find(statement.body());
            } else if (temp.expression() instanceof Expression.Load(var at)
                    && at.hasSlot()
                    && at.bytes() < Long.BYTES) {
                Value.Temp lower = unpaired.remove(before(at));
                if (lower != null) {
                    upperHalves.put(lower, temp);
                } else if (widened(at) != null) {
                    unpaired.put(at, temp);
                }
            }
        }
    }

    /** Returns the location of as many bytes that ends where this one starts, if it can be named. */
    private @Nullable Location before(Location at) {
        if (!at.memory().isFixed() || !(at.part() instanceof Value.Constant part)) {
            return null;
        }
        if (part.bits() > 0) {
            return new Location(at.memory(), at.x(), at.y(), at.z(), Value.of((int) part.bits() - 1), at.bytes());
        }
        return program.elementBytes(at) == at.bytes()
                        && at.x().source() instanceof Apply sum
                        && sum.op() == Op.ADD
                        && sum.operand(1).equals(Value.of(1))
                ? new Location(at.memory(), sum.operand(0), at.y(), at.z(), part, at.bytes())
                : null;
    }
}
