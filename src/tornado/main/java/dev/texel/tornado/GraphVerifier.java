package dev.texel.tornado;

import static uk.ac.manchester.tornado.api.enums.DataTransferMode.EVERY_EXECUTION;
import static uk.ac.manchester.tornado.api.enums.DataTransferMode.FIRST_EXECUTION;

import dev.texel.device.guest.GuestSession;
import dev.texel.device.guest.GuestTask;
import dev.texel.device.guest.GuestVerifier;
import dev.texel.device.verify.Comparison;
import dev.texel.kernel.KernelException;
import dev.texel.tornado.GraphVerification.Outcome;
import dev.texel.tornado.GraphVerification.Result;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import uk.ac.manchester.tornado.api.ImmutableTaskGraph;
import uk.ac.manchester.tornado.api.TornadoExecutionPlan;
import uk.ac.manchester.tornado.api.exceptions.TornadoExecutionPlanException;
import uk.ac.manchester.tornado.runtime.common.TornadoXPUDevice;

/** Runs a graph with a library task on each side of every task, in which a {@link GuestVerifier} reads its data. */
final class GraphVerifier {
    private final GraphSpec spec;
    private final GuestVerifier verifier;
    private final double tolerance;
    private final GraphBuilder builder;
    private final Map<String, Result> results = new HashMap<>();

    private GraphVerifier(GraphSpec spec, GuestVerifier verifier, double tolerance) {
        this.spec = spec;
        this.verifier = verifier;
        this.tolerance = tolerance;
        this.builder = new GraphBuilder(spec, _ -> {});
    }

    static GraphVerification of(GraphSpec spec, double tolerance) {
        try (GuestVerifier verifier = new GuestVerifier(HostData::describe, spec.results())) {
            return new GraphVerifier(spec, verifier, tolerance).run();
        } catch (TornadoExecutionPlanException e) {
            throw new IllegalStateException("TornadoVM could not close the plan of " + spec.name, e);
        }
    }

    private GraphVerification run() throws TornadoExecutionPlanException {
        ImmutableTaskGraph probed = builder.build(graph -> {
            graph.transferToDevice(FIRST_EXECUTION, spec.objectsOnDevice().toArray());
            for (TaskSpec taskSpec : spec.tasks) {
                switch (taskSpec) {
                    case TaskSpec.TexelTask texel -> add(texel);
                    case TaskSpec.OrdinaryTask ordinary -> add(ordinary);
                    case TaskSpec.NativeTask code -> addUnchecked(code, "it is native code");
                }
            }
            graph.transferToHost(EVERY_EXECUTION, spec.results().toArray());
        });
        try (TornadoExecutionPlan plan = new TornadoExecutionPlan(probed)) {
            plan.execute();
        }
        return new GraphVerification(
                spec.tasks.stream().map(taskSpec -> results.get(taskSpec.id())).toList());
    }

    private void add(TaskSpec.TexelTask taskSpec) {
        Launcher launcher = builder.launcherOf(taskSpec);
        GuestTask task = launcher.task;
        Runnable java = taskSpec instanceof TaskSpec.TextureTask ? taskSpec.onJvm(spec) : null;
        probe(taskSpec, "before", task.objects(), new TexelLibrary.Work() {
            @Override
            public void prepare(GuestSession session, TornadoXPUDevice device) {
                launcher.prepare(session, device);
            }

            @Override
            public void run(GuestSession session) {
                verifier.predict(session, task, java != null ? java : () -> session.runOnJvm(task));
            }
        });
        builder.add(taskSpec);
        probe(
                taskSpec,
                "after",
                task.objects(),
                session -> report(taskSpec, verifier.compareExactly(session, task), Outcome.WITHIN_FILTER_BOUND));
    }

    private void add(TaskSpec.OrdinaryTask taskSpec) {
        if (taskSpec.takesContext() && !spec.grids.contains(spec.name, taskSpec.id())) {
            addUnchecked(taskSpec, "it takes a KernelContext, and the graph's withGridScheduler gives it no grid");
            return;
        }
        Set<Object> objects = comparable(taskSpec);
        Runnable java = taskSpec.onJvm(spec);
        probe(
                taskSpec,
                "before",
                objects,
                session -> verifier.predict(session, objects, () -> tryOnJvm(taskSpec, java)));
        builder.add(taskSpec);
        probe(taskSpec, "after", objects, session -> {
            if (!results.containsKey(taskSpec.id())) {
                report(taskSpec, verifier.compareWithin(session, objects, tolerance), Outcome.WITHIN_TOLERANCE);
            }
        });
    }

    /** Runs an ordinary task as Java, or else records why it stays unchecked. */
    private void tryOnJvm(TaskSpec.OrdinaryTask taskSpec, Runnable java) {
        Optional<Object> opaque = taskSpec.buffers()
                .filter(it -> HostData.of(it).isEmpty() && builder.isWritten(it))
                .findFirst();
        if (opaque.isPresent()) {
            unchecked(taskSpec, "it takes a " + opaque.get().getClass().getSimpleName() + " that the device writes");
        } else if (taskSpec.buffers().noneMatch(builder::isWritten)) {
            unchecked(taskSpec, "it writes nothing");
        } else {
            try {
                java.run();
            } catch (JvmContext.Unsupported | KernelException e) {
                if (!((e instanceof KernelException ? e.getCause() : e) instanceof JvmContext.Unsupported why)) {
                    throw e;
                }
                unchecked(taskSpec, String.valueOf(why.getMessage()));
            }
        }
    }

    /** Nothing may go before a prebuilt task, so it has no probes. */
    private void addUnchecked(TaskSpec.TornadoTask taskSpec, String why) {
        comparable(taskSpec).forEach(verifier::preserve);
        builder.add(taskSpec);
        unchecked(taskSpec, why);
    }

    private static Set<Object> comparable(TaskSpec.TornadoTask taskSpec) {
        return GraphSpec.setOf(taskSpec.buffers().filter(it -> HostData.of(it).isPresent()));
    }

    /** Adds a library task that claims to write the objects, so that TornadoVM uploads them and keeps its order. */
    private void probe(TaskSpec taskSpec, String when, Set<Object> objects, TexelLibrary.Work work) {
        builder.library.add("texel-%s-%s".formatted(taskSpec.id(), when), objects, objects, work);
    }

    private void unchecked(TaskSpec taskSpec, String why) {
        results.put(taskSpec.id(), new Result(taskSpec.id(), Outcome.UNCHECKED, why));
    }

    private void report(TaskSpec taskSpec, Comparison comparison, Outcome withinBound) {
        if (comparison.compared() == 0) {
            unchecked(taskSpec, "it writes nothing");
            return;
        }
        Outcome outcome = switch (comparison.verdict()) {
            case IDENTICAL -> Outcome.IDENTICAL;
            case WITHIN_BOUND -> withinBound;
            case DIFFERENT -> Outcome.DIFFERENT;
        };
        String fix =
                outcome == Outcome.WITHIN_FILTER_BOUND ? "; withFiltering(Filtering.EXACT) gives identical bits" : "";
        results.put(taskSpec.id(), new Result(taskSpec.id(), outcome, comparison.summary() + fix));
    }
}
