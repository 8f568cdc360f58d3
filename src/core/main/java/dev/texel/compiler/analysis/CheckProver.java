package dev.texel.compiler.analysis;

import dev.texel.compiler.ir.Evaluator;
import dev.texel.compiler.ir.Expression;
import dev.texel.compiler.ir.Expression.Apply;
import dev.texel.compiler.ir.Interval;
import dev.texel.compiler.ir.Op;
import dev.texel.compiler.ir.Type;
import dev.texel.compiler.ir.Value;
import java.util.Arrays;
import java.util.Objects;

/**
 * Proves range checks for a whole launch, by interval arithmetic over its index space. It allocates nothing once it is
 * made, and serves one thread at a time.
 */
public final class CheckProver {
    /** How many operations are followed back from an index. Every launch pays for them. */
    private static final int DEEPEST = 8;

    private final long[] arguments;
    private final long[] extents;

    /** The operands that are being worked out, as a stack. */
    private final Interval[] stack = new Interval[DEEPEST + 1];

    /** Takes a launch's arguments and extents, which the caller may change between proofs. */
    public CheckProver(long[] arguments, long[] extents) {
        this.arguments = arguments;
        this.extents = extents;
        Arrays.setAll(stack, _ -> new Interval());
    }

    /** Tells whether every index of the launch is sure to pass a check. */
    public boolean proves(HoistedCheck check) {
        if (extents[0] == 0 || extents[1] == 0 || extents[2] == 0) {
            return true;
        }
        try {
            Value limit = check.limit();
            long size = Evaluator.uniform(limit, arguments) & (limit.type() == Type.INT ? 0xffffffffL : -1);
            Interval range = range(check.index(), check, DEEPEST, 0);
            return range.least() >= 0 && range.most() < size;
        } catch (ArithmeticException _) {
            return false;
        }
    }

    /** Puts the range of a value at a place in the stack, and overwrites the places above it. */
    private Interval range(Value value, HoistedCheck check, int depth, int top) {
        Interval range = stack[top];
        switch (value) {
            case Value.Constant _, Value.Argument _ -> range.set(value.type(), Evaluator.uniform(value, arguments));
            case Value.Index index -> range.set(index.type(), 0, extents[index.axis()] - 1);
            case Value.Temp temp when isCastArgument(temp) -> range.set(Type.INT, Evaluator.uniform(value, arguments));
            case Value.Temp temp
            when depth > 0 && temp.expression() instanceof Expression.NonZero nonZero ->
                range(nonZero.value(), check, depth, top);
            case Value.Temp temp
            when depth > 0 && temp.expression() instanceof Apply e && isFollowed(e) -> {
                Interval a = range(e.operand(0), check, depth - 1, top);
                Interval b = e.operands().size() > 1 ? range(e.operand(1), check, depth - 1, top + 1) : a;
                range.apply(e.op(), e.type(), a, b, b);
            }
            case Value.Temp temp
            when depth > 0 && check.counters().containsKey(temp) -> {
                InductionVariable counter =
                        Objects.requireNonNull(check.counters().get(temp));
                long first = range(counter.start(), check, depth - 1, top).least();
                long last = range(counter.end(), check, depth - 1, top).most() - counter.slack();
                if (last + counter.step() > Integer.MAX_VALUE) {
                    range.setAny(Type.INT);
                } else {
                    range.set(Type.INT, first, Math.max(first, last));
                }
            }
            default -> range.setAny(value.type());
        }
        Value ceiling = check.ceilings().get(value);
        if (ceiling != null) {
            // If that leaves no value, no index gets there, and any range will do.
            long most = Math.min(range.most(), Evaluator.uniform(ceiling, arguments) - 1);
            range.set(Type.INT, Math.min(range.least(), most), most);
        }
        return range;
    }

    /** Tells whether a value is like {@code (int) buffer.length()}. */
    private static boolean isCastArgument(Value.Temp temp) {
        return temp.type() == Type.INT
                && temp.expression() instanceof Apply e
                && e.op() == Op.CONVERT
                && e.operand(0) instanceof Value.Argument;
    }

    private static boolean isFollowed(Apply e) {
        return e.operand(0).type() == Type.INT && !e.type().isFloating();
    }
}
