package dev.texel.device.cpu;

import dev.texel.device.cpu.code.Routine;
import java.util.concurrent.ForkJoinPool;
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

    WorkerPool(int size) {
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
    void run(Tiling tiling, int threads, IntFunction<Routine> routines) {
        TileQueue queue = new TileQueue(tiling, threads, routines);
        for (int helper = 1; helper < Math.min(threads, tiling.count()); helper++) {
            int worker = helper;
            helpers.execute(() -> queue.help(worker));
        }
        queue.lead();
    }

    @Override
    public void close() {
        helpers.shutdown();
    }

    private static final class TileQueue {
        private static final int LONGEST_SHARE = 64;

        private final Tiling tiling;
        private final long tiles;
        private final int threads;
        private final IntFunction<Routine> routines;
        private final AtomicLong next = new AtomicLong();
        private final AtomicReference<@Nullable Throwable> failure = new AtomicReference<>();
        private final Phaser working = new Phaser(1);

        TileQueue(Tiling tiling, int threads, IntFunction<Routine> routines) {
            this.tiling = tiling;
            this.tiles = tiling.count();
            this.threads = threads;
            this.routines = routines;
        }

        void lead() {
            work(0);
            working.awaitAdvance(working.arriveAndDeregister());
            switch (failure.get()) {
                case null -> {}
                case Error error -> throw error;
                case Throwable exception -> throw (RuntimeException) exception;
            }
        }

        /** A helper that starts after the queue has ended cannot register, so the caller never waits for it. */
        void help(int worker) {
            if (working.register() >= 0) {
                work(worker);
                working.arriveAndDeregister();
            }
        }

        /** Takes shares of the tiles until none is left. Shares start long, so that threads write different pages, and
         * shrink, so that all finish together.
         */
        private void work(int worker) {
            try {
                Routine routine = routines.apply(worker);
                while (next.get() < tiles && failure.get() == null) {
                    long share = Math.clamp((tiles - next.get()) / (4L * threads), 1, LONGEST_SHARE);
                    long first = next.getAndAdd(share);
                    for (long tile = first; tile < Math.min(first + share, tiles); tile++) {
                        tiling.run(tile, routine);
                    }
                }
            } catch (RuntimeException | Error e) {
                failure.compareAndSet(null, e);
            }
        }
    }
}
