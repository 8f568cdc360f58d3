package dev.texel.device.cuda.driver;

import dev.texel.device.Availability;
import dev.texel.device.DeviceException;
import dev.texel.device.Limits;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.IntStream;

/** What the driver says of one GPU. */
public final class Gpu {
    private static final int NAME_BYTES = 256;

    /** The oldest architecture that the PTX is for. Drivers for CUDA 11.4 still serve Kepler, which is older. */
    private static final int MAXWELL = 5;

    public final Cuda cuda;
    final int handle;
    private final Map<DeviceAttribute, Integer> attributes = new EnumMap<>(DeviceAttribute.class);
    private final Availability.Present info;

    private Gpu(Cuda cuda, int number) {
        this.cuda = cuda;
        this.handle = (int) Cuda.result(out -> cuda.check(CudaFunction.DEVICE_GET, out, number, 0));
        for (DeviceAttribute attribute : DeviceAttribute.values()) {
            attributes.put(attribute, (int)
                    Cuda.result(out -> cuda.check(CudaFunction.DEVICE_GET_ATTRIBUTE, out, attribute.code, handle)));
        }
        long memoryBytes = Cuda.result(out -> cuda.check(CudaFunction.DEVICE_TOTAL_MEM, out, handle, 0));
        String description = "%s, compute capability %d.%d, CUDA %s"
                .formatted(
                        model(),
                        get(DeviceAttribute.COMPUTE_CAPABILITY_MAJOR),
                        get(DeviceAttribute.COMPUTE_CAPABILITY_MINOR),
                        cuda.release());
        info = new Availability.Present(
                number == 0 ? "cuda" : "cuda:" + number,
                description + (isTooOld() ? "; too old, since compute capability 5.0 is needed" : ""),
                limits(memoryBytes));
    }

    /** Returns every GPU in the order of their numbers, or throws a {@link DeviceException} if there is none. */
    public static List<Gpu> all(Cuda cuda) {
        int count = (int) Cuda.result(out -> cuda.check(CudaFunction.DEVICE_GET_COUNT, out, 0, 0));
        if (count < 1) {
            throw new DeviceException("NVIDIA's driver finds no GPU");
        }
        return IntStream.range(0, count)
                .mapToObj(number -> new Gpu(cuda, number))
                .toList();
    }

    private Limits limits(long memoryBytes) {
        return new Limits(
                memoryBytes,
                get(DeviceAttribute.MAXIMUM_TEXTURE1D_WIDTH),
                get(DeviceAttribute.MAXIMUM_TEXTURE2D_WIDTH),
                get(DeviceAttribute.MAXIMUM_TEXTURE2D_HEIGHT),
                Math.min(
                        get(DeviceAttribute.MAXIMUM_TEXTURE3D_WIDTH),
                        Math.min(
                                get(DeviceAttribute.MAXIMUM_TEXTURE3D_HEIGHT),
                                get(DeviceAttribute.MAXIMUM_TEXTURE3D_DEPTH))),
                Math.min(
                        get(DeviceAttribute.MAXIMUM_TEXTURE2D_LAYERED_WIDTH),
                        get(DeviceAttribute.MAXIMUM_TEXTURE2D_LAYERED_HEIGHT)),
                get(DeviceAttribute.MAXIMUM_TEXTURE2D_LAYERED_LAYERS),
                get(DeviceAttribute.MAXIMUM_TEXTURE1D_LINEAR_WIDTH));
    }

    private String model() {
        try (Arena arena = Arena.ofConfined()) {
            MemorySegment name = arena.allocate(NAME_BYTES);
            cuda.check(CudaFunction.DEVICE_GET_NAME, name.address(), NAME_BYTES - 1, handle);
            return name.getString(0);
        }
    }

    public boolean isTooOld() {
        return get(DeviceAttribute.COMPUTE_CAPABILITY_MAJOR) < MAXWELL;
    }

    public int get(DeviceAttribute attribute) {
        return Objects.requireNonNull(attributes.get(attribute));
    }

    public Availability.Present info() {
        return info;
    }
}
