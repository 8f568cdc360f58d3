package dev.texel.ops.chunk;

import dev.texel.device.Limits;
import dev.texel.kernel.Graph;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Supplier;

/**
 * What an executor needs of one device.
 *
 * @param number its place among the executor's devices
 */
public record DeviceHandle(int number, Supplier<Limits> limits, Consumer<Graph> runner) {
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
