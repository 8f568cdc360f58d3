package dev.texel.device.opencl;

import dev.texel.compiler.opencl.Dialect;
import dev.texel.device.Availability;
import dev.texel.device.DeviceException;
import dev.texel.device.Limits;
import dev.texel.device.spi.HostLimits;
import java.lang.foreign.MemorySegment;
import java.util.ArrayList;
import java.util.List;

/** One OpenCL device, and what it says of itself. */
final class Hardware {
    private static final int HOPPER = 9;

    final Api api;
    final MemorySegment platform;
    final MemorySegment id;
    private final String name;

    /** Throws a {@link DeviceException} if the device cannot serve at all. */
    Hardware(Api api, MemorySegment platform, MemorySegment id) {
        this.api = api;
        this.platform = platform;
        this.id = id;
        this.name = ask(Cl.DEVICE_NAME).text();
        String version = ask(Cl.DEVICE_VERSION).text();
        require(!version.matches("OpenCL 1\\.[01]\\b.*"), "has " + version + ", and 1.2 is needed: update its driver");
        require(number(Cl.DEVICE_AVAILABLE) != 0, "is not available");
        require(number(Cl.DEVICE_COMPILER_AVAILABLE) != 0, "has no compiler");
        require(number(Cl.DEVICE_ENDIAN_LITTLE) != 0, "is big-endian");
    }

    void require(boolean condition, String otherwise) {
        if (!condition) {
            throw new DeviceException("the OpenCL device " + name + " " + otherwise);
        }
    }

    Api.Answer ask(int question) {
        return api.ask(OpenClFunction.GET_DEVICE_INFO, id, question);
    }

    long number(int question) {
        return ask(question).number();
    }

    boolean isGpu() {
        return (number(Cl.DEVICE_TYPE) & Cl.DEVICE_TYPE_GPU) != 0;
    }

    /** Tells whether the driver is NVIDIA's own: others can drive its GPUs too. */
    boolean isNvidia() {
        return platformName().equals("NVIDIA CUDA");
    }

    boolean isPocl() {
        return platformName().equals("Portable Computing Language");
    }

    /** Tells whether images are read by the texture unit that the model was measured on. */
    boolean isModelled() {
        return isNvidia() && number(Cl.DEVICE_COMPUTE_CAPABILITY_MAJOR_NV) == HOPPER;
    }

    boolean hasDoubles() {
        return ask(Cl.DEVICE_EXTENSIONS).text().contains("cl_khr_fp64");
    }

    boolean hasImages() {
        return number(Cl.DEVICE_IMAGE_SUPPORT) != 0;
    }

    private boolean floatsHave(long feature) {
        return (number(Cl.DEVICE_SINGLE_FP_CONFIG) & feature) != 0;
    }

    Dialect dialect() {
        return new Dialect(floatsHave(Cl.FP_CORRECTLY_ROUNDED_DIVIDE_SQRT), isModelled());
    }

    String platformName() {
        return api.ask(OpenClFunction.GET_PLATFORM_INFO, platform, Cl.PLATFORM_NAME)
                .text();
    }

    /** Returns all that a built kernel depends on, besides its source and options. */
    String identity() {
        return String.join(
                "\n",
                name,
                platformName(),
                ask(Cl.DEVICE_VERSION).text(),
                ask(Cl.DRIVER_VERSION).text());
    }

    /** Reports the software model's limits on textures, since it serves those that are too large for an image. */
    Availability.Present describe(String as) {
        Limits model = HostLimits.MODEL;
        Limits limits = new Limits(
                number(Cl.DEVICE_GLOBAL_MEM_SIZE),
                model.width1D(),
                model.width2D(),
                model.height2D(),
                model.side3D(),
                model.layeredSide(),
                model.layers(),
                model.bufferTexture());
        String driver = platformName() + " " + ask(Cl.DRIVER_VERSION).text();
        return new Availability.Present(
                as, name + ", " + (isGpu() ? "" : "no GPU, ") + driver + shortcomings(), limits);
    }

    private String shortcomings() {
        List<String> lacks = new ArrayList<>();
        if (!hasDoubles()) {
            lacks.add("doubles");
        }
        if (!hasDoubles() && !dialect().roundedDivision()) {
            lacks.add("rounded division and square roots");
        }
        if (!floatsHave(Cl.FP_DENORM)) {
            lacks.add("denormal floats");
        }
        if (!hasImages()) {
            lacks.add("images");
        }
        return lacks.isEmpty() ? "" : "; lacks " + String.join(", ", lacks);
    }
}
