package dev.texel.compiler.analysis;

import dev.texel.compiler.ir.Evaluator;
import dev.texel.compiler.ir.Expression;
import dev.texel.compiler.ir.Expression.Apply;
import dev.texel.compiler.ir.Op;
import dev.texel.compiler.ir.Type;
import dev.texel.compiler.ir.Value;
import java.util.Map;
import java.util.Objects;

/**
 * A range check that the host can make once for a whole launch, by interval arithmetic over the index space. A launch
 * must allocate nothing, so an interval is two ints in a long.
 */
public record HoistedCheck(Value index, Value limit, Map<Value, InductionVariable> counters) {
    private static final int DEEPEST = 5;

    /** Any int; or any long, which is never followed through arithmetic. */
    private static final long UNKNOWN = interval(Integer.MIN_VALUE, Integer.MAX_VALUE);

    /** Tells whether every index of a launch passes the check. */
    public boolean holds(long[] arguments, long[] extents) {
        if (extents[0] == 0 || extents[1] == 0 || extents[2] == 0) {
            return true;
        }
        try {
            long size = Evaluator.uniform(limit, arguments) & (limit.type() == Type.INT ? 0xffffffffL : -1);
            // An index may be a long, past what an interval holds.
            if (index instanceof Value.Index(var _, int axis)) {
                return extents[axis] <= size;
            }
            long range = range(index, DEEPEST, arguments, extents);
            return least(range) >= 0 && most(range) < size;
        } catch (ArithmeticException _) {
            return false;
        }
    }

    private long range(Value value, int depth, long[] arguments, long[] extents) {
        return switch (value) {
            case Value.Constant _, Value.Argument _ -> exactly(Evaluator.uniform(value, arguments));
            case Value.Index index -> interval(0, extents[index.axis()] - 1);
            case Value.Temp temp when isCastArgument(temp) -> exactly(Evaluator.uniform(value, arguments));
            case Value.Temp temp
            when depth > 0 && temp.expression() instanceof Expression.NonZero check ->
                range(check.value(), depth, arguments, extents);
            case Value.Temp temp
            when depth > 0 && temp.expression() instanceof Apply e && isFollowed(e) ->
                apply(
                        e.op(),
                        range(e.operand(0), depth - 1, arguments, extents),
                        range(e.operands().getLast(), depth - 1, arguments, extents));
            case Value.Temp temp
            when depth > 0 && counters.containsKey(temp) ->
                range(Objects.requireNonNull(counters.get(temp)), depth - 1, arguments, extents);
            default -> UNKNOWN;
        };
    }

    private long range(InductionVariable counter, int depth, long[] arguments, long[] extents) {
        long first = least(range(counter.start(), depth, arguments, extents));
        long last = most(range(counter.end(), depth, arguments, extents)) - counter.slack();
        return last + counter.step() > Integer.MAX_VALUE ? UNKNOWN : interval(first, Math.max(first, last));
    }

    /** Tells whether a value is like {@code (int) buffer.length()}. */
    private static boolean isCastArgument(Value.Temp temp) {
        return temp.type() == Type.INT
                && temp.expression() instanceof Apply e
                && e.op() == Op.CONVERT
                && e.operand(0) instanceof Value.Argument;
    }

    private static boolean isFollowed(Apply e) {
        return e.operand(0).type() == Type.INT
                && !e.type().isFloating()
                && e.operands().size() <= 2;
    }

    private static long apply(Op op, long left, long right) {
        long a = least(left);
        long aMost = most(left);
        long b = least(right);
        long bMost = most(right);
        return switch (op) {
            case CONVERT -> left;
            case ADD -> interval(a + b, aMost + bMost);
            case SUBTRACT -> interval(a - bMost, aMost - b);
            case MIN -> interval(Math.min(a, b), Math.min(aMost, bMost));
            case MAX -> interval(Math.max(a, b), Math.max(aMost, bMost));
            case MULTIPLY -> a >= 0 && b >= 0 ? interval(a * b, aMost * bMost) : UNKNOWN;
            case DIVIDE -> a >= 0 && b > 0 ? interval(a / bMost, aMost / b) : UNKNOWN;
            case REMAINDER -> a >= 0 && b > 0 ? interval(0, bMost - 1) : UNKNOWN;
            case AND -> b >= 0 ? interval(0, bMost) : UNKNOWN;
            case SHIFT_LEFT -> b == bMost ? interval(a << b, aMost << b) : UNKNOWN;
            case SHIFT_RIGHT, SHIFT_RIGHT_UNSIGNED -> a >= 0 && b == bMost ? interval(a >> b, aMost >> b) : UNKNOWN;
            default -> UNKNOWN;
        };
    }

    private static long exactly(long value) {
        return interval(value, value);
    }

    /** Ends that an int cannot hold may have wrapped round to anything. */
    private static long interval(long least, long most) {
        return least == (int) least && most == (int) most ? (least << 32) | (most & 0xffffffffL) : UNKNOWN;
    }

    private static long least(long interval) {
        return interval >> 32;
    }

    private static long most(long interval) {
        return (int) interval;
    }
}
