package dev.texel.compiler.ptx;

import static dev.texel.compiler.ptx.PtxBuilder.bits;
import static dev.texel.compiler.ptx.PtxBuilder.typed;

import dev.texel.compiler.ir.Expression.Apply;
import dev.texel.compiler.ir.Type;
import dev.texel.compiler.ir.Value;

/**
 * Prints operations. Every floating one that rounds says {@code .rn}, without which the driver may fuse a product with
 * a sum, and none says {@code .ftz} or {@code .approx}.
 */
final class PtxArithmetic {
    private final PtxBuilder code;
    private final PtxOperands operands;
    private final PtxConversions conversions;
    private final PtxDivision division;

    PtxArithmetic(PtxBuilder code, PtxOperands operands) {
        this.code = code;
        this.operands = operands;
        this.conversions = new PtxConversions(code, operands);
        this.division = new PtxDivision(code, operands);
    }

    /** Returns the register that has the result. */
    String apply(Apply e) {
        return new PtxIdioms(code, operands).print(e).orElseGet(() -> alone(e));
    }

    private String alone(Apply e) {
        Type type = e.operand(0).type();
        boolean floating = type.isFloating();
        String rounded = (floating ? ".rn" : "") + typed(type);
        return switch (e.op()) {
            case ADD -> plain("add" + rounded, e);
            case SUBTRACT -> plain("sub" + rounded, e);
            case MULTIPLY -> plain((floating ? "mul" : "mul.lo") + rounded, e);
            case DIVIDE -> floating ? plain("div" + rounded, e) : division.divide(e);
            case REMAINDER -> division.divide(e);
            case NEGATE -> plain("neg" + typed(type), e);
            case ABS -> floating ? plain("abs" + typed(type), e) : integerAbs(e);
            case MIN ->
                floating
                        ? floatingMinOrMax("min", "or", e)
                        : conversions.saturated(e).orElseGet(() -> plain("min" + typed(type), e));
            case MAX -> floating ? floatingMinOrMax("max", "and", e) : plain("max" + typed(type), e);
            case AND -> plain("and" + bits(type), e);
            case OR -> plain("or" + bits(type), e);
            case XOR -> plain("xor" + bits(type), e);
            case NOT -> plain("not.pred", e);
            case SHIFT_LEFT -> plain("shl" + bits(type), e);
            case SHIFT_RIGHT -> plain("shr" + typed(type), e);
            case SHIFT_RIGHT_UNSIGNED -> plain("shr.u" + type.bits(), e);
            case MULTIPLY_HIGH -> plain("mul.hi.s64", e);
            case LEADING_ZEROS -> plain("clz" + bits(type), e);
            case BIT_COUNT -> plain("popc" + bits(type), e);
            case SQRT -> plain("sqrt" + rounded, e);
            case FMA -> plain("fma" + rounded, e);
            case FLOOR, CEIL, RINT -> plain("cvt" + PtxConversions.rounding(e.op()) + typed(type) + typed(type), e);
            case EQUAL -> plain("setp.eq" + typed(type), e);
            case LESS -> plain("setp.lt" + typed(type), e);
            case LESS_OR_EQUAL -> plain("setp.le" + typed(type), e);
            case SELECT ->
                code.select(e.type(), operands.of(e.operand(0)), operands.of(e.operand(1)), operands.of(e.operand(2)));
            case CONVERT -> conversions.convert(e.operand(0), e.type());
            case REINTERPRET -> operands.register(e.operand(0));
            case TO_HALF -> conversions.toHalf(e.operand(0));
            case FROM_HALF -> conversions.fromHalf(e.operand(0));
        };
    }

    private String plain(String instruction, Apply e) {
        return code.compute(
                e.type(), instruction, e.operands().stream().map(operands::of).toArray(String[]::new));
    }

    /** NVIDIA's assembler (CUDA 13.0) holds that PTX's {@code abs} is never negative, though the least integer's is. */
    private String integerAbs(Apply e) {
        String negated = plain("neg" + typed(e.type()), e);
        return code.compute(e.type(), "max" + typed(e.type()), operands.of(e.operand(0)), negated);
    }

    /**
     * PTX's minimum and maximum ignore a NaN, whereas Java's return it. Nor is PTX relied on to order -0 and +0: for
     * equal operands, the sign bits are merged.
     */
    private String floatingMinOrMax(String instruction, String mergeSigns, Apply e) {
        Type type = e.type();
        String result = plain(instruction + typed(type), e);
        String a = operands.register(e.operand(0));
        String b = operands.register(e.operand(1));
        if (!(e.operand(1) instanceof Value.Constant constant) || isZero(constant)) {
            String equal = code.compute(Type.BOOL, "setp.eq" + typed(type), a, b);
            result = code.select(type, equal, code.compute(type, mergeSigns + bits(type), a, b), result);
        }
        String unordered = code.compute(Type.BOOL, "setp.nan" + typed(type), a, b);
        return code.select(
                type, unordered, operands.of(type.isWide() ? Value.of(Double.NaN) : Value.of(Float.NaN)), result);
    }

    private static boolean isZero(Value.Constant constant) {
        return (constant.bits() & (constant.type().isWide() ? Long.MAX_VALUE : Integer.MAX_VALUE)) == 0;
    }
}
