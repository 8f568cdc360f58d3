package dev.texel.bench;

import dev.texel.device.Device;
import java.time.Duration;
import java.time.Instant;
import java.util.concurrent.TimeUnit;
import java.util.stream.DoubleStream;
import org.openjdk.jmh.annotations.AuxCounters;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.BenchmarkMode;
import org.openjdk.jmh.annotations.Level;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.annotations.OutputTimeUnit;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.TearDown;

/**
 * Runs one {@link TrialEntry} that the host times, under JMH. JMH's own score is the time for a whole call; the figure
 * that counts is the secondary result {@code medianMs}.
 */
@State(Scope.Thread)
@BenchmarkMode(Mode.AverageTime)
@OutputTimeUnit(TimeUnit.MILLISECONDS)
@SuppressWarnings("NullAway.Init") // JMH calls the set-up.
public class TrialBenchmark {
    /** Enough for the JIT to have compiled all of a kernel's vector code. */
    private static final Duration SETTLING_TIME = Duration.ofSeconds(6);

    /** Enough for it to have compiled the code that launches a kernel. */
    private static final int SETTLING_LAUNCHES = 150_000;

    @Param("rotate-f32-4096/texel-cpu")
    public String entry;

    private Device device;
    private Trial trial;

    /** The times of one iteration. */
    @State(Scope.Thread)
    @AuxCounters(AuxCounters.Type.EVENTS)
    public static class Times {
        private DoubleStream.Builder samples = DoubleStream.builder();

        public double medianMs() {
            double[] all = samples.build().toArray();
            samples = DoubleStream.builder();
            return Figure.median(all);
        }
    }

    @Setup(Level.Trial)
    public void prepare() {
        TrialEntry chosen = TrialCatalogue.entries().stream()
                .filter(known -> known.name().equals(entry))
                .findFirst()
                .orElseThrow(() -> new IllegalArgumentException("no benchmark is named " + entry));
        device = Device.open(chosen.setting().device);
        trial = chosen.prepare().apply(device);
        Instant enough = Instant.now().plus(SETTLING_TIME);
        int mostRuns = chosen.setting() == TrialEntry.Setting.GPU_HOST ? SETTLING_LAUNCHES : Integer.MAX_VALUE;
        for (int runs = 0; runs < mostRuns && Instant.now().isBefore(enough); runs += trial.repeats()) {
            double _ = trial.milliseconds().getAsDouble();
        }
    }

    @Benchmark
    public void run(Times times) {
        times.samples.add(trial.milliseconds().getAsDouble());
    }

    /** The output is checked after the measurement, so that it comes from the tuned code. */
    @TearDown(Level.Trial)
    public void check() {
        try (Device _ = device) {
            trial.check().run();
        }
    }
}
