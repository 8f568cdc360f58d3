package dev.texel.device;

import dev.texel.device.spi.DeviceSettings;
import dev.texel.device.spi.Teardown;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/**
 * Devices that are opened and closed together, to share the chunks of a result. Where there are several, they all give
 * the model's bits.
 *
 * {@snippet :
 * try (DeviceGroup group = DeviceGroup.open("all"); ImageFile raw = Images.open(Path.of("embryo.ome.tif"))) {
 *     ChunkExecutor executor = ChunkExecutor.on(group.devices());
 *     Images.write(Warp.deskew(raw, 32.45), Path.of("straight.ome.tif"), executor, FileOptions.defaults());
 * }
 * }
 */
public final class DeviceGroup implements AutoCloseable {
    private final List<Device> devices = new ArrayList<>();

    private DeviceGroup() {}

    /**
     * Opens the devices whose names are given with commas between them, as in {@code cuda:0,cuda:1}. The name {@code
     * all} stands for every GPU, each through one driver, and the CPU.
     *
     * @throws IllegalArgumentException if a name is no device's, or two are of the same one
     * @throws DeviceException if a device is missing
     */
    public static DeviceGroup open(String names) {
        return open(names, Filtering.NATIVE);
    }

    /** Opens devices as {@link #open(String)} does. For several, {@code NATIVE} means {@code REPRODUCIBLE}. */
    public static DeviceGroup open(String names, Filtering filtering) {
        return open(names, DeviceSettings.defaults().with(filtering));
    }

    static DeviceGroup open(String names, DeviceSettings settings) {
        List<String> each = Stream.of(names.split(",", -1))
                .map(String::strip)
                .flatMap(name -> name.equals("all") ? new Discovery(settings).all().stream() : Stream.of(name))
                .toList();
        boolean mixes = each.size() > 1 && settings.filtering() == Filtering.NATIVE;
        Discovery discovery = new Discovery(mixes ? settings.with(Filtering.REPRODUCIBLE) : settings);
        DeviceGroup group = new DeviceGroup();
        try {
            each.forEach(name -> group.add(discovery.open(name), names));
            return group;
        } catch (RuntimeException | Error e) {
            try (group) {
                throw e;
            }
        }
    }

    private void add(Device device, String names) {
        boolean known = devices.stream().anyMatch(other -> other.name().equals(device.name()));
        devices.add(device);
        if (known) {
            throw new IllegalArgumentException("\"%s\" names the device %s twice".formatted(names, device.name()));
        }
    }

    /** Returns the devices, in the order of their names. Those of {@code all} have the GPUs first. */
    public List<Device> devices() {
        return List.copyOf(devices);
    }

    /** Closes every device, even if one throws. */
    @Override
    public void close() {
        Teardown teardown = new Teardown();
        devices.forEach(device -> teardown.attempt(device::close));
        teardown.finish();
    }
}
