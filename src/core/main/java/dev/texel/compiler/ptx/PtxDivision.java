package dev.texel.compiler.ptx;

import static dev.texel.compiler.ptx.PtxBuilder.typed;

import dev.texel.compiler.ir.Expression.Apply;
import dev.texel.compiler.ir.Op;
import dev.texel.compiler.ir.Type;
import dev.texel.compiler.ir.Value;
import java.math.BigInteger;

/** Prints integer quotients and remainders. The driver spends dozens of instructions on one, even by the constant 2. */
record PtxDivision(PtxBuilder code, PtxOperands operands) {
    String divide(Apply e) {
        Type type = e.type();
        String a = operands.register(e.operand(0));
        String b = operands.of(e.operand(1));
        if (e.operand(1) instanceof Value.Constant divisor && (divisor.bits() > 1 || divisor.bits() < -1)) {
            String quotient = byConstant(type, a, divisor.bits());
            return e.op() == Op.DIVIDE ? quotient : compute("sub", type, a, compute("mul.lo", type, quotient, b));
        }
        // PTX does not define the least integer divided by -1.
        String result = compute(e.op() == Op.DIVIDE ? "div" : "rem", type, a, b);
        String byMinusOne = code.compute(Type.BOOL, "setp.eq" + typed(type), b, "-1");
        return code.select(type, byMinusOne, e.op() == Op.DIVIDE ? compute("neg", type, a) : "0", result);
    }

    /**
     * Multiplies by the reciprocal, after Granlund and Montgomery (1994). The reciprocal fills the type's width and has
     * its top bit set, so a signed multiplication takes it as negative. Adding the dividend corrects that.
     */
    private String byConstant(Type type, String dividend, long divisor) {
        BigInteger size = BigInteger.valueOf(divisor).abs();
        int shift = size.subtract(BigInteger.ONE).bitLength() - 1;
        BigInteger reciprocal =
                BigInteger.ONE.shiftLeft(type.bits() + shift).divide(size).add(BigInteger.ONE);
        String factor = operands.of(type.isWide() ? Value.of(reciprocal.longValue()) : Value.of(reciprocal.intValue()));
        String high = compute("add", type, compute("mul.hi", type, dividend, factor), dividend);
        String floor = compute("shr", type, high, Integer.toString(shift));
        String sign = compute("shr", type, dividend, Integer.toString(type.bits() - 1));
        return divisor > 0 ? compute("sub", type, floor, sign) : compute("sub", type, sign, floor);
    }

    private String compute(String instruction, Type type, String... sources) {
        return code.compute(type, instruction + typed(type), sources);
    }
}
