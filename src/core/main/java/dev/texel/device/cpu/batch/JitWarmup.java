package dev.texel.device.cpu.batch;

import java.time.Duration;
import java.util.ArrayList;
import java.util.List;

/**
 * Has the JIT compile stages before a kernel runs them, since until then they are a hundred times slower. The JIT
 * counts calls, so most are made with no lanes. The others run on a scratch batch, which lets the JIT profile the loop,
 * and their time shows whether it has finished. Stages in branches that a kernel seldom takes are compiled as well.
 */
final class JitWarmup {
    /** A load in every lane takes as long as this many vector operations. */
    static final int OPERATIONS_PER_LOAD = 4;

    private static final int EMPTY_CALLS = 400;
    private static final int LANES = 64;
    private static final Duration PAUSE = Duration.ofMillis(2);
    private static final Duration TIMEOUT = Duration.ofSeconds(10);

    /** Over {@link #LANES} lanes, a compiled operation takes 2 to 10 ns, and one on boxed vectors well over 100. */
    private static final int NANOS_PER_OPERATION = 25;

    private static final int NANOS_PER_CALL = 250;

    private final List<Cold> cold = new ArrayList<>();

    private record Cold(Batch.Stage stage, int operations) {
        boolean warmUp(Batch scratch) {
            for (int call = 0; call < EMPTY_CALLS; call++) {
                scratch.run(stage, 0);
            }
            scratch.fillWithOnes();
            scratch.run(stage, 1);
            long start = System.nanoTime();
            scratch.run(stage, LANES);
            return System.nanoTime() - start < NANOS_PER_CALL + (long) NANOS_PER_OPERATION * operations;
        }
    }

    void add(Batch.Stage stage, int operations) {
        cold.add(new Cold(stage, operations));
    }

    /** The JIT takes one stage at a time, so only the first few are called. */
    void warmUp(Batch scratch) throws InterruptedException {
        long progress = System.nanoTime();
        while (!cold.isEmpty() && System.nanoTime() - progress < TIMEOUT.toNanos()) {
            if (cold.subList(0, Math.min(cold.size(), 8)).removeIf(stage -> stage.warmUp(scratch))) {
                progress = System.nanoTime();
            }
            Thread.sleep(PAUSE);
        }
    }
}
