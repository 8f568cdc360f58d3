package dev.texel.device.spi;

import dev.texel.device.DeviceException;
import org.jspecify.annotations.Nullable;

/**
 * Remembers the fault that ended a device's context. A driver then fails each call with an error that hides the cause,
 * or never answers, so its back end asks here first.
 */
public final class DeviceLoss {
    private volatile @Nullable String summary;

    /**
     * Notes the fault, and returns the exception that explains it.
     *
     * @param device its name
     * @param cause what happened, in plain words
     * @param report what the driver said
     */
    public DeviceException note(String device, String cause, String report) {
        summary = "%s was lost earlier: %s".formatted(device, report);
        return DeviceException.fatal("%s is lost until the program restarts: %s; %s".formatted(device, cause, report));
    }

    public boolean hasHappened() {
        return summary != null;
    }

    /** Throws a fatal {@link DeviceException} if the device is lost. Passing allocates nothing. */
    public void requireUsable() {
        String lost = summary;
        if (lost != null) {
            throw DeviceException.fatal(lost);
        }
    }
}
