package dev.texel.examples.tornado;

import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import uk.ac.manchester.tornado.api.TornadoExecutionPlan;

/**
 * The median times of two plans' executions, in microseconds. The plans take turns, so that a drift in the GPU's clock
 * or in the JVM's compiled code is the same for both.
 */
record Race(double texel, double stock) {
    /** With eager tuning, Texel has found its launch shapes after about 200 executions. */
    private static final int TUNING_EXECUTIONS = 300;

    private static final Duration LONGEST_TUNING = Duration.ofSeconds(8);
    private static final Duration WARM_UP = Duration.ofSeconds(2);
    private static final Duration LAP = Duration.ofMillis(300);

    /** Most of a turn's executions find the caches as their own plan has left them. */
    private static final int TURN = 10;

    static Race between(TornadoExecutionPlan texel, TornadoExecutionPlan stock) {
        long spent = 0;
        for (int i = 0; i < TUNING_EXECUTIONS && spent < LONGEST_TUNING.toNanos(); i++) {
            spent += nanosOf(texel);
        }
        Race _ = lap(texel, stock);
        return lap(texel, stock);
    }

    /** Executes two small plans until the JVM has compiled what each does on the host, as in a program that has run a while. */
    static void warmUp(TornadoExecutionPlan texel, TornadoExecutionPlan stock) {
        long spent = 0;
        while (spent < WARM_UP.toNanos()) {
            spent += nanosOf(texel) + nanosOf(stock);
        }
    }

    private static Race lap(TornadoExecutionPlan texel, TornadoExecutionPlan stock) {
        List<Long> texelTimes = new ArrayList<>();
        List<Long> stockTimes = new ArrayList<>();
        long start = System.nanoTime();
        do {
            Stream.generate(() -> nanosOf(texel)).limit(TURN).forEach(texelTimes::add);
            Stream.generate(() -> nanosOf(stock)).limit(TURN).forEach(stockTimes::add);
        } while (System.nanoTime() - start < LAP.toNanos());
        return new Race(medianMicros(texelTimes), medianMicros(stockTimes));
    }

    static long nanosOf(TornadoExecutionPlan plan) {
        long start = System.nanoTime();
        plan.execute();
        return System.nanoTime() - start;
    }

    private static double medianMicros(List<Long> nanos) {
        return nanos.stream().sorted().toList().get(nanos.size() / 2) / 1e3;
    }
}
