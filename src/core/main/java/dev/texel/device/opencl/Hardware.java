package dev.texel.device.opencl;

import dev.texel.compiler.ir.WorkGroup;
import dev.texel.compiler.opencl.Capability;
import dev.texel.compiler.opencl.Dialect;
import dev.texel.compiler.opencl.KernelSource;
import dev.texel.device.Availability;
import dev.texel.device.DeviceException;
import dev.texel.device.Limits;
import dev.texel.device.spi.HostLimits;
import java.lang.foreign.MemorySegment;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** One OpenCL device, and what it says of itself. */
final class Hardware {
    private static final int HOPPER = 9;

    final Api api;
    final MemorySegment platform;
    final MemorySegment id;
    private final String name;
    private final Set<Capability> capabilities = EnumSet.allOf(Capability.class);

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
        // Only the embedded profile may lack these, and nothing here can stand in for them.
        require(floatsHave(Cl.FP_INF_NAN), "has no infinite floats and no NaN");
        require(floatsHave(Cl.FP_ROUND_TO_NEAREST), "does not round floats to the nearest");
        if (!ask(Cl.DEVICE_PROFILE).text().equals("FULL_PROFILE")) {
            require(hasExtension("cles_khr_int64"), "has no 64-bit integers");
            require(hasExtension("cl_khr_global_int32_base_atomics"), "has no atomic operations");
        }
        capabilities.removeIf(capability -> !reports(capability));
    }

    /** Returns this device as it would be if it lacked some more. */
    Hardware without(Set<Capability> hidden) {
        Hardware lesser = new Hardware(api, platform, id);
        lesser.capabilities.removeAll(hidden);
        return lesser;
    }

    private void require(boolean condition, String otherwise) {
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

    boolean has(Capability capability) {
        return capabilities.contains(capability);
    }

    private boolean reports(Capability capability) {
        return switch (capability) {
            case DOUBLES -> hasExtension("cl_khr_fp64");
            case ROUNDED_DIVISION -> floatsHave(Cl.FP_CORRECTLY_ROUNDED_DIVIDE_SQRT);
            case SUBNORMALS -> floatsHave(Cl.FP_DENORM);
            case IMAGES -> number(Cl.DEVICE_IMAGE_SUPPORT) != 0;
        };
    }

    private boolean hasExtension(String extension) {
        return List.of(ask(Cl.DEVICE_EXTENSIONS).text().split("\\s+")).contains(extension);
    }

    private boolean floatsHave(long feature) {
        return (number(Cl.DEVICE_SINGLE_FP_CONFIG) & feature) != 0;
    }

    Dialect dialect() {
        return new Dialect(Set.copyOf(capabilities), isModelled(), !isPocl(), number(Cl.DEVICE_MAX_PARAMETER_SIZE));
    }

    /** Throws if this device's work-groups are smaller than those that Texel allows, and than this one. */
    void requireRoomFor(WorkGroup group) {
        long items = number(Cl.DEVICE_MAX_WORK_GROUP_SIZE);
        long[] sides = ask(Cl.DEVICE_MAX_WORK_ITEM_SIZES).numbers();
        long bytes = number(Cl.DEVICE_LOCAL_MEM_SIZE) - KernelSource.OWN_LOCAL_BYTES;
        if (group.items() > items
                || group.localBytes() > bytes
                || IntStream.range(0, 3).anyMatch(axis -> group.side(axis) > sides[axis])) {
            throw new DeviceException(("a work-group of %s items with %,d bytes of local arrays does not fit %s, which "
                            + "allows %,d items, within %d x %d x %d, and %,d bytes")
                    .formatted(
                            group,
                            group.localBytes(),
                            ask(Cl.DEVICE_NAME).text(),
                            items,
                            sides[0],
                            sides[1],
                            sides[2],
                            bytes));
        }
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
        String lacks = Stream.of(Capability.values())
                .filter(capability -> !has(capability))
                .map(Capability::label)
                .collect(Collectors.joining(", "));
        return lacks.isEmpty() ? "" : "; emulates " + lacks;
    }
}
