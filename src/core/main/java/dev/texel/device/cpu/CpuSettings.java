package dev.texel.device.cpu;

import dev.texel.device.Availability;
import dev.texel.device.DeviceException;
import dev.texel.device.cpu.batch.VectorApi;
import dev.texel.device.spi.DeviceSettings;
import dev.texel.device.spi.HostLimits;
import java.time.Duration;

/**
 * The {@link DeviceSettings} of the {@code cpu} device, parsed and checked.
 *
 * @param scalarTime how long a kernel runs as scalar code before vector code is made
 */
record CpuSettings(int threads, Form form, Duration scalarTime) {
    private static final int MOST_THREADS = 4096;
    private static final int DEFAULT_SCALAR_MILLIS = 100;

    /** The code that runs kernels. */
    enum Form {
        /** Whichever is faster at the time. */
        AUTO,
        SCALAR,
        VECTOR
    }

    /** Throws a {@link DeviceException} that gives the fix if a value is bad. */
    static CpuSettings of(DeviceSettings settings) {
        return new CpuSettings(
                settings.get(DeviceSettings.Key.THREADS)
                        .map(CpuSettings::threads)
                        .orElseGet(Runtime.getRuntime()::availableProcessors),
                form(settings.get(DeviceSettings.Key.CPU_CODE).orElse("auto")),
                Duration.ofMillis(settings.get(DeviceSettings.Key.SCALAR_MILLIS)
                        .map(CpuSettings::scalarMillis)
                        .orElse(DEFAULT_SCALAR_MILLIS)));
    }

    /** This setting affects only speed, so what is not a number is ignored. */
    private static int scalarMillis(String text) {
        try {
            return Math.max(1, Integer.decode(text));
        } catch (NumberFormatException _) {
            return DEFAULT_SCALAR_MILLIS;
        }
    }

    private static int threads(String text) {
        int threads = text.matches("\\d{1,9}") ? Integer.parseInt(text) : 0;
        if (threads < 1 || threads > MOST_THREADS) {
            throw new DeviceException(
                    "texel.threads is \"%s\": give a number from 1 to %d".formatted(text, MOST_THREADS));
        }
        return threads;
    }

    private static Form form(String text) {
        return switch (text) {
            case "auto" -> VectorApi.isAllowed() ? Form.AUTO : Form.SCALAR;
            case "scalar" -> Form.SCALAR;
            case "vector" -> {
                if (VectorApi.load().isEmpty()) {
                    throw new DeviceException(
                            "texel.cpu is \"vector\", but this JVM has no vectors: start it with --add-modules jdk.incubator.vector");
                }
                yield Form.VECTOR;
            }
            default -> throw new DeviceException("texel.cpu is \"%s\": use auto, scalar or vector".formatted(text));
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
