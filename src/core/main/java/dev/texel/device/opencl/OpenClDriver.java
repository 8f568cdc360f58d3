package dev.texel.device.opencl;

import dev.texel.device.Availability;
import dev.texel.device.Filtering;
import dev.texel.device.spi.Backend;
import dev.texel.device.spi.Driver;
import java.util.List;
import java.util.OptionalInt;
import java.util.concurrent.locks.ReentrantLock;
import java.util.stream.IntStream;

/** The {@code opencl} devices of every platform, GPUs first. Drivers stay loaded, so they are looked for only once. */
public final class OpenClDriver implements Driver {
    /** Names the one library to use: a loader, or a vendor's own driver. */
    private static final String LIBRARY = "texel.opencl.library";

    private static final ReentrantLock SEARCH = new ReentrantLock();
    private static List<Hardware> found = List.of();

    static List<Hardware> devices() {
        SEARCH.lock();
        try {
            if (found.isEmpty()) {
                boolean chosen = !System.getProperty(LIBRARY, "").isEmpty();
                found = Platforms.find(
                        Platforms.LOADER.here(LIBRARY), chosen ? List.of() : Platforms.NVIDIA.here(LIBRARY));
            }
            return found;
        } finally {
            SEARCH.unlock();
        }
    }

    static String name(int number) {
        return devices().size() == 1 ? "opencl" : "opencl:" + number;
    }

    @Override
    public String kind() {
        return "opencl";
    }

    @Override
    public List<Availability.Present> list() {
        return IntStream.range(0, devices().size())
                .mapToObj(number -> devices().get(number).describe(name(number)))
                .toList();
    }

    @Override
    public OptionalInt preferred() {
        return devices().getFirst().isGpu() ? OptionalInt.of(0) : OptionalInt.empty();
    }

    @Override
    public Backend open(int number, Filtering filtering) {
        return OpenClBackend.over(OpenClContext.create(devices().get(number)), name(number), filtering);
    }
}
