package dev.texel.ops.chunk;

import dev.texel.device.Device;
import dev.texel.device.Limits;
import dev.texel.kernel.Graph;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Supplier;

/**
 * What an executor needs of one device.
 *
 * @param number its place among the executor's devices
 * @param ownFilter gives the device's name, if its filter may not give the model's bits
 */
public record DeviceHandle(
        int number, Supplier<Limits> limits, Consumer<Graph> runner, Supplier<Optional<String>> ownFilter) {
    /** Makes the handle of a device that is taken to give the model's bits. */
    public DeviceHandle(int number, Supplier<Limits> limits, Consumer<Graph> runner) {
        this(number, limits, runner, Optional::empty);
    }

    /** Returns the handle of a device that may still be opening. */
    public static DeviceHandle of(int number, Supplier<Device> device) {
        return new DeviceHandle(
                number,
                () -> device.get().limits(),
                graph -> device.get().run(graph),
                () -> Optional.of(device.get())
                        .filter(it -> !it.isReproducible())
                        .map(Device::toString));
    }

    /** Returns what all of these devices can hold. */
    public static Limits commonLimits(List<DeviceHandle> devices) {
        return devices.stream()
                .map(device -> device.limits.get())
                .reduce((a, b) -> new Limits(
                        Math.min(a.memoryBytes(), b.memoryBytes()),
                        Math.min(a.width1D(), b.width1D()),
                        Math.min(a.width2D(), b.width2D()),
                        Math.min(a.height2D(), b.height2D()),
                        Math.min(a.side3D(), b.side3D()),
                        Math.min(a.layeredSide(), b.layeredSide()),
                        Math.min(a.layers(), b.layers()),
                        Math.min(a.bufferTexture(), b.bufferTexture())))
                .orElseThrow();
    }
}
