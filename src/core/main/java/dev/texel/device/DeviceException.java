package dev.texel.device;

import java.io.Serial;

/**
 * A device is missing, its driver failed, or a task needs more than it has. The message gives the cause in one line.
 *
 * {@snippet :
 * try (Device device = Device.open("cuda")) {
 *     System.out.println(device);
 * } catch (DeviceException missing) {
 *     System.out.println(missing.getMessage());
 * }
 * }
 */
public sealed class DeviceException extends RuntimeException permits DeviceMemoryException {
    @Serial
    private static final long serialVersionUID = 1;

    private final boolean fatal;

    /** Makes the exception. */
    public DeviceException(String message) {
        super(message);
        this.fatal = false;
    }

    /** Makes the exception with its cause, and is fatal if that is. */
    public DeviceException(String message, Throwable cause) {
        super(message, cause);
        this.fatal = cause instanceof DeviceException device && device.fatal;
    }

    private DeviceException(String message, boolean fatal) {
        super(message);
        this.fatal = fatal;
    }

    /** Makes the exception of a device that is {@linkplain #isFatal() lost}. */
    public static DeviceException fatal(String message) {
        return new DeviceException(message, true);
    }

    /**
     * Returns whether the device is lost for good, as after a launch that its driver killed. What only the device held
     * is gone, and all later work on it fails at once, so a batch should stop. The device can still be closed.
     */
    public boolean isFatal() {
        return fatal;
    }
}
