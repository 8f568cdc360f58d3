package dev.texel.device.cpu.batch;

import dev.texel.compiler.ir.Builder;
import dev.texel.compiler.ir.Expression.Apply;
import dev.texel.compiler.ir.Location;
import dev.texel.compiler.ir.Op;
import dev.texel.compiler.ir.Program;
import dev.texel.compiler.ir.Type;
import dev.texel.compiler.ir.Value;
import dev.texel.device.cpu.code.RoutineArguments;

/**
 * Replaces a location's x, y and z with the linear index of its element, which vectors compute for all lanes at once.
 */
record Linearization(Builder code, Program program) {
    Location of(Location at) {
        return numbered(at, element(at), at.part());
    }

    /** Returns a location that is safe to read, even if the given one is out of range. */
    Location clamped(Location at) {
        Value natural = code.apply(Op.MAX, element(at), Value.of(0));
        // A part may reach into the next element, and the last element has no next.
        int parts = program.memories().get(at.memory().first()).elementBytes() / at.bytes();
        int part = at.part() instanceof Value.Constant known ? (int) known.bits() % parts : 0;
        return numbered(at, code.apply(Op.MIN, natural, number(at, RoutineArguments.LAST)), Value.of(part));
    }

    /** Constants in y and z are added last, so that the taps of a filter share their multiplications. */
    private Value element(Location at) {
        Value width = number(at, RoutineArguments.WIDTH);
        Value height = number(at, RoutineArguments.HEIGHT);
        Shifted y = Shifted.of(at.y());
        Shifted z = Shifted.of(at.z());
        Value base = multiplyAdd(multiplyAdd(z.rest, height, y.rest), width, code.convert(at.x(), Type.INT));
        return multiplyAdd(multiplyAdd(z.constant, height, y.constant), width, base);
    }

    private record Shifted(Value rest, Value constant) {
        static Shifted of(Value value) {
            return value.source() instanceof Apply e && e.op() == Op.ADD && e.operand(1) instanceof Value.Constant
                    ? new Shifted(e.operand(0), e.operand(1))
                    : new Shifted(value, Value.of(0));
        }
    }

    private Value number(Location at, int which) {
        return new Value.Argument(
                Type.INT, RoutineArguments.memory(program, at.memory().first()) + which);
    }

    private Value multiplyAdd(Value a, Value b, Value c) {
        return code.apply(Op.ADD, code.apply(Op.MULTIPLY, a, b), c);
    }

    private static Location numbered(Location at, Value element, Value part) {
        return new Location(at.memory(), element, Value.of(0), Value.of(0), part, at.bytes());
    }
}
