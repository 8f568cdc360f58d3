package dev.texel.device.cuda.launch;

import dev.texel.device.cuda.driver.CudaStopwatch;
import dev.texel.device.cuda.texture.TextureResource;
import dev.texel.device.spi.LaunchShape;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.IntStream;

/**
 * Finds the best shape for a program at one size of launch, by timing the launches that are asked for anyway. Each
 * phase of the search runs its candidates in turn, {@link #ROUNDS} times over. It never waits for the GPU: until a
 * phase's timings are ready, launches use the best shape so far.
 */
final class Autotuner {
    /**
     * A program that runs only a few times would not repay any search. The wait also lets its textures be promoted
     * first, so that all candidates are timed on the same storage.
     */
    static final int LAUNCHES_BEFORE_TUNING = TextureResource.USES_BEFORE_PROMOTION + 4;

    static final int ROUNDS = 3;

    /** Little can disturb a launch that is longer than this, so each candidate is timed only once. */
    private static final Duration LONG = Duration.ofMillis(4);

    private final CudaStopwatch stopwatch;
    private final List<Phase> phases;
    private final List<CudaStopwatch.Lap> laps = new ArrayList<>();
    private List<LaunchShape> candidates = List.of();
    private LaunchShape best;
    private long launches;
    private long launchesBeforePhase = LAUNCHES_BEFORE_TUNING;
    private int rounds = ROUNDS;
    private int phasesDone;

    /**
     * One phase of the search.
     *
     * @param delay how long all launches must have taken before it starts, so that a short job does not compile for
     *     seconds to save milliseconds. The first phase has no time to go by, and cannot have one
     * @param candidates gives the shapes to time, starting with the best so far
     * @param whenDone is given the best of them
     */
    record Phase(Duration delay, Function<LaunchShape, List<LaunchShape>> candidates, Consumer<LaunchShape> whenDone) {}

    Autotuner(CudaStopwatch stopwatch, LaunchShape guess, List<Phase> phases) {
        this.stopwatch = stopwatch;
        this.best = guess;
        this.phases = phases;
    }

    LaunchShape best() {
        return best;
    }

    /** Returns the shape for a live launch, which must go through {@link #time} if {@link #wantsTime()}. */
    LaunchShape next() {
        launches++;
        if (!laps.isEmpty() && laps.size() == candidates.size() && isLong(laps.getFirst())) {
            rounds = 1;
        }
        if (!candidates.isEmpty() && !wantsTime() && stopwatch.isOver(laps.getLast())) {
            endPhase();
        }
        if (candidates.isEmpty() && phasesDone < phases.size() && launches > launchesBeforePhase) {
            candidates = phases.get(phasesDone).candidates().apply(best);
        }
        return wantsTime() ? candidates.get(laps.size() % candidates.size()) : best;
    }

    private boolean isLong(CudaStopwatch.Lap lap) {
        return stopwatch.isOver(lap) && stopwatch.read(lap).compareTo(LONG) > 0;
    }

    boolean wantsTime() {
        return laps.size() < rounds * candidates.size();
    }

    void time(Runnable launch) {
        CudaStopwatch.Lap lap = stopwatch.start();
        try {
            launch.run();
            stopwatch.stop(lap);
        } catch (RuntimeException e) {
            stopwatch.discard(lap);
            throw e;
        }
        laps.add(lap);
    }

    /** Whatever disturbs a launch only slows it, so each candidate is judged by its shortest time. */
    private void endPhase() {
        List<Duration> times = laps.stream().map(stopwatch::read).toList();
        int fastest = IntStream.range(0, times.size())
                .boxed()
                .min(Comparator.comparing(times::get))
                .orElseThrow();
        best = candidates.get(fastest % candidates.size());
        discardLaps();
        candidates = List.of();
        phases.get(phasesDone++).whenDone().accept(best);
        if (phasesDone < phases.size()) {
            long launchNanos = Math.max(times.get(fastest).toNanos(), 1);
            launchesBeforePhase = phases.get(phasesDone).delay().toNanos() / launchNanos;
        }
    }

    void discardLaps() {
        laps.forEach(stopwatch::discard);
        laps.clear();
    }
}
