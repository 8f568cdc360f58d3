package dev.texel.device;

import dev.texel.device.spi.DeviceSettings;

/** Lets tests in other packages open a device with settings, which the exported API does not take. */
public final class DeviceAccess {
    private DeviceAccess() {}

    public static DeviceGroup openGroup(String names, DeviceSettings settings) {
        return DeviceGroup.open(names, settings);
    }

    public static Device open(String name, DeviceSettings settings) {
        return new Discovery(settings).open(name);
    }
}
