package dev.texel.compiler.ptx;

import dev.texel.compiler.ir.Expression.Apply;
import dev.texel.compiler.ir.Op;
import dev.texel.compiler.ir.Type;
import dev.texel.compiler.ir.Value;
import java.util.Optional;

/** Prints as one instruction the integer operations that Java spells with several, where the assembler would not. */
record PtxIdioms(PtxBuilder code, PtxOperands operands) {
    /** Returns the register that has the result, if the operation is the last of an idiom. */
    Optional<String> print(Apply e) {
        return switch (e.op()) {
            case AND -> innerByte(e, 1).or(() -> innerByte(e, 2));
            case SHIFT_RIGHT ->
                e.type() == Type.INT
                        ? signExtension(e, Byte.SIZE).or(() -> signExtension(e, Short.SIZE))
                        : Optional.empty();
            case MULTIPLY -> e.type() == Type.LONG ? wideProduct(e) : Optional.empty();
            case CONVERT -> e.type() == Type.FLOAT ? evenByteToFloat(e.operand(0)) : Optional.empty();
            default -> Optional.empty();
        };
    }

    /** {@code (word >>> 8 * index) & 0xff}. Each hex digit of the selector picks a byte, and 4 is one of the zero. */
    private Optional<String> innerByte(Apply and, int index) {
        return and.operandBeside(Op.AND, Value.of(0xff))
                .flatMap(shifted -> shifted.operandBeside(Op.SHIFT_RIGHT_UNSIGNED, Value.of(Byte.SIZE * index)))
                .map(word -> code.compute(Type.INT, "prmt.b32", operands.register(word), "0", "0x444" + index));
    }

    /**
     * {@code (float) (word & 0xff)}, or the same of byte 2. The assembler makes one instruction of this, but for a slow
     * unit. The odd bytes take two on the usual units, so that all are busy with a pixel's channels.
     */
    private Optional<String> evenByteToFloat(Value value) {
        return value.operandBeside(Op.AND, Value.of(0xff))
                .filter(shifted -> shifted.operandBeside(Op.SHIFT_RIGHT_UNSIGNED, Value.of(Byte.SIZE))
                        .isEmpty())
                .map(shifted -> shifted.operandBeside(Op.SHIFT_RIGHT_UNSIGNED, Value.of(2 * Byte.SIZE))
                        .map(word -> byteToFloat(word, 2))
                        .orElseGet(() -> byteToFloat(shifted, 0)));
    }

    private String byteToFloat(Value word, int index) {
        String field = code.compute(Type.INT, "bfe.u32", operands.register(word), "" + Byte.SIZE * index, "8");
        return code.compute(Type.FLOAT, "cvt.rn.f32.u32", field);
    }

    /** {@code (byte) word} or {@code (short) word}. */
    private Optional<String> signExtension(Apply shift, int bits) {
        return shift.operandBeside(Op.SHIFT_RIGHT, Value.of(Integer.SIZE - bits))
                .flatMap(shifted -> shifted.operandBeside(Op.SHIFT_LEFT, Value.of(Integer.SIZE - bits)))
                .map(word -> code.compute(Type.INT, "cvt.s32.s" + bits, operands.register(word)));
    }

    /** {@code (long) a * b}, of two ints. */
    private Optional<String> wideProduct(Apply product) {
        return widened(product.operand(0))
                .flatMap(a -> widened(product.operand(1))
                        .map(b -> code.compute(Type.LONG, "mul.wide.s32", operands.of(a), operands.of(b))));
    }

    private static Optional<Value> widened(Value value) {
        return value.source() instanceof Apply e
                        && e.op() == Op.CONVERT
                        && e.operand(0).type() == Type.INT
                ? Optional.of(e.operand(0))
                : Optional.empty();
    }
}
