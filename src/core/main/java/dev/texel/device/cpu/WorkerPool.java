package dev.texel.device.cpu;

import dev.texel.device.cpu.code.Routine;
import dev.texel.device.cpu.code.Safepoint;
import dev.texel.device.spi.Cancellation;
import dev.texel.kernel.KernelException;
import java.util.concurrent.CancellationException;
import java.util.concurrent.ForkJoinPool;
import java.util.concurrent.ForkJoinTask;
import java.util.concurrent.ForkJoinWorkerThread;
import java.util.concurrent.Phaser;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;

/** The threads of a device. The caller is one of them; the others start when needed, and end when long idle. */
final class WorkerPool implements AutoCloseable {
    private final int size;
    private final ForkJoinPool helpers;
    private final Cancellation cancellation;
    private volatile @Nullable TileQueue running;
    /** The check that stops the running launch, once that is over. */
    private @Nullable Runnable armed;

    WorkerPool(int size, Cancellation cancellation) {
        this.cancellation = cancellation;
        this.size = size;
        this.helpers = new ForkJoinPool(Math.max(1, size - 1), WorkerPool::helper, null, true);
    }

    private static ForkJoinWorkerThread helper(ForkJoinPool pool) {
        ForkJoinWorkerThread thread = ForkJoinPool.defaultForkJoinWorkerThreadFactory.newThread(pool);
        thread.setName("texel-cpu");
        return thread;
    }

    int size() {
        return size;
    }

    /** Runs every tile, or throws what the first to fail threw. Either way no thread is still at work afterwards. */
    void run(String task, Tiling tiling, int threads, IntFunction<Routine> routines) {
        TileQueue queue = new TileQueue(task, tiling, threads, routines);
        running = queue;
        for (int helper = 1; helper < Math.min(threads, tiling.count()); helper++) {
            int worker = helper;
            helpers.execute(() -> queue.help(worker));
        }
        try {
            queue.lead();
        } finally {
            end();
        }
    }

    /** Arms the safepoints if the launch in progress is over, in case a thread is held up in a kernel's loop. */
    synchronized void supervise() {
        TileQueue queue = running;
        if (queue != null && armed == null && queue.isOver()) {
            armed = queue::leaveIfWorker;
            Safepoint.arm(armed);
        }
    }

    private synchronized void end() {
        running = null;
        if (armed != null) {
            Safepoint.disarm(armed);
            armed = null;
        }
    }

    @Override
    public void close() {
        helpers.shutdown();
    }

    private final class TileQueue {
        private static final int LONGEST_SHARE = 64;

        private final Thread caller = Thread.currentThread();
        private final String task;
        private final Tiling tiling;
        private final long tiles;
        private final int threads;
        private final IntFunction<Routine> routines;
        private final AtomicLong next = new AtomicLong();
        private final AtomicReference<@Nullable Throwable> failure = new AtomicReference<>();
        /** Null if the caller works alone. */
        private final @Nullable Phaser working;

        TileQueue(String task, Tiling tiling, int threads, IntFunction<Routine> routines) {
            this.task = task;
            this.tiling = tiling;
            this.tiles = tiling.count();
            this.threads = threads;
            this.routines = routines;
            this.working = threads > 1 ? new Phaser(1) : null;
        }

        void lead() {
            work(0);
            Phaser all = working;
            if (all != null) {
                int phase = all.arriveAndDeregister();
                cancellation.await(() -> all.awaitAdvanceInterruptibly(phase));
            }
            switch (failure.get()) {
                case null -> {}
                case Error error -> throw error;
                case KernelException stopped -> throw (KernelException) stopped.fillInStackTrace();
                case Throwable exception -> throw (RuntimeException) exception;
            }
        }

        /** A helper that starts after the queue has ended cannot register, so the caller never waits for it. */
        void help(int worker) {
            if (working != null && working.register() >= 0) {
                work(worker);
                working.arriveAndDeregister();
            }
        }

        /** Tells whether an index has failed, or the launch has been cancelled, which then counts as its failure. */
        boolean isOver() {
            Cancellation.Reason reason = failure.get() == null ? cancellation.reasonFor(caller) : null;
            if (reason != null) {
                failure.compareAndSet(null, reason.failure(task));
            }
            return failure.get() != null;
        }

        private void leaveIfOver() {
            if (isOver()) {
                throw new CancellationException();
            }
        }

        void leaveIfWorker() {
            if (Thread.currentThread().equals(caller) || helpers.equals(ForkJoinTask.getPool())) {
                leaveIfOver();
            }
        }

        private void work(int worker) {
            try {
                takeShares(routines.apply(worker));
            } catch (RuntimeException | Error e) {
                failure.compareAndSet(null, e);
            }
        }

        /** Shares start long, so that threads write different pages, and shrink, so that all finish together. */
        private void takeShares(Routine routine) {
            while (next.get() < tiles) {
                long share = Math.clamp((tiles - next.get()) / (4L * threads), 1, LONGEST_SHARE);
                long first = next.getAndAdd(share);
                for (long tile = first; tile < Math.min(first + share, tiles); tile++) {
                    leaveIfOver();
                    tiling.run(tile, routine);
                }
            }
        }
    }
}
