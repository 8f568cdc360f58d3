package dev.texel.device.spi;

import java.util.concurrent.CountDownLatch;
import org.jspecify.annotations.Nullable;

/**
 * Keeps other threads out of an {@link Accelerator}'s driver while its queue holds a launch that may never end. Nothing
 * could end their waits in there, so a thread of its own waits in their place. Only one thread at a time therefore has
 * such launches queued.
 */
final class LongLaunches {
    private volatile @Nullable Thread launcher;
    private @Nullable Settling settling;

    private static final class Settling {
        final CountDownLatch done = new CountDownLatch(1);
        volatile @Nullable RuntimeException failure;

        void run(Runnable settle) {
            try {
                settle.run();
            } catch (RuntimeException e) {
                failure = e;
            } finally {
                done.countDown();
            }
        }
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

    /**
     * Waits for the launches that are queued so far.
     *
     * @param settle waits for the queue, and calls {@link #noteEnded}
     */
    void await(String device, Patience patience, Runnable settle) {
        Settling wait = settling(settle);
        patience.await(device, wait.done::await);
        RuntimeException failure = wait.failure;
        if (failure != null) {
            throw failure;
        }
    }

    private synchronized Settling settling(Runnable settle) {
        if (settling == null || settling.done.getCount() == 0) {
            Settling next = new Settling();
            Supervisor.aside(() -> next.run(settle));
            settling = next;
        }
        return settling;
    }
}
