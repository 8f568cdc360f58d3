package dev.texel.compiler.ir;

import static java.lang.Double.doubleToRawLongBits;
import static java.lang.Double.longBitsToDouble;
import static java.lang.Float.floatToRawIntBits;
import static java.lang.Float.intBitsToFloat;

/** What each {@link Op} means, on values carried as bits. It allocates nothing. */
public final class Evaluator {
    private Evaluator() {}

    /**
     * Applies an operation. Operands that it does not have are ignored.
     *
     * @param from the type of the first operand
     * @param to the type of the result
     */
    public static long apply(Op op, Type from, Type to, long a, long b, long c) {
        return switch (op) {
            case SELECT -> a != 0 ? b : c;
            case REINTERPRET -> a;
            case NOT -> a ^ 1;
            case CONVERT -> convert(from, to, a);
            case TO_HALF -> Float.floatToFloat16(intBitsToFloat((int) a)) & 0xffff;
            case FROM_HALF -> floatToRawIntBits(Float.float16ToFloat((short) a));
            case EQUAL, LESS, LESS_OR_EQUAL -> compare(op, from, a, b) ? 1 : 0;
            default ->
                switch (from) {
                    case BOOL, INT -> ofInts(op, (int) a, (int) b);
                    case LONG -> ofLongs(op, a, b);
                    case FLOAT ->
                        floatToRawIntBits(ofFloats(
                                op, intBitsToFloat((int) a), intBitsToFloat((int) b), intBitsToFloat((int) c)));
                    case DOUBLE ->
                        doubleToRawLongBits(
                                ofDoubles(op, longBitsToDouble(a), longBitsToDouble(b), longBitsToDouble(c)));
                    case TEXEL -> throw undefined(op, from);
                };
        };
    }

    /** Tells whether a value is made of constants and arguments alone, so that the host can compute it. */
    public static boolean isUniform(Value value) {
        return switch (value) {
            case Value.Constant _, Value.Argument _ -> true;
            case Value.Index _, Value.Extent _ -> false;
            case Value.Temp temp ->
                switch (temp.expression()) {
                    case Expression.Apply apply -> apply.operands().stream().allMatch(Evaluator::isUniform);
                    case Expression.NonZero check -> isUniform(check.value());
                    default -> false;
                };
        };
    }

    /** Computes a value for which {@link #isUniform} holds. Throws {@link ArithmeticException} on division by zero. */
    public static long uniform(Value value, long[] arguments) {
        if (value instanceof Value.Constant constant) {
            return constant.bits();
        }
        if (value instanceof Value.Argument argument) {
            return arguments[argument.slot()];
        }
        Expression expression = ((Value.Temp) value).expression();
        if (expression instanceof Expression.NonZero check) {
            return uniform(check.value(), arguments);
        }
        var apply = (Expression.Apply) expression;
        int count = apply.operands().size();
        return apply(
                apply.op(),
                apply.operand(0).type(),
                apply.type(),
                uniform(apply.operand(0), arguments),
                count > 1 ? uniform(apply.operand(1), arguments) : 0,
                count > 2 ? uniform(apply.operand(2), arguments) : 0);
    }

    static double widen(Type type, long bits) {
        return type == Type.FLOAT ? intBitsToFloat((int) bits) : longBitsToDouble(bits);
    }

    private static long convert(Type from, Type to, long a) {
        boolean floating = from.isFloating();
        return switch (to) {
            case INT -> floating ? (int) widen(from, a) : (int) a;
            case LONG -> floating ? (long) widen(from, a) : a;
            case FLOAT -> floatToRawIntBits(floating ? (float) widen(from, a) : (float) a);
            case DOUBLE -> doubleToRawLongBits(floating ? widen(from, a) : (double) a);
            case BOOL, TEXEL -> throw undefined(Op.CONVERT, to);
        };
    }

    private static boolean compare(Op op, Type type, long a, long b) {
        boolean less = type.isFloating() ? widen(type, a) < widen(type, b) : a < b;
        boolean equal = type.isFloating() ? widen(type, a) == widen(type, b) : a == b;
        return op == Op.EQUAL ? equal : less || (op == Op.LESS_OR_EQUAL && equal);
    }

    private static int ofInts(Op op, int a, int b) {
        return switch (op) {
            case SHIFT_RIGHT_UNSIGNED -> a >>> b;
            case LEADING_ZEROS -> Integer.numberOfLeadingZeros(a);
            case BIT_COUNT -> Integer.bitCount(a);
            default -> (int) ofLongs(op, a, b);
        };
    }

    private static long ofLongs(Op op, long a, long b) {
        return switch (op) {
            case ADD -> a + b;
            case SUBTRACT -> a - b;
            case MULTIPLY -> a * b;
            case DIVIDE -> a / b;
            case REMAINDER -> a % b;
            case NEGATE -> -a;
            case ABS -> Math.abs(a);
            case MIN -> Math.min(a, b);
            case MAX -> Math.max(a, b);
            case AND -> a & b;
            case OR -> a | b;
            case XOR -> a ^ b;
            case SHIFT_LEFT -> a << b;
            case SHIFT_RIGHT -> a >> b;
            case SHIFT_RIGHT_UNSIGNED -> a >>> b;
            case MULTIPLY_HIGH -> Math.multiplyHigh(a, b);
            case LEADING_ZEROS -> Long.numberOfLeadingZeros(a);
            case BIT_COUNT -> Long.bitCount(a);
            default -> throw undefined(op, Type.LONG);
        };
    }

    /**
     * Computes in doubles and rounds to a float. A double has more than twice a float's precision, so that gives the
     * float operation's own result, except for the fused one.
     */
    private static float ofFloats(Op op, float a, float b, float c) {
        return op == Op.FMA ? Math.fma(a, b, c) : (float) ofDoubles(op, a, b, c);
    }

    private static double ofDoubles(Op op, double a, double b, double c) {
        return switch (op) {
            case ADD -> a + b;
            case SUBTRACT -> a - b;
            case MULTIPLY -> a * b;
            case DIVIDE -> a / b;
            case NEGATE -> -a;
            case ABS -> Math.abs(a);
            case MIN -> Math.min(a, b);
            case MAX -> Math.max(a, b);
            case SQRT -> Math.sqrt(a);
            case FLOOR -> Math.floor(a);
            case CEIL -> Math.ceil(a);
            case RINT -> Math.rint(a);
            case FMA -> Math.fma(a, b, c);
            default -> throw undefined(op, Type.DOUBLE);
        };
    }

    private static IllegalArgumentException undefined(Op op, Type type) {
        return new IllegalArgumentException(op + " is not defined on " + type);
    }
}
