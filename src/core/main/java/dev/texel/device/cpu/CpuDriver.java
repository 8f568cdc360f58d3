package dev.texel.device.cpu;

import dev.texel.device.Availability;
import dev.texel.device.spi.Backend;
import dev.texel.device.spi.DeviceSettings;
import dev.texel.device.spi.Driver;
import java.util.List;

/** The {@code cpu} device, which every machine has. */
public final class CpuDriver implements Driver {
    static final String KIND = "cpu";

    private final DeviceSettings settings;

    public CpuDriver(DeviceSettings settings) {
        this.settings = settings;
    }

    @Override
    public String kind() {
        return KIND;
    }

    @Override
    public List<Availability.Present> list() {
        return List.of(CpuSettings.of(settings).describe());
    }

    @Override
    public Backend open(int number) {
        return new CpuBackend(CpuSettings.of(settings));
    }
}
