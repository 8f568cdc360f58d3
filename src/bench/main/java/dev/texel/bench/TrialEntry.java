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
     * Where a trial runs. Those that the GPU does not time depend on the JIT, and so get a JVM of their own.
     */
    enum Setting {
        GPU("cuda"),
        /** On the GPU, where the second run is reported too, since most programs never make enough runs to be tuned. */
        GPU_FROM_COLD("cuda"),
        OPENCL("opencl"),
        GPU_HOST("cuda"),
        ALL_CORES("cpu"),
        ONE_CORE("cpu");

        final String device;

        Setting(String device) {
            this.device = device;
        }

        boolean isTimedByGpu() {
            return this == GPU || this == GPU_FROM_COLD || this == OPENCL;
        }
    }

    String name() {
        return work + "/" + implementation;
    }
}
