package dev.texel.device;

/**
 * The largest things that a device can hold. Sizes are in texels. Later versions may add components, so read it
 * through its accessors, not a record pattern.
 *
 * {@snippet :
 * try (Device device = Device.best()) {
 *     int widest = device.limits().width2D();
 * }
 * }
 *
 * @param memoryBytes the device's memory; {@link Long#MAX_VALUE} if it works in the host's
 * @param width1D of a 1D texture
 * @param width2D of a 2D texture
 * @param height2D of a 2D texture
 * @param side3D of any axis of a 3D texture
 * @param layeredSide of any axis of one layer or cube face
 * @param layers of a layered texture; a cube takes six
 * @param bufferTexture the length of a buffer that is read as a texture
 */
public record Limits(
        long memoryBytes,
        int width1D,
        int width2D,
        int height2D,
        int side3D,
        int layeredSide,
        int layers,
        long bufferTexture) {
    /** Returns these limits with another amount of memory, for an operation that must leave room on the device. */
    public Limits withMemoryBytes(long bytes) {
        return new Limits(bytes, width1D, width2D, height2D, side3D, layeredSide, layers, bufferTexture);
    }

    @Override
    public String toString() {
        String memory = memoryBytes == Long.MAX_VALUE ? "the host's memory" : "%,d MiB".formatted(memoryBytes >> 20);
        return "%s; textures up to %d (1D), %d x %d (2D), %d a side (3D), %d layers of %d a side, %,d (buffer)"
                .formatted(memory, width1D, width2D, height2D, side3D, layers, layeredSide, bufferTexture);
    }
}
