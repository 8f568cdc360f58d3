package dev.texel.device;

/**
 * Who filters textures on a CUDA or OpenCL device. The other devices always run the model of NVIDIA's texture unit.
 *
 * {@snippet :
 * try (Device device = Device.open("auto", Filtering.EXACT)) {
 *     System.out.println(device);
 * }
 * }
 */
public enum Filtering {
    /**
     * The device's own filter, which is faster. On OpenCL its results may differ from the model's, within a bound. CUDA
     * uses it only if it gives the recorded bits.
     */
    NATIVE,
    /** The model of NVIDIA's texture unit, compiled into the kernel: the same bits on any vendor's device. */
    EXACT,
    /** The device's own filter where that is known to give the model's bits, as on CUDA, and the model elsewhere. */
    REPRODUCIBLE
}
