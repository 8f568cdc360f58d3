package dev.texel.spark;

import dev.texel.device.Device;
import dev.texel.device.DeviceException;
import dev.texel.device.Filtering;
import java.io.Serializable;
import java.util.Optional;

/**
 * How each task computes.
 *
 * @param memory the budget of one task; 0 for the default
 */
record TaskSettings(String device, Filtering filtering, long memory, boolean verifies) implements Serializable {
    static final TaskSettings DEFAULTS = new TaskSettings("auto", Filtering.REPRODUCIBLE, 0, false);

    private static final long MEMORY_PER_CORE = 1L << 29;

    static void checkDevice(String name) {
        if (!name.matches("auto|(cuda|opencl|cpu|reference)(:\\d{1,6})?")) {
            throw new IllegalArgumentException(
                    "each of Spark's executors opens one device: use auto, cuda, opencl, cpu or reference, not "
                            + name);
        }
    }

    long memoryFor(int cores) {
        return memory > 0 ? memory : MEMORY_PER_CORE * cores;
    }

    /** Opens the device, on the GPU whose address Spark has given the task, if it has given one. */
    Device open(Optional<String> gpu) {
        if (gpu.isEmpty() || !device.matches("auto|cuda|opencl")) {
            return Device.open(device, filtering);
        }
        String number = gpu.get();
        if (!number.matches("\\d{1,6}")) {
            throw new DeviceException(
                    "Spark calls the task's GPU \"%s\": have its discovery script give numbers".formatted(number));
        }
        try {
            return Device.open((device.equals("auto") ? "cuda" : device) + ":" + number, filtering);
        } catch (DeviceException noCuda) {
            if (!device.equals("auto") || noCuda.isFatal()) {
                throw noCuda;
            }
            try {
                return Device.open("opencl:" + number, filtering);
            } catch (DeviceException noOpenCl) {
                throw new DeviceException(noCuda.getMessage() + "; " + noOpenCl.getMessage(), noOpenCl);
            }
        }
    }
}
