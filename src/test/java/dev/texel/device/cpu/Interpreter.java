package dev.texel.device.cpu;

import dev.texel.compiler.Arguments;
import dev.texel.compiler.ir.Evaluator;
import dev.texel.compiler.ir.Expression;
import dev.texel.compiler.ir.Label;
import dev.texel.compiler.ir.Location;
import dev.texel.compiler.ir.Program;
import dev.texel.compiler.ir.Statement;
import dev.texel.compiler.ir.Value;
import dev.texel.data.memory.Memory;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Runs a program that does not fail in the plainest way, as the measure of the generated code. */
final class Interpreter {
    private final Arguments arguments;
    private final long[] index = new long[3];
    private final Map<Integer, Long> cells = new HashMap<>();

    private Interpreter(Arguments arguments) {
        this.arguments = arguments;
    }

    static void run(Program program, Arguments arguments) {
        Interpreter interpreter = new Interpreter(arguments);
        long[] index = interpreter.index;
        for (index[2] = 0; index[2] < arguments.extents()[2]; index[2]++) {
            for (index[1] = 0; index[1] < arguments.extents()[1]; index[1]++) {
                for (index[0] = 0; index[0] < arguments.extents()[0]; index[0]++) {
                    interpreter.run(program.body());
                }
            }
        }
    }

    /** Returns the label of the jump that ended the statements, if one did. */
    private @Nullable Label run(List<Statement> statements) {
        for (Statement statement : statements) {
            Label target = run(statement);
            if (target != null) {
                return target;
            }
        }
        return null;
    }

    private @Nullable Label run(Statement statement) {
        Label target = null;
        switch (statement) {
            case Statement.Let(var temp) -> cells.put(temp.id(), evaluate(temp.expression()));
            case Statement.Assign(var variable, var value) -> cells.put(variable.id(), bits(value));
            case Statement.Store(var at, var values) -> store(at, bits(values.getFirst()));
            case Statement.AtomicAdd(var at, var value) -> store(at, load(at) + bits(value));
            case Statement.If(var condition, var body) -> target = bits(condition) != 0 ? run(body) : null;
            case Statement.Block(var label, var body) -> {
                Label to = run(body);
                target = label.equals(to) ? null : to;
            }
            case Statement.Loop(var label, var body) -> {
                do {
                    target = run(body);
                } while (label.equals(target));
            }
            case Statement.Jump(var label) -> target = label;
            case Statement.Fail _ -> throw new AssertionError("the program fails");
        }
        return target;
    }

    private long evaluate(Expression expression) {
        return switch (expression) {
            case Expression.Apply e -> {
                long[] in = e.operands().stream().mapToLong(this::bits).toArray();
                yield Evaluator.apply(
                        e.op(),
                        e.operand(0).type(),
                        e.type(),
                        in[0],
                        in[Math.min(1, in.length - 1)],
                        in[in.length - 1]);
            }
            case Expression.Read(var variable) -> cells.getOrDefault(variable.id(), 0L);
            case Expression.Lookup(var which, var options) -> bits(options.get((int) bits(which)));
            case Expression.Load(var at) -> load(at);
            case Expression.Check check -> bits(check.value());
            default -> throw new AssertionError(expression);
        };
    }

    private long bits(Value value) {
        return switch (value) {
            case Value.Constant constant -> constant.bits();
            case Value.Argument argument -> arguments.scalars()[argument.slot()];
            case Value.Index i -> index[i.axis()];
            case Value.Extent extent -> arguments.extents()[extent.axis()];
            case Value.Temp temp -> cells.getOrDefault(temp.id(), 0L);
        };
    }

    private Memory memory(Location at) {
        return arguments
                .memories()[at.memory().slots().get((int) bits(at.memory().index()))];
    }

    private long load(Location at) {
        long x = bits(at.x());
        int y = (int) bits(at.y());
        int z = (int) bits(at.z());
        int part = (int) bits(at.part());
        return switch (at.bytes()) {
            case 1 -> memory(at).getByte(x, y, z, part);
            case 2 -> memory(at).getShort(x, y, z, part);
            case 4 -> memory(at).getInt(x, y, z, part);
            default -> memory(at).getLong(x, y, z, part);
        };
    }

    private void store(Location at, long value) {
        long x = bits(at.x());
        int y = (int) bits(at.y());
        int z = (int) bits(at.z());
        int part = (int) bits(at.part());
        switch (at.bytes()) {
            case 1 -> memory(at).putByte(x, y, z, part, (int) value);
            case 2 -> memory(at).putShort(x, y, z, part, (int) value);
            case 4 -> memory(at).putInt(x, y, z, part, (int) value);
            default -> memory(at).putLong(x, y, z, part, value);
        }
    }
}
