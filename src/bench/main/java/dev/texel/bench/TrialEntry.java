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
        ONE_CORE("cpu"),
        /** As on an x86 processor without AVX-512. A peer's native code still uses all that the processor has. */
        ALL_CORES_AVX2("cpu"),
        ONE_CORE_AVX2("cpu");

        final String device;

        Setting(String device) {
            this.device = device;
        }

        /** Returns the options of the trial's own JVM. */
        String[] jvmOptions() {
            return switch (this) {
                case ONE_CORE -> new String[] {"-Dtexel.threads=1"};
                case ALL_CORES_AVX2 -> new String[] {"-XX:UseAVX=2"};
                case ONE_CORE_AVX2 -> new String[] {"-Dtexel.threads=1", "-XX:UseAVX=2"};
                default -> new String[0];
            };
        }

        boolean isTimedByGpu() {
            return this == GPU || this == GPU_FROM_COLD || this == OPENCL;
        }
    }

    String name() {
        return work + "/" + implementation;
    }
}
