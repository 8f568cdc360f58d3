package dev.texel.compiler.pass;

import dev.texel.compiler.ir.Evaluator;
import dev.texel.compiler.ir.Expression;
import dev.texel.compiler.ir.Expression.Apply;
import dev.texel.compiler.ir.Op;
import dev.texel.compiler.ir.Type;
import dev.texel.compiler.ir.Value;
import java.util.Map;
import java.util.Objects;

/**
 * A range check that the host can make once for a whole launch, by interval arithmetic over the index space. Only ints
 * are followed through arithmetic, so no bound overflows the longs that hold it.
 */
public record Bound(Value index, Value limit, Map<Value, Counter> counters) {
    private static final int DEEPEST = 5;

    /** Tells whether every index of a launch passes the check. It allocates nothing. */
    public boolean holds(long[] arguments, long[] extents) {
        if (extents[0] == 0 || extents[1] == 0 || extents[2] == 0) {
            return true;
        }
        try {
            long size = Evaluator.uniform(limit, arguments);
            return end(index, false, DEEPEST, arguments, extents) >= 0
                    && end(index, true, DEEPEST, arguments, extents)
                            < (limit.type() == Type.INT ? size & 0xffffffffL : size);
        } catch (ArithmeticException _) {
            return false;
        }
    }

    /** Returns the greatest or the least that a value can be. */
    private long end(Value value, boolean greatest, int depth, long[] arguments, long[] extents) {
        return switch (value) {
            case Value.Constant _, Value.Argument _ -> Evaluator.uniform(value, arguments);
            case Value.Index index -> greatest ? extents[index.axis()] - 1 : 0;
            case Value.Temp temp when isCastArgument(temp) -> Evaluator.uniform(value, arguments);
            case Value.Temp temp
            when depth > 0 && temp.expression() instanceof Expression.NonZero check ->
                end(check.value(), greatest, depth, arguments, extents);
            case Value.Temp temp
            when depth > 0 && temp.expression() instanceof Apply e && isFollowed(e) ->
                end(e, greatest, depth - 1, arguments, extents);
            case Value.Temp temp
            when depth > 0 && counters.containsKey(temp) ->
                end(Objects.requireNonNull(counters.get(temp)), greatest, depth - 1, arguments, extents);
            default -> unknown(value.type(), greatest);
        };
    }

    private long end(Counter counter, boolean greatest, int depth, long[] arguments, long[] extents) {
        long last = end(counter.end(), true, depth, arguments, extents) - counter.slack();
        if (last + counter.step() > Integer.MAX_VALUE) {
            return unknown(Type.INT, greatest);
        }
        long first = end(counter.start(), false, depth, arguments, extents);
        return greatest ? Math.max(last, first) : first;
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

    private long end(Apply e, boolean greatest, int depth, long[] arguments, long[] extents) {
        long a = end(e.operand(0), false, depth, arguments, extents);
        long aMost = end(e.operand(0), true, depth, arguments, extents);
        long b = end(e.operands().getLast(), false, depth, arguments, extents);
        long bMost = end(e.operands().getLast(), true, depth, arguments, extents);
        long least = apply(e, false, a, aMost, b, bMost);
        long most = apply(e, true, a, aMost, b, bMost);
        return least == (int) least && most == (int) most ? (greatest ? most : least) : unknown(Type.INT, greatest);
    }

    private static long apply(Apply e, boolean greatest, long a, long aMost, long b, long bMost) {
        long x = greatest ? aMost : a;
        long y = greatest ? bMost : b;
        long opposite = greatest ? b : bMost;
        return switch (e.op()) {
            case CONVERT -> x;
            case ADD -> x + y;
            case SUBTRACT -> x - opposite;
            case MIN -> Math.min(x, y);
            case MAX -> Math.max(x, y);
            case MULTIPLY -> a >= 0 && b >= 0 ? x * y : Long.MAX_VALUE;
            case DIVIDE -> a >= 0 && b > 0 ? x / opposite : Long.MAX_VALUE;
            case REMAINDER -> a >= 0 && b > 0 ? (greatest ? bMost - 1 : 0) : Long.MAX_VALUE;
            case AND -> b >= 0 ? (greatest ? bMost : 0) : Long.MAX_VALUE;
            case SHIFT_LEFT -> b == bMost ? x << b : Long.MAX_VALUE;
            case SHIFT_RIGHT, SHIFT_RIGHT_UNSIGNED -> a >= 0 && b == bMost ? x >> b : Long.MAX_VALUE;
            default -> Long.MAX_VALUE;
        };
    }

    private static long unknown(Type type, boolean greatest) {
        long most = type == Type.INT ? Integer.MAX_VALUE : Long.MAX_VALUE;
        return greatest ? most : ~most;
    }
}
