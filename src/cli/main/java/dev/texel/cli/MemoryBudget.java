package dev.texel.cli;

import dev.texel.data.Header;
import dev.texel.ops.ChunkExecutor;
import java.util.concurrent.Semaphore;

/** Shares one budget, and the threads with it, among the files that are in work at once. */
final class MemoryBudget {
    /** The budget is counted in so many parts for each file. */
    private static final int PARTS_PER_FILE = 1024;

    private final long bytes;
    private final int parts;
    private final Semaphore free;

    /** What one file may use, until it is closed. */
    final class Share implements AutoCloseable {
        private final int held;

        private Share(int held) {
            this.held = held;
        }

        long bytes() {
            return Math.max(1, (long) ((double) bytes * held / parts));
        }

        int threads(int devices) {
            return (int) Math.ceilDiv(Math.max(FileThreadPool.DEFAULT_COUNT, 2L * devices) * held, parts);
        }

        ChunkExecutor limit(ChunkExecutor executor, int devices) {
            return executor.withMemory(bytes()).withThreads(threads(devices));
        }

        @Override
        public void close() {
            free.release(held);
        }
    }

    /** @param files the most that are ever in work at once */
    MemoryBudget(long bytes, int files) {
        this.bytes = bytes;
        this.parts = Math.clamp((long) files * PARTS_PER_FILE, 1, Integer.MAX_VALUE);
        this.free = new Semaphore(parts, true); // fair, so that small files do not keep a large one waiting for ever
    }

    /**
     * Waits until there is room to make a result from an input in one piece, or else for the whole budget. A small file
     * gets an even share.
     */
    Share admit(Header input, Header result) {
        double needed = 2 * (input.bytes() + result.bytes()); // a codec may hold a copy of its own
        return take(Math.clamp((long) Math.ceil(needed / bytes * parts), PARTS_PER_FILE, parts));
    }

    /** Waits for the whole budget. */
    Share all() {
        return take(parts);
    }

    private Share take(int count) {
        free.acquireUninterruptibly(count);
        return new Share(count);
    }
}
