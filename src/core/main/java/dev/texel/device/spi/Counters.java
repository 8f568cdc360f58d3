package dev.texel.device.spi;

import dev.texel.device.Statistics;
import java.util.concurrent.atomic.AtomicLong;

/** The running totals behind a device's {@link Statistics}. */
public final class Counters {
    public final AtomicLong compilations = new AtomicLong();
    public final AtomicLong launches = new AtomicLong();
    public final AtomicLong uploadedBytes = new AtomicLong();
    public final AtomicLong downloadedBytes = new AtomicLong();
    public final AtomicLong copiedBytes = new AtomicLong();
    public final AtomicLong residentBytes = new AtomicLong();
    public final AtomicLong textures = new AtomicLong();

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
