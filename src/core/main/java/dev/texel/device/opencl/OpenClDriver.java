package dev.texel.device.opencl;

import dev.texel.device.Availability;
import dev.texel.device.spi.Backend;
import dev.texel.device.spi.DeviceSettings;
import dev.texel.device.spi.Driver;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalInt;
import java.util.concurrent.locks.ReentrantLock;
import java.util.stream.IntStream;

/** The {@code opencl} devices of every platform, GPUs first. Drivers stay loaded, so they are looked for only once. */
public final class OpenClDriver implements Driver {
    private static final ReentrantLock SEARCH = new ReentrantLock();

    /** The devices by the setting of the library, which is empty for the usual ones. */
    private static final Map<String, List<Hardware>> FOUND = new HashMap<>();

    private final DeviceSettings settings;

    public OpenClDriver(DeviceSettings settings) {
        this.settings = settings;
    }

    List<Hardware> devices() {
        SEARCH.lock();
        try {
            return FOUND.computeIfAbsent(
                    settings.get(DeviceSettings.Key.OPENCL_LIBRARY).orElse(""),
                    chosen -> chosen.isEmpty()
                            ? Platforms.find(Platforms.LOADER.here(), Platforms.NVIDIA.here())
                            : Platforms.find(List.of(chosen), List.of()));
        } finally {
            SEARCH.unlock();
        }
    }

    String name(int number) {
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
    public Backend open(int number) {
        return OpenClBackend.over(OpenClContext.create(devices().get(number)), name(number), settings);
    }
}
