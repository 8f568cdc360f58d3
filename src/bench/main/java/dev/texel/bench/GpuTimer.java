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
import java.util.stream.DoubleStream;

/** Times trials on a GPU. Its own clock does the timing, so all trials can share this JVM, and need no JMH. */
final class GpuTimer implements AutoCloseable {
    /** Enough for a GPU to have chosen its launch shapes. */
    private static final int SETTLING_RUNS = 300;

    /** Enough where each launch takes over 4 ms. */
    private static final int SLOW_SETTLING_RUNS = 120;

    private static final int WARMING_RUNS = 20_000;
    private static final int FEWEST_RUNS = 5;
    private static final Duration MEASURING_TIME = Duration.ofMillis(50);

    /** Stays open, so that the driver keeps its context from one trial to the next. */
    private final Device device;

    private final Duration settlingTime;

    /** A trial's times, in milliseconds. */
    record Times(double secondRun, double tuned) {}

    GpuTimer(String deviceName, boolean quick) {
        this.device = Device.open(deviceName);
        this.settlingTime = Duration.ofSeconds(quick ? 3 : 12);
        warmTheHost();
    }

    /** A GPU's time includes the host's work to make the launch, so the JIT must first have compiled that code. */
    private void warmTheHost() {
        Texture2D texture = Texture2D.of(Image.of(Format.FLOAT, 8, 8), Sampler.linear());
        Graph small = Graph.of(Task.fill(Image.of(Format.FLOAT, 8, 8), (x, y) -> texture.sample(x, y)));
        for (int run = 0; run < WARMING_RUNS; run++) {
            device.time(small);
        }
    }

    /** Times a trial that has not run yet. */
    Times time(Trial trial) {
        double _ = trial.milliseconds().getAsDouble();
        double secondRun = trial.milliseconds().getAsDouble();
        // A deadline on the clock could pass while a slow host is still compiling the tuner's tiles.
        double settlingRuns =
                Math.clamp(Trial.milliseconds(settlingTime) / secondRun, SLOW_SETTLING_RUNS, SETTLING_RUNS);
        for (int runs = 0; runs < settlingRuns; runs += trial.repeats()) {
            double _ = trial.milliseconds().getAsDouble();
        }
        DoubleStream.Builder times = DoubleStream.builder();
        Instant measured = Instant.now().plus(MEASURING_TIME);
        for (int runs = 0; runs < FEWEST_RUNS || Instant.now().isBefore(measured); runs++) {
            times.add(trial.milliseconds().getAsDouble());
        }
        return new Times(secondRun, Figure.median(times.build().toArray()));
    }

    @Override
    public void close() {
        device.close();
    }
}
