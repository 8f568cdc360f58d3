package dev.texel.ops.chunk;

import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.LongConsumer;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Deals numbered chunks out to threads, of which the caller's is one. */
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
        List<CompletableFuture<Void>> others = IntStream.range(1, threads)
                .mapToObj(_ -> CompletableFuture.runAsync(
                        workers::takeChunks,
                        Thread.ofPlatform().name("texel-chunks").daemon()::start))
                .toList();
        workers.takeChunks();
        others.forEach(CompletableFuture::join);
        switch (workers.failure.get()) {
            case RuntimeException e -> throw e;
            case Error e -> throw e;
            case null, default -> {}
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
