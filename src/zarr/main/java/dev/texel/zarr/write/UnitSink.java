package dev.texel.zarr.write;

import dev.texel.data.Format;
import dev.texel.data.Image;
import dev.texel.data.Region;
import dev.texel.data.Sink;
import dev.texel.data.Size;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicLong;

/** Takes an executor's chunks, and writes the units of one level. One that comes in pieces is put together first. */
final class UnitSink implements Sink, AutoCloseable {
    private final Level level;
    private final Format format;
    private final Wanted wanted;
    private final Destination destination;
    private final Map<Long, Assembly> assemblies = new ConcurrentHashMap<>();

    /** Finds the parts of a chunk that are to be computed. */
    interface Wanted {
        List<Region> in(int frame, Region chunk) throws IOException;
    }

    /** Takes a unit's pixels. */
    interface Destination {
        void write(long unit, UnitEncoder.Pixels pixels) throws IOException;
    }

    private record Assembly(Image image, AtomicLong lacking) {}

    UnitSink(Level level, Format format, Wanted wanted, Destination destination) {
        this.level = level;
        this.format = format;
        this.wanted = wanted;
        this.destination = destination;
    }

    @Override
    public Size storedBlockSize() {
        return level.unit();
    }

    @Override
    public List<Region> missing(int frame, Region chunk) {
        try {
            return wanted.in(frame, chunk);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    @Override
    public void write(int frame, Region region, Image pixels) {
        List<Long> units = level.unitsIn(frame, region);
        Region first = level.region(units.getFirst());
        if (units.size() > 1 || first.equals(region)) {
            deliver(units, region, pixels);
            return;
        }
        Assembly assembly = assemblies.computeIfAbsent(
                units.getFirst(),
                _ -> new Assembly(Image.of(format, first.sizeIn(pixels.size())), new AtomicLong(first.count())));
        assembly.image().paste(pixels, region.x() - first.x(), region.y() - first.y(), region.z() - first.z());
        if (assembly.lacking().addAndGet(-region.count()) == 0) {
            try (Image whole = assembly.image()) {
                assemblies.remove(units.getFirst());
                deliver(units, first, whole);
            }
        }
    }

    private void deliver(List<Long> units, Region region, Image pixels) {
        pixels.read(memory -> {
            try {
                for (long unit : units) {
                    destination.write(unit, new UnitEncoder.Pixels(memory, region));
                }
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
        });
    }

    @Override
    public void close() {
        assemblies.values().forEach(assembly -> assembly.image().close());
    }
}
