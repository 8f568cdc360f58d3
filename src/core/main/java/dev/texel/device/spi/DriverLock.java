package dev.texel.device.spi;

import java.io.Serial;
import java.util.concurrent.locks.ReentrantLock;

/** The lock of an {@link Accelerator}, which can tell who is waiting for the device. */
final class DriverLock extends ReentrantLock {
    @Serial
    private static final long serialVersionUID = 1;

    private final transient Cancellation cancellation;

    DriverLock(Cancellation cancellation) {
        this.cancellation = cancellation;
    }

    @Override
    public void lock() {
        if (!tryLock()) {
            cancellation.await(this::lockInterruptibly);
        }
    }

    /** Tells whether a thread holds this lock or waits for it. */
    boolean isUsedBy(Thread thread) {
        return thread.equals(getOwner()) || hasQueuedThread(thread);
    }
}
