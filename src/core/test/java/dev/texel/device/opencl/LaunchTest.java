package dev.texel.device.opencl;

import static dev.texel.device.opencl.Rig.LONGS_IN;
import static dev.texel.device.opencl.Rig.LONGS_OUT;
import static dev.texel.device.opencl.Rig.X;
import static dev.texel.device.opencl.Rig.ZERO;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import com.sun.management.ThreadMXBean;
import dev.texel.compiler.Arguments;
import dev.texel.compiler.ir.Builder;
import dev.texel.compiler.ir.Expression;
import dev.texel.compiler.ir.Label;
import dev.texel.compiler.ir.Location;
import dev.texel.compiler.ir.Op;
import dev.texel.compiler.ir.Pick;
import dev.texel.compiler.ir.Program;
import dev.texel.compiler.ir.Program.MemorySlot;
import dev.texel.compiler.ir.Statement;
import dev.texel.compiler.ir.Type;
import dev.texel.compiler.ir.Value;
import dev.texel.compiler.ir.Variable;
import dev.texel.data.Component;
import dev.texel.data.Format;
import dev.texel.data.memory.ElementRange;
import dev.texel.data.memory.Memory;
import dev.texel.device.spi.Executable;
import dev.texel.kernel.KernelException;
import java.lang.foreign.ValueLayout;
import java.lang.management.ManagementFactory;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class LaunchTest {
    @AutoClose
    private final OpenClBackend device = Rig.open();

    private static void when(Builder code, Value condition, Runnable then) {
        code.add(new Statement.If(condition, code.nested(then)));
    }

    private static void bump(Builder code, Variable variable, int by) {
        code.add(new Statement.Assign(variable, code.apply(Op.ADD, code.read(variable), Value.of(by))));
    }

    private static Value isMultiple(Builder code, Variable variable, int of) {
        return code.apply(Op.EQUAL, code.apply(Op.REMAINDER, code.read(variable), Value.of(of)), ZERO);
    }

    @Test
    void jumpsReachAnyEnclosingBlockOrLoop() {
        Program program = Rig.program(List.of(), List.of(LONGS_OUT), code -> {
            Variable n = code.variable(Type.INT);
            Label done = code.label();
            Label outer = code.label();
            Label inner = code.label();
            code.add(new Statement.Assign(n, X));
            Runnable innerBody = () -> {
                bump(code, n, 3);
                when(code, isMultiple(code, n, 11), () -> code.add(new Statement.Jump(done)));
                when(code, isMultiple(code, n, 7), () -> code.add(new Statement.Jump(outer)));
                when(code, isMultiple(code, n, 2), () -> code.add(new Statement.Jump(inner)));
            };
            Runnable outerBody = () -> {
                bump(code, n, 1);
                code.add(new Statement.Loop(inner, code.nested(innerBody)));
                when(code, code.apply(Op.LESS, code.read(n), Value.of(60)), () -> code.add(new Statement.Jump(outer)));
            };
            code.add(new Statement.Block(done, code.nested(() -> {
                code.add(new Statement.Loop(outer, code.nested(outerBody)));
                bump(code, n, 1000);
            })));
            Rig.store(code, 0, X, code.read(n));
        });
        Memory out = Rig.blank(100);
        Rig.launcher(device, program, Rig.arguments(program, 100, out)).run();
        assertThat(Rig.read(out))
                .isEqualTo(IntStream.range(0, 100).mapToLong(LaunchTest::wander).toArray());
    }

    private static int wander(int start) {
        int n = start;
        do {
            n++;
            do {
                n += 3;
                if (n % 11 == 0) {
                    return n;
                }
            } while (n % 7 != 0 && n % 2 == 0);
        } while (n % 7 == 0 || n < 60);
        return n + 1000;
    }

    @Test
    void aFailedCheckTouchesNothingAndLeavesTheDeviceUsable() {
        Program program = Rig.program(List.of(Type.INT, Type.INT), List.of(LONGS_OUT), code -> {
            Value index = code.apply(Op.SUBTRACT, X, new Value.Argument(Type.INT, 0));
            Value divisor = code.let(new Expression.NonZero(new Value.Argument(Type.INT, 1), 1));
            when(code, code.apply(Op.LESS, divisor, ZERO), () -> code.add(new Statement.Fail(2)));
            Rig.store(
                    code,
                    0,
                    code.let(new Expression.InRange(index, Value.of(3), 0)),
                    code.apply(Op.DIVIDE, Value.of(12), divisor));
        });
        Memory out = Rig.blank(4);
        Arguments arguments = Rig.arguments(program, 4, out);
        Runnable launch = Rig.launcher(device, program, arguments);
        record Case(int shift, int divisor, String message) {}
        for (Case bad : List.of(
                new Case(0, 0, "/ by zero"),
                new Case(0, -1, "it threw Oops"),
                new Case(1, 2, "index -1 is out of range for size 3"),
                new Case(0, 3, "index 3 is out of range for size 3"))) {
            arguments.scalars()[0] = bad.shift;
            arguments.scalars()[1] = bad.divisor;
            launch.run();
            assertThatThrownBy(() -> Rig.read(out))
                    .isInstanceOf(KernelException.class)
                    .hasMessageEndingWith(bad.message);
            assertThat(Rig.read(out)[3]).isZero();
        }
        arguments.extents()[0] = 3;
        arguments.scalars()[1] = 4;
        launch.run();
        assertThat(Rig.read(out)).containsExactly(3, 3, 3, 0);
    }

    @Test
    void aKernelWritesMoreMemoriesThanTheDeviceTakesParameters() {
        int count = (int) Rig.hardware().number(Cl.DEVICE_MAX_PARAMETER_SIZE) / Long.BYTES + 10;
        Pick each = new Pick(IntStream.range(0, count).boxed().toList(), X);
        MemorySlot both = new MemorySlot(8, true, true, false);
        Program program = Rig.program(List.of(), Collections.nCopies(count, both), code -> {
            Value sum = code.apply(Op.ADD, code.let(new Expression.Load(Rig.at(each, X))), Value.of(5L));
            code.add(new Statement.Store(Rig.at(each, X), List.of(sum)));
        });
        long[] before = LongStream.range(0, count).toArray();
        Memory[] memories = new Memory[count];
        Arrays.setAll(memories, i -> i == 1 ? memories[0] : Rig.longs(before));
        Runnable launch = Rig.launcher(device, program, Rig.arguments(program, count, memories));
        launch.run();
        launch.run();
        assertThat(Rig.read(memories[0])).as("the memory in two slots").startsWith(10, 11, 2);
        for (int i = 2; i < count; i++) {
            long[] expected = before.clone();
            expected[i] += 10;
            assertThat(Rig.read(memories[i])).isEqualTo(expected);
        }
    }

    @Test
    void tablesOfConstantsKeepToWhatOpenClPromises() {
        int length = 900;
        Program program = Rig.program(List.of(), List.of(LONGS_OUT), code -> {
            Value sum = Value.of(0L);
            for (long table = 1; table <= 10; table++) {
                long factor = table;
                List<Value> squares = LongStream.range(0, length)
                        .<Value>mapToObj(i -> Value.of(factor * i * i))
                        .toList();
                sum = code.apply(Op.ADD, sum, code.let(new Expression.Lookup(X, squares)));
            }
            Rig.store(code, 0, X, sum);
        });
        Memory out = Rig.blank(length);
        Executable kernel = device.load(program);
        Arguments arguments = Rig.arguments(program, length, out);
        kernel.launcher("test", arguments).run();
        assertThat(Rig.read(out))
                .isEqualTo(LongStream.range(0, length).map(i -> 55 * i * i).toArray());
        assertThat(kernel.source(arguments).lines().filter(line -> line.startsWith("constant ")))
                .singleElement()
                .satisfies(table -> assertThat(table.split(",")).hasSizeLessThan(64 * 1024 / Long.BYTES));
    }

    /** The three counts take plain parameters, a table of numbers, and a pool of memories. */
    @ParameterizedTest
    @ValueSource(ints = {3, 60, 300})
    void anIndexPicksAmongAnyNumberOfMemoriesAndArguments(int count) {
        List<MemorySlot> slots = new ArrayList<>(Collections.nCopies(count, LONGS_IN));
        slots.add(LONGS_OUT);
        List<Integer> each = IntStream.range(0, count).boxed().toList();
        Program program = Rig.program(Collections.nCopies(count, Type.FLOAT), slots, code -> {
            Value loaded = code.let(new Expression.Load(Rig.at(new Pick(each, X), Value.of(1))));
            Value given = code.let(new Expression.Lookup(
                    X,
                    each.stream()
                            .<Value>map(i -> new Value.Argument(Type.FLOAT, i))
                            .toList()));
            Value fixed = code.let(new Expression.Lookup(
                    X, each.stream().<Value>map(i -> Value.of(i * -0.5f)).toList()));
            Rig.store(
                    code,
                    count,
                    X,
                    code.apply(Op.ADD, loaded, code.convert(code.apply(Op.MULTIPLY, given, fixed), Type.LONG)));
        });
        Arguments arguments = Rig.arguments(program, count);
        for (int i : each) {
            arguments.memories()[i] = Rig.longs(-1, 1000L * i);
            arguments.scalars()[i] = Value.of(-2f).bits();
        }
        Memory out = Rig.blank(count);
        arguments.memories()[count] = out;
        Runnable launch = Rig.launcher(device, program, arguments);
        launch.run();
        long[] expected = LongStream.range(0, count).map(i -> 1001 * i).toArray();
        assertThat(Rig.read(out)).isEqualTo(expected);

        long copied = device.counters().copiedBytes.get();
        arguments.memories()[1].putLong(1, 0, 0, 0, 41);
        arguments.scalars()[2] = Value.of(4f).bits();
        launch.run();
        expected[1] = 42;
        expected[2] = 1996;
        assertThat(Rig.read(out)).isEqualTo(expected);
        assertThat(device.counters().copiedBytes.get() - copied).isEqualTo(count == 300 ? 16 : 0);

        arguments.memories()[0].residency().close();
        arguments.memories()[0] = Rig.longs(0, 7, 0, 0, 0, 0);
        launch.run();
        expected[0] = 7;
        assertThat(Rig.read(out)).isEqualTo(expected);
    }

    @Test
    void aVolumeTallerThanOneLaunchIsCoveredAndUpdatedInPart() {
        Value y = new Value.Index(Type.INT, 1);
        Value z = new Value.Index(Type.INT, 2);
        List<Statement> body = Rig.body(code -> {
            Value loaded = code.let(new Expression.Load(new Location(Pick.of(1), X, y, z, ZERO, 8)));
            Value sum = code.apply(Op.ADD, loaded, code.convert(y, Type.LONG));
            code.add(new Statement.Store(new Location(Pick.of(0), X, y, z, ZERO, 8), List.of(sum)));
        });
        Program program = new Program(3, Type.INT, List.of(), List.of(LONGS_OUT, LONGS_IN), List.of(), List.of(), body);
        int height = 70_001;
        Memory in = new Memory(new Format(Component.INT64, 1), 3, height, 3, null);
        Memory out = new Memory(in.format(), 3, height, 3, null);
        Arguments arguments = Rig.arguments(program, 3, out, in);
        arguments.extents()[1] = height;
        arguments.extents()[2] = 3;
        Runnable launch = Rig.launcher(device, program, arguments);
        launch.run();
        long[] expected =
                LongStream.range(0, 9L * height).map(i -> i / 3 % height).toArray();
        assertThat(Rig.read(out)).isEqualTo(expected);

        var host = in.residency().forWriting(new ElementRange(1, 5, 1, 2, 2, 2));
        for (long element : new long[] {in.element(1, 5, 1), in.element(2, 6, 1), in.element(2, 6, 2)}) {
            host.setAtIndex(ValueLayout.JAVA_LONG, element, 100);
            expected[(int) element] += 100;
        }
        launch.run();
        assertThat(Rig.read(out)).isEqualTo(expected);
        assertThat(device.counters().uploadedBytes).hasValue(8 * 8);
    }

    @Test
    void atomicSumsOfLongsCarry() {
        Program program = Rig.program(
                List.of(),
                List.of(new MemorySlot(8, true, true, false), LONGS_IN),
                code -> code.add(new Statement.AtomicAdd(Rig.at(Pick.of(0), ZERO), Rig.load(code, 1, X))));
        long[] terms = new SplittableRandom(1)
                .longs(10_000)
                .map(term -> term >> (term & 63))
                .toArray();
        Memory sum = Rig.blank(1);
        Rig.launcher(device, program, Rig.arguments(program, terms.length, sum, Rig.longs(terms)))
                .run();
        assertThat(Rig.read(sum)).containsExactly(LongStream.of(terms).sum());
    }

    @Test
    void indicesAndOffsetsPassFourGibibytes() {
        assumeTrue(
                Rig.hardware().isGpu() || Boolean.getBoolean("texel.large"),
                "on a CPU this takes 4 GiB of the host's memory: set texel.large");
        long length = (1L << 32) + 1000;
        assumeTrue(Rig.hardware().number(Cl.DEVICE_MAX_MEM_ALLOC_SIZE) >= length, "the device has no buffers of 4 GiB");
        Value x = new Value.Index(Type.LONG, 0);
        Location element = new Location(Pick.of(0), x, ZERO, ZERO, ZERO, 1);
        // Each pass adds to every byte, and counts those that were not what the passes before must have left.
        List<Statement> body = Rig.body(code -> {
            Value step = code.apply(
                    Op.ADD, code.convert(code.apply(Op.SHIFT_RIGHT, x, Value.of(29)), Type.INT), Value.of(1));
            Value old = code.let(new Expression.Load(element));
            Value right = code.apply(Op.EQUAL, old, code.apply(Op.MULTIPLY, step, new Value.Argument(Type.INT, 0)));
            when(
                    code,
                    code.not(right),
                    () -> code.add(new Statement.AtomicAdd(Rig.at(Pick.of(1), ZERO), Value.of(1L))));
            when(
                    code,
                    code.apply(Op.LESS, Value.of(length - 3), x),
                    () -> code.add(new Statement.AtomicAdd(Rig.at(Pick.of(1), Value.of(1)), x)));
            code.add(new Statement.Store(element, List.of(code.apply(Op.ADD, old, step))));
        });
        List<MemorySlot> slots = List.of(new MemorySlot(1, true, true, false), new MemorySlot(8, true, true, false));
        Program program = new Program(1, Type.LONG, List.of(Type.INT), slots, List.of(), List.of(), body);
        Memory bytes = new Memory(Format.GREY8, length, 1, 1, null);
        bytes.residency().markScratch();
        Memory tally = Rig.blank(2);
        Arguments arguments = Rig.arguments(program, length, bytes, tally);
        Runnable launch = Rig.launcher(device, program, arguments);
        launch.run();
        arguments.scalars()[0] = 1;
        launch.run();
        assertThat(Rig.read(tally)).containsExactly(0, 2 * (2 * length - 3));
    }

    @Test
    void aRelaunchAllocatesNothing() {
        Program program = Rig.increment();
        Runnable launch = Rig.launcher(device, program, Rig.arguments(program, 1, Rig.blank(1), Rig.longs(1)));
        ThreadMXBean threads = (ThreadMXBean) ManagementFactory.getThreadMXBean();
        long least = Long.MAX_VALUE;
        // The JVM allocates while it links and specializes the calls, in the first rounds.
        for (int round = 0; round < 20 && least > 0; round++) {
            long before = threads.getCurrentThreadAllocatedBytes();
            for (int i = 0; i < 500; i++) {
                launch.run();
            }
            least = threads.getCurrentThreadAllocatedBytes() - before;
        }
        assertThat(least).isZero();
    }

    @Test
    void theDeviceTimesItsOwnWork() {
        Program program = Rig.increment();
        Runnable launch =
                Rig.launcher(device, program, Rig.arguments(program, 1 << 16, Rig.blank(1 << 16), Rig.blank(1 << 16)));
        assertThat(device.time(() -> {})).isZero();
        assertThat(device.time(() -> IntStream.range(0, 3).forEach(_ -> launch.run())))
                .isPositive();
    }
}
