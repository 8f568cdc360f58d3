package dev.texel.device.cpu;

import static dev.texel.device.cpu.Launches.X;
import static dev.texel.device.cpu.Launches.arguments;
import static dev.texel.device.cpu.Launches.element;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.texel.compiler.ir.Builder;
import dev.texel.compiler.ir.Expression;
import dev.texel.compiler.ir.Op;
import dev.texel.compiler.ir.Program;
import dev.texel.compiler.ir.Site;
import dev.texel.compiler.ir.Statement;
import dev.texel.compiler.ir.Type;
import dev.texel.compiler.ir.Value;
import dev.texel.data.Longs;
import dev.texel.device.cpu.CpuSettings.Form;
import dev.texel.kernel.KernelException;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import java.util.List;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.EnumSource;

@ParameterizedClass
@EnumSource(names = {"SCALAR", "VECTOR"})
record FaultsTest(Form form) {
    private static void store(Builder code, Value x, Value value) {
        code.add(new Statement.Store(element(0, x), List.of(code.convert(value, Type.LONG))));
    }

    private static Value checked(Builder code, Value index, int limit) {
        return code.let(new Expression.InRange(index, Value.of(limit), Launches.site(Site.Kind.RANGE)));
    }

    private void run(Program program, long indices, Longs... buffers) {
        Launches.run(form, program, arguments(program, indices, buffers));
    }

    @Test
    void anIndexOutOfRangeTouchesNothingElse() {
        Program program = Launches.overLongs(1, code -> store(code, checked(code, X, 100), X));
        Longs roomy = Longs.allocate(101);
        assertThatThrownBy(() -> run(program, 101, roomy))
                .isInstanceOf(KernelException.class)
                .hasMessage("task \"test\" failed at Mine.java:7: index 100 is out of range for size 100");
        assertThat(roomy.get(100)).isZero();
    }

    @Test
    void wrappedMemoryThatItsOwnerFreedIsNotTouched() {
        Program program = Launches.overLongs(1, code -> store(code, X, X));
        Longs freed;
        try (Arena arena = Arena.ofShared()) {
            freed = Longs.wrap(arena.allocate(ValueLayout.JAVA_LONG, 50));
        }
        assertThatThrownBy(() -> run(program, 50, freed)).isInstanceOf(IllegalStateException.class);
    }

    @Test
    void aNegativeIndexIsReportedAsSuch() {
        Program program = Launches.overLongs(
                1, code -> store(code, checked(code, code.apply(Op.SUBTRACT, X, Value.of(1)), 50), X));
        assertThatThrownBy(() -> run(program, 50, Longs.allocate(50))).hasMessageContaining("index -1 is out of range");
    }

    @Test
    void divisionByZeroFailsOnAnyThread() {
        for (Type type : List.of(Type.INT, Type.LONG)) {
            Program program = Launches.overLongs(1, code -> {
                Value distance = code.convert(code.apply(Op.SUBTRACT, X, Value.of(59_999)), type);
                Value divisor = code.let(new Expression.NonZero(distance, Launches.site(Site.Kind.DIVISION)));
                store(code, X, code.apply(Op.DIVIDE, code.convert(X, type), divisor));
            });
            assertThatThrownBy(() -> run(program, 60_000, Longs.allocate(60_000)))
                    .isInstanceOf(KernelException.class)
                    .hasCauseInstanceOf(ArithmeticException.class);
        }
    }

    @Test
    void aThrowFailsOnlyIfAnIndexReachesIt() {
        Program program = Launches.overLongs(
                0,
                code -> code.add(new Statement.If(
                        code.apply(Op.EQUAL, X, Value.of(21)),
                        List.of(new Statement.Fail(Launches.site(Site.Kind.THROW))))));
        run(program, 21);
        assertThatThrownBy(() -> run(program, 22)).hasMessageEndingWith("it threw Oops");
    }

    @Test
    void indicesOutsideABranchNeitherLoadNorFail() {
        Program program = Launches.overLongs(
                2,
                code -> code.add(new Statement.If(
                        code.apply(Op.LESS, X, Value.of(3)),
                        code.nested(() ->
                                store(code, X, code.let(new Expression.Load(element(1, checked(code, X, 3)))))))));
        Longs copy = Longs.allocate(3);
        run(program, 1000, copy, Longs.of(5, 6, 7));
        assertThat(copy.toArray()).containsExactly(5, 6, 7);
    }

    @Test
    void anEmptyBufferMayBeNamedButNotRead() {
        Program program = Launches.overLongs(
                1,
                code -> code.add(new Statement.If(
                        code.apply(Op.LESS, Value.of(2), X), code.nested(() -> store(code, checked(code, X, 0), X)))));
        run(program, 3, Longs.allocate(0));
        assertThatThrownBy(() -> run(program, 4, Longs.allocate(0)))
                .hasMessageEndingWith("index 3 is out of range for size 0");
    }

    @Test
    void closedDataIsRefused() {
        Longs closed = Longs.allocate(4);
        closed.close();
        assertThatThrownBy(() -> run(Launches.overLongs(1, code -> store(code, X, X)), 4, closed))
                .isInstanceOf(IllegalStateException.class)
                .hasMessageContaining("closed");
    }

    /** The kernel's first store tells this thread that the launch is under way. */
    @Test
    void closingWaitsForALaunchInFlight() throws InterruptedException {
        int count = 200_000;
        Program program = Launches.overLongs(
                2,
                code -> store(code, X, code.apply(Op.ADD, code.let(new Expression.Load(element(1, X))), Value.of(1L))));
        try (Arena arena = Arena.ofShared()) {
            MemorySegment results = arena.allocate(ValueLayout.JAVA_LONG, count);
            Longs input = Longs.of(LongStream.range(0, count).toArray());
            Thread launch = Thread.ofPlatform().start(() -> run(program, count, Longs.wrap(results), input));
            while (launch.isAlive() && results.get(ValueLayout.JAVA_LONG, 0) == 0) {
                launch.join(1);
            }
            input.close();
            long[] seen = results.toArray(ValueLayout.JAVA_LONG);
            launch.join();
            assertThat(seen).isEqualTo(LongStream.rangeClosed(1, count).toArray());
            assertThatThrownBy(() -> input.get(0)).hasMessageContaining("closed");
        }
    }
}
