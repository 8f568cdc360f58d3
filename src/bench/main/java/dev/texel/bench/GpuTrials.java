package dev.texel.bench;

import dev.texel.bench.TrialEntry.Setting;
import dev.texel.device.Device;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Runs the trials that one GPU times, checks their outputs, and gives their figures. */
final class GpuTrials implements AutoCloseable {
    private final String deviceName;
    private final boolean verifies;
    private final GpuTimer timer;
    private @Nullable Floor floor;

    GpuTrials(String deviceName, boolean quick, boolean verifies) {
        this.verifies = verifies;
        this.deviceName = deviceName;
        this.timer = new GpuTimer(deviceName, quick);
    }

    /** Each trial has a device of its own, whose closing frees the trial's data on the GPU. */
    List<Figure> run(TrialEntry entry) {
        try (Device device = Device.open(deviceName)) {
            Trial trial = entry.prepare().apply(device);
            GpuTimer.Times times = timer.time(trial);
            // The output is checked after the measurement, so that it comes from the tuned code.
            OutputSample sample = trial.sample().get();
            if (verifies) {
                trial.check().run();
            }
            List<Figure> figures = new ArrayList<>();
            figures.add(new Figure(entry.work(), entry.implementation(), times.tuned(), sample));
            if (entry.setting() == Setting.GPU_FROM_COLD) {
                figures.add(new Figure(entry.work(), entry.implementation() + Figure.SECOND_RUN, times.secondRun()));
            }
            trial.cost().ifPresent(cost -> figures.add(floor(device).of(entry.work(), cost)));
            return figures;
        } finally {
            System.gc(); // frees the data's copies on the host
        }
    }

    private Floor floor(Device device) {
        if (floor == null) {
            floor = Floor.measure(device, timer, 8192);
        }
        return floor;
    }

    @Override
    public void close() {
        timer.close();
    }
}
