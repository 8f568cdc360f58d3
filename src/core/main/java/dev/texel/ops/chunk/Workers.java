package dev.texel.ops.chunk;

import java.io.UncheckedIOException;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.LongConsumer;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Deals numbered chunks out to threads. A single one is the caller's own. With more, the caller only waits, so that it
 * can pass an interrupt on to them at once, whatever they are doing.
 */
public final class Workers {
    private final long chunks;
    private final LongConsumer work;
    private final AtomicLong next = new AtomicLong();
    private final AtomicReference<@Nullable Throwable> failure = new AtomicReference<>();

    private Workers(long chunks, LongConsumer work) {
        this.chunks = chunks;
        this.work = work;
    }

    /** Returns, or throws the first failure, only once every thread has ended. */
    public static void run(int threads, long chunks, LongConsumer work) {
        Workers workers = new Workers(chunks, work);
        if (threads == 1) {
            workers.takeChunks();
        } else {
            workers.await(IntStream.range(0, threads)
                    .mapToObj(_ ->
                            Thread.ofPlatform().name("texel-chunks").daemon().start(workers::takeChunks))
                    .toList());
        }
        switch (workers.failure.get()) {
            // An interrupt makes a read or a write fail, through no fault of the file.
            case UncheckedIOException e when Thread.currentThread().isInterrupted() -> throw Interrupts.failure(e);
            case RuntimeException e -> throw e;
            case Error e -> throw e;
            case null, default -> {}
        }
    }

    private void await(List<Thread> threads) {
        boolean interrupted = false;
        for (int ended = 0; ended < threads.size(); ) {
            try {
                threads.get(ended).join();
                ended++;
            } catch (InterruptedException e) {
                interrupted = true;
                failure.compareAndSet(null, Interrupts.failure(e));
                threads.forEach(Thread::interrupt);
            }
        }
        if (interrupted) {
            Thread.currentThread().interrupt();
        }
    }

    private void takeChunks() {
        try {
            for (long chunk = next.getAndIncrement();
                    chunk < chunks && failure.get() == null;
                    chunk = next.getAndIncrement()) {
                work.accept(chunk);
            }
        } catch (RuntimeException | Error e) {
            failure.compareAndSet(null, e);
        }
    }
}
