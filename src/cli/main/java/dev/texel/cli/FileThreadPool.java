package dev.texel.cli;

import dev.texel.device.DeviceException;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.atomic.AtomicReference;
import org.jspecify.annotations.Nullable;

/**
 * Threads that each take a file from start to end. The device runs one graph at a time, so while one file is on it the
 * others are being decoded, moved or encoded. Once the device is lost, no further file is begun: each
 * fails with the fault that came first.
 */
final class FileThreadPool implements AutoCloseable {
    /** Even on one core, one can work while another waits. */
    static final int DEFAULT_COUNT = Math.max(Runtime.getRuntime().availableProcessors(), 2);

    private final ExecutorService pool;
    private final AtomicReference<@Nullable DeviceException> loss = new AtomicReference<>();
    private volatile boolean closed;

    interface Work<T, R> {
        R apply(T item) throws IOException;
    }

    FileThreadPool(int count) {
        pool = Executors.newFixedThreadPool(count);
    }

    <T, R> List<CompletableFuture<R>> start(List<T> items, Work<T, R> work) {
        return items.stream()
                .map(item -> CompletableFuture.supplyAsync(() -> perform(item, work), pool))
                .toList();
    }

    private <T, R> R perform(T item, Work<T, R> work) {
        if (closed) {
            throw new CancellationException();
        }
        DeviceException earlier = loss.get();
        if (earlier != null) {
            throw earlier;
        }
        try {
            return work.apply(item);
        } catch (IOException e) {
            throw new UncheckedIOException(e.getMessage(), e);
        } catch (DeviceException e) {
            throw e.isFatal() ? Objects.requireNonNullElse(loss.compareAndExchange(null, e), e) : e;
        }
    }

    /** Waits for a result, or throws what its work threw. */
    static <R> R await(CompletableFuture<R> result) {
        try {
            return result.join();
        } catch (CompletionException wrapper) {
            switch (wrapper.getCause()) {
                case RuntimeException cause -> throw cause;
                case Error cause -> throw cause;
                case null, default -> throw wrapper;
            }
        }
    }

    /** Drops the work that has not begun, and waits for the rest. */
    @Override
    public void close() {
        closed = true;
        pool.close();
    }
}
