package dev.texel.compiler.analysis;

import static org.assertj.core.api.Assertions.assertThat;

import dev.texel.compiler.ir.Builder;
import dev.texel.compiler.ir.Evaluator;
import dev.texel.compiler.ir.Op;
import dev.texel.compiler.ir.Type;
import dev.texel.compiler.ir.Value;
import java.util.List;
import java.util.Random;
import java.util.function.IntUnaryOperator;
import org.junit.jupiter.api.Test;

/** A check that the host takes over must hold at every index, however the arithmetic wraps or is simplified. */
class CheckProverTest {
    private static final int EXTENT = 13;
    private static final int[] NUMBERS = {
        0, 1, 2, 3, 7, 8, 28, 31, 255, -1, -2, -13, 1 << 28, Integer.MAX_VALUE - 5, Integer.MAX_VALUE, Integer.MIN_VALUE
    };
    private static final List<Op> OPS = List.of(
            Op.ADD,
            Op.SUBTRACT,
            Op.MULTIPLY,
            Op.DIVIDE,
            Op.REMAINDER,
            Op.MIN,
            Op.MAX,
            Op.AND,
            Op.OR,
            Op.SHIFT_LEFT,
            Op.SHIFT_RIGHT,
            Op.SHIFT_RIGHT_UNSIGNED);

    private final Random random = new Random(1);
    private final Builder code = new Builder();
    private final long[] arguments = new long[NUMBERS.length];
    private final CheckProver prover = new CheckProver(arguments, new long[] {EXTENT, 1, 1});

    /** An int as the compiler has it, and as it is at each index. */
    private record Term(Value value, IntUnaryOperator at) {}

    @Test
    void holdsOnlyIfEveryIndexIsInRange() {
        int held = 0;
        for (int trial = 0; trial < 50_000; trial++) {
            Term index = term(1 + random.nextInt(3));
            int limit = NUMBERS[random.nextInt(NUMBERS.length)];
            if (prover.proves(new HoistedCheck(index.value(), Value.of(limit)))) {
                held++;
                for (int x = 0; x < EXTENT; x++) {
                    long actual = index.at().applyAsInt(x);
                    assertThat(actual).as("trial %d", trial).isBetween(0L, Integer.toUnsignedLong(limit) - 1);
                }
            }
        }
        assertThat(held).isGreaterThan(5000);
    }

    private Term term(int depth) {
        if (depth == 0) {
            return leaf();
        }
        Op op = OPS.get(random.nextInt(OPS.size()));
        Term a = term(depth - 1);
        Term b = term(random.nextInt(depth));
        return op == Op.DIVIDE || op == Op.REMAINDER
                ? join(op, a, join(Op.MAX, b, new Term(Value.of(1), _ -> 1)))
                : join(op, a, b);
    }

    private Term join(Op op, Term a, Term b) {
        return new Term(code.apply(op, a.value(), b.value()), x -> {
            int right = b.at().applyAsInt(x);
            return (int)
                    Evaluator.apply(op, Type.INT, Type.INT, a.at().applyAsInt(x), op.isShift() ? right & 31 : right, 0);
        });
    }

    private Term leaf() {
        int slot = random.nextInt(NUMBERS.length);
        arguments[slot] = NUMBERS[slot];
        return switch (random.nextInt(3)) {
            case 0 -> new Term(new Value.Index(Type.INT, 0), x -> x);
            case 1 -> new Term(new Value.Argument(Type.INT, slot), _ -> NUMBERS[slot]);
            default -> new Term(Value.of(NUMBERS[slot]), _ -> NUMBERS[slot]);
        };
    }
}
