package dev.texel.device;

import java.io.Serial;

/**
 * A device has no room for a task's data. The task did not start, and the device stays usable.
 *
 * {@snippet :
 * try (Device device = Device.best()) {
 *     device.run(Task.fill(Floats.allocate(1 << 20), i -> i));
 * } catch (DeviceMemoryException full) {
 *     System.out.println(full.requestedBytes() - full.freeBytes() + " bytes short");
 * }
 * }
 */
public final class DeviceMemoryException extends DeviceException {
    @Serial
    private static final long serialVersionUID = 1;

    private final long requestedBytes;
    private final long freeBytes;

    /** Makes the exception. */
    public DeviceMemoryException(String device, long requestedBytes, long freeBytes) {
        super("%s is out of memory: %,d bytes were asked for and %,d are free; close data that is no longer needed"
                .formatted(device, requestedBytes, freeBytes));
        this.requestedBytes = requestedBytes;
        this.freeBytes = freeBytes;
    }

    /** Returns the size of the allocation that failed. */
    public long requestedBytes() {
        return requestedBytes;
    }

    /** Returns how much of the device's memory was free. */
    public long freeBytes() {
        return freeBytes;
    }
}
