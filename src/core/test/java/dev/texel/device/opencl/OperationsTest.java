package dev.texel.device.opencl;

import static dev.texel.compiler.ir.Op.ABS;
import static dev.texel.compiler.ir.Op.ADD;
import static dev.texel.compiler.ir.Op.AND;
import static dev.texel.compiler.ir.Op.BIT_COUNT;
import static dev.texel.compiler.ir.Op.CEIL;
import static dev.texel.compiler.ir.Op.CONVERT;
import static dev.texel.compiler.ir.Op.DIVIDE;
import static dev.texel.compiler.ir.Op.EQUAL;
import static dev.texel.compiler.ir.Op.FLOOR;
import static dev.texel.compiler.ir.Op.FMA;
import static dev.texel.compiler.ir.Op.FROM_HALF;
import static dev.texel.compiler.ir.Op.LEADING_ZEROS;
import static dev.texel.compiler.ir.Op.LESS;
import static dev.texel.compiler.ir.Op.LESS_OR_EQUAL;
import static dev.texel.compiler.ir.Op.MAX;
import static dev.texel.compiler.ir.Op.MIN;
import static dev.texel.compiler.ir.Op.MULTIPLY;
import static dev.texel.compiler.ir.Op.MULTIPLY_HIGH;
import static dev.texel.compiler.ir.Op.NEGATE;
import static dev.texel.compiler.ir.Op.OR;
import static dev.texel.compiler.ir.Op.REINTERPRET;
import static dev.texel.compiler.ir.Op.REMAINDER;
import static dev.texel.compiler.ir.Op.RINT;
import static dev.texel.compiler.ir.Op.SHIFT_LEFT;
import static dev.texel.compiler.ir.Op.SHIFT_RIGHT;
import static dev.texel.compiler.ir.Op.SHIFT_RIGHT_UNSIGNED;
import static dev.texel.compiler.ir.Op.SQRT;
import static dev.texel.compiler.ir.Op.SUBTRACT;
import static dev.texel.compiler.ir.Op.TO_HALF;
import static dev.texel.compiler.ir.Op.XOR;
import static dev.texel.device.opencl.Rig.X;
import static org.assertj.core.api.Assertions.assertThat;

import dev.texel.compiler.Arguments;
import dev.texel.compiler.ir.Builder;
import dev.texel.compiler.ir.Evaluator;
import dev.texel.compiler.ir.Expression.Apply;
import dev.texel.compiler.ir.Op;
import dev.texel.compiler.ir.Program;
import dev.texel.compiler.ir.Type;
import dev.texel.compiler.ir.Value;
import dev.texel.data.memory.Memory;
import dev.texel.device.spi.Executable;
import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.DoubleStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

/** Every operation of the IR, as OpenCL C, against the JVM: on each pair of edge values, and on random ones. */
class OperationsTest {
    private static final int CASES = 1 << 15;
    private static final int ROUNDS = Integer.getInteger("texel.rounds", Boolean.getBoolean("texel.thorough") ? 20 : 1);
    private static final List<Type> NUMBERS = List.of(Type.INT, Type.LONG, Type.FLOAT, Type.DOUBLE);

    @ParameterizedTest
    @EnumSource(names = {"INT", "LONG", "FLOAT", "DOUBLE"})
    void everyOperationGivesJavasBits(Type type) {
        try (OpenClBackend device = Rig.open()) {
            check(device, type);
        }
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = ';',
            value = {
                "rounded-division; FLOAT",
                "doubles,rounded-division; FLOAT",
                "doubles; INT",
                "doubles; LONG",
                "doubles,subnormals; DOUBLE",
                "subnormals; FLOAT"
            })
    void soDoesEachOnADeviceThatLacksSomething(String lacking, Type type) {
        try (OpenClBackend device = Rig.openWithout(lacking)) {
            String source = check(device, type);
            if (lacking.contains("doubles")) {
                assertThat(source).doesNotContain("double", "fp64").doesNotContainPattern("\\d\\.\\d+(E-?\\d+)?\\b");
            }
        }
    }

    /** Returns the source that ran. */
    private static String check(OpenClBackend device, Type type) {
        List<Value> results = new ArrayList<>();
        List<Value> inputs = new ArrayList<>();
        Program program = Rig.program(List.of(), List.of(Rig.LONGS_OUT, Rig.LONGS_IN), code -> {
            for (int i = 0; i < 3; i++) {
                inputs.add(fromBits(code, type, Rig.load(code, 1, code.apply(ADD, X, Value.of(i * CASES)))));
            }
            results.addAll(operations(code, inputs.get(0), inputs.get(1), inputs.get(2)));
            for (int i = 0; i < results.size(); i++) {
                Rig.store(code, 0, code.apply(ADD, X, Value.of(i * CASES)), toBits(code, results.get(i)));
            }
        });
        Executable kernel = device.load(program);
        Memory out = Rig.blank((long) results.size() * CASES);
        for (int round = 0; round < ROUNDS; round++) {
            long[] operands = operands(type, new SplittableRandom(round));
            kernel.launcher("test", Rig.arguments(program, CASES, out, Rig.longs(operands)))
                    .run();
            compare(Rig.read(out), results, inputs, operands);
        }
        return kernel.source(new Arguments(program));
    }

    private static void compare(long[] actual, List<Value> results, List<Value> inputs, long[] operands) {
        List<String> wrong = new ArrayList<>();
        for (int i = 0; i < actual.length && wrong.size() < 20; i++) {
            int at = i % CASES;
            long[] given = {operands[at], operands[at + CASES], operands[at + 2 * CASES]};
            Value.Temp result = (Value.Temp) results.get(i / CASES);
            long expected = evaluate(result, inputs, given);
            if (actual[i] != expected && !(isNaN(result, actual[i]) && isNaN(result, expected))) {
                wrong.add("%s of %x, %x, %x is %x, not %x"
                        .formatted(result.expression(), given[0], given[1], given[2], actual[i], expected));
            }
        }
        assertThat(wrong).isEmpty();
    }

    private static List<Value> operations(Builder code, Value a, Value b, Value c) {
        Type type = a.type();
        List<Value> all = new ArrayList<>();
        Stream.of(ADD, SUBTRACT, MULTIPLY, MIN, MAX, EQUAL, LESS, LESS_OR_EQUAL)
                .forEach(op -> all.add(code.apply(op, a, b)));
        Stream.of(NEGATE, ABS).forEach(op -> all.add(code.apply(op, a)));
        NUMBERS.stream().filter(to -> to != type).forEach(to -> all.add(code.convert(a, to)));
        all.add(code.apply(ADD, code.apply(MULTIPLY, a, b), c));
        all.add(code.apply(XOR, code.apply(LESS, a, b), code.not(code.apply(LESS, b, c))));
        // Constants must be printed exactly, and with their type.
        LongStream.of(edges(type))
                .limit(8)
                .forEach(bits -> all.add(code.apply(MAX, a, new Value.Constant(type, bits))));
        all.addAll(type.isFloating() ? floating(code, a, b, c) : integer(code, a, b));
        return all;
    }

    private static List<Value> floating(Builder code, Value a, Value b, Value c) {
        List<Value> all = new ArrayList<>(List.of(code.apply(DIVIDE, a, b), code.apply(FMA, a, b, c)));
        Stream.of(SQRT, FLOOR, CEIL, RINT).forEach(op -> all.add(code.apply(op, a)));
        all.add(code.apply(DIVIDE, code.convert(Value.of(1), a.type()), a));
        all.add(code.apply(DIVIDE, a, code.convert(Value.of(255), a.type())));
        if (a.type() == Type.FLOAT) {
            all.add(code.apply(TO_HALF, a));
        }
        return all;
    }

    private static List<Value> integer(Builder code, Value a, Value b) {
        List<Value> all = new ArrayList<>();
        Value count = code.convert(b, Type.INT);
        Value minusOne = new Value.Constant(a.type(), -1);
        Value divisor = code.select(code.apply(EQUAL, b, new Value.Constant(a.type(), 0)), minusOne, b);
        Stream.of(AND, OR, XOR).forEach(op -> all.add(code.apply(op, a, b)));
        Stream.of(SHIFT_LEFT, SHIFT_RIGHT, SHIFT_RIGHT_UNSIGNED).forEach(op -> all.add(code.apply(op, a, count)));
        Stream.of(LEADING_ZEROS, BIT_COUNT).forEach(op -> all.add(code.apply(op, a)));
        for (Value by : List.of(divisor, minusOne, new Value.Constant(a.type(), -7))) {
            all.add(code.apply(DIVIDE, a, by));
            all.add(code.apply(REMAINDER, a, by));
        }
        // A C compiler would fold this to true, were the sum signed.
        all.add(code.apply(LESS, a, code.apply(SUBTRACT, a, minusOne)));
        all.add(a.type() == Type.LONG ? code.apply(MULTIPLY_HIGH, a, b) : code.apply(FROM_HALF, a));
        all.add(code.apply(REINTERPRET, a));
        return all;
    }

    private static long evaluate(Value value, List<Value> inputs, long[] given) {
        if (value instanceof Value.Constant constant) {
            return constant.bits();
        }
        if (inputs.contains(value)) {
            return given[inputs.indexOf(value)];
        }
        Apply e = (Apply) ((Value.Temp) value).expression();
        long[] bits = new long[3];
        for (int i = 0; i < e.operands().size(); i++) {
            bits[i] = evaluate(e.operand(i), inputs, given);
        }
        return Evaluator.apply(e.op(), e.operand(0).type(), e.type(), bits[0], bits[1], bits[2]);
    }

    private static boolean isNaN(Value.Temp result, long bits) {
        Op op = ((Apply) result.expression()).op();
        return switch (result.type()) {
            case FLOAT -> op != REINTERPRET && Float.isNaN(Float.intBitsToFloat((int) bits));
            case DOUBLE -> op != REINTERPRET && Double.isNaN(Double.longBitsToDouble(bits));
            default -> op == TO_HALF && Float.isNaN(Float.float16ToFloat((short) bits));
        };
    }

    private static Value fromBits(Builder code, Type type, Value bits) {
        Value sized = type.isWide() ? bits : code.convert(bits, Type.INT);
        return type.isFloating() ? code.apply(REINTERPRET, sized) : sized;
    }

    private static Value toBits(Builder code, Value value) {
        if (value.type() == Type.BOOL) {
            return code.select(value, Value.of(1), Value.of(0));
        }
        return value.type().isFloating() ? code.apply(REINTERPRET, value) : value;
    }

    /** Returns all the first operands, then the second ones, then the third. */
    private static long[] operands(Type type, SplittableRandom random) {
        long[] edges = edges(type);
        long[] all =
                LongStream.generate(() -> any(type, random)).limit(3 * CASES).toArray();
        for (int i = 0; i < edges.length * edges.length * 4; i++) {
            all[i] = edges[i / edges.length % edges.length];
            all[i + CASES] = edges[i % edges.length];
            all[i + 2 * CASES] = edges[random.nextInt(edges.length)];
        }
        for (int i = CASES / 2; i < CASES && type.isFloating(); i++) {
            // Sums that nearly cancel, and roots and quotients that are nearly exact, are the hardest to round.
            long a = all[i];
            long b = all[i + CASES];
            long product = Evaluator.apply(MULTIPLY, type, type, a, b, 0);
            int nudge = random.nextInt(-2, 3);
            switch (i % 4) {
                case 0 -> all[i + 2 * CASES] = sized(type, Evaluator.apply(NEGATE, type, type, product, 0, 0) + nudge);
                case 1 -> all[i + CASES] = sized(type, a ^ (random.nextLong() >>> random.nextInt(8, 64)));
                case 2 -> all[i] = sized(type, Evaluator.apply(MULTIPLY, type, type, a, a, 0) + nudge);
                default -> all[i] = sized(type, product + nudge);
            }
        }
        return all;
    }

    /** Returns an everyday number, one near the least normal one or its root, or any bits. Many end in a run of equal bits. */
    private static long any(Type type, SplittableRandom random) {
        int least = type.isWide() ? Double.MIN_EXPONENT : Float.MIN_EXPONENT;
        int exponent = random.nextInt(-26, 34) + (random.nextBoolean() ? 0 : least / random.nextInt(1, 3));
        long scaled = Double.doubleToLongBits(Math.scalb(random.nextGaussian(), exponent));
        long bits =
                random.nextInt(4) == 0 ? random.nextLong() : Evaluator.apply(CONVERT, Type.DOUBLE, type, scaled, 0, 0);
        long tail = (1L << random.nextInt(type.isWide() ? 53 : 24)) - 1;
        return sized(
                type,
                switch (random.nextInt(4)) {
                    case 0 -> bits & ~tail;
                    case 1 -> bits | tail;
                    default -> bits;
                });
    }

    private static long sized(Type type, long bits) {
        return type.isWide() ? bits : (int) bits;
    }

    private static long[] edges(Type type) {
        if (type.isFloating()) {
            return DoubleStream.of(
                            Float.MIN_VALUE,
                            0,
                            Double.POSITIVE_INFINITY,
                            0.1,
                            Double.NaN,
                            Double.MIN_VALUE,
                            Float.MIN_NORMAL,
                            Double.MIN_NORMAL,
                            Float.MAX_VALUE,
                            Double.MAX_VALUE,
                            0.5,
                            1,
                            1.5,
                            2.5,
                            0x1p31,
                            0x1p31 - 128,
                            0x1p31 - 0.5,
                            0x1p63,
                            0x1p63 - 0x1p39,
                            65504,
                            65519.99,
                            65520,
                            0x1p-14,
                            0x1p-25,
                            0x3p-25,
                            1 + 0x1p-11,
                            1 + 0x3p-11,
                            0x1p23 - 0.5,
                            0x1p52 - 0.5)
                    .flatMap(value -> DoubleStream.of(value, -value))
                    .mapToLong(
                            value -> Evaluator.apply(CONVERT, Type.DOUBLE, type, Double.doubleToLongBits(value), 0, 0))
                    .toArray();
        }
        return LongStream.of(
                        Long.MAX_VALUE,
                        Integer.MAX_VALUE,
                        0,
                        1L << 32,
                        1,
                        7,
                        31,
                        32,
                        63,
                        64,
                        0x3ff,
                        0x400,
                        0x7c00,
                        0x7c01,
                        0x8000,
                        (1 << 24) + 1,
                        (1L << 53) + 1,
                        (1L << 60) + (1L << 36) + 1)
                .flatMap(value -> LongStream.of(value, ~value))
                .map(value -> type.isWide() ? value : (int) value)
                .toArray();
    }
}
