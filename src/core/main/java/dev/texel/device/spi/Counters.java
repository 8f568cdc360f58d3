package dev.texel.device.spi;

import dev.texel.device.Statistics;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Supplier;

/** The running totals behind a device's {@link Statistics}. */
public final class Counters {
    public final AtomicLong compilations = new AtomicLong();
    public final AtomicLong launches = new AtomicLong();
    public final AtomicLong uploadedBytes = new AtomicLong();
    public final AtomicLong downloadedBytes = new AtomicLong();
    public final AtomicLong copiedBytes = new AtomicLong();
    public final AtomicLong residentBytes = new AtomicLong();
    public final AtomicLong textures = new AtomicLong();
    private final AtomicLong compileNanos = new AtomicLong();

    /** Does a stage of compilation, and counts its time. */
    public <T> T timeCompilation(Supplier<T> stage) {
        long start = System.nanoTime();
        try {
            return stage.get();
        } finally {
            compileNanos.addAndGet(System.nanoTime() - start);
        }
    }

    public long compileNanos() {
        return compileNanos.get();
    }

    public Statistics snapshot() {
        return new Statistics(
                compilations.get(),
                launches.get(),
                uploadedBytes.get(),
                downloadedBytes.get(),
                copiedBytes.get(),
                residentBytes.get(),
                textures.get());
    }
}
