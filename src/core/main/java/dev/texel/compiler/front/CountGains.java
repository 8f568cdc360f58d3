package dev.texel.compiler.front;

import dev.texel.compiler.ir.Builder;
import dev.texel.compiler.ir.Expression;
import dev.texel.compiler.ir.Expression.Apply;
import dev.texel.compiler.ir.Op;
import dev.texel.compiler.ir.Statement;
import dev.texel.compiler.ir.Type;
import dev.texel.compiler.ir.Value;
import dev.texel.compiler.ir.Variable;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Finds the numbers that are still in the units of stored integers, or counts. A number's gain is how far it can move
 * when the counts that it is made from move by one: 1.5 for {@code count * 1.5f}, and 1 for a mean of counts.
 *
 * <p>What data holds is unknown, so only sums and factors that are the same for the whole launch are followed. Any
 * other use of a count may be its author's way of scaling it, and is trusted.
 */
final class CountGains {
    /**
     * An image of 8 or 16 bits is taken to hold a count this large, and other data only a 1, since it may be flags. So
     * is all data under a captured factor, which may be the reciprocal of the largest count.
     */
    private static final int SMALL_COUNT = 3;

    /** This leaves room for the rounding of weights that add up to 1. */
    private static final float PAST_WHITE = 1.001f;

    /** Each launch computes a gain that has captured factors, in at most this many operations. */
    private static final int MOST_OPERATIONS = 1000;

    private final Builder code = new Builder();
    private final Set<Value> smallChannels = new HashSet<>();
    private final Map<Value, CallChain> widened = new HashMap<>();
    private final Map<Value, Gain> gains = new HashMap<>();
    private final Map<Variable, Gain> ofVariables = new HashMap<>();

    /** For each temp that is the same at every index, how many operations compute it. */
    private final Map<Value, Integer> uniform = new HashMap<>();

    /** What is known of a number. */
    private sealed interface Gain {}

    private enum Unmeasured implements Gain {
        /** No count has a part in it. */
        NONE,
        TRUSTED
    }

    /**
     * @param small whether all of the counts are from images of 8 or 16 bits
     * @param widening where one of the counts became a floating number, if one has
     */
    private record Linear(
            Value gain,
            int operations,
            boolean small,
            @Nullable CallChain widening) implements Gain {}

    /** Notes an integer that was read from an image of 8 or 16 bits. */
    void noteSmallChannel(Value integer) {
        smallChannels.add(integer);
    }

    /** Notes a number that the user got by widening an integer, and not from an accessor that scales. */
    void noteWidened(Value number, CallChain position) {
        if (number.source() instanceof Apply e && e.op() == Op.CONVERT) {
            widened.put(e.operand(0), position);
        }
    }

    /** Finds the gain of every number in a finished body. */
    void follow(List<Statement> body) {
        Statement.visit(body, statement -> {
            switch (statement) {
                case Statement.Let(var temp) -> define(temp);
                case Statement.Assign(var variable, var value) -> ofVariables.merge(variable, of(value), this::either);
                // A loop may scale what it is given any number of times. A sum that starts in it is followed for a
                // turn.
                case Statement.Loop loop ->
                    Statement.visit(loop.body(), inner -> {
                        if (inner instanceof Statement.Assign(var variable, var _)) {
                            ofVariables.computeIfPresent(variable, (_, gain) -> trust(gain));
                        }
                    });
                default -> {}
            }
        });
    }

    /** Returns whether even small counts take a number past 1, as a boolean of constants and captured numbers. */
    Value passesWhite(Value number) {
        if (!(of(number) instanceof Linear(var gain, int _, boolean small, var _))) {
            return Value.FALSE;
        }
        int count = small && gain instanceof Value.Constant ? SMALL_COUNT : 1;
        return code.apply(
                Op.AND,
                code.apply(Op.LESS, Value.of(PAST_WHITE / count), gain),
                // An infinity is the reciprocal of the largest count in a black image.
                code.apply(Op.LESS, gain, Value.of(Float.POSITIVE_INFINITY)));
    }

    /** Returns the place to blame for a number that is still a count. */
    @Nullable
    CallChain widening(Value number) {
        return of(number) instanceof Linear linear ? linear.widening : null;
    }

    private Gain of(Value value) {
        return gains.getOrDefault(value, Unmeasured.NONE);
    }

    private void define(Value.Temp temp) {
        if (temp.expression() instanceof Apply e && e.operands().stream().allMatch(this::isUniform)) {
            int operations =
                    1 + e.operands().stream().mapToInt(this::operations).sum();
            if (operations <= MOST_OPERATIONS && !e.dividesIntegers()) {
                uniform.put(temp, operations);
            }
        }
        gains.put(temp, smallChannels.contains(temp) ? count(true) : of(temp.expression()));
    }

    private Gain of(Expression expression) {
        return switch (expression) {
            case Expression.Load(var at) -> at.hasSlot() ? count(false) : Unmeasured.TRUSTED;
            case Expression.Word _ -> count(false);
            case Expression.Read(var variable) -> ofVariables.getOrDefault(variable, Unmeasured.NONE);
            case Expression.Lookup(var _, var options) -> either(options);
            case Apply e -> of(e);
            default -> trust(either(expression.operands()));
        };
    }

    private Gain of(Apply e) {
        Value a = e.operand(0);
        Value b = e.operands().getLast();
        return switch (e.op()) {
            case ADD, SUBTRACT -> sum(of(a), of(b));
            case MULTIPLY -> product(a, b);
            case FMA -> sum(product(a, e.operand(1)), of(b));
            case DIVIDE -> byConstant(e, divisor -> code.apply(Op.DIVIDE, Value.of(1f), toFloat(divisor)));
            case SHIFT_LEFT -> byConstant(e, places -> Value.of(Math.scalb(1f, (int) places.bits())));
            case SHIFT_RIGHT -> byConstant(e, places -> Value.of(Math.scalb(1f, (int) -places.bits())));
            case NEGATE, ABS -> of(a);
            case MIN -> isCap(a) || isCap(b) ? trust(either(e.operands())) : either(e.operands());
            case MAX -> either(e.operands());
            case SELECT -> either(e.operands().subList(1, 3));
            case CONVERT -> converted(a, e.type());
            case REINTERPRET, FROM_HALF -> isRead(a) ? Unmeasured.NONE : trust(of(a));
            default -> trust(either(e.operands()));
        };
    }

    private Gain converted(Value value, Type to) {
        if (value.type().isFloating() == to.isFloating()) {
            return of(value);
        }
        if (!to.isFloating() || of(value) == Unmeasured.TRUSTED) {
            return trust(of(value));
        }
        CallChain position = widened.get(value);
        if (position == null) {
            return Unmeasured.NONE;
        }
        return of(value) instanceof Linear linear
                ? new Linear(linear.gain, linear.operations, linear.small, position)
                : of(value);
    }

    private static boolean isRead(Value bits) {
        return bits.source() instanceof Expression.Load || bits.source() instanceof Expression.Word;
    }

    /** Tells whether an upper bound may be meant as white. */
    private boolean isCap(Value bound) {
        return of(bound) == Unmeasured.NONE
                && !Value.TRUE.equals(code.apply(Op.LESS, Value.of((float) SMALL_COUNT), constantOrZero(bound)));
    }

    private Value constantOrZero(Value value) {
        return value instanceof Value.Constant ? toFloat(value) : Value.of(0f);
    }

    private Gain byConstant(Apply e, Function<Value.Constant, Value> factor) {
        return e.operand(1) instanceof Value.Constant constant
                ? times(of(e.operand(0)), factor.apply(constant))
                : trust(either(e.operands()));
    }

    private Gain product(Value a, Value b) {
        if (isUniform(b)) {
            return times(of(a), b);
        }
        return isUniform(a) ? times(of(b), a) : trust(either(of(a), of(b)));
    }

    private Gain times(Gain gain, Value factor) {
        return gain instanceof Linear linear
                ? combine(
                        Op.MULTIPLY,
                        linear,
                        new Linear(code.apply(Op.ABS, toFloat(factor)), operations(factor), true, null))
                : gain;
    }

    private Gain sum(Gain a, Gain b) {
        return combine(Op.ADD, a, b);
    }

    /** Of two ways to a number that both use counts, one that scales them may be the only one that is taken. */
    private Gain either(Gain a, Gain b) {
        return combine(Op.MIN, a, b);
    }

    private Gain either(List<Value> values) {
        return values.stream().map(this::of).reduce(Unmeasured.NONE, this::either);
    }

    private Gain combine(Op op, Gain a, Gain b) {
        if (a instanceof Linear first && b instanceof Linear second) {
            Value gain = code.apply(op, first.gain, second.gain);
            int operations = gain instanceof Value.Constant ? 0 : 1 + first.operations + second.operations;
            return operations > MOST_OPERATIONS
                    ? Unmeasured.TRUSTED
                    : new Linear(
                            gain,
                            operations,
                            first.small && second.small,
                            first.widening != null ? first.widening : second.widening);
        }
        return a == Unmeasured.NONE ? b : b == Unmeasured.NONE ? a : Unmeasured.TRUSTED;
    }

    private static Gain trust(Gain gain) {
        return gain == Unmeasured.NONE ? gain : Unmeasured.TRUSTED;
    }

    private static Gain count(boolean small) {
        return new Linear(Value.of(1f), 0, small, null);
    }

    private boolean isUniform(Value value) {
        return value instanceof Value.Constant || value instanceof Value.Argument || uniform.containsKey(value);
    }

    private int operations(Value value) {
        return uniform.getOrDefault(value, 0);
    }

    private Value toFloat(Value value) {
        return code.convert(value, Type.FLOAT);
    }
}
