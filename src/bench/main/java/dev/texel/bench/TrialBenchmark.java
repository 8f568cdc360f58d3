package dev.texel.bench;

import dev.texel.data.Format;
import dev.texel.data.Image;
import dev.texel.device.Device;
import dev.texel.kernel.Graph;
import dev.texel.kernel.Task;
import dev.texel.texture.Sampler;
import dev.texel.texture.Texture2D;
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
 * Runs one {@link TrialEntry} under JMH. JMH's own score is the host's time for a call; the figure that counts, such as
 * a GPU's time by its events, is the secondary result {@code medianMs}.
 */
@State(Scope.Thread)
@BenchmarkMode(Mode.AverageTime)
@OutputTimeUnit(TimeUnit.MILLISECONDS)
@SuppressWarnings("NullAway.Init") // JMH calls the set-up.
public class TrialBenchmark {
    /** Enough for a GPU to have chosen its launch shapes. */
    private static final int SETTLING_RUNS = 300;

    /** Enough for the JIT to have compiled all of a kernel's vector code. */
    private static final Duration SETTLING_TIME = Duration.ofSeconds(6);

    private static final int WARMING_RUNS = 20_000;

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
        TrialEntry chosen = TrialCatalogue.entries().stream()
                .filter(known -> known.name().equals(entry))
                .findFirst()
                .orElseThrow(() -> new IllegalArgumentException("no benchmark is named " + entry));
        device = Device.open(chosen.setting().device);
        if (chosen.setting() == TrialEntry.Setting.GPU) {
            warmTheHost();
        }
        trial = chosen.prepare().apply(device);
        Instant enough = Instant.now().plus(SETTLING_TIME);
        int mostRuns = chosen.setting().device.equals("cuda") ? SETTLING_RUNS : Integer.MAX_VALUE;
        for (int run = 0; run < mostRuns && Instant.now().isBefore(enough); run++) {
            double _ = trial.milliseconds().getAsDouble();
        }
    }

    /** A GPU's time includes the host's work to make the launch, so the JIT must first have compiled that code. */
    private void warmTheHost() {
        Texture2D texture = Texture2D.of(Image.of(Format.FLOAT, 8, 8), Sampler.linear());
        Graph small = Graph.of(Task.fill(Image.of(Format.FLOAT, 8, 8), (x, y) -> texture.sample(x, y)));
        for (int run = 0; run < WARMING_RUNS; run++) {
            device.time(small);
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
