package dev.texel.device.cpu.batch;

import dev.texel.compiler.ir.Builder;
import dev.texel.compiler.ir.Evaluator;
import dev.texel.compiler.ir.Expression;
import dev.texel.compiler.ir.Expression.Apply;
import dev.texel.compiler.ir.Op;
import dev.texel.compiler.ir.Type;
import dev.texel.compiler.ir.Value;
import java.util.List;
import java.util.Optional;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** Replaces operations that vectors lack, or do slowly, with others that they have and that give the same bits. */
record Legalization(Builder code) {
    private static final int MOST_SELECTS = 8;

    /** Returns the value of an expression of the original program, given the replacements for its operands. */
    Value let(Expression original, UnaryOperator<Value> replace) {
        Value integer = original instanceof Apply e && e.type() == Type.INT ? rounded(e, replace) : null;
        if (integer != null) {
            return integer;
        }
        Expression expression = original.map(replace);
        return switch (expression) {
            case Apply apply -> apply(apply);
            case Expression.Lookup(var index, var options)
            when options.size() <= MOST_SELECTS -> selects(index, options);
            default -> code.let(expression);
        };
    }

    private Value apply(Apply e) {
        Value a = e.operand(0);
        return switch (e.op()) {
            case RINT -> rint(a);
            case FLOOR -> floor(a);
            case CEIL -> negate(floor(negate(a)));
            case ABS -> e.type() == Type.LONG ? code.apply(Op.MAX, a, negate(a)) : code.let(e);
            case DIVIDE -> e.type() == Type.INT ? quotient(a, e.operand(1)) : code.let(e);
            case REMAINDER -> e.type() == Type.INT ? remainder(a, e.operand(1)) : code.let(e);
            case MIN -> isPlainReal(e.operand(1)) ? code.select(less(e.operand(1), a), e.operand(1), a) : code.let(e);
            case MAX -> isPlainReal(e.operand(1)) ? code.select(less(a, e.operand(1)), e.operand(1), a) : code.let(e);
            case SELECT -> select(a, e.operand(1), e.operand(2));
            default -> code.let(e);
        };
    }

    /** Before AVX-512, only the strict comparison of integers is one instruction. */
    private Value select(Value condition, Value ifTrue, Value ifFalse) {
        return condition.source() instanceof Apply e
                        && e.op() == Op.LESS_OR_EQUAL
                        && !e.operand(0).type().isFloating()
                ? code.select(less(e.operand(1), e.operand(0)), ifFalse, ifTrue)
                : code.select(condition, ifTrue, ifFalse);
    }

    /**
     * Joins a rounding with the conversion to an int that follows it, which takes fewer steps. Null if there is none.
     */
    private @Nullable Value rounded(Apply e, UnaryOperator<Value> replace) {
        if (e.op() == Op.CONVERT && e.operand(0).source() instanceof Apply floor && floor.op() == Op.FLOOR) {
            return floorToInt(replace.apply(floor.operand(0)));
        }
        if (e.op() == Op.MIN
                && e.operand(1) instanceof Value.Constant most
                && most.bits() < 1 << 23
                && e.operand(0).source() instanceof Apply max
                && max.op() == Op.MAX
                && max.operand(1).equals(Value.of(0))
                && max.operand(0).source() instanceof Apply cast
                && cast.op() == Op.CONVERT
                && cast.operand(0).source() instanceof Apply rint
                && rint.op() == Op.RINT
                && rint.type() == Type.FLOAT) {
            Value unorm = unorm16(rint.operand(0), most);
            return unorm != null
                    ? rescaled(unorm, most, replace)
                    : code.apply(Op.MIN, roundToNatural(replace.apply(rint.operand(0))), most);
        }
        return null;
    }

    /**
     * Returns the int n of {@code n / 65535f * most}, where that is how a filtered texel is stored in 8 or 16 bits. The
     * division would take as long as the filter. Null for any other value.
     */
    private static @Nullable Value unorm16(Value real, Value.Constant most) {
        Value dividend = real.operandBeside(Op.MULTIPLY, Value.of((float) most.bits()))
                .flatMap(quotient -> quotient.operandBeside(Op.DIVIDE, Value.of(65_535f)))
                .orElse(null);
        return (most.bits() == 255 || most.bits() == 65_535)
                        && dividend != null
                        && dividend.source() instanceof Apply cast
                        && cast.op() == Op.CONVERT
                        && cast.operand(0).type() == Type.INT
                ? cast.operand(0)
                : null;
    }

    /** Rounds {@code n / 65535f * most} and clamps it, with no floats. */
    private Value rescaled(Value n, Value.Constant most, UnaryOperator<Value> replace) {
        if (most.bits() == 65_535) {
            return clamp(replace.apply(n), 65_535);
        }
        // The filter widens a sum of bytes by 257/256, which the division by 257 undoes.
        if (n.source() instanceof Apply widened && widened.op() == Op.ADD) {
            Value sum = widened.operand(0);
            boolean addsItsHighPart = widened.operand(1)
                    .operandBeside(Op.SHIFT_RIGHT, Value.of(8))
                    .flatMap(raised -> raised.operandBeside(Op.ADD, Value.of(128)))
                    .equals(Optional.of(sum));
            if (addsItsHighPart && Builder.range(sum).isWithin(-(1 << 30), 1 << 30)) {
                return clamp(replace.apply(widened.operand(1)), 255);
            }
        }
        Value raised = code.apply(Op.ADD, clamp(replace.apply(n), 65_535), Value.of(128));
        Value lowered = code.apply(Op.SUBTRACT, raised, code.apply(Op.SHIFT_RIGHT, raised, Value.of(8)));
        return code.apply(Op.SHIFT_RIGHT, lowered, Value.of(8));
    }

    private Value clamp(Value a, int most) {
        return code.apply(Op.MIN, code.apply(Op.MAX, a, Value.of(0)), Value.of(most));
    }

    /** Truncates, and steps down if that rounded up. The minimum keeps the least int from wrapping round. */
    private Value floorToInt(Value a) {
        Value truncated = code.convert(a, Type.INT);
        Value below = code.apply(Op.MIN, code.apply(Op.SUBTRACT, truncated, Value.of(1)), truncated);
        return code.select(less(a, code.convert(truncated, a.type())), below, truncated);
    }

    /** Gives 0 for a NaN or a negative float, the nearest int up to 2²³, and no less than that beyond. */
    private Value roundToNatural(Value a) {
        Value whole = Value.of(0x1p23f);
        Value positive = code.select(less(Value.of(0f), a), a, Value.of(0f));
        return code.apply(Op.SUBTRACT, reinterpret(code.apply(Op.ADD, positive, whole)), reinterpret(whole));
    }

    private Value selects(Value index, List<Value> options) {
        Value chosen = options.getFirst();
        for (int i = 1; i < options.size(); i++) {
            chosen = code.select(code.apply(Op.EQUAL, index, Value.of(i)), options.get(i), chosen);
        }
        return chosen;
    }

    /** Adding the first power of two that has no fraction bits rounds to an integer, ties to even. */
    private Value rint(Value a) {
        Value whole = real(a.type(), a.type().isWide() ? 0x1p52 : 0x1p23);
        Value size = code.apply(Op.ABS, a);
        Value rounded = code.apply(Op.SUBTRACT, code.apply(Op.ADD, size, whole), whole);
        Value sign = code.apply(Op.XOR, reinterpret(a), reinterpret(size));
        return code.select(less(size, whole), reinterpret(code.apply(Op.OR, reinterpret(rounded), sign)), a);
    }

    private Value floor(Value a) {
        Value nearest = rint(a);
        return code.select(less(a, nearest), code.apply(Op.SUBTRACT, nearest, real(a.type(), 1)), nearest);
    }

    /**
     * Divides ints as doubles, whose quotient never rounds up to the next integer. A divisor of -1 is taken apart,
     * since the least int over -1 must wrap round, and converting it would saturate.
     */
    private Value quotient(Value a, Value b) {
        Value real = code.apply(Op.DIVIDE, code.convert(a, Type.DOUBLE), code.convert(b, Type.DOUBLE));
        return code.select(code.apply(Op.EQUAL, b, Value.of(-1)), negate(a), code.convert(real, Type.INT));
    }

    private Value remainder(Value a, Value b) {
        return code.apply(Op.SUBTRACT, a, code.apply(Op.MULTIPLY, quotient(a, b), b));
    }

    /** Tells whether a value is a floating constant other than NaN and the zeros, which one comparison orders. */
    private static boolean isPlainReal(Value value) {
        return value instanceof Value.Constant(var type, long bits)
                && type.isFloating()
                && Math.abs(Double.longBitsToDouble(Evaluator.apply(Op.CONVERT, type, Type.DOUBLE, bits, 0, 0))) > 0;
    }

    private Value real(Type type, double value) {
        return code.convert(Value.of(value), type);
    }

    private Value less(Value a, Value b) {
        return code.apply(Op.LESS, a, b);
    }

    private Value negate(Value a) {
        return code.apply(Op.NEGATE, a);
    }

    private Value reinterpret(Value a) {
        return code.apply(Op.REINTERPRET, a);
    }
}
