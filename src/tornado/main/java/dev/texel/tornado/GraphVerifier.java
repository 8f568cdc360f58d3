package dev.texel.tornado;

import static uk.ac.manchester.tornado.api.enums.DataTransferMode.EVERY_EXECUTION;
import static uk.ac.manchester.tornado.api.enums.DataTransferMode.FIRST_EXECUTION;

import dev.texel.device.guest.GuestSession;
import dev.texel.device.guest.GuestTask;
import dev.texel.device.guest.GuestVerifier;
import dev.texel.device.verify.Comparison;
import dev.texel.kernel.KernelException;
import dev.texel.kernel.Task;
import dev.texel.tornado.GraphVerification.Outcome;
import dev.texel.tornado.GraphVerification.Result;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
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
        OrdinaryKernels.requireVerifiable(spec);
    }

    /**
     * Verifies some graphs in order. Each leaves its results on the host, where the next finds what it consumes. The
     * tasks of all but the last are reported under their full names.
     */
    static GraphVerification of(List<GraphSpec> chain, double tolerance) {
        List<Result> all = new ArrayList<>();
        Set<Object> produced = new HashSet<>();
        for (int i = 0; i < chain.size(); i++) {
            GraphSpec spec = chain.get(i);
            List<GraphSpec> later = chain.subList(i + 1, chain.size());
            Stream<Object> passedOn =
                    later.stream().flatMap(GraphSpec::consumedObjects).filter(spec.objects()::contains);
            Set<Object> kept = GraphSpec.setOf(Stream.concat(spec.results().stream(), passedOn));
            String prefix = later.isEmpty() ? "" : spec.name + ".";
            for (Result result : verify(spec, produced, kept, tolerance)) {
                all.add(new Result(prefix + result.task(), result.outcome(), result.account()));
            }
            produced.addAll(kept);
        }
        return new GraphVerification(all);
    }

    private static List<Result> verify(GraphSpec spec, Set<Object> produced, Set<Object> kept, double tolerance) {
        try (GuestVerifier verifier = new GuestVerifier(HostData::describe, kept)) {
            return new GraphVerifier(spec, verifier, tolerance).run(produced, kept);
        } catch (TornadoExecutionPlanException e) {
            throw new IllegalStateException("TornadoVM could not close the plan of " + spec.name, e);
        }
    }

    /** What a graph consumes is stale on the host, unless a graph that is verified before it has just put it there. */
    private void requireProduced(Set<Object> produced) {
        spec.consumedObjects().filter(it -> !produced.contains(it)).findFirst().ifPresent(missing -> {
            throw new IllegalStateException(
                    ("the %s that the graph %s consumes is only on the device, in another graph: "
                                    + "call verifyAfter with the graphs that run before it, each a TextureTaskGraph")
                            .formatted(missing.getClass().getSimpleName(), spec.name));
        });
    }

    private List<Result> run(Set<Object> produced, Set<Object> kept) throws TornadoExecutionPlanException {
        ImmutableTaskGraph probed = builder.build(graph -> {
            graph.transferToDevice(FIRST_EXECUTION, spec.objectsOnDevice().toArray());
            for (TaskSpec taskSpec : spec.tasks) {
                switch (taskSpec) {
                    case TaskSpec.TexelTask texel -> add(texel);
                    case TaskSpec.OrdinaryTask ordinary -> add(ordinary);
                    case TaskSpec.NativeTask code -> addUnchecked(code, "it is native code");
                }
            }
            graph.transferToHost(EVERY_EXECUTION, kept.toArray());
        });
        requireProduced(produced);
        try (TornadoExecutionPlan plan = new TornadoExecutionPlan(probed)) {
            plan.execute();
        }
        return spec.tasks.stream().map(taskSpec -> results.get(taskSpec.id())).toList();
    }

    private void add(TaskSpec.TexelTask taskSpec) {
        Launcher launcher = builder.launcherOf(taskSpec);
        GuestTask task = launcher.task;
        Task java = taskSpec instanceof TaskSpec.TextureTask texture ? texture.onJvm(spec, JvmKernel.WATCHED) : null;
        probe(taskSpec, "before", task.objects(), new TexelLibrary.Work() {
            @Override
            public void prepare(GuestSession session, TornadoXPUDevice device) {
                launcher.prepare(session, device);
            }

            @Override
            public void run(GuestSession session) {
                verifier.predict(session, task, java != null ? java : session.madeOf(task))
                        .ifPresent(race -> raced(taskSpec, race));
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
        Task java = taskSpec.onJvm(spec, JvmKernel.WATCHED);
        probe(taskSpec, "before", objects, session -> {
            verifier.download(session, objects);
            tryOnJvm(taskSpec, java);
        });
        builder.add(taskSpec);
        probe(taskSpec, "after", objects, session -> {
            if (!results.containsKey(taskSpec.id())) {
                report(taskSpec, verifier.compareWithin(session, objects, tolerance), Outcome.WITHIN_TOLERANCE);
            }
        });
    }

    /** Runs an ordinary task as Java, or else records why it stays unchecked. */
    private void tryOnJvm(TaskSpec.OrdinaryTask taskSpec, Task java) {
        Optional<Object> opaque = taskSpec.buffers()
                .filter(it -> HostData.of(it).isEmpty() && builder.isWritten(it))
                .findFirst();
        if (opaque.isPresent()) {
            unchecked(taskSpec, "it takes a " + opaque.get().getClass().getSimpleName() + " that the device writes");
        } else if (taskSpec.buffers().noneMatch(builder::isWritten)) {
            unchecked(taskSpec, "it writes nothing");
        } else {
            try {
                verifier.predict(
                                java,
                                GraphSpec.setOf(comparable(taskSpec).stream().filter(builder::isWritten)))
                        .ifPresent(race -> raced(taskSpec, race));
            } catch (KernelException e) {
                if (!(e.getCause() instanceof JvmContext.Unsupported why)) {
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

    /** Equal results do not excuse a race, so this stands whatever the comparison finds. */
    private void raced(TaskSpec taskSpec, String race) {
        results.put(taskSpec.id(), new Result(taskSpec.id(), Outcome.DIFFERENT, race));
    }

    private void unchecked(TaskSpec taskSpec, String why) {
        results.putIfAbsent(taskSpec.id(), new Result(taskSpec.id(), Outcome.UNCHECKED, why));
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
        results.putIfAbsent(taskSpec.id(), new Result(taskSpec.id(), outcome, comparison.summary() + fix));
    }
}
