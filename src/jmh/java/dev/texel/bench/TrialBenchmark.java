package dev.texel.bench;

import dev.texel.device.Device;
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
 * Runs one {@link Entry} under JMH. JMH's own score is the host's time for a call; the figure that counts, such as a
 * GPU's time by its events, is the secondary result {@code medianMs}.
 */
@State(Scope.Thread)
@BenchmarkMode(Mode.AverageTime)
@OutputTimeUnit(TimeUnit.MILLISECONDS)
@SuppressWarnings("NullAway.Init") // JMH calls the set-up.
public class TrialBenchmark {
    /** Enough for a GPU to have chosen its launch shapes. */
    private static final int SETTLING_RUNS = 130;

    private static final double SETTLING_MILLISECONDS = 3000;

    @Param("rotate-f32-8192/texel")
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
        Entry chosen = Catalogue.entries().stream()
                .filter(known -> known.name().equals(entry))
                .findFirst()
                .orElseThrow(() -> new IllegalArgumentException("no benchmark is named " + entry));
        device = Device.open(chosen.setting().device);
        trial = chosen.prepare().apply(device);
        double spent = 0;
        for (int run = 0; run < SETTLING_RUNS && spent < SETTLING_MILLISECONDS; run++) {
            spent += Trial.wallClock(trial.milliseconds()::getAsDouble);
        }
    }

    @Benchmark
    public void run(Times times) {
        times.samples.add(trial.milliseconds().getAsDouble());
    }

    /** The output is checked last, so that it is the tuned code's. */
    @TearDown(Level.Trial)
    public void check() {
        try (Device _ = device) {
            trial.check().run();
        }
    }
}
