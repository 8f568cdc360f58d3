package dev.texel.compiler.opencl;

import static dev.texel.compiler.opencl.Capability.DOUBLES;
import static dev.texel.compiler.opencl.Capability.ROUNDED_DIVISION;
import static dev.texel.compiler.opencl.Capability.SUBNORMALS;

import dev.texel.compiler.ir.Expression.Apply;
import dev.texel.compiler.ir.Op;
import dev.texel.compiler.ir.Type;
import java.util.List;
import java.util.Locale;

/** The floating operations that a device cannot do as Java does, as calls to {@link SoftFloat}. */
record SoftArithmetic(Dialect dialect, Prelude prelude) {
    boolean isNeededFor(Apply e) {
        Type from = e.operand(0).type();
        boolean flushes = !dialect.has(SUBNORMALS) && (from == Type.FLOAT || e.type() == Type.FLOAT);
        return switch (e.op()) {
            case SELECT, REINTERPRET, TO_HALF, FROM_HALF -> false;
            case CONVERT -> (from == Type.DOUBLE || e.type() == Type.DOUBLE) && (flushes || !dialect.has(DOUBLES));
            case DIVIDE, SQRT ->
                flushes || lacks(from) || (from == Type.FLOAT && !dialect.has(ROUNDED_DIVISION) && lacks(Type.DOUBLE));
            default -> flushes || lacks(from);
        };
    }

    private boolean lacks(Type type) {
        return type == Type.DOUBLE && !dialect.has(DOUBLES);
    }

    String print(Apply e, List<String> operands) {
        Type from = e.operand(0).type();
        if (e.op() != Op.CONVERT) {
            String name = e.op().name().toLowerCase(Locale.ROOT);
            return prelude.callSoft((from == Type.FLOAT ? "f32_" : "f64_") + name, operands);
        }
        // A device that lacks only subnormal floats has real doubles on the other side of the conversion.
        if (from == Type.DOUBLE) {
            return prelude.callSoft(
                    "f64_to_" + Syntax.type(e.type()), List.of("as_ulong(" + operands.getFirst() + ")"));
        }
        return Syntax.fromBits(
                prelude.carrier(Type.DOUBLE), prelude.callSoft("f64_from_" + Syntax.type(from), operands));
    }
}
