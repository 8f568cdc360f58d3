package dev.texel.device.cpu.batch;

import java.time.Duration;
import java.util.ArrayList;
import java.util.List;

/**
 * Gets stages compiled without running a kernel through them, which would take a hundred times too long until
 * then. The JIT counts calls, so most are made with no lanes; the rest, on a scrap batch, show it the loop and show us
 * whether it has finished. Stages in branches that a kernel seldom takes are compiled as well.
 */
final class JitWarmup {
    /** A load in every lane takes as long as so many vector operations. */
    static final int OPERATIONS_PER_LOAD = 4;

    private static final int EMPTY_CALLS = 400;
    private static final int LANES = 64;
    private static final Duration PAUSE = Duration.ofMillis(2);
    private static final Duration PATIENCE = Duration.ofSeconds(10);

    /** Over those lanes, a compiled operation takes 2 to 10 ns, and one on boxed vectors well over 100. */
    private static final int NANOS_PER_OPERATION = 25;

    private static final int NANOS_PER_CALL = 250;

    private final List<Cold> cold = new ArrayList<>();

    private record Cold(Batch.Stage stage, int operations) {
        boolean warmUp(Batch scrap) {
            for (int call = 0; call < EMPTY_CALLS; call++) {
                scrap.run(stage, 0);
            }
            scrap.fillWithOnes();
            scrap.run(stage, 1);
            long start = System.nanoTime();
            scrap.run(stage, LANES);
            return System.nanoTime() - start < NANOS_PER_CALL + (long) NANOS_PER_OPERATION * operations;
        }
    }

    void add(Batch.Stage stage, int operations) {
        cold.add(new Cold(stage, operations));
    }

    /** The JIT takes one stage at a time, so only the first few are called. */
    void prime(Batch scrap) throws InterruptedException {
        long progress = System.nanoTime();
        while (!cold.isEmpty() && System.nanoTime() - progress < PATIENCE.toNanos()) {
            if (cold.subList(0, Math.min(cold.size(), 8)).removeIf(stage -> stage.warmUp(scrap))) {
                progress = System.nanoTime();
            }
            Thread.sleep(PAUSE);
        }
    }
}
