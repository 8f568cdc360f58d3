package dev.texel.bench;

import dev.texel.device.Device;
import java.util.function.Function;

/** A {@link Trial} before its data is made, under the names that reports give it. */
record TrialEntry(String work, String implementation, Setting setting, Function<Device, Trial> prepare) {
    /** Where a trial runs. What depends on the JIT has a JVM of its own. */
    enum Setting {
        GPU("cuda"),
        GPU_HOST("cuda"),
        ALL_CORES("cpu"),
        ONE_CORE("cpu");

        final String device;

        Setting(String device) {
            this.device = device;
        }
    }

    String name() {
        return work + "/" + implementation;
    }
}
