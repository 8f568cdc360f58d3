package dev.texel.tornado;

import dev.texel.device.guest.ChangeAnalysis;
import dev.texel.device.guest.GuestSession;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Stream;
import uk.ac.manchester.tornado.api.ImmutableTaskGraph;
import uk.ac.manchester.tornado.api.TaskGraph;

/** Builds TornadoVM's graph from a {@link GraphSpec}, in which each of Texel's tasks is a library task. */
final class GraphBuilder {
    final TexelLibrary library;

    private final GraphSpec spec;
    private final GraphEngine engine;
    private final Map<String, Launcher> launchers = new LinkedHashMap<>();
    private final Map<Launcher, Integer> positions = new HashMap<>();
    private final ChangeAnalysis changes = new ChangeAnalysis();
    private final Set<Object> used = new LinkedHashSet<>();
    private final Set<Object> written = new HashSet<>();
    private final Set<Object> lent = new HashSet<>();

    /** Compiles Texel's tasks, to learn what they use. */
    GraphBuilder(GraphSpec spec, Consumer<GuestSession> whenOpened) {
        spec.requireTask();
        OrdinaryKernels.requireCompilable(spec);
        this.spec = spec;
        this.engine = new GraphEngine(spec.name, spec.grids);
        this.library = new TexelLibrary(engine, spec.filtering, whenOpened);
        for (TaskSpec taskSpec : spec.tasks) {
            if (taskSpec instanceof TaskSpec.TexelTask texel) {
                Launcher launcher = new Launcher(spec, engine, texel);
                launchers.put(texel.id(), launcher);
                used.addAll(launcher.task.objects());
            }
        }
        Stream<Object> onHost =
                spec.objects().stream().filter(object -> hostReads().anyMatch(reads -> reads.readsPartOf(object)));
        GraphSpec.setOf(Stream.concat(used.stream(), onHost)).forEach(object -> engine.watch(object, this::lend));
    }

    static ImmutableTaskGraph of(GraphSpec spec) {
        GraphBuilder builder = new GraphBuilder(spec, session -> spec.statistics = session::statistics);
        ImmutableTaskGraph snapshot = builder.build(graph -> {
            spec.inputs.forEach(
                    in -> graph.transferToDevice(in.mode(), in.objects().toArray()));
            spec.consumed.forEach(
                    from -> graph.consumeFromDevice(from.graph(), from.objects().toArray()));
            spec.tasks.forEach(builder::add);
            spec.outputs.forEach(
                    out -> graph.transferToHost(out.mode(), out.objects().toArray()));
        });
        builder.launchers.values().forEach(builder::warnIfResultsStay);
        return snapshot;
    }

    /** It is no error, since a plan can fetch them on demand, and another graph can consume them. */
    private void warnIfResultsStay(Launcher launcher) {
        Set<Object> results = launcher.task.written();
        Stream<Object> ofOthers = spec.tasks.stream()
                .filter(other -> !other.id().equals(launcher.taskSpec.id()))
                .flatMap(other -> other instanceof TaskSpec.TexelTask texel
                        ? launcherOf(texel).task.objects().stream()
                        : other.buffers());
        if (!results.isEmpty()
                && Stream.of(spec.results().stream(), spec.consumedObjects(), ofOthers)
                        .flatMap(objects -> objects)
                        .noneMatch(results::contains)) {
            System.getLogger("dev.texel.tornado")
                    .log(
                            System.Logger.Level.WARNING,
                            ("the %s that task \"%s\" writes stays on the device, and the host keeps its old values: "
                                            + "name it in transferToHost or persistOnDevice")
                                    .formatted(
                                            results.iterator().next().getClass().getSimpleName(),
                                            launcher.taskSpec.id()));
        }
    }

    /** Returns the snapshot of what {@code contents} adds: transfers to the graph, and tasks to this builder. */
    ImmutableTaskGraph build(Consumer<TaskGraph> contents) {
        engine.asOwner(() -> contents.accept(engine.graph));
        if (spec.concurrent) {
            engine.withIntraPlanConcurrency();
        }
        requireNothingStale();
        addChanges(SelfTest.keepsBuffers() ? spec.changing() : used);
        return engine.graph.snapshot();
    }

    void add(TaskSpec taskSpec) {
        switch (taskSpec) {
            case TaskSpec.TornadoTask tornado -> {
                tornado.addTo(engine.graph);
                Set<Object> writes = engine.writtenByLatestTask();
                changes.addWrites(writes);
                written.addAll(writes);
            }
            case TaskSpec.TexelTask texel -> {
                Launcher launcher = launcherOf(texel);
                positions.put(launcher, changes.addGuest(launcher.task.objects(), launcher.task.written()));
                library.add(texel.id(), parametersOf(launcher), launcher.task.written(), launcher);
                written.addAll(launcher.task.written());
            }
        }
    }

    /** TornadoVM allocates only what some task takes, and another graph may consume an argument that this one ignores. */
    private Set<Object> parametersOf(Launcher launcher) {
        Stream<Object> transferred = launcher.taskSpec.buffers().filter(spec.transferred()::contains);
        return GraphSpec.setOf(Stream.concat(launcher.task.objects().stream(), transferred));
    }

    Launcher launcherOf(TaskSpec.TexelTask taskSpec) {
        return Objects.requireNonNull(launchers.get(taskSpec.id()));
    }

    /** Tells whether one of the tasks that have been added writes an object. */
    boolean isWritten(Object object) {
        return written.contains(object);
    }

    /** Notes what may change between one execution and the next. */
    private void addChanges(Set<Object> objects) {
        changes.addWrites(objects);
        positions.forEach((launcher, position) -> launcher.changed = changes.changedBefore(position));
    }

    /** Is told that another graph has taken an object's buffer, and so may write it. */
    private void lend(Object object) {
        hostReads().forEach(reads -> reads.requireApartFrom(object));
        if (lent.add(object)) {
            addChanges(Set.of(object));
        }
    }

    private void requireNothingStale() {
        spec.requireNoStaleAlias(used, written);
        Stream.concat(written.stream(), spec.consumedObjects())
                .forEach(onDevice -> hostReads().forEach(reads -> reads.requireApartFrom(onDevice)));
    }

    private Stream<HostReads> hostReads() {
        return launchers.values().stream().map(launcher -> launcher.hostReads);
    }
}
