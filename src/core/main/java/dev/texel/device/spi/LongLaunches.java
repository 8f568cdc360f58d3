package dev.texel.device.spi;

import java.util.concurrent.CountDownLatch;
import org.jspecify.annotations.Nullable;

/**
 * Keeps other threads out of an {@link Accelerator}'s driver while its queue holds a launch that may never end. Nothing
 * could end their waits in there, so a thread of its own waits in their place. Only one thread at a time therefore has
 * such launches queued.
 */
final class LongLaunches {
    private final Runnable settle;
    private volatile @Nullable Thread launcher;
    private @Nullable Settling settling;

    private final class Settling implements Runnable {
        final CountDownLatch done = new CountDownLatch(1);
        volatile @Nullable RuntimeException failure;

        @Override
        public void run() {
            try {
                settle.run();
            } catch (RuntimeException e) {
                failure = e;
            } finally {
                done.countDown();
            }
        }
    }

    /** @param settle waits for the queue, and calls {@link #noteEnded} */
    LongLaunches(Runnable settle) {
        this.settle = settle;
    }

    void noteLaunch() {
        launcher = Thread.currentThread();
    }

    void noteEnded() {
        launcher = null;
    }

    boolean areAnotherThreads() {
        Thread thread = launcher;
        return thread != null && !thread.equals(Thread.currentThread());
    }

    /** Waits for the long launches that another thread has queued so far, if any. */
    void awaitOthers(String device, Patience patience) {
        if (areAnotherThreads()) {
            Settling wait = settling();
            patience.await(device, wait.done::await);
            RuntimeException failure = wait.failure;
            if (failure != null) {
                throw failure;
            }
        }
    }

    private synchronized Settling settling() {
        if (settling == null || settling.done.getCount() == 0) {
            settling = new Settling();
            Supervisor.aside(settling);
        }
        return settling;
    }
}
