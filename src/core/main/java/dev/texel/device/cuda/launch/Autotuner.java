package dev.texel.device.cuda.launch;

import dev.texel.device.cuda.driver.CudaStopwatch;
import dev.texel.device.cuda.texture.TextureResource;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.IntStream;

/**
 * Finds the best shape for a program at one size of launch, by timing the launches that are asked for anyway. Each heat
 * runs its candidates in turn, several times over. Until the GPU has reached its end, launches take the best so far.
 */
final class Autotuner {
    /** A program that runs only a few times would not repay the compiling. By now its textures are promoted, too. */
    static final int LAUNCHES_BEFORE_TUNING = TextureResource.USES_BEFORE_PROMOTION + 4;

    static final int ROUNDS = 3;

    private final CudaStopwatch stopwatch;
    private final List<Heat> heats;
    private final Consumer<LaunchShape> whenDone;
    private final List<CudaStopwatch.Lap> laps = new ArrayList<>();
    private List<LaunchShape> candidates = List.of();
    private LaunchShape best;
    private int launches;
    private int heatsOver;

    /** Gives the candidates, starting with the best so far. */
    interface Heat {
        List<LaunchShape> against(LaunchShape best);
    }

    Autotuner(CudaStopwatch stopwatch, LaunchShape guess, List<Heat> heats, Consumer<LaunchShape> whenDone) {
        this.stopwatch = stopwatch;
        this.best = guess;
        this.heats = heats;
        this.whenDone = whenDone;
    }

    LaunchShape best() {
        return best;
    }

    /** Returns the shape for a live launch, which must go through {@link #time} if {@link #wantsTime()}. */
    LaunchShape next() {
        if (heatsOver == heats.size() || launches++ < LAUNCHES_BEFORE_TUNING) {
            return best;
        }
        if (!candidates.isEmpty() && !wantsTime() && stopwatch.isOver(laps.getLast())) {
            endHeat();
        }
        if (candidates.isEmpty() && heatsOver < heats.size()) {
            candidates = heats.get(heatsOver).against(best);
        }
        return wantsTime() ? candidates.get(laps.size() % candidates.size()) : best;
    }

    boolean wantsTime() {
        return laps.size() < ROUNDS * candidates.size();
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
    private void endHeat() {
        List<Duration> times = laps.stream().map(stopwatch::read).toList();
        int fastest = IntStream.range(0, times.size())
                .boxed()
                .min(Comparator.comparing(times::get))
                .orElseThrow();
        best = candidates.get(fastest % candidates.size());
        laps.forEach(stopwatch::discard);
        laps.clear();
        candidates = List.of();
        if (++heatsOver == heats.size()) {
            whenDone.accept(best);
        }
    }
}
