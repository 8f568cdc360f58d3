package dev.texel.compiler.ir;

import static dev.texel.compiler.ir.Type.BOOL;
import static dev.texel.compiler.ir.Type.DOUBLE;
import static dev.texel.compiler.ir.Type.FLOAT;
import static dev.texel.compiler.ir.Type.INT;
import static dev.texel.compiler.ir.Type.LONG;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.fail;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Whatever {@link Evaluator} makes of numbers within the operands' intervals lies within the result's. */
class IntervalTest {
    private static final int TRIALS = 4000;
    private static final int SAMPLES = 6;
    private static final List<Type> INTEGERS = List.of(INT, LONG);
    private static final List<Type> REALS = List.of(FLOAT, DOUBLE);
    private static final List<Type> NUMBERS = List.of(INT, LONG, FLOAT, DOUBLE);
    private static final long[] WHOLE = {0, 8, -8, 31, 63, 255, 1 << 16, 1L << 31, -1L << 31, 1L << 32, 1L << 63};
    private static final double[] REAL = {
        0, Double.MIN_VALUE, 1e-40, 0.5, 1, 2.5, 0x1p24, 0x1p31, 0x1p63, 3e38, 1e308, 1 / 0.0, Double.NaN
    };

    private final Random random = new Random(1);

    /** An interval, and some numbers in it. */
    private record Operand(Interval range, List<Long> samples) {}

    @ParameterizedTest
    @EnumSource
    void holdsEveryResult(Op op) {
        for (int trial = 0; trial < TRIALS; trial++) {
            Type from = pick(operandTypes(op));
            Type second = op.isShift() ? INT : op == Op.SELECT ? pick(NUMBERS) : from;
            Operand a = operand(from);
            Operand b = operand(second);
            Operand c = operand(second);
            Type to = resultType(op, from, second);
            Interval result = random.nextBoolean() ? new Interval() : a.range;
            result.apply(op, to, a.range, b.range, c.range);
            for (int sample = 0; sample < 4 * SAMPLES; sample++) {
                long[] at = {pick(a.samples), pick(b.samples), pick(c.samples)};
                boolean undefined = (op == Op.DIVIDE || op == Op.REMAINDER) && !from.isFloating() && at[1] == 0;
                at[1] &= op.isShift() ? from.bits() - 1 : -1;
                if (!undefined && !contains(result, to, Evaluator.apply(op, from, to, at[0], at[1], at[2]))) {
                    fail("trial %d: from %s to %s, at %s", trial, from, to, Arrays.toString(at));
                }
            }
        }
    }

    @Test
    void isTightWhereChecksAndClampsNeedIt() {
        Interval any = ints(Integer.MIN_VALUE, Integer.MAX_VALUE);
        assertThat(ends(Op.SUBTRACT, ints(0, 9), ints(1, 2))).containsExactly(-2, 8);
        assertThat(ends(Op.MULTIPLY, ints(-3, 9), ints(-2, 4))).containsExactly(-18, 36);
        assertThat(ends(Op.DIVIDE, ints(10, 99), ints(2, 5))).containsExactly(2, 49);
        assertThat(ends(Op.REMAINDER, ints(0, 99), ints(2, 5))).containsExactly(0, 4);
        assertThat(ends(Op.MAX, any, ints(0, 0))).containsExactly(0, Integer.MAX_VALUE);
        assertThat(ends(Op.AND, any, ints(255, 255))).containsExactly(0, 255);
        assertThat(ends(Op.AND, ints(-1, 9), ints(-4, -4))).containsExactly(-4, 8);
        assertThat(ends(Op.SHIFT_RIGHT_UNSIGNED, any, ints(24, 24))).containsExactly(0, 255);
    }

    private static Interval ints(int least, int most) {
        Interval range = new Interval();
        range.set(INT, least, most);
        return range;
    }

    private static long[] ends(Op op, Interval a, Interval b) {
        Interval result = new Interval();
        result.apply(op, INT, a, b, b);
        return new long[] {result.least(), result.most()};
    }

    private static List<Type> operandTypes(Op op) {
        return switch (op) {
            case NOT, SELECT -> List.of(BOOL);
            case AND, OR, XOR -> List.of(BOOL, INT, LONG);
            case REMAINDER, SHIFT_LEFT, SHIFT_RIGHT, SHIFT_RIGHT_UNSIGNED, LEADING_ZEROS, BIT_COUNT -> INTEGERS;
            case SQRT, FLOOR, CEIL, RINT, FMA -> REALS;
            case MULTIPLY_HIGH -> List.of(LONG);
            case TO_HALF -> List.of(FLOAT);
            case FROM_HALF -> List.of(INT);
            default -> NUMBERS;
        };
    }

    private Type resultType(Op op, Type from, Type second) {
        return switch (op) {
            case CONVERT -> pick(NUMBERS);
            case SELECT -> second;
            case EQUAL, LESS, LESS_OR_EQUAL -> BOOL;
            case LEADING_ZEROS, BIT_COUNT, TO_HALF -> INT;
            case FROM_HALF -> FLOAT;
            case REINTERPRET -> (from.isFloating() ? INTEGERS : REALS).get(from.isWide() ? 1 : 0);
            default -> from;
        };
    }

    private Operand operand(Type type) {
        long first = number(type);
        long second = random.nextInt(3) == 0 ? first : number(type);
        Interval range = new Interval();
        if (random.nextInt(8) == 0) {
            range.setAny(type);
        } else {
            // A choice between two numbers is the only way to make a floating range from outside.
            Interval[] parts = {new Interval(), new Interval(), new Interval()};
            parts[0].setAny(BOOL);
            parts[1].set(type, first);
            parts[2].set(type, second);
            range.apply(Op.SELECT, type, parts[0], parts[1], parts[2]);
            range = first == second ? parts[1] : range;
        }
        List<Long> numbers = new ArrayList<>(List.of(first, second));
        for (int attempt = 0; attempt < 4 * SAMPLES && numbers.size() < SAMPLES; attempt++) {
            long number = number(type);
            if (contains(range, type, number)) {
                numbers.add(number);
            }
        }
        return new Operand(range, numbers);
    }

    private long number(Type type) {
        if (type.isFloating()) {
            double real = REAL[random.nextInt(REAL.length)] * (random.nextBoolean() ? 1 : random.nextDouble());
            long bits = Double.doubleToRawLongBits(random.nextBoolean() ? real : -real);
            return Evaluator.apply(Op.CONVERT, DOUBLE, type, bits, 0, 0);
        }
        long whole = WHOLE[random.nextInt(WHOLE.length)] + (random.nextBoolean() ? 0 : random.nextInt(-3, 4));
        return type == BOOL ? whole & 1 : type == INT ? (int) whole : whole;
    }

    private static boolean contains(Interval range, Type type, long bits) {
        boolean anything = Evaluator.apply(Op.EQUAL, type, BOOL, range.least(), range.least(), 0) == 0;
        return anything || (isAtMost(type, range.least(), bits) && isAtMost(type, bits, range.most()));
    }

    private static boolean isAtMost(Type type, long a, long b) {
        return Evaluator.apply(Op.LESS_OR_EQUAL, type, BOOL, a, b, 0) != 0;
    }

    private <T> T pick(List<T> options) {
        return options.get(random.nextInt(options.size()));
    }
}
