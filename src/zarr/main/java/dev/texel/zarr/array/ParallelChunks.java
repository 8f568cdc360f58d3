package dev.texel.zarr.array;

import java.io.IOException;
import java.util.concurrent.atomic.AtomicReference;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;

/** Shares the chunks of one request among the cores. */
public final class ParallelChunks {
    private ParallelChunks() {}

    /** Work on one of several numbered things. */
    public interface Action {
        void run(long index) throws IOException;
    }

    /** Returns or throws only once none is running, so that the caller may then free the memory that they use. */
    public static void forEach(long count, boolean shared, Action action) throws IOException {
        if (!shared || count == 1) {
            for (long index = 0; index < count; index++) {
                action.run(index);
            }
            return;
        }
        AtomicReference<@Nullable Throwable> failure = new AtomicReference<>();
        LongStream.range(0, count).parallel().forEach(index -> {
            try {
                if (failure.get() == null) {
                    action.run(index);
                }
            } catch (IOException | RuntimeException | Error e) {
                failure.compareAndSet(null, e);
            }
        });
        switch (failure.get()) {
            case IOException e -> throw e;
            case RuntimeException e -> throw e;
            case Error e -> throw e;
            case null, default -> {}
        }
    }
}
