package dev.texel.compiler.opencl;

import dev.texel.compiler.ir.Expression.Apply;
import dev.texel.compiler.ir.Op;
import dev.texel.compiler.ir.Type;
import dev.texel.compiler.ir.Value;
import java.util.List;
import java.util.Locale;

/**
 * Java's operations in OpenCL C. Whatever can overflow is computed unsigned, since C leaves signed overflow undefined;
 * the assignment of the result then wraps it back.
 */
final class OpenClArithmetic {
    private final Dialect dialect;
    private final SoftArithmetic soft;
    private final Prelude prelude;

    OpenClArithmetic(Dialect dialect, Prelude prelude) {
        this.dialect = dialect;
        this.soft = new SoftArithmetic(dialect, prelude);
        this.prelude = prelude;
    }

    /** Returns the code for an operation, given that for its operands. */
    String print(Apply e, List<String> operands) {
        if (soft.isNeededFor(e)) {
            return soft.print(e, operands);
        }
        Type from = e.operand(0).type();
        String a = operands.getFirst();
        String b = operands.size() > 1 ? operands.get(1) : "";
        return switch (e.op()) {
            case EQUAL -> a + " == " + b;
            case LESS -> a + " < " + b;
            case LESS_OR_EQUAL -> a + " <= " + b;
            case NOT -> "!" + a;
            case SELECT -> a + " ? " + b + " : " + operands.get(2);
            case FMA -> "fma(" + String.join(", ", operands) + ")";
            case CONVERT -> convert(from, e.type(), a);
            case REINTERPRET -> "as_" + Syntax.type(prelude.carrier(e.type())) + "(" + a + ")";
            case TO_HALF -> prelude.call(PreludeFunction.TO_HALF, a);
            case FROM_HALF -> prelude.call(PreludeFunction.FROM_HALF, a);
            case DIVIDE, REMAINDER -> from.isFloating() ? floating(e.op(), from, a, b) : divide(e, a, b);
            default -> from.isFloating() ? floating(e.op(), from, a, b) : integer(e.op(), from, a, b);
        };
    }

    private String convert(Type from, Type to, String a) {
        if (from.isFloating() && !to.isFloating()) {
            return prelude.call(to == Type.INT ? PreludeFunction.INT_OF : PreludeFunction.LONG_OF, from, a);
        }
        return "(" + Syntax.type(to) + ") " + a;
    }

    private String floating(Op op, Type type, String a, String b) {
        if (type == Type.FLOAT && (op == Op.DIVIDE || op == Op.SQRT) && !dialect.has(Capability.ROUNDED_DIVISION)) {
            // A double has more than twice the precision, so rounding twice gives what rounding once would.
            Type wide = prelude.carrier(Type.DOUBLE);
            return prelude.call(PreludeFunction.NARROWED, floating(op, wide, "(double) " + a, b));
        }
        return switch (op) {
            case ADD -> a + " + " + b;
            case SUBTRACT -> a + " - " + b;
            case MULTIPLY -> a + " * " + b;
            case DIVIDE -> a + " / " + b;
            case NEGATE -> "-" + a;
            case ABS -> "fabs(" + a + ")";
            case MIN -> prelude.call(PreludeFunction.JAVA_MIN, type, a, b);
            case MAX -> prelude.call(PreludeFunction.JAVA_MAX, type, a, b);
            case SQRT -> "sqrt(" + a + ")";
            case FLOOR, CEIL, RINT -> round(op.name().toLowerCase(Locale.ROOT), type, a);
            default -> throw undefined(op, type);
        };
    }

    /**
     * PoCL rounds by way of an integer. Where its compiler finds that a NaN gets there, it takes the rest of the kernel
     * for unreachable. From 2 to the power of its precision on, a number is whole already.
     */
    private String round(String function, Type type, String a) {
        String call = function + "(" + a + ")";
        return dialect.roundsAnyNumber()
                ? call
                : "fabs(" + a + ") < " + (type.isWide() ? "0x1p53" : "0x1p24f") + " ? " + call + " : " + a;
    }

    private static String integer(Op op, Type type, String a, String b) {
        String unsigned = "(" + Syntax.unsigned(type) + ") " + a;
        return switch (op) {
            case ADD -> unsigned + " + " + b;
            case SUBTRACT -> unsigned + " - " + b;
            case MULTIPLY -> unsigned + " * " + b;
            case NEGATE -> "-" + unsigned;
            case ABS -> a + " < 0 ? -" + unsigned + " : " + a;
            case MIN -> "min(" + a + ", " + b + ")";
            case MAX -> "max(" + a + ", " + b + ")";
            case AND -> a + " & " + b;
            case OR -> a + " | " + b;
            case XOR -> a + " ^ " + b;
            case SHIFT_LEFT -> unsigned + " << " + b;
            case SHIFT_RIGHT -> a + " >> " + b;
            case SHIFT_RIGHT_UNSIGNED -> unsigned + " >> " + b;
            case MULTIPLY_HIGH -> "mul_hi(" + a + ", " + b + ")";
            case LEADING_ZEROS -> "clz(" + unsigned + ")";
            case BIT_COUNT -> "popcount(" + unsigned + ")";
            default -> throw undefined(op, type);
        };
    }

    /** The least integer divided by -1 overflows in C, and traps on x86. */
    private static String divide(Apply e, String a, String b) {
        String plain = a + (e.op() == Op.DIVIDE ? " / " : " % ") + b;
        if (e.operand(1) instanceof Value.Constant divisor && divisor.bits() != -1) {
            return plain;
        }
        return b + " == -1 ? " + (e.op() == Op.DIVIDE ? integer(Op.NEGATE, e.type(), a, b) : "0") + " : " + plain;
    }

    private static IllegalArgumentException undefined(Op op, Type type) {
        return new IllegalArgumentException(op + " is not defined on " + type);
    }
}
