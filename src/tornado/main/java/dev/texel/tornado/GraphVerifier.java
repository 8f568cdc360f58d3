package dev.texel.tornado;

import static uk.ac.manchester.tornado.api.enums.DataTransferMode.EVERY_EXECUTION;
import static uk.ac.manchester.tornado.api.enums.DataTransferMode.FIRST_EXECUTION;

import dev.texel.device.guest.GuestTask;
import dev.texel.device.guest.GuestVerifier;
import dev.texel.device.verify.Comparison;
import dev.texel.tornado.GraphVerification.Outcome;
import dev.texel.tornado.GraphVerification.Result;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import uk.ac.manchester.tornado.api.TornadoExecutionPlan;
import uk.ac.manchester.tornado.api.exceptions.TornadoExecutionPlanException;

/** Runs a graph with a library task on each side of every task, in which a {@link GuestVerifier} reads its data. */
final class GraphVerifier {
    private final GraphSpec spec;
    private final GuestVerifier verifier;
    private final Internals graph;
    private final GraphBuilder builder;
    private final List<Result> results = new ArrayList<>();

    private GraphVerifier(GraphSpec spec, GuestVerifier verifier) {
        this.spec = spec;
        this.verifier = verifier;
        this.graph = Internals.start(spec.name, spec.filtering, _ -> {});
        this.builder = new GraphBuilder(spec, graph);
    }

    static GraphVerification of(GraphSpec spec, double tolerance) {
        try (GuestVerifier verifier = new GuestVerifier(SharedData::describe, spec.results())) {
            return new GraphVerifier(spec, verifier).run(tolerance);
        } catch (TornadoExecutionPlanException e) {
            throw new IllegalStateException("TornadoVM could not close the plan of " + spec.name, e);
        }
    }

    private GraphVerification run(double tolerance) throws TornadoExecutionPlanException {
        graph.tasks.transferToDevice(FIRST_EXECUTION, spec.objectsOnDevice().toArray());
        for (TaskSpec taskSpec : spec.tasks) {
            switch (taskSpec) {
                case TaskSpec.TornadoTask tornado -> add(tornado, tolerance);
                case TaskSpec.TexelTask texel -> add(texel);
            }
        }
        graph.tasks.transferToHost(EVERY_EXECUTION, spec.results().toArray());
        try (TornadoExecutionPlan plan = new TornadoExecutionPlan(builder.finish())) {
            if (spec.tasks.stream().anyMatch(this::isScheduledByTornado)) {
                plan.withGridScheduler(spec.grids);
            }
            plan.execute();
        }
        return new GraphVerification(results);
    }

    private boolean isScheduledByTornado(TaskSpec taskSpec) {
        return taskSpec instanceof TaskSpec.TornadoTask && spec.grids.contains(spec.name, taskSpec.id());
    }

    private void add(TaskSpec.TexelTask taskSpec) {
        GuestTask task = taskSpec.analyse(spec);
        predict(taskSpec, task.objects());
        builder.add(taskSpec, task);
        probe(
                taskSpec.id() + "-after",
                task.objects(),
                session -> report(taskSpec, verifier.compareExactly(session, task), Outcome.WITHIN_FILTER_BOUND));
    }

    private void add(TaskSpec.TornadoTask taskSpec, double tolerance) {
        Set<Object> objects = GraphSpec.setOf(taskSpec.arguments().stream().filter(SharedData::is));
        Optional<Object> opaque = taskSpec.arguments().stream()
                .filter(it -> !SharedData.is(it)
                        && !(it instanceof Number || it instanceof Boolean || it instanceof Character))
                .findFirst();
        if (opaque.isPresent()) {
            probe(taskSpec.id() + "-before", objects, session -> {
                verifier.predict(session, objects, () -> {});
                String why = "it takes a " + opaque.get().getClass().getSimpleName();
                results.add(new Result(taskSpec.id(), Outcome.UNCHECKED, why));
            });
            builder.add(taskSpec);
            return;
        }
        predict(taskSpec, objects);
        builder.add(taskSpec);
        probe(
                taskSpec.id() + "-after",
                objects,
                session -> report(
                        taskSpec, verifier.compareWithin(session, objects, tolerance), Outcome.WITHIN_TOLERANCE));
    }

    private void predict(TaskSpec taskSpec, Set<Object> objects) {
        Runnable java = taskSpec.onJvm(spec);
        probe(taskSpec.id() + "-before", objects, session -> verifier.predict(session, objects, java));
    }

    /** Adds a library task that claims to write the objects, so that TornadoVM uploads them and keeps its order. */
    private void probe(String id, Set<Object> objects, Internals.Work work) {
        graph.addLibrary("texel-" + id, objects, objects, work);
    }

    private void report(TaskSpec taskSpec, Comparison comparison, Outcome withinBound) {
        Outcome outcome = switch (comparison.verdict()) {
            case IDENTICAL -> Outcome.IDENTICAL;
            case WITHIN_BOUND -> withinBound;
            case DIFFERENT -> Outcome.DIFFERENT;
        };
        String fix =
                outcome == Outcome.WITHIN_FILTER_BOUND ? "; withFiltering(Filtering.EXACT) gives identical bits" : "";
        results.add(new Result(taskSpec.id(), outcome, comparison.summary() + fix));
    }
}
