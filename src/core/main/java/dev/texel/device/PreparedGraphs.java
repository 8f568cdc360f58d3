package dev.texel.device;

import dev.texel.data.memory.InternalAccess;
import dev.texel.data.memory.Reclaimer;
import dev.texel.device.spi.Accelerator;
import dev.texel.device.spi.Backend;
import dev.texel.device.spi.ModelGpu;
import dev.texel.device.spi.Step;
import dev.texel.device.verify.AnnouncedChanges;
import dev.texel.device.verify.Verifier;
import dev.texel.kernel.Graph;
import dev.texel.kernel.launch.Launch;
import java.lang.invoke.VarHandle;
import java.lang.ref.Reference;
import java.lang.ref.WeakReference;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Prepares and runs graphs on one device. One thread at a time may use it.
 *
 * <p>Each graph keeps its own steps. They refer to its data, and through a kernel's captures perhaps to the graph, so a
 * table here would keep both reachable.
 */
final class PreparedGraphs {
    private static final VarHandle STEPS_OF_GRAPH = InternalAccess.field(Graph.class, "stepsByDevice", Map.class);

    private final Backend backend;
    private final AnnouncedChanges changes = new AnnouncedChanges();
    private @Nullable ModelGpu modelGpu;

    /** This device's key in every graph. It is cleared once the device is closed or unreachable. */
    private final Reference<Object> key = new WeakReference<>(this);

    PreparedGraphs(Backend backend) {
        this.backend = backend;
    }

    /** Compiles all of a new graph first, so that none of it runs if some of it is refused. */
    Step[] of(Graph graph) {
        @SuppressWarnings("unchecked") // Only this class fills the map.
        Map<Reference<Object>, Step[]> byDevice = (Map<Reference<Object>, Step[]>) STEPS_OF_GRAPH.get(graph);
        Step[] steps = byDevice.get(key);
        if (steps == null) {
            steps = graph.tasks().stream()
                    .flatMap(task -> Launch.of(task).stream().map(launch -> backend.prepare(task.name(), launch)))
                    .toArray(Step[]::new);
            byDevice.keySet().removeIf(device -> device.refersTo(null));
            byDevice.put(key, steps);
        }
        return steps;
    }

    /** Runs steps as one run, in which wrapped memory goes to the device once, and comes back at the end. */
    void run(Step[] steps) {
        try (var _ = backend instanceof Accelerator<?> accelerator ? accelerator.beginRun() : null) {
            for (Step step : steps) {
                run(step);
            }
        }
    }

    /** If the device is out of memory, unreachable data may be holding it, so this reclaims that and tries once more. */
    private void run(Step step) {
        try {
            step.run();
        } catch (DeviceMemoryException _) {
            Reclaimer.collect();
            step.run();
        }
    }

    /** Verifies steps. A device that works in the host's memory stands in for a GPU, so it answers for one too. */
    Verification verify(Step[] steps, long indices) {
        if (modelGpu == null && !(backend instanceof Accelerator)) {
            modelGpu = new ModelGpu();
        }
        return new Verification(Verifier.verify(backend, List.of(steps), this::run, indices, modelGpu, changes));
    }

    /** Has each graph drop its steps when another device prepares it. */
    void clear() {
        key.clear();
        modelGpu = null;
    }
}
