package dev.texel.tornado;

import dev.texel.device.guest.ChangeAnalysis;
import dev.texel.device.guest.GuestSession;
import dev.texel.device.guest.GuestTask;
import dev.texel.kernel.KernelRefusedException;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import uk.ac.manchester.tornado.api.ImmutableTaskGraph;

/** Builds TornadoVM's graph from a {@link GraphSpec}, in which each of Texel's tasks is a library task. */
final class GraphBuilder {
    private final GraphSpec spec;
    private final Internals graph;
    private final ChangeAnalysis changes = new ChangeAnalysis();
    private final Set<Object> used = new HashSet<>();
    private final Set<Object> writtenByTornado = new HashSet<>();
    private final List<Launcher> launchers = new ArrayList<>();

    private static final class Launcher implements Internals.Work {
        final TaskSpec taskSpec;
        final GuestTask task;
        final int position;

        /** Known only once the graph is whole, since a later task's writes reach the next execution. */
        Set<Object> changed = Set.of();

        private boolean printed;

        Launcher(TaskSpec taskSpec, GuestTask task, int position) {
            this.taskSpec = taskSpec;
            this.task = task;
            this.position = position;
        }

        @Override
        public void rehearse(GuestSession session) {
            session.rehearse(task, changed);
        }

        @Override
        public void run(GuestSession session) {
            session.run(task, changed);
        }

        @Override
        public void print(GuestSession session) {
            if (!printed) {
                printed = true;
                System.out.println(session.source(task));
            }
        }
    }

    GraphBuilder(GraphSpec spec, Internals graph) {
        this.spec = spec;
        this.graph = graph;
    }

    static ImmutableTaskGraph of(GraphSpec spec) {
        Internals graph = Internals.start(spec.name, spec.filtering, session -> spec.statistics = session::statistics);
        GraphBuilder builder = new GraphBuilder(spec, graph);
        spec.inputs.forEach(
                in -> graph.tasks.transferToDevice(in.mode(), in.objects().toArray()));
        spec.consumed.forEach(from ->
                graph.tasks.consumeFromDevice(from.graph(), from.objects().toArray()));
        for (TaskSpec taskSpec : spec.tasks) {
            switch (taskSpec) {
                case TaskSpec.TornadoTask tornado -> builder.add(tornado);
                case TaskSpec.TexelTask texel -> builder.add(texel, texel.analyse(spec));
            }
        }
        spec.outputs.forEach(
                out -> graph.tasks.transferToHost(out.mode(), out.objects().toArray()));
        return builder.finish();
    }

    void add(TaskSpec.TornadoTask taskSpec) {
        Set<Object> written = graph.addCompiled(taskSpec.task());
        changes.addWrites(written);
        writtenByTornado.addAll(written);
    }

    void add(TaskSpec.TexelTask taskSpec, GuestTask task) {
        Launcher launcher = new Launcher(taskSpec, task, changes.addGuest(task.objects(), task.written()));
        launchers.add(launcher);
        used.addAll(task.objects());
        graph.addLibrary(taskSpec.id(), task.objects(), task.written(), launcher);
    }

    ImmutableTaskGraph finish() {
        if (spec.tasks.isEmpty()) {
            throw new IllegalStateException("the graph %s has no task".formatted(spec.name));
        }
        changes.addWrites(Internals.keepsBuffers() ? spec.changing() : used);
        for (Launcher launcher : launchers) {
            requireOnlySharedChanges(launcher.taskSpec);
            launcher.changed = changes.changedBefore(launcher.position);
        }
        return graph.snapshot();
    }

    /** An argument that is not {@link SharedData} is read on the host, which does not see what the device writes. */
    private void requireOnlySharedChanges(TaskSpec taskSpec) {
        for (Object argument : taskSpec.arguments()) {
            if (writtenByTornado.contains(argument) && !SharedData.is(argument)) {
                throw new KernelRefusedException(
                        ("task \"%s\" takes a %s that TornadoVM writes on the device, where Texel cannot read it: "
                                        + "use one of the images or arrays that Tex takes")
                                .formatted(taskSpec.id(), typeOf(argument)));
            }
        }
    }

    private static String typeOf(Object object) {
        return object.getClass().getSimpleName();
    }
}
