package dev.texel.ops.chunk;

import dev.texel.kernel.KernelException;

/** Ends a run whose thread is interrupted, as a device does: with a {@link KernelException}, and the status still set. */
public final class Interrupts {
    private Interrupts() {}

    public static void check() {
        if (Thread.currentThread().isInterrupted()) {
            throw failure(new InterruptedException());
        }
    }

    static KernelException failure(Exception cause) {
        return new KernelException("the operation was interrupted", cause);
    }
}
