package dev.texel.device.cpu;

import static java.lang.foreign.ValueLayout.JAVA_LONG;

import dev.texel.compiler.Arguments;
import dev.texel.compiler.ir.Builder;
import dev.texel.compiler.ir.Location;
import dev.texel.compiler.ir.Pick;
import dev.texel.compiler.ir.Program;
import dev.texel.compiler.ir.Site;
import dev.texel.compiler.ir.Type;
import dev.texel.compiler.ir.Value;
import dev.texel.data.Longs;
import dev.texel.data.memory.Memory;
import dev.texel.device.cpu.CpuSettings.Form;
import java.time.Duration;
import java.util.Collections;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.Stream;

/** Runs programs that were built by hand. */
final class Launches {
    static final Value X = new Value.Index(Type.INT, 0);

    private static final List<Site> SITES = Stream.of(Site.Kind.values())
            .map(kind ->
                    new Site(kind, List.of(new StackTraceElement("Mine", "kernel", "Mine.java", 7)), "it threw Oops"))
            .toList();

    private Launches() {}

    static int site(Site.Kind kind) {
        return SITES.stream().map(Site::kind).toList().indexOf(kind);
    }

    static void run(Form form, Program program, Arguments arguments) {
        try (CpuBackend backend = new CpuBackend(new CpuSettings(3, form, Duration.ofMillis(100)))) {
            backend.load(program).launcher("test", arguments).run();
        }
    }

    /** Returns a 1D program over some buffers of longs. */
    static Program overLongs(int buffers, Consumer<Builder> body) {
        Builder code = new Builder();
        var memories = Collections.nCopies(buffers, new Program.MemorySlot(Long.BYTES, true, true, false));
        return new Program(1, Type.INT, List.of(), memories, List.of(), SITES, code.nested(() -> body.accept(code)));
    }

    static Arguments arguments(Program program, long indices, Longs... buffers) {
        Arguments arguments = new Arguments(program);
        arguments.extents()[0] = indices;
        for (int slot = 0; slot < buffers.length; slot++) {
            arguments.memories()[slot] = Memory.of(buffers[slot]);
        }
        return arguments;
    }

    static Location element(int slot, Value x) {
        return new Location(Pick.of(slot), x, Value.of(0), Value.of(0), Value.of(0), Long.BYTES);
    }

    static long[] contents(Memory memory) {
        return memory.residency().forReading().toArray(JAVA_LONG);
    }
}
