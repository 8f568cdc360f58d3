package dev.texel.device;

/**
 * What a device has done since it was opened. Use it to see that data stays where it should, and that kernels are not
 * compiled again. Later versions may add components, so read it through its accessors, not a record pattern.
 *
 * {@snippet :
 * try (Device device = Device.best()) {
 *     device.run(Task.fill(Floats.allocate(100), i -> i));
 *     long moved = device.statistics().uploadedBytes(); // 0
 * }
 * }
 *
 * @param compilations kernels compiled from bytecode
 * @param launches passes over an index space
 * @param uploadedBytes copied from the host to the device
 * @param downloadedBytes copied from the device to the host
 * @param copiedBytes copied within the device, into the layout of a texture
 * @param residentBytes of the device's own memory that are in use now
 * @param textures texture objects that exist now
 */
public record Statistics(
        long compilations,
        long launches,
        long uploadedBytes,
        long downloadedBytes,
        long copiedBytes,
        long residentBytes,
        long textures) {}
