package dev.texel.device.opencl;

import dev.texel.compiler.opencl.Capability;
import dev.texel.device.Availability;
import dev.texel.device.DeviceException;
import dev.texel.device.spi.Backend;
import dev.texel.device.spi.DeviceSettings;
import dev.texel.device.spi.Driver;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalInt;
import java.util.Set;
import java.util.concurrent.locks.ReentrantLock;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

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
        Set<Capability> hidden = settings.get(DeviceSettings.Key.OPENCL_WITHOUT).stream()
                .flatMap(list -> Stream.of(list.split(",")))
                .filter(label -> !label.isBlank())
                .map(label -> capability(label.strip()))
                .collect(Collectors.toSet());
        return hidden.isEmpty()
                ? found()
                : found().stream().map(device -> device.without(hidden)).toList();
    }

    private static Capability capability(String label) {
        List<Capability> all = List.of(Capability.values());
        return all.stream()
                .filter(capability -> capability.label().equals(label))
                .findFirst()
                .orElseThrow(() -> new DeviceException("%s names \"%s\", which is none of %s"
                        .formatted(
                                DeviceSettings.Key.OPENCL_WITHOUT.property(),
                                label,
                                all.stream().map(Capability::label).collect(Collectors.joining(", ")))));
    }

    private List<Hardware> found() {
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

    /** Where a laptop has two GPUs, one that must emulate doubles is the slower. */
    @Override
    public OptionalInt preferred() {
        List<Hardware> all = devices();
        IntStream withDoubles =
                IntStream.range(0, all.size()).filter(number -> all.get(number).has(Capability.DOUBLES));
        return IntStream.concat(withDoubles, IntStream.of(0))
                .filter(number -> all.get(number).isGpu())
                .findFirst();
    }

    @Override
    public List<Card> cards() {
        List<Hardware> all = devices();
        return IntStream.range(0, all.size())
                .filter(number -> all.get(number).isGpu())
                .mapToObj(number -> new Card(
                        number,
                        (int) all.get(number).number(Cl.DEVICE_VENDOR_ID),
                        all.get(number).platformName()))
                .toList();
    }

    @Override
    public Backend open(int number) {
        return OpenClBackend.over(OpenClContext.create(devices().get(number)), name(number), settings);
    }
}
