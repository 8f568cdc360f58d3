package dev.texel.kernel;

import java.io.Serial;

/**
 * A kernel does what no GPU can, and was not launched. The message gives the cause, what to write instead, and the
 * chain of calls with their files and lines.
 *
 * {@snippet :
 * Task refused = Task.forEach(4, i -> System.out.println(i));
 * }
 */
public final class KernelRefusedException extends RuntimeException {
    @Serial
    private static final long serialVersionUID = 1;

    /** Makes the exception. */
    public KernelRefusedException(String message) {
        super(message);
    }
}
