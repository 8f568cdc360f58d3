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
        if (spec.tasks.isEmpty()) {
            throw new IllegalStateException("the graph %s has no task".formatted(spec.name));
        }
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
        Set<Object> known = spec.objects();
        Stream<Object> onHost = launchers.values().stream().flatMap(GraphBuilder::readOnHost);
        GraphSpec.setOf(Stream.concat(used.stream(), onHost.filter(known::contains)))
                .forEach(object -> engine.watch(object, this::lend));
    }

    static ImmutableTaskGraph of(GraphSpec spec) {
        GraphBuilder builder = new GraphBuilder(spec, session -> spec.statistics = session::statistics);
        return builder.build(graph -> {
            spec.inputs.forEach(
                    in -> graph.transferToDevice(in.mode(), in.objects().toArray()));
            spec.consumed.forEach(
                    from -> graph.consumeFromDevice(from.graph(), from.objects().toArray()));
            spec.tasks.forEach(builder::add);
            spec.outputs.forEach(
                    out -> graph.transferToHost(out.mode(), out.objects().toArray()));
        });
    }

    /** Returns the snapshot of what {@code contents} adds: transfers to the graph, and tasks to this builder. */
    ImmutableTaskGraph build(Consumer<TaskGraph> contents) {
        engine.asOwner(() -> contents.accept(engine.graph));
        if (spec.concurrent) {
            engine.withIntraPlanConcurrency();
        }
        engine.requireNoReduction();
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
                library.add(texel.id(), launcher.task.objects(), launcher.task.written(), launcher);
                written.addAll(launcher.task.written());
            }
        }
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

    private void lend(Object object) {
        if (lent.add(object)) {
            addChanges(Set.of(object));
            launchers.values().stream()
                    .filter(launcher -> readOnHost(launcher).anyMatch(object::equals))
                    .forEach(launcher -> launcher.stale = object);
        }
    }

    private void requireNothingStale() {
        Set<Object> named = spec.objects();
        Set<Object> changing = spec.changing();
        Aliases.among(GraphSpec.setOf(Stream.concat(named.stream(), used.stream())))
                .refuse((one, other) -> written.contains(one) || (changing.contains(one) && !named.contains(other)));
        Stream.concat(written.stream(), spec.consumedObjects())
                .map(HostData::contentsOf)
                .forEach(onDevice -> launchers.values().forEach(launcher -> requireNoneOnHost(launcher, onDevice)));
    }

    private static void requireNoneOnHost(Launcher launcher, Set<Object> changedOnDevice) {
        readOnHost(launcher).filter(changedOnDevice::contains).findAny().ifPresent(object -> {
            throw launcher.readsStale(object);
        });
    }

    private static Stream<Object> readOnHost(Launcher launcher) {
        return launcher.taskSpec.arguments().stream()
                .filter(it -> TaskSpec.TornadoTask.needsBuffer(it) && !SharedData.is(it));
    }
}
