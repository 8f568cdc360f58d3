package dev.texel.io.spi;

import java.io.IOException;
import java.util.concurrent.atomic.AtomicReference;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Decodes or encodes the parts of a file on all cores. */
public final class ParallelIo {
    private ParallelIo() {}

    public interface PartAction {
        void process(int index) throws IOException;
    }

    /** Returns or throws only once no part is running, so that the caller may then free the memory that they use. */
    public static void forEach(int count, PartAction action) throws IOException {
        AtomicReference<@Nullable Throwable> failure = new AtomicReference<>();
        IntStream.range(0, count).parallel().forEach(index -> {
            try {
                if (failure.get() == null) {
                    action.process(index);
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
