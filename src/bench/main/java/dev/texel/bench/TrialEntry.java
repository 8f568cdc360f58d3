package dev.texel.bench;

import dev.texel.device.Device;
import java.util.function.Function;

/**
 * A {@link Trial} before its data is made, under the names that reports give it.
 *
 * @param work what is computed, such as {@code rotate-f32-8192}
 * @param implementation what computes it: Texel or a peer
 */
record TrialEntry(String work, String implementation, Setting setting, Function<Device, Trial> prepare) {
    /**
     * Where a trial runs. All but {@code GPU} are timed on the host, and so depend on the JIT and get a JVM of their
     * own.
     */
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
