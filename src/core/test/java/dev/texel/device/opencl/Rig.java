package dev.texel.device.opencl;

import static java.lang.foreign.ValueLayout.JAVA_LONG;

import dev.texel.compiler.Arguments;
import dev.texel.compiler.ir.Builder;
import dev.texel.compiler.ir.Expression;
import dev.texel.compiler.ir.Location;
import dev.texel.compiler.ir.Op;
import dev.texel.compiler.ir.Pick;
import dev.texel.compiler.ir.Program;
import dev.texel.compiler.ir.Program.MemorySlot;
import dev.texel.compiler.ir.Site;
import dev.texel.compiler.ir.Statement;
import dev.texel.compiler.ir.Type;
import dev.texel.compiler.ir.Value;
import dev.texel.data.Component;
import dev.texel.data.Format;
import dev.texel.data.memory.Memory;
import dev.texel.device.spi.DeviceSettings;
import dev.texel.testing.TestDevices;
import java.lang.ref.Reference;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.Stream;

/** Runs hand-built programs on the first OpenCL device, below the compiler. */
final class Rig {
    static final Value ZERO = Value.of(0);
    static final Value X = new Value.Index(Type.INT, 0);
    static final MemorySlot LONGS_IN = new MemorySlot(8, true, false, true);
    static final MemorySlot LONGS_OUT = new MemorySlot(8, false, true, false);

    /** One site of each kind, at the kind's own position. */
    static final List<Site> SITES = Stream.of(Site.Kind.values())
            .map(kind -> new Site(kind, List.of(), "it threw Oops"))
            .toList();

    private Rig() {}

    /** Returns the device, or skips the test where there is none. */
    static Hardware hardware() {
        TestDevices.shared("opencl");
        return new OpenClDriver(DeviceSettings.defaults()).devices().getFirst();
    }

    static OpenClBackend open() {
        return OpenClBackend.over(OpenClContext.create(hardware()), "opencl", DeviceSettings.defaults());
    }

    /** Opens the device as if it lacked the capabilities in a list. */
    static OpenClBackend openWithout(String capabilities) {
        TestDevices.shared("opencl");
        DeviceSettings settings = DeviceSettings.defaults().with(DeviceSettings.Key.OPENCL_WITHOUT, capabilities);
        return (OpenClBackend) new OpenClDriver(settings).open(0);
    }

    static List<Statement> body(Consumer<Builder> statements) {
        Builder code = new Builder();
        return code.nested(() -> statements.accept(code));
    }

    /** Returns a program over one axis of ints. */
    static Program program(List<Type> arguments, List<MemorySlot> memories, Consumer<Builder> statements) {
        return new Program(1, Type.INT, arguments, memories, List.of(), SITES, body(statements));
    }

    static Arguments arguments(Program program, long count, Memory... memories) {
        Arguments arguments = new Arguments(program);
        System.arraycopy(memories, 0, arguments.memories(), 0, memories.length);
        arguments.extents()[0] = count;
        return arguments;
    }

    static Runnable launcher(OpenClBackend device, Program program, Arguments arguments) {
        return device.load(program).launcher("test", arguments);
    }

    static Location at(Pick memory, Value x) {
        return new Location(memory, x, ZERO, ZERO, ZERO, Long.BYTES);
    }

    static Value load(Builder code, int slot, Value x) {
        return code.let(new Expression.Load(at(Pick.of(slot), x)));
    }

    static void store(Builder code, int slot, Value x, Value value) {
        code.add(new Statement.Store(at(Pick.of(slot), x), List.of(code.convert(value, Type.LONG))));
    }

    /** Returns a program that stores each long of slot 1, plus one, in slot 0. */
    static Program increment() {
        return program(
                List.of(),
                List.of(LONGS_OUT, LONGS_IN),
                code -> store(code, 0, X, code.apply(Op.ADD, load(code, 1, X), Value.of(1L))));
    }

    static Memory blank(long length) {
        return new Memory(new Format(Component.INT64, 1), length, 1, 1, null);
    }

    static Memory longs(long... values) {
        Memory memory = blank(values.length);
        for (int i = 0; i < values.length; i++) {
            memory.putLong(i, 0, 0, 0, values[i]);
        }
        return memory;
    }

    static long[] read(Memory memory) {
        try {
            return memory.residency().forReading().toArray(JAVA_LONG);
        } finally {
            Reference.reachabilityFence(memory);
        }
    }
}
