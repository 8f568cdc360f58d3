package dev.texel.compiler.ptx;

import static dev.texel.compiler.ptx.PtxBuilder.typed;

import dev.texel.compiler.ir.Expression.Apply;
import dev.texel.compiler.ir.Op;
import dev.texel.compiler.ir.Type;
import dev.texel.compiler.ir.Value;
import java.util.Optional;

/**
 * Prints Java's casts. PTX's {@code cvt} can round and saturate too, so a floor or a clamp around a cast is folded into
 * it.
 */
record PtxConversions(PtxBuilder code, PtxOperands operands) {
    /** A floating value that is cast to an integer, and the rounding mode of that {@code cvt}. */
    private record Rounded(Value value, String mode) {
        static Rounded of(Value value) {
            return definition(value)
                    .filter(e -> e.op() == Op.FLOOR || e.op() == Op.CEIL || e.op() == Op.RINT)
                    .map(e -> new Rounded(e.operand(0), rounding(e.op())))
                    .orElseGet(() -> new Rounded(value, ".rzi"));
        }
    }

    static String rounding(Op op) {
        return op == Op.FLOOR ? ".rmi" : op == Op.CEIL ? ".rpi" : ".rni";
    }

    String convert(Value value, Type to) {
        Type from = value.type();
        if (from.isFloating() && !to.isFloating()) {
            return toInteger(Rounded.of(value), to);
        }
        boolean rounds = to.isFloating() && !(from == Type.FLOAT && to == Type.DOUBLE);
        return code.compute(to, (rounds ? "cvt.rn" : "cvt") + typed(to) + typed(from), operands.register(value));
    }

    /** Java casts a NaN to 0. The hardware does so only between 32-bit types, and otherwise gives the least integer. */
    private String toInteger(Rounded rounded, Type to) {
        Type from = rounded.value().type();
        String source = operands.register(rounded.value());
        String result = code.compute(to, "cvt" + rounded.mode() + typed(to) + typed(from), source);
        return from.isWide() || to.isWide()
                ? code.select(to, code.compute(Type.BOOL, "setp.nan" + typed(from), source, source), "0", result)
                : result;
    }

    /** Prints {@code min(max((int) f, 0), 255)}, or the same up to 65,535, if this minimum is one of those. */
    Optional<String> saturated(Apply min) {
        String narrow =
                min.operand(1).equals(Value.of(0xff)) ? ".u8" : min.operand(1).equals(Value.of(0xffff)) ? ".u16" : "";
        return definition(min.operand(0))
                .filter(max -> !narrow.isEmpty()
                        && max.op() == Op.MAX
                        && max.operand(1).equals(Value.of(0)))
                .flatMap(max -> definition(max.operand(0)))
                .filter(cast -> cast.op() == Op.CONVERT && cast.operand(0).type() == Type.FLOAT)
                .map(cast -> Rounded.of(cast.operand(0)))
                .map(f -> code.compute(
                        Type.INT, "cvt" + f.mode() + ".sat" + narrow + ".f32", operands.register(f.value())));
    }

    String toHalf(Value value) {
        String half = code.register(PtxBuilder.Bank.HALF);
        code.emit("cvt.rn.f16.f32", half, operands.register(value));
        return code.compute(Type.INT, "cvt.u32.u16", half);
    }

    String fromHalf(Value value) {
        String half = code.register(PtxBuilder.Bank.HALF);
        code.emit("cvt.u16.u32", half, operands.register(value));
        return code.compute(Type.FLOAT, "cvt.f32.f16", half);
    }

    private static Optional<Apply> definition(Value value) {
        return value.source() instanceof Apply e ? Optional.of(e) : Optional.empty();
    }
}
