package dev.texel.device;

/**
 * Who filters textures on an OpenCL device. The other devices always give the bits of NVIDIA's texture unit.
 *
 * {@snippet :
 * try (Device device = Device.open("auto", Filtering.EXACT)) {
 *     System.out.println(device);
 * }
 * }
 */
public enum Filtering {
    /** The device's own filter: faster, but other vendors' results differ from NVIDIA's within a bound. */
    NATIVE,
    /** The model of NVIDIA's texture unit, compiled into the kernel: the same bits on any vendor's device. */
    EXACT
}
