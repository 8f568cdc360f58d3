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

/** Runs a graph with a library task on each side of every task, which has an {@link GuestVerifier} look at its data. */
final class GraphVerifier {
    private final GraphSpec recipe;
    private final GuestVerifier audit;
    private final Internals graph;
    private final GraphBuilder assembly;
    private final List<Result> results = new ArrayList<>();

    private GraphVerifier(GraphSpec recipe, GuestVerifier audit) {
        this.recipe = recipe;
        this.audit = audit;
        this.graph = Internals.start(recipe.name, recipe.filtering, _ -> {});
        this.assembly = new GraphBuilder(recipe, graph);
    }

    static GraphVerification of(GraphSpec recipe, double tolerance) {
        try (GuestVerifier audit = new GuestVerifier(SharedData::describe, recipe.results())) {
            return new GraphVerifier(recipe, audit).run(tolerance);
        } catch (TornadoExecutionPlanException e) {
            throw new IllegalStateException("TornadoVM could not close the plan of " + recipe.name, e);
        }
    }

    private GraphVerification run(double tolerance) throws TornadoExecutionPlanException {
        graph.tasks.transferToDevice(FIRST_EXECUTION, recipe.arrivals().toArray());
        for (TaskSpec stage : recipe.stages) {
            switch (stage) {
                case TaskSpec.Jit jit -> add(jit, tolerance);
                case TaskSpec.Texel texel -> add(texel);
            }
        }
        graph.tasks.transferToHost(EVERY_EXECUTION, recipe.results().toArray());
        try (TornadoExecutionPlan plan = new TornadoExecutionPlan(assembly.finish())) {
            if (recipe.stages.stream().anyMatch(this::isScheduledByTornado)) {
                plan.withGridScheduler(recipe.grids);
            }
            plan.execute();
        }
        return new GraphVerification(results);
    }

    private boolean isScheduledByTornado(TaskSpec stage) {
        return stage instanceof TaskSpec.Jit && recipe.grids.contains(recipe.name, stage.id());
    }

    private void add(TaskSpec.Texel stage) {
        GuestTask task = stage.survey(recipe);
        predict(stage, task.objects());
        assembly.add(stage, task);
        probe(
                stage.id() + "-after",
                task.objects(),
                device -> report(stage, audit.compareExactly(device, task), Outcome.WITHIN_FILTER_BOUND));
    }

    private void add(TaskSpec.Jit stage, double tolerance) {
        Set<Object> objects = GraphSpec.setOf(stage.arguments().stream().filter(SharedData::is));
        Optional<Object> opaque = stage.arguments().stream()
                .filter(it -> !SharedData.is(it)
                        && !(it instanceof Number || it instanceof Boolean || it instanceof Character))
                .findFirst();
        if (opaque.isPresent()) {
            probe(stage.id() + "-before", objects, device -> {
                audit.predict(device, objects, () -> {});
                String why = "it takes a " + opaque.get().getClass().getSimpleName();
                results.add(new Result(stage.id(), Outcome.UNCHECKED, why));
            });
            assembly.add(stage);
            return;
        }
        predict(stage, objects);
        assembly.add(stage);
        probe(
                stage.id() + "-after",
                objects,
                device -> report(stage, audit.compareWithin(device, objects, tolerance), Outcome.WITHIN_TOLERANCE));
    }

    private void predict(TaskSpec stage, Set<Object> objects) {
        Runnable java = stage.onJvm(recipe);
        probe(stage.id() + "-before", objects, device -> audit.predict(device, objects, java));
    }

    /** A probe claims to write all that it reads, so that TornadoVM uploads it and keeps the probe in its place. */
    private void probe(String id, Set<Object> objects, Internals.Work work) {
        graph.addLibrary("texel-" + id, objects, objects, work);
    }

    private void report(TaskSpec stage, Comparison comparison, Outcome withinBound) {
        Outcome outcome = switch (comparison.verdict()) {
            case IDENTICAL -> Outcome.IDENTICAL;
            case WITHIN_BOUND -> withinBound;
            case DIFFERENT -> Outcome.DIFFERENT;
        };
        results.add(new Result(stage.id(), outcome, comparison.summary()));
    }
}
