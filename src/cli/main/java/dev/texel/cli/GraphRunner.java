package dev.texel.cli;

import dev.texel.device.Device;
import dev.texel.device.Verification;
import dev.texel.kernel.Graph;
import dev.texel.ops.ChunkExecutor;
import java.util.Collections;
import java.util.List;
import java.util.Set;
import java.util.SortedSet;
import java.util.TreeSet;
import java.util.WeakHashMap;
import java.util.function.Consumer;
import java.util.function.DoubleConsumer;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Runs the graphs that make one result, such as a picture's chunks, and verifies and prints them if that was asked. */
final class GraphRunner implements Consumer<Graph> {
    private final CommandContext context;
    private final DebugOptions debug;
    private final Set<Graph> seen = Collections.synchronizedSet(Collections.newSetFromMap(new WeakHashMap<>()));
    private final SortedSet<String> verified = new TreeSet<>();
    private long compared;
    private @Nullable Verification worst;

    GraphRunner(CommandContext context, DebugOptions debug) {
        this.context = context;
        this.debug = debug;
    }

    @Override
    public void accept(Graph graph) {
        run(context.device(), graph);
    }

    private void run(Device device, Graph graph) {
        context.checkInterruption();
        if (debug.printKernel && seen.add(graph)) {
            context.print(device, graph);
        }
        if (debug.verify) {
            recordOrFail(device, device.verify(graph));
        } else {
            device.run(graph);
        }
    }

    private synchronized void recordOrFail(Device device, Verification verification) {
        if (!verification.isWithinBound()) {
            throw new CommandFailedException(verification.toString());
        }
        verified.add(device.name());
        compared += verification.compared();
        if (!verification.isIdentical()
                && (worst == null || verification.largestDifference() > worst.largestDifference())) {
            worst = verification;
        }
    }

    /** Returns an executor whose chunks this runs. It waits for the device only once it has something to run. */
    ChunkExecutor executor(MemoryBudget.Share share, DoubleConsumer progress) {
        List<Consumer<Graph>> runners = IntStream.range(0, context.deviceCount())
                .<Consumer<Graph>>mapToObj(i -> graph -> run(context.devices().get(i), graph))
                .toList();
        return share.limit(context.executor().withRunners(runners), runners.size())
                .withProgress(fraction -> {
                    context.checkInterruption();
                    progress.accept(fraction);
                });
    }

    /** Prints what was made, with the outcome of verifying it. */
    void report(String result) {
        context.terminal().say(debug.verify ? result + "; " + verdict() : result);
    }

    /** Returns the outcome of verifying, or nothing if that was not asked for. */
    String remark() {
        return debug.verify ? verdict() : "";
    }

    private synchronized String verdict() {
        return worst != null
                ? worst.toString()
                : "identical bits: %,d elements on %s match the reference"
                        .formatted(
                                compared,
                                verified.isEmpty() ? context.device().name() : String.join(" and ", verified));
    }
}
