package dev.texel.device.cpu;

import dev.texel.device.Availability;
import dev.texel.device.DeviceException;
import dev.texel.device.spi.HostLimits;
import org.jspecify.annotations.Nullable;

/** What the system properties ask of a device when it is opened. */
record Settings(int threads) {
    private static final int MOST_THREADS = 4096;

    static Settings fromProperties() {
        return new Settings(threads(System.getProperty("texel.threads")));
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

    Availability.Present describe() {
        return new Availability.Present(CpuDriver.KIND, threads + " threads", HostLimits.MODEL);
    }
}
