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
    private final GraphSpec recipe;
    private final Internals graph;
    private final ChangeAnalysis schedule = new ChangeAnalysis();
    private final Set<Object> named = new HashSet<>();
    private final Set<Object> used = new HashSet<>();
    private final Set<Object> writtenByTornado = new HashSet<>();
    private final List<Launcher> launchers = new ArrayList<>();

    private static final class Launcher implements Internals.Work {
        final TaskSpec stage;
        final GuestTask task;
        final int place;
        Set<Object> changed = Set.of();
        private boolean printed;

        Launcher(TaskSpec stage, GuestTask task, int place) {
            this.stage = stage;
            this.task = task;
            this.place = place;
        }

        @Override
        public void rehearse(GuestSession device) {
            device.rehearse(task, changed);
        }

        @Override
        public void run(GuestSession device) {
            device.run(task, changed);
        }

        @Override
        public void print(GuestSession device) {
            if (!printed) {
                printed = true;
                System.out.println(device.source(task));
            }
        }
    }

    GraphBuilder(GraphSpec recipe, Internals graph) {
        this.recipe = recipe;
        this.graph = graph;
        named.addAll(recipe.arrivals());
        named.addAll(recipe.results());
        recipe.stages.forEach(stage -> named.addAll(stage.arguments()));
    }

    static ImmutableTaskGraph of(GraphSpec recipe) {
        Internals graph =
                Internals.start(recipe.name, recipe.filtering, device -> recipe.statistics = device::statistics);
        GraphBuilder assembly = new GraphBuilder(recipe, graph);
        recipe.inputs.forEach(
                in -> graph.tasks.transferToDevice(in.mode(), in.objects().toArray()));
        recipe.consumed.forEach(from ->
                graph.tasks.consumeFromDevice(from.graph(), from.objects().toArray()));
        for (TaskSpec stage : recipe.stages) {
            switch (stage) {
                case TaskSpec.Jit jit -> assembly.add(jit);
                case TaskSpec.Texel texel -> assembly.add(texel, texel.survey(recipe));
            }
        }
        recipe.outputs.forEach(
                out -> graph.tasks.transferToHost(out.mode(), out.objects().toArray()));
        return assembly.finish();
    }

    void add(TaskSpec.Jit stage) {
        Set<Object> written = graph.addCompiled(stage.task());
        schedule.addWrites(written);
        writtenByTornado.addAll(written);
    }

    void add(TaskSpec.Texel stage, GuestTask task) {
        for (Object object : task.objects()) {
            if (stage instanceof TaskSpec.Sampling && !named.contains(object)) {
                throw new KernelRefusedException(("task \"%s\" uses a %s inside another object, such as a matrix: "
                                + "pass it as an argument, or name it in a transfer")
                        .formatted(stage.id(), typeOf(object)));
            }
        }
        Launcher launcher = new Launcher(stage, task, schedule.addGuest(task.objects(), task.written()));
        launchers.add(launcher);
        used.addAll(task.objects());
        graph.addLibrary(stage.id(), task.objects(), task.written(), launcher);
    }

    ImmutableTaskGraph finish() {
        if (recipe.stages.isEmpty()) {
            throw new IllegalStateException("the graph %s has no task".formatted(recipe.name));
        }
        schedule.addWrites(Internals.keepsBuffers() ? recipe.changing() : used);
        for (Launcher launcher : launchers) {
            requireOnlySharedChanges(launcher.stage);
            launcher.changed = schedule.changedBefore(launcher.place);
        }
        return graph.snapshot();
    }

    /** Any other argument is read on the host, which does not see what the device writes. */
    private void requireOnlySharedChanges(TaskSpec stage) {
        for (Object argument : stage.arguments()) {
            if (writtenByTornado.contains(argument) && !SharedData.is(argument)) {
                throw new KernelRefusedException(
                        ("task \"%s\" takes a %s that TornadoVM writes on the device, where Texel cannot read it: "
                                        + "use one of the images or arrays that Tex takes")
                                .formatted(stage.id(), typeOf(argument)));
            }
        }
    }

    private static String typeOf(Object object) {
        return object.getClass().getSimpleName();
    }
}
