package dev.texel.device.cpu;

import dev.texel.device.Availability;
import dev.texel.device.DeviceException;
import dev.texel.device.cpu.batch.VectorApi;
import dev.texel.device.spi.HostLimits;
import org.jspecify.annotations.Nullable;

/** What the system properties ask of a device when it is opened. */
record CpuSettings(int threads, Form form) {
    private static final int MOST_THREADS = 4096;

    /** The code that runs kernels. */
    enum Form {
        /** Whichever is faster at the time. */
        AUTO,
        SCALAR,
        VECTOR
    }

    static CpuSettings fromProperties() {
        return parse(System.getProperty("texel.threads"), System.getProperty("texel.cpu", "auto"));
    }

    static CpuSettings parse(@Nullable String threads, String form) {
        return new CpuSettings(threads(threads), form(form));
    }

    private static int threads(@Nullable String property) {
        if (property == null) {
            return Runtime.getRuntime().availableProcessors();
        }
        int threads = property.matches("\\d{1,9}") ? Integer.parseInt(property) : 0;
        if (threads < 1 || threads > MOST_THREADS) {
            throw new DeviceException(
                    "texel.threads is \"%s\": give a number from 1 to %d".formatted(property, MOST_THREADS));
        }
        return threads;
    }

    private static Form form(String property) {
        return switch (property) {
            case "auto" -> VectorApi.isAllowed() ? Form.AUTO : Form.SCALAR;
            case "scalar" -> Form.SCALAR;
            case "vector" -> {
                if (VectorApi.load().isEmpty()) {
                    throw new DeviceException(
                            "texel.cpu is \"vector\", but this JVM has no vectors: start it with --add-modules jdk.incubator.vector");
                }
                yield Form.VECTOR;
            }
            default -> throw new DeviceException("texel.cpu is \"%s\": use auto, scalar or vector".formatted(property));
        };
    }

    Availability.Present describe() {
        String vectors = form != Form.SCALAR
                ? "vector instructions"
                : VectorApi.isAllowed()
                        ? "scalar code"
                        : "scalar code; --add-modules jdk.incubator.vector makes it faster";
        return new Availability.Present(
                CpuDriver.KIND, threads + (threads == 1 ? " thread, " : " threads, ") + vectors, HostLimits.MODEL);
    }
}
