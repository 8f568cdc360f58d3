package dev.texel.device.cpu;

import static dev.texel.device.cpu.Launches.X;
import static dev.texel.device.cpu.Launches.contents;
import static dev.texel.device.cpu.Launches.element;
import static org.assertj.core.api.Assertions.assertThat;

import dev.texel.compiler.Arguments;
import dev.texel.compiler.ir.Builder;
import dev.texel.compiler.ir.Expression;
import dev.texel.compiler.ir.Op;
import dev.texel.compiler.ir.Program;
import dev.texel.compiler.ir.Statement;
import dev.texel.compiler.ir.Type;
import dev.texel.compiler.ir.Value;
import dev.texel.data.Longs;
import dev.texel.device.cpu.Operations.TypedOp;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.BiConsumer;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.FieldSource;

/** A back end gives the bits of the IR's own evaluator. The property {@code texel.programs} asks for more. */
public abstract class ProgramContract {
    /** Returns the ways in which the back end can run a program, by name. */
    protected abstract Map<String, BiConsumer<Program, Arguments>> runners();

    private void assertAllAgree(String what, Program program, Supplier<Arguments> arguments) {
        Arguments expected = arguments.get();
        Interpreter.run(program, expected);
        runners().forEach((name, runner) -> {
            Arguments actual = arguments.get();
            runner.accept(program, actual);
            for (int slot = 0; slot < actual.memories().length; slot++) {
                assertThat(contents(actual.memories()[slot]))
                        .as("%s, %s", what, name)
                        .isEqualTo(contents(expected.memories()[slot]));
            }
        });
    }

    final void checkRandom(int seed, int steps, int width, int height, int depth) {
        RandomProgram random = new RandomProgram(seed, steps);
        assertAllAgree("seed " + seed, random.program(), () -> random.arguments(width, height, depth));
    }

    @Test
    void randomPrograms() {
        for (int seed = 0; seed < Integer.getInteger("texel.programs", 16); seed++) {
            checkRandom(seed, 120, 1 + seed * 13 % 90, 1 + seed % 6, 1 + seed % 2);
        }
    }

    @ParameterizedTest
    @FieldSource("dev.texel.device.cpu.Operations#ALL")
    void everyPairOfEdges(TypedOp operation) {
        List<long[]> operands = new ArrayList<>();
        Program program = Launches.overLongs(
                4,
                code -> store(code, operation.apply(code, type -> {
                    operands.add(Operations.edges(type).stream()
                            .mapToLong(Value.Constant::bits)
                            .toArray());
                    return load(code, operands.size(), type);
                })));
        assertAllAgree(operation.toString(), program, () -> combinations(program, operands));
    }

    /** A constant operand takes other paths: shifts by one count, and comparisons in place of a minimum. */
    @Test
    void constantOperands() {
        for (Type type : Operations.NUMBERS) {
            for (Op op :
                    type.isFloating() ? List.of(Op.MIN, Op.MAX) : List.of(Op.SHIFT_RIGHT, Op.DIVIDE, Op.REMAINDER)) {
                Program program =
                        Launches.overLongs(4, code -> store(code, withEveryConstant(code, op, load(code, 1, type))));
                long[] edges = Operations.edges(type).stream()
                        .mapToLong(Value.Constant::bits)
                        .toArray();
                assertAllAgree(op + " " + type, program, () -> combinations(program, List.of(edges)));
            }
        }
    }

    @Test
    void roundingToAnInt() {
        for (Type type : List.of(Type.FLOAT, Type.DOUBLE)) {
            for (Op op : List.of(Op.FLOOR, Op.RINT)) {
                Program program = Launches.overLongs(4, code -> {
                    Value rounded = code.convert(code.apply(op, load(code, 1, type)), Type.INT);
                    Value clamped =
                            code.apply(Op.MIN, code.apply(Op.MAX, rounded, Value.of(0)), Value.of((1 << 23) - 1));
                    store(code, op == Op.FLOOR ? rounded : clamped);
                });
                long[] edges = Operations.edges(type).stream()
                        .mapToLong(Value.Constant::bits)
                        .toArray();
                assertAllAgree(op + " " + type, program, () -> combinations(program, List.of(edges)));
            }
        }
    }

    /** This is how a filtered texel is stored. A sum of bytes is widened first, which may overflow unless it is masked. */
    @ParameterizedTest
    @CsvSource({"255, false, -1", "65535, false, -1", "255, true, -1", "255, true, 131071", "65535, true, 131071"})
    void rescalingANormalizedInteger(int most, boolean widens, int mask) {
        Program program = Launches.overLongs(4, code -> {
            Value sum = code.apply(Op.AND, load(code, 1, Type.INT), Value.of(mask));
            Value carry = code.apply(Op.SHIFT_RIGHT, code.apply(Op.ADD, sum, Value.of(128)), Value.of(8));
            Value real = code.convert(widens ? code.apply(Op.ADD, sum, carry) : sum, Type.FLOAT);
            Value unit = code.apply(Op.DIVIDE, real, Value.of(65_535f));
            Value scaled = code.apply(Op.RINT, code.apply(Op.MULTIPLY, unit, Value.of((float) most)));
            Value natural = code.apply(Op.MAX, code.convert(scaled, Type.INT), Value.of(0));
            store(code, code.apply(Op.MIN, natural, Value.of(most)));
        });
        long[] sums = LongStream.concat(
                        LongStream.range(-300, 66_000),
                        Operations.edges(Type.INT).stream().mapToLong(Value.Constant::bits))
                .toArray();
        assertAllAgree("to " + most, program, () -> combinations(program, List.of(sums)));
    }

    private static Value withEveryConstant(Builder code, Op op, Value a) {
        Value digest = Value.of(0L);
        for (Value.Constant b : Operations.edges(op.isShift() ? Type.INT : a.type())) {
            if ((op != Op.DIVIDE && op != Op.REMAINDER) || b.bits() != 0) {
                digest = code.apply(
                        Op.ADD,
                        code.apply(Op.MULTIPLY, digest, Value.of(31L)),
                        Operations.bits(code, code.apply(op, a, b)));
            }
        }
        return digest;
    }

    private static Value load(Builder code, int slot, Type type) {
        return Operations.fromBits(code, code.let(new Expression.Load(element(slot, X))), type);
    }

    private static void store(Builder code, Value result) {
        code.add(new Statement.Store(element(0, X), List.of(Operations.bits(code, result))));
    }

    /** Pairs every first operand with every second; a third is drawn at random. */
    private static Arguments combinations(Program program, List<long[]> operands) {
        long[] first = operands.getFirst();
        long[] second = operands.size() > 1 ? operands.get(1) : new long[1];
        long[] third = operands.getLast();
        int count = first.length * second.length;
        Random random = new Random(1);
        return Launches.arguments(
                program,
                count,
                Longs.allocate(count),
                Longs.of(IntStream.range(0, count)
                        .mapToLong(i -> first[i % first.length])
                        .toArray()),
                Longs.of(IntStream.range(0, count)
                        .mapToLong(i -> second[i / first.length])
                        .toArray()),
                Longs.of(random.ints(count, 0, third.length)
                        .mapToLong(i -> third[i])
                        .toArray()));
    }
}
