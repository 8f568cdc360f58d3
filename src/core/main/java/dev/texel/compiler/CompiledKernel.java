package dev.texel.compiler;

import dev.texel.compiler.analysis.HoistedCheck;
import dev.texel.compiler.capture.CaptureReader;
import dev.texel.compiler.capture.Captured.Path;
import dev.texel.compiler.capture.Snapshot;
import dev.texel.compiler.front.CompileRequest;
import dev.texel.compiler.front.ParallelCounter;
import dev.texel.compiler.front.RequiredRange;
import dev.texel.compiler.front.Resources;
import dev.texel.compiler.front.TranslatedKernel;
import dev.texel.compiler.front.Translator;
import dev.texel.compiler.ir.Program;
import dev.texel.compiler.ir.Statement;
import dev.texel.compiler.ir.Value;
import dev.texel.compiler.pass.RangeChecks;
import dev.texel.compiler.pass.SlotNumbering;
import dev.texel.data.memory.Memory;
import dev.texel.kernel.KernelRefusedException;
import dev.texel.kernel.launch.Launch;
import dev.texel.kernel.launch.Space;
import dev.texel.texture.unit.View;
import java.util.Collection;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;

/**
 * A program, and the means to give it its arguments. It keeps no task's data, and serves every launch whose captures
 * meet what its compilation assumed.
 */
public final class CompiledKernel {
    final CaptureReader reader;
    final ParallelCounter[] loops;
    final HoistedCheck[] hoisted;

    /** For each slot of the program, its place in a {@link Snapshot}. */
    final int[] scalars;

    final int[] memories;
    final int[] textures;

    /** The places of the memories that are read as textures in software, by the model of the texture unit. */
    final int[] sampled;

    /** The places of the views that the hardware reads, with those whose fetches were dropped as unused. */
    final int[] viewed;

    /** See {@link TranslatedKernel#fewerLoopsUnrolled()}. */
    final boolean fewerLoopsUnrolled;

    private final Program program;
    private final Set<String> replacedMaths;

    private CompiledKernel(String task, TranslatedKernel translated, Launch launch, Pipeline pipeline) {
        loops = translated.loops().toArray(ParallelCounter[]::new);
        long[] numbers = Objects.requireNonNull(
                        translated.captures().reader().read(launch.body()), "the captures changed during compilation")
                .numbers();
        long[] extents = new long[3];
        measure(launch.space(), numbers, extents);

        RangeChecks checks = new RangeChecks(numbers, extents);
        for (RequiredRange range : translated.required()) {
            if (!checks.assume(range.value(), range.limit())) {
                throw range.refusal();
            }
        }
        SlotNumbering slots = new SlotNumbering();
        List<Statement> body = pipeline.lower(task, translated, checks, slots);
        // This reader also supplies the arguments that the passes have added.
        reader = translated.captures().reader();
        hoisted = checks.assumed().toArray(HoistedCheck[]::new);

        Resources resources = translated.resources();
        List<Path> views =
                slots.textures().stream().map(resources.textures()::get).toList();
        scalars = slots.arguments().stream().mapToInt(Value.Argument::slot).toArray();
        memories =
                places(slots.memories().stream().map(resources.memories()::get).toList());
        textures = places(views);
        sampled = places(resources.sampled());
        viewed = places(resources.textures());
        fewerLoopsUnrolled = translated.fewerLoopsUnrolled();
        replacedMaths = Set.copyOf(resources.replacedMaths());
        program = new Program(
                translated.dimensions(),
                translated.indexType(),
                slots.arguments().stream().map(Value::type).toList(),
                slots.memories().stream()
                        .map(slot -> memorySlot(slot, slots, resources.memories()))
                        .toList(),
                views.stream()
                        .map(path -> Resources.slotOf((View) path.sample()))
                        .toList(),
                translated.sites(),
                translated.group(),
                translated.privateCells(),
                body);
    }

    /** Compiles a launch for the objects that it has captured now, or throws a {@code KernelRefusedException}. */
    public static CompiledKernel of(String task, Launch launch, Target target, Pipeline pipeline) {
        CompileRequest request =
                new CompileRequest(task, launch, target, /* zeroesLocalMemory= */ pipeline != Pipeline.CPU);
        try {
            return ArgumentBinder.reporting(task, () -> {
                CompiledKernel kernel = new CompiledKernel(task, Translator.translate(request), launch, pipeline);
                return kernel.fewerLoopsUnrolled && kernel.bind(task, launch).isEmpty()
                        ? new CompiledKernel(task, Translator.fromStandard(request), launch, pipeline)
                        : kernel;
            });
        } catch (KernelRefusedException refused) {
            // The stack trace starts again here, since the compiler's many frames would hide the caller's.
            refused.fillInStackTrace();
            throw refused;
        }
    }

    public Program program() {
        return program;
    }

    /** Tells whether its indices come from parallel loops. */
    public boolean hasLoops() {
        return loops.length > 0;
    }

    /** Returns the methods, such as {@code Math.sin}, in whose place the program runs the library's. */
    public Set<String> replacedMaths() {
        return replacedMaths;
    }

    /** Reads a launch's captures, or returns nothing if they need another compilation. */
    public Optional<ArgumentBinder> bind(String task, Launch launch) {
        return ArgumentBinder.reporting(
                task,
                () -> Optional.ofNullable(reader.read(launch.body()))
                        .map(snapshot -> new ArgumentBinder(task, this, launch, snapshot))
                        .filter(ArgumentBinder::fill));
    }

    void measure(Space space, long[] numbers, long[] extents) {
        for (int axis = 0; axis < extents.length; axis++) {
            extents[axis] = axis < loops.length ? loops[axis].count(numbers) : space.extent(axis);
        }
    }

    private static Program.MemorySlot memorySlot(int slot, SlotNumbering slots, List<Path> paths) {
        Memory memory = (Memory) paths.get(slot).sample();
        boolean constant = slots.memories().stream()
                .noneMatch(other -> slots.isWritten(other)
                        && memory.overlaps((Memory) paths.get(other).sample()));
        return new Program.MemorySlot(memory.elementBytes(), slots.isRead(slot), slots.isWritten(slot), constant);
    }

    private static int[] places(Collection<Path> paths) {
        return paths.stream().mapToInt(Path::slot).toArray();
    }
}
