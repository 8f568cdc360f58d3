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

    /** Makes the exception. */
    public DeviceException(String message) {
        super(message);
    }

    /** Makes the exception with its cause. */
    public DeviceException(String message, Throwable cause) {
        super(message, cause);
    }
}
