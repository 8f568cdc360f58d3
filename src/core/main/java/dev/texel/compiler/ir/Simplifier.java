package dev.texel.compiler.ir;

import dev.texel.compiler.ir.Expression.Apply;
import dev.texel.compiler.ir.Value.Constant;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Rewrites an expression as a cheaper one with the same bits. Floating arithmetic is never rearranged. Each method
 * returns null where it has nothing better.
 */
final class Simplifier {
    private static final Set<Op> NARROWING = EnumSet.of(Op.AND, Op.SHIFT_RIGHT_UNSIGNED, Op.MIN, Op.MAX);

    /** A check costs more than an operation, so more is spent on proving it. */
    private static final Set<Op> ARITHMETIC = EnumSet.of(
            Op.AND,
            Op.SHIFT_RIGHT_UNSIGNED,
            Op.MIN,
            Op.MAX,
            Op.ADD,
            Op.SUBTRACT,
            Op.MULTIPLY,
            Op.DIVIDE,
            Op.REMAINDER,
            Op.SHIFT_LEFT,
            Op.SHIFT_RIGHT);

    /** How many operations are followed back from a value to find its range. */
    private static final int DEEPEST = 4;

    private static final int DEEPEST_FOR_CHECKS = 8;

    private final Builder code;

    Simplifier(Builder code) {
        this.code = code;
    }

    @Nullable
    Value simplify(Expression expression) {
        return switch (expression) {
            case Apply apply -> apply(apply);
            case Expression.Lookup lookup -> lookup(lookup);
            case Expression.InRange check -> inRange(check);
            case Expression.NonZero(Constant divisor, int _) when divisor.bits() != 0 -> divisor;
            default -> null;
        };
    }

    private static @Nullable Value lookup(Expression.Lookup lookup) {
        List<Value> options = lookup.options();
        if (lookup.index() instanceof Constant(var _, long index) && index >= 0 && index < options.size()) {
            return options.get((int) index);
        }
        boolean same = true;
        boolean identity = true;
        for (int i = 0; i < options.size(); i++) {
            same &= options.get(i).equals(options.getFirst());
            identity &= options.get(i).equals(Value.of(i));
        }
        return same ? options.getFirst() : identity ? lookup.index() : null;
    }

    private @Nullable Value inRange(Expression.InRange check) {
        if (check.limit() instanceof Constant limit) {
            Interval range = range(check.value());
            if (range.least() >= 0 && range.most() < limit.bits()) {
                return check.value();
            }
        }
        Value index = asInt(check.value());
        if (index == null) {
            return null;
        }
        // As an unsigned int, 2^31 is above every index that is not negative.
        Value limit = code.convert(code.apply(Op.MIN, check.limit(), Value.of(1L << 31)), Type.INT);
        return code.convert(code.let(new Expression.InRange(index, limit, check.site())), Type.LONG);
    }

    private @Nullable Value apply(Apply e) {
        if (e.operands().stream().allMatch(Constant.class::isInstance)) {
            return fold(e);
        }
        Value a = e.operand(0);
        if (e.op().isCommutative() && a instanceof Constant) {
            return code.apply(e.op(), e.operand(1), a);
        }
        return switch (e.op()) {
            case SELECT -> select(a, e.operand(1), e.operand(2));
            case CONVERT -> convert(a, e.type());
            case NOT, REINTERPRET ->
                a.source() instanceof Apply inner && inner.op() == e.op() ? inner.operand(0) : null;
            case FLOOR, CEIL, RINT, ABS -> inFloat(e.op(), a);
            case EQUAL, LESS, LESS_OR_EQUAL -> compare(e.op(), a, e.operand(1));
            default -> e.type().isFloating() || e.operands().size() != 2 ? null : integer(e.op(), a, e.operand(1));
        };
    }

    private static @Nullable Value fold(Apply e) {
        long[] bits = new long[3];
        for (int i = 0; i < e.operands().size(); i++) {
            bits[i] = ((Constant) e.operand(i)).bits();
        }
        if (e.dividesIntegers() && bits[1] == 0) {
            return null;
        }
        return new Constant(
                e.type(), Evaluator.apply(e.op(), e.operand(0).type(), e.type(), bits[0], bits[1], bits[2]));
    }

    private @Nullable Value select(Value condition, Value ifTrue, Value ifFalse) {
        if (condition instanceof Constant known) {
            return known.bits() != 0 ? ifTrue : ifFalse;
        }
        if (ifTrue.equals(ifFalse)) {
            return ifTrue;
        }
        if (condition.source() instanceof Apply not && not.op() == Op.NOT) {
            return code.apply(Op.SELECT, not.operand(0), ifFalse, ifTrue);
        }
        if (ifTrue.type() != Type.BOOL) {
            return null;
        }
        return code.apply(
                Op.OR, code.apply(Op.AND, condition, ifTrue), code.apply(Op.AND, code.not(condition), ifFalse));
    }

    private @Nullable Value compare(Op op, Value a, Value b) {
        // Bytecode turns a condition into 0 or 1 and then compares that, which folds back to the condition.
        if (b instanceof Constant
                && a.source() instanceof Apply select
                && select.op() == Op.SELECT
                && select.operand(1) instanceof Constant ifTrue
                && select.operand(2) instanceof Constant ifFalse) {
            return code.select(select.operand(0), code.apply(op, ifTrue, b), code.apply(op, ifFalse, b));
        }
        if (a.equals(b) && !a.type().isFloating()) {
            return op == Op.LESS ? Value.FALSE : Value.TRUE;
        }
        if (op == Op.LESS && a.type() == Type.INT && b instanceof Constant limit) {
            Interval range = range(a);
            if (range.most() < limit.bits() || range.least() >= limit.bits()) {
                return range.most() < limit.bits() ? Value.TRUE : Value.FALSE;
            }
        }
        return inInts(op, a, b);
    }

    /** Applies an operation to two ints, if these longs are known to be such. */
    private @Nullable Value inInts(Op op, Value a, Value b) {
        Value left = asInt(a);
        Value right = asInt(b);
        return left == null || right == null ? null : code.apply(op, left, right);
    }

    private @Nullable Value convert(Value a, Type to) {
        if (a.type() == to) {
            return a;
        }
        if (a.source() instanceof Apply inner
                && inner.op() == Op.CONVERT
                && isExact(inner.operand(0).type(), a.type())) {
            return code.convert(inner.operand(0), to);
        }
        if (to == Type.FLOAT && a.source() instanceof Apply root && root.op() == Op.SQRT) {
            Value radicand = asFloat(root.operand(0));
            return radicand == null ? null : code.apply(Op.SQRT, radicand);
        }
        if (to == Type.INT && a.type() == Type.LONG && a.source() instanceof Apply e) {
            return lowHalf(e);
        }
        return null;
    }

    private @Nullable Value lowHalf(Apply e) {
        boolean bitwise = e.op() == Op.AND || e.op() == Op.OR || e.op() == Op.XOR;
        return bitwise && e.operand(1) instanceof Constant
                ? code.apply(e.op(), code.convert(e.operand(0), Type.INT), code.convert(e.operand(1), Type.INT))
                : null;
    }

    private static boolean isExact(Type from, Type to) {
        return (from == Type.INT && to.isWide()) || (from == Type.FLOAT && to == Type.DOUBLE);
    }

    /** Java has floor, ceil and rint only for doubles, so a float that was widened just for one can stay a float. */
    private @Nullable Value inFloat(Op op, Value a) {
        Value narrow = asFloat(a);
        return narrow == null ? null : code.convert(code.apply(op, narrow), Type.DOUBLE);
    }

    private @Nullable Value integer(Op op, Value a, Value b) {
        if (a.type() == Type.BOOL) {
            return op == Op.XOR ? null : BooleanSimplifier.simplify(code, op, a, b);
        }
        if (op == Op.XOR && a.equals(b)) {
            return new Constant(a.type(), 0);
        }
        Value narrow = op == Op.MIN || op == Op.MAX ? inInts(op, a, b) : null;
        if (narrow != null) {
            return code.convert(narrow, Type.LONG);
        }
        if (!(b instanceof Constant(var _, long k))) {
            return null;
        }
        if ((op == Op.ADD || op == Op.SUBTRACT) && k != 0) {
            return offset(op, a, k);
        }
        Value known = op == Op.AND || op == Op.OR ? onLowBits(op, a, k) : null;
        if (known != null) {
            return known;
        }
        return switch (op) {
            case ADD, SUBTRACT, OR, XOR, SHIFT_LEFT, SHIFT_RIGHT, SHIFT_RIGHT_UNSIGNED -> k == 0 ? a : null;
            case MULTIPLY -> k == 1 ? a : k == 0 ? b : null;
            case DIVIDE -> k == 1 ? a : null;
            case REMAINDER -> k == 1 ? new Constant(a.type(), 0) : null;
            case AND ->
                k == -1 || (k > 0 && (k & (k + 1)) == 0 && largest(a) <= k && largest(a) != Long.MAX_VALUE)
                        ? a
                        : k == 0 ? b : null;
            case MIN -> k >= 0 && largest(a) < k ? a : null;
            case MAX -> k <= 0 && largest(a) != Long.MAX_VALUE ? a : null;
            default -> null;
        };
    }

    /** Gathers the constants of a sum, so that neighbouring indices find that they read the same places. */
    private @Nullable Value offset(Op op, Value a, long k) {
        if (op == Op.SUBTRACT) {
            return code.apply(Op.ADD, a, code.apply(Op.NEGATE, new Constant(a.type(), k)));
        }
        return a.source() instanceof Apply sum && sum.op() == Op.ADD && sum.operand(1) instanceof Constant first
                ? code.apply(Op.ADD, sum.operand(0), code.apply(Op.ADD, first, new Constant(a.type(), k)))
                : null;
    }

    /** An index in a tile is a shifted number plus a constant, so its low bits are known. */
    private @Nullable Value onLowBits(Op op, Value a, long mask) {
        Value base = a;
        long offset = 0;
        if (a.source() instanceof Apply sum && sum.op() == Op.ADD && sum.operand(1) instanceof Constant constant) {
            base = sum.operand(0);
            offset = constant.bits();
        }
        if (mask > 0
                && base.source() instanceof Apply shift
                && shift.op() == Op.SHIFT_LEFT
                && shift.operand(1) instanceof Constant count
                && (mask | offset) >>> count.bits() == 0) {
            return op == Op.AND
                    ? new Constant(a.type(), offset & mask)
                    : code.apply(Op.ADD, base, new Constant(a.type(), offset | mask));
        }
        return null;
    }

    /** Returns a bound on an integer that cannot be negative, and {@link Long#MAX_VALUE} for any other. */
    private static long largest(Value value) {
        Interval range = range(value, NARROWING, DEEPEST);
        return range.least() >= 0 ? range.most() : Long.MAX_VALUE;
    }

    static Interval range(Value value) {
        return range(value, ARITHMETIC, DEEPEST_FOR_CHECKS);
    }

    /** Returns the range of an integer at any launch. It follows some operations, each of two operands. */
    private static Interval range(Value value, Set<Op> followed, int depth) {
        Interval range = new Interval();
        switch (value.source()) {
            case Expression.Load(var at)
            when at.bytes() < Integer.BYTES -> range.set(Type.INT, 0, (1L << (8 * at.bytes())) - 1);
            case Expression.InRange(var _, Constant limit, int _)
            when limit.bits() > 0 -> range.set(value.type(), 0, limit.bits() - 1);
            case Apply e
            when depth > 0 && followed.contains(e.op()) -> {
                Interval second = range(e.operand(1), followed, depth - 1);
                range.apply(e.op(), e.type(), range(e.operand(0), followed, depth - 1), second, second);
            }
            case null, default -> {
                if (value instanceof Constant(var type, long bits)) {
                    range.set(type, bits);
                } else {
                    range.setAny(value.type());
                }
            }
        }
        return range;
    }

    /** Returns the int that a long is known to equal. */
    static @Nullable Value asInt(Value value) {
        if (value instanceof Constant(var type, long bits)) {
            return type == Type.LONG && bits == (int) bits ? Value.of((int) bits) : null;
        }
        return value.type() == Type.LONG ? widenedFrom(value, Type.INT) : null;
    }

    private static @Nullable Value asFloat(Value value) {
        return value.type() == Type.DOUBLE ? widenedFrom(value, Type.FLOAT) : null;
    }

    private static @Nullable Value widenedFrom(Value value, Type narrow) {
        return value.source() instanceof Apply e
                        && e.op() == Op.CONVERT
                        && e.operand(0).type() == narrow
                ? e.operand(0)
                : null;
    }
}
