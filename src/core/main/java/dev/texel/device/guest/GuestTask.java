package dev.texel.device.guest;

import dev.texel.compiler.ArgumentBinder;
import dev.texel.compiler.Arguments;
import dev.texel.compiler.CompiledKernel;
import dev.texel.compiler.Pipeline;
import dev.texel.data.memory.Memory;
import dev.texel.device.reference.ReferenceLaunch;
import dev.texel.device.spi.Cancellation;
import dev.texel.device.spi.ModelGpu;
import dev.texel.device.spi.Step;
import dev.texel.device.spi.TextureLimit;
import dev.texel.kernel.KernelRefusedException;
import dev.texel.kernel.Task;
import dev.texel.kernel.launch.Launch;
import dev.texel.kernel.launch.Space;
import dev.texel.texture.unit.View;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.OptionalDouble;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A task over another runtime's objects, and what it does to each, which that runtime must know beforehand. */
public final class GuestTask {
    final String name;
    final Supplier<Task> maker;

    final ViewUses views;
    private final Function<Object, ForeignData> describer;
    private final List<Object> captured = new ArrayList<>();
    private final List<View> textures = new ArrayList<>();
    private final Set<Memory> ownOutputs = new LinkedHashSet<>();

    private GuestTask(String name, Supplier<Task> maker, ViewUses views, Function<Object, ForeignData> describer) {
        this.name = name;
        this.maker = maker;
        this.views = views;
        this.describer = describer;
    }

    /**
     * Compiles a task, with no device, to learn what it reads and writes; or refuses it.
     *
     * @param maker makes the task anew for each session
     * @param named the objects that the other runtime knows of; of two with the same bytes, the task uses the first
     */
    public static GuestTask of(
            String name, Supplier<Task> maker, Function<Object, ForeignData> describer, List<Object> named) {
        ViewUses views = new ViewUses(name, describer, named);
        GuestTask task = new GuestTask(name, maker, views, describer);
        Launch.of(maker.get()).forEach(task::findAccesses);
        views.requireCoherent();
        return task;
    }

    private void findAccesses(Launch launch) {
        // The program is never run, and every pipeline leaves the same memories and textures in it.
        CompiledKernel kernel = CompiledKernel.of(name, launch, (_, _) -> true, Pipeline.CPU);
        if (launch.space() instanceof Space.Loops && !kernel.hasLoops()) {
            throw new KernelRefusedException(
                    ("task \"%s\" has no @Parallel loop and takes no KernelContext, so one thread would do all of it: "
                                    + "mark its loops' counters with @Parallel")
                            .formatted(name));
        }
        ArgumentBinder binding = kernel.bind(name, launch).orElseThrow();
        if (binding.writesWhatItSamples()) {
            throw Step.writesWhatItSamples(name);
        }
        captured.addAll(binding.captured());
        Arguments arguments = binding.arguments();
        textures.addAll(List.of(arguments.textures()));
        Stream.of(arguments.textures()).forEach(views::addTexture);
        for (int slot = 0; slot < arguments.memories().length; slot++) {
            Memory memory = arguments.memories()[slot];
            boolean written = kernel.program().memories().get(slot).written();
            views.add(memory, written);
            if (written && views.layoutOf(memory).isEmpty()) {
                ownOutputs.add(memory);
            }
        }
    }

    /** Returns every object that it uses. */
    public Set<Object> objects() {
        return views.objects;
    }

    /** Returns every object that it reaches on the host: through an argument, a capture, a static or their fields. */
    public List<Object> captured() {
        return captured;
    }

    public Set<Object> written() {
        return views.writtenObjects;
    }

    /** Throws what the GPU that the model was measured on would, if it could not hold one of the task's textures. */
    public void requireFitsGpu() {
        try (ModelGpu gpu = new ModelGpu()) {
            textures.forEach(texture -> TextureLimit.require(texture, gpu));
        }
    }

    /** Runs any task's bytecode, given all that it may write other than through Texel's images and buffers. */
    public static void runOnJvm(Task task, Map<Object, ForeignData> written) {
        Launch.of(task).forEach(launch -> runOnJvm(task.name(), launch, written, null));
    }

    static void runOnJvm(String name, Launch launch, Map<Object, ForeignData> written, @Nullable RaceCheck races) {
        ReferenceLaunch reference = ReferenceLaunch.inPlace(name, launch, new Cancellation());
        written.forEach((object, data) ->
                reference.alsoWrites(data.format().component(), data.bytes(), new ForeignOutput(object, data)));
        if (races != null) {
            reference.watchWith(races);
        }
        reference.run(launch.space().count(), position -> position);
    }

    /** Runs another form of this task on the JVM, for the failure that it may throw, and puts back what it wrote. */
    public void runAndUndo(Task onJvm) {
        Map<Object, ForeignData> shared = ForeignData.describe(written(), describer);
        try (Arena arena = Arena.ofConfined()) {
            List<Runnable> undoings = new ArrayList<>();
            for (ForeignData data : shared.values()) {
                MemorySegment before = arena.allocate(data.bytes().byteSize()).copyFrom(data.bytes());
                undoings.add(() -> data.bytes().copyFrom(before));
            }
            for (Memory memory : ownOutputs) {
                undoings.add(new OwnOutput(memory, _ -> OptionalDouble.empty(), arena)::keepPrediction);
            }
            runOnJvm(onJvm, shared);
            undoings.forEach(Runnable::run);
        }
    }

    /** Runs the task's own bytecode on the host's memory. */
    public void runOnJvm() {
        runOnJvm(maker.get().named(name), ForeignData.describe(written(), describer));
    }
}
