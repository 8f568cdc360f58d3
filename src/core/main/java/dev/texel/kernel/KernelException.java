package dev.texel.kernel;

import java.io.Serial;

/**
 * A kernel failed as it ran: an index was out of range, an integer was divided by zero, or it threw. Or it was stopped,
 * by an interruption or a time limit, which is then the cause. The outputs of that run are unspecified, no other memory
 * is touched, and the device stays usable. On a GPU this is thrown later than {@code run}: when a result is read, or
 * the device is finished or closed.
 *
 * {@snippet :
 * Ints counts = Ints.allocate(4);
 * Task fails = Task.forEach(5, i -> counts.set(i, 1)); // index 4 is out of range for size 4
 * }
 */
public final class KernelException extends RuntimeException {
    @Serial
    private static final long serialVersionUID = 1;

    /** Makes the exception from the failure as the JVM would have thrown it. */
    public KernelException(String message, Throwable cause) {
        super(message, cause);
    }
}
