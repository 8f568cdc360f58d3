package dev.texel.device.cpu.batch;

import dev.texel.compiler.ir.Builder;
import dev.texel.compiler.ir.Displaced;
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
        Displaced y = Displaced.of(at.y());
        Displaced z = Displaced.of(at.z());
        Value base = multiplyAdd(multiplyAdd(z.base(), height, y.base()), width, code.convert(at.x(), Type.INT));
        Value rows = multiplyAdd(Value.of((int) z.distance()), height, Value.of((int) y.distance()));
        return multiplyAdd(rows, width, base);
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
