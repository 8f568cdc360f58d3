package dev.texel.device.cpu;

import dev.texel.compiler.ir.Evaluator;
import dev.texel.compiler.ir.Expression.Apply;
import dev.texel.compiler.ir.Op;
import dev.texel.compiler.ir.Type;
import dev.texel.compiler.ir.Value;
import java.util.List;

/**
 * The least and the greatest that some values can be within a tile. One thread uses it, for one launch.
 *
 * <p>It follows operations that only rise or only fall with each operand, so that their extremes lie where the operands
 * are at theirs. Rounding keeps that order, so floats need no margin. An overflow, an infinity or a NaN does not.
 */
final class TileIntervals {
    /** The first places are those of the indices. */
    static final int AXES = 3;

    private static final int X = 0;
    private static final int Y = 1;
    private static final int Z = 2;

    /** An operation, by the places of its result and of its operands. Those that it lacks repeat the last. */
    record Step(Op op, Type from, Type type, int result, int a, int b, int c) {}

    private final Step[] varying;
    private final double[] least;
    private final double[] most;

    /** Works out the values that are the same in every tile. */
    TileIntervals(List<Value> places, List<Step> uniform, List<Step> varying, long[] arguments) {
        long[] bits = places.stream()
                .mapToLong(value -> value instanceof Value.Constant || value instanceof Value.Argument
                        ? Evaluator.uniform(value, arguments)
                        : 0)
                .toArray();
        for (Step s : uniform) {
            bits[s.result] = Evaluator.apply(s.op, s.from, s.type, bits[s.a], bits[s.b], bits[s.c]);
        }
        this.varying = varying.toArray(Step[]::new);
        this.least = new double[bits.length];
        for (int place = 0; place < bits.length; place++) {
            long widened = Evaluator.apply(Op.CONVERT, places.get(place).type(), Type.DOUBLE, bits[place], 0, 0);
            least[place] = Double.longBitsToDouble(widened);
        }
        this.most = least.clone();
    }

    /** Tells whether an operation can be followed where an operand varies. A double holds any number but a long. */
    static boolean follows(Apply e) {
        return e.type() != Type.LONG
                && e.operand(0).type() != Type.LONG
                && switch (e.op()) {
                    case ADD, SUBTRACT, MULTIPLY, FMA, NEGATE, MIN, MAX, FLOOR, CEIL, RINT, CONVERT -> true;
                    case ABS, LESS, LESS_OR_EQUAL, SELECT -> true;
                    case SHIFT_LEFT, SHIFT_RIGHT -> e.operand(1) instanceof Value.Constant;
                    case AND -> e.operand(1) instanceof Value.Constant mask && roundsDown(mask);
                    case DIVIDE -> e.type().isFloating();
                    default -> false;
                };
    }

    /** Tells whether a mask clears just the lowest bits. */
    private static boolean roundsDown(Value.Constant mask) {
        return mask.type() == Type.INT && mask.bits() == -Long.lowestOneBit(mask.bits());
    }

    /** Finds every interval, or tells that it cannot. */
    boolean measure(long x, int y, int z, int width, int height) {
        set(X, (double) x, (double) (x + width - 1));
        set(Y, y, y + height - 1);
        set(Z, z, z);
        for (Step step : varying) {
            if (!measure(step)) {
                return false;
            }
        }
        return true;
    }

    /** Tells whether one value is nowhere above another. */
    boolean isAtMost(int place, int other) {
        return most[place] <= least[other];
    }

    private boolean measure(Step step) {
        // These two change direction at 0. The operand of the first is repeated in the second place.
        if ((step.op == Op.ABS || step.op == Op.DIVIDE) && least[step.b] <= 0 && most[step.b] >= 0) {
            return false;
        }
        double low = Double.POSITIVE_INFINITY;
        double high = Double.NEGATIVE_INFINITY;
        // Each bit of a corner picks an end of one operand.
        for (int corner = 0; corner < (step.op == Op.FMA || step.op == Op.SELECT ? 8 : 4); corner++) {
            double value = apply(step, end(step.a, corner & 1), end(step.b, corner & 2), end(step.c, corner & 4));
            double rounded = step.type == Type.FLOAT ? (float) value : value;
            low = Math.min(low, rounded);
            high = Math.max(high, rounded);
        }
        set(step.result, low, high);
        return step.type == Type.INT
                ? low >= Integer.MIN_VALUE && high <= Integer.MAX_VALUE
                : Double.isFinite(low) && Double.isFinite(high);
    }

    /** A float that is rounded from a double's result is the float's own, for all but the fused operation. */
    private static double apply(Step step, double a, double b, double c) {
        return switch (step.op) {
            case ADD -> a + b;
            case SUBTRACT -> a - b;
            case MULTIPLY -> a * b;
            case DIVIDE -> a / b;
            case FMA -> step.type == Type.FLOAT ? Math.fma((float) a, (float) b, (float) c) : Math.fma(a, b, c);
            case NEGATE -> -a;
            case ABS -> Math.abs(a);
            case LESS -> a < b ? 1 : 0;
            case LESS_OR_EQUAL -> a <= b ? 1 : 0;
            case SELECT -> a != 0 ? b : c;
            case AND -> (int) a & (int) b;
            case MIN -> Math.min(a, b);
            case MAX -> Math.max(a, b);
            case FLOOR -> Math.floor(a);
            case CEIL -> Math.ceil(a);
            case RINT -> Math.rint(a);
            case CONVERT -> step.type == Type.INT ? (int) a : a;
            case SHIFT_LEFT -> a * (1L << (int) b);
            case SHIFT_RIGHT -> (int) a >> (int) b;
            default -> throw new IllegalArgumentException(step.op + " is not followed");
        };
    }

    private double end(int place, int greatest) {
        return greatest == 0 ? least[place] : most[place];
    }

    private void set(int place, double low, double high) {
        least[place] = low;
        most[place] = high;
    }
}
