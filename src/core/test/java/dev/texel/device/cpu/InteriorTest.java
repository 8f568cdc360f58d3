package dev.texel.device.cpu;

import static dev.texel.compiler.ir.Type.DOUBLE;
import static dev.texel.compiler.ir.Type.FLOAT;
import static dev.texel.compiler.ir.Type.INT;
import static org.assertj.core.api.Assertions.assertThat;

import dev.texel.compiler.ir.Builder;
import dev.texel.compiler.ir.Evaluator;
import dev.texel.compiler.ir.Expression.Apply;
import dev.texel.compiler.ir.Op;
import dev.texel.compiler.ir.Program;
import dev.texel.compiler.ir.Statement;
import dev.texel.compiler.ir.Type;
import dev.texel.compiler.ir.Value;
import dev.texel.data.Format;
import dev.texel.data.Image;
import dev.texel.device.Device;
import dev.texel.kernel.Graph;
import dev.texel.kernel.Task;
import dev.texel.testing.TestDevices;
import dev.texel.texture.Address;
import dev.texel.texture.Sampler;
import dev.texel.texture.Texture2D;
import java.util.List;
import java.util.Random;
import java.util.function.Function;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Generated code reads by address, so a clamp may go only where it does nothing. */
class InteriorTest {
    private static final int LAST = 1000;
    private static final int SIDE = 6;
    private static final long[] NO_ARGUMENTS = {};
    private static final double[] NUMBERS = {
        0, -0.0, 0.1, -0.7, 1, -1, 3, 17, -40, 500, 0x1p24, 0x1p30, -0x1p31, 1e38, Double.POSITIVE_INFINITY, Double.NaN
    };
    private static final List<Op> OF_ANY =
            List.of(Op.ADD, Op.SUBTRACT, Op.MULTIPLY, Op.NEGATE, Op.ABS, Op.MIN, Op.MAX, Op.SELECT, Op.CONVERT);
    private static final List<Op> OF_INTS = List.of(Op.SHIFT_LEFT, Op.SHIFT_RIGHT, Op.AND);
    private static final List<Op> OF_REALS = List.of(Op.DIVIDE, Op.FMA, Op.FLOOR, Op.CEIL, Op.RINT);

    private final Random random = new Random(1);

    /** Returns a program that writes the element that a value numbers, once it is clamped. */
    private static Program clamping(Function<Builder, Value> value) {
        return Launches.overLongs(1, code -> {
            Value clamped = code.apply(Op.MIN, code.apply(Op.MAX, value.apply(code), Value.of(0)), Value.of(LAST));
            code.add(new Statement.Store(Launches.element(0, clamped), List.of(Value.of(1L))));
        });
    }

    private static Value element(Program program) {
        return ((Statement.Store) program.body().getLast()).location().x();
    }

    private static boolean isInside(Interior interior, int x, int y) {
        boolean[] inside = {false};
        interior.choosing(
                        interior.newIntervals(),
                        NO_ARGUMENTS,
                        (_, _, _, _, _) -> inside[0] = true,
                        (_, _, _, _, _) -> {})
                .run(x, y, 0, SIDE, SIDE);
        return inside[0];
    }

    @Test
    void itReachesToTheEdgeAndHasNoClamps() {
        Interior interior = new Interior(clamping(code -> code.apply(Op.SUBTRACT, Launches.X, Value.of(10))));

        assertThat(List.of(9, 10, LAST + 11 - SIDE, LAST + 12 - SIDE))
                .map(x -> isInside(interior, x, 0))
                .containsExactly(false, true, true, false);
        assertThat(interior.program().toString()).contains("add x, -10").doesNotContain("min", "max");
    }

    @Test
    void itDoesNotRelyOnTheBitsOfANaN() {
        Program program = clamping(code -> {
            Value bits = code.apply(Op.REINTERPRET, code.apply(Op.NEGATE, new Value.Argument(FLOAT, 0)));
            return code.apply(Op.ADD, Launches.X, bits);
        });

        assertThat(new Interior(program).hasClampsToDrop()).isFalse();
    }

    @Test
    void itsProgramAccessesWhatTheWholeOneDoes() {
        int inside = 0;
        for (int trial = 0; trial < 30_000; trial++) {
            Program whole = clamping(code -> term(code, INT, 1 + random.nextInt(4)));
            Interior interior = new Interior(whole);
            int left = random.nextInt(50);
            int top = random.nextInt(50);
            if (interior.hasClampsToDrop() && isInside(interior, left, top)) {
                inside++;
                Value unclamped = element(interior.program());
                for (int i = 0; i < SIDE * SIDE; i++) {
                    long[] index = {left + i % SIDE, top + i / SIDE};
                    assertThat(at(unclamped, index)).as("%s", whole).isEqualTo(at(element(whole), index));
                }
            }
        }
        assertThat(inside).isGreaterThan(3000);
    }

    private Value term(Builder code, Type type, int depth) {
        if (depth == 0) {
            return code.convert(
                    random.nextBoolean() ? new Value.Index(INT, random.nextInt(2)) : Value.of(pick(NUMBERS)), type);
        }
        Op op = pick(random.nextBoolean() ? OF_ANY : type == INT ? OF_INTS : OF_REALS);
        if (op == Op.CONVERT || (type == INT && random.nextInt(3) == 0)) {
            return code.convert(term(code, pick(List.of(INT, FLOAT, DOUBLE)), depth), type);
        }
        Value a = term(code, type, depth - 1);
        return switch (op) {
            case NEGATE, ABS, FLOOR, CEIL, RINT -> code.apply(op, a);
            case AND -> code.apply(op, a, Value.of(random.nextInt(-17, 9)));
            case SELECT -> {
                Value test = code.apply(pick(List.of(Op.LESS, Op.LESS_OR_EQUAL)), a, term(code, type, 0));
                yield code.select(test, term(code, type, depth - 1), term(code, type, 0));
            }
            case FMA -> code.apply(op, a, term(code, type, depth - 1), term(code, type, 0));
            default -> code.apply(op, a, term(code, type, random.nextInt(depth)));
        };
    }

    private double pick(double[] numbers) {
        return numbers[random.nextInt(numbers.length)];
    }

    private <T> T pick(List<T> options) {
        return options.get(random.nextInt(options.size()));
    }

    private static long at(Value value, long[] index) {
        if (!(value.source() instanceof Apply e)) {
            return value instanceof Value.Index(var _, int axis) ? index[axis] : ((Value.Constant) value).bits();
        }
        long[] bits = new long[3];
        for (int i = 0; i < e.operands().size(); i++) {
            bits[i] = at(e.operand(i), index);
        }
        return Evaluator.apply(e.op(), e.operand(0).type(), e.type(), bits[0], bits[1], bits[2]);
    }

    /** The horizon of the second view crosses the picture. */
    @ParameterizedTest
    @EnumSource(names = {"CLAMP", "BORDER"})
    void aWarpIsTheSameOnBothSidesOfIt(Address address) {
        Image source = Image.of(Format.FLOAT, 400, 330);
        Texture2D texture = Texture2D.of(source, Sampler.linear().withAddress(address));
        try (Device device = TestDevices.openCpu("vector")) {
            device.run(Task.fill(source, (x, y) -> (x * 7919 + y * y) % 1009));
            for (float tilt : new float[] {0, -0.004f}) {
                Task warp = Task.fill(Image.like(source), (x, y) -> {
                    float w = 1 + tilt * y;
                    return texture.sample((0.87f * x - 0.5f * y + 90) / w, (0.5f * x + 0.87f * y - 70) / w);
                });
                assertThat(device.verify(Graph.of(warp)).isIdentical()).isTrue();
            }
        }
    }
}
