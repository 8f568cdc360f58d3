package dev.texel.tornado;

import dev.texel.device.guest.ForeignData;
import dev.texel.device.guest.GuestTask;
import dev.texel.kernel.Task;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;

/** Runs a graph as plain Java. It first refuses what a snapshot would, as far as that is known without TornadoVM. */
final class JvmRun {

    private final GraphSpec spec;
    private final List<HostReads> hostReads = new ArrayList<>();
    private final Set<Object> used = new LinkedHashSet<>();
    private final Set<Object> written = new LinkedHashSet<>();

    private JvmRun(GraphSpec spec) {
        this.spec = spec;
    }

    static void of(GraphSpec spec) {
        new JvmRun(spec).run();
    }

    private void run() {
        spec.requireTask();
        OrdinaryKernels.requireCompilable(spec);
        List<Runnable> steps = spec.tasks.stream().map(this::prepare).toList();
        spec.requireNoStaleAlias(used, written);
        spec.consumedObjects().forEach(this::requireNotReadOnHost);
        Aliases aliases = Aliases.among(spec.objects());
        steps.forEach(aliases::runUnlessItWritesOne);
    }

    private Runnable prepare(TaskSpec taskSpec) {
        return switch (taskSpec) {
            case TaskSpec.TexelTask texel -> prepareTexels(texel);
            case TaskSpec.OrdinaryTask ordinary -> prepareOrdinary(ordinary);
            case TaskSpec.NativeTask code ->
                throw new UnsupportedOperationException(
                        "task \"%s\" is native code, which the JVM cannot run: run the graph through TornadoVM"
                                .formatted(code.id()));
        };
    }

    private Runnable prepareTexels(TaskSpec.TexelTask taskSpec) {
        GuestTask task = taskSpec.analyse(spec);
        task.requireFitsGpu();
        if (!taskSpec.takesContext()) {
            WorkSize.requireNoOffset(spec.gridOf(taskSpec.id()), taskSpec.id());
        }
        hostReads.add(new HostReads(spec, taskSpec.id(), task));
        used.addAll(task.objects());
        written.addAll(task.written());
        if (!(taskSpec instanceof TaskSpec.TextureTask texture)) {
            return task::runOnJvm;
        }
        Task checked = texture.onJvm(spec, JvmKernel.CHECKED);
        Runnable java = asJava(texture, task.written());
        // The checks are in a copy of the kernel, but a debugger's breakpoints are in the original.
        return () -> {
            task.runAndUndo(checked);
            java.run();
        };
    }

    /** Only running an ordinary task shows whether it writes what a texture task reads on the host. */
    private Runnable prepareOrdinary(TaskSpec.OrdinaryTask task) {
        Set<Object> numbers = GraphSpec.setOf(task.buffers()
                .flatMap(buffer -> HostData.contentsOf(buffer).stream())
                .filter(part -> HostData.of(part).isPresent()));
        Runnable java = asJava(task, numbers);
        return () -> {
            List<Runnable> checks = numbers.stream()
                    .filter(this::isReadOnHost)
                    .map(this::refusalOfChange)
                    .toList();
            OrdinaryKernels.run(task.id(), java);
            checks.forEach(Runnable::run);
        };
    }

    private Runnable refusalOfChange(Object array) {
        MemorySegment bytes = HostData.describe(array).bytes();
        MemorySegment before = MemorySegment.ofArray(bytes.toArray(ValueLayout.JAVA_BYTE));
        return () -> {
            if (bytes.mismatch(before) >= 0) {
                requireNotReadOnHost(array);
            }
        };
    }

    private Runnable asJava(TaskSpec.JavaTask task, Set<Object> mayWrite) {
        if (!task.takesContext()) {
            KernelCall call = task.call();
            return () -> call.run(KernelCall.NO_CONTEXT);
        }
        Task onGrid = task.onJvm(spec, JvmKernel.PLAIN);
        return () -> GuestTask.runOnJvm(onGrid, ForeignData.describe(mayWrite, HostData::describe));
    }

    private boolean isReadOnHost(Object object) {
        return hostReads.stream().anyMatch(reads -> reads.readsPartOf(object));
    }

    private void requireNotReadOnHost(Object object) {
        hostReads.forEach(reads -> reads.requireApartFrom(object));
    }
}
