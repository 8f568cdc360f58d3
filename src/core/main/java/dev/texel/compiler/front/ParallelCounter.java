package dev.texel.compiler.front;

import dev.texel.compiler.ir.Evaluator;
import dev.texel.compiler.ir.Value;

/** The counter of a {@code @Parallel} loop. The host can compute its start, end and step from a launch's arguments. */
public record ParallelCounter(Value start, Value end, Value step, Test test) {
    /**
     * How the counter is compared with the end.
     *
     * @param rising whether the loop runs while it is below, rather than above
     * @param strict whether the end itself is left out
     */
    public record Test(boolean rising, boolean strict) {}

    /** Returns the number of iterations. Throws {@link ArithmeticException} if the loop would not end as written. */
    public long count(long[] arguments) {
        long sign = test.rising() ? 1 : -1;
        long first = Evaluator.uniform(start, arguments);
        long last = Math.clamp(Evaluator.uniform(end, arguments), -(1L << 32), 1L << 32);
        long distance = sign * (last - first) + (test.strict() ? 0 : 1);
        if (distance <= 0) {
            return 0;
        }
        long stride = Evaluator.uniform(step, arguments);
        long count = sign * stride > 0 ? Math.ceilDiv(distance, sign * stride) : 0;
        long after = first + count * stride;
        if (count == 0 || count > Integer.MAX_VALUE || after != (int) after) {
            throw new ArithmeticException(
                    "an int that counts from %d in steps of %d does not reach the end of its @Parallel loop"
                            .formatted(first, stride));
        }
        return count;
    }
}
