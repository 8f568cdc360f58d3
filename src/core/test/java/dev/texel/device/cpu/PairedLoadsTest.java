package dev.texel.device.cpu;

import static dev.texel.device.cpu.Launches.X;
import static dev.texel.device.cpu.Launches.contents;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;

import dev.texel.compiler.Arguments;
import dev.texel.compiler.ir.Builder;
import dev.texel.compiler.ir.Expression;
import dev.texel.compiler.ir.Location;
import dev.texel.compiler.ir.Op;
import dev.texel.compiler.ir.Pick;
import dev.texel.compiler.ir.Program;
import dev.texel.compiler.ir.Program.MemorySlot;
import dev.texel.compiler.ir.Statement;
import dev.texel.compiler.ir.Type;
import dev.texel.compiler.ir.Value;
import dev.texel.data.Format;
import dev.texel.data.memory.HostDevice;
import dev.texel.data.memory.Memory;
import dev.texel.device.cpu.batch.BatchCode;
import dev.texel.device.cpu.batch.VectorApi;
import dev.texel.device.cpu.code.Addressing;
import dev.texel.device.cpu.code.Fault;
import java.lang.foreign.MemorySegment;
import java.util.List;
import java.util.Random;
import java.util.function.Consumer;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.FieldSource;

/** Vector code joins loads of adjacent bytes. It runs here through segments, which refuse a read past their end. */
class PairedLoadsTest {
    static final List<Format> FORMATS = List.of(Format.GREY8, Format.GREY16, Format.RGB8, Format.FLOAT, Format.FLOAT4);

    private static final Value Y = new Value.Index(Type.INT, 1);
    private static final Value ZERO = Value.of(0);
    private static final int WIDTH = 21;

    /** A tile as high as this is prefetched. */
    private static final int HEIGHT = 17;

    @ParameterizedTest
    @FieldSource("FORMATS")
    void aQuadReachesTheLastElementAndNoFurther(Format format) {
        check(format, WIDTH + 1, HEIGHT + 1, code -> {
            Value digest = Value.of(0L);
            for (int tap = 0; tap < 4; tap++) {
                Value x = plus(code, mirrored(code), tap & 1);
                digest = absorb(code, digest, format, x, plus(code, Y, tap >> 1));
            }
            store(code, digest);
        });
    }

    @ParameterizedTest
    @FieldSource("FORMATS")
    void aLoadBehindABranchStaysThere(Format format) {
        check(format, WIDTH, HEIGHT, code -> {
            Value x = mirrored(code);
            Value first = absorb(code, Value.of(0L), format, x, Y);
            store(code, first);
            code.add(new Statement.If(
                    code.apply(Op.LESS, x, Value.of(WIDTH - 1)),
                    code.nested(() -> store(code, absorb(code, first, format, plus(code, x, 1), Y)))));
        });
    }

    @Test
    void aLoadSeesTheStoreBeforeIt() {
        check(Format.FLOAT, 2 * WIDTH, HEIGHT, code -> {
            Value x = code.apply(Op.MULTIPLY, X, Value.of(2));
            Value first = absorb(code, Value.of(0L), Format.FLOAT, x, Y);
            code.add(new Statement.Store(new Location(Pick.of(1), plus(code, x, 1), Y, ZERO, ZERO, 4), List.of(X)));
            store(code, absorb(code, first, Format.FLOAT, plus(code, x, 1), Y));
        });
    }

    @Test
    void aMemoryTooSmallForAPairFailsItsCheck() {
        Program program = program(Format.FLOAT, code -> {
            Value x = mirrored(code);
            code.let(new Expression.InRange(plus(code, x, 1), Value.of(1), 0));
            Value first = absorb(code, Value.of(0L), Format.FLOAT, x, ZERO);
            store(code, absorb(code, first, Format.FLOAT, plus(code, x, 1), ZERO));
        });

        assertThatExceptionOfType(Fault.class)
                .isThrownBy(() -> run(program, arguments(program, Format.FLOAT, 1, 1), 256));
    }

    private static Value mirrored(Builder code) {
        return code.apply(Op.SUBTRACT, Value.of(WIDTH - 1), X);
    }

    private static Value plus(Builder code, Value value, int more) {
        return code.apply(Op.ADD, value, Value.of(more));
    }

    /** Mixes each part of an element into a digest. */
    private static Value absorb(Builder code, Value start, Format format, Value x, Value y) {
        int bytes = format.component().bytes();
        Value digest = start;
        for (int part = 0; part < format.channels(); part++) {
            Value loaded = code.let(new Expression.Load(new Location(Pick.of(1), x, y, ZERO, Value.of(part), bytes)));
            digest =
                    code.apply(Op.ADD, code.apply(Op.MULTIPLY, digest, Value.of(31L)), code.convert(loaded, Type.LONG));
        }
        return digest;
    }

    private static void store(Builder code, Value value) {
        code.add(new Statement.Store(new Location(Pick.of(0), X, Y, ZERO, ZERO, Long.BYTES), List.of(value)));
    }

    private static void check(Format format, int width, int height, Consumer<Builder> body) {
        Program program = program(format, body);
        Arguments expected = arguments(program, format, width, height);
        Interpreter.run(program, expected);

        // The Vector API emulates the widths that the processor lacks.
        for (int bits : List.of(128, 256, 512)) {
            Arguments actual = arguments(program, format, width, height);
            run(program, actual, bits);
            assertThat(contents(actual.memories()[0])).as("%d bits", bits).isEqualTo(contents(expected.memories()[0]));
        }
    }

    private static Program program(Format format, Consumer<Builder> body) {
        Builder code = new Builder();
        List<MemorySlot> memories = List.of(
                new MemorySlot(Long.BYTES, true, true, false), new MemorySlot(format.pixelBytes(), true, true, false));
        return new Program(
                2, Type.INT, List.of(), memories, List.of(), List.of(), code.nested(() -> body.accept(code)));
    }

    private static Arguments arguments(Program program, Format format, int width, int height) {
        Arguments arguments = new Arguments(program);
        System.arraycopy(new long[] {WIDTH, HEIGHT, 1}, 0, arguments.extents(), 0, 3);
        Memory input = new Memory(format, width, height, 1, null);
        byte[] bytes = new byte[(int) input.bytes()];
        new Random(1).nextBytes(bytes);
        input.residency().forWriting().copyFrom(MemorySegment.ofArray(bytes));
        arguments.memories()[0] = new Memory(Format.DOUBLE, WIDTH, HEIGHT, 1, null);
        arguments.memories()[1] = input;
        return arguments;
    }

    private static void run(Program program, Arguments arguments, int bits) {
        assertThat(VectorApi.load()).isPresent();
        BatchCode code = new BatchCode(program, Addressing.SEGMENTS, new VectorApi(bits));
        try (MemoryLease lease = new MemoryLease(program, arguments, new HostDevice())) {
            code.bind(lease.arguments(), code.newBatch()).run(0, 0, 0, WIDTH, HEIGHT);
        }
    }
}
