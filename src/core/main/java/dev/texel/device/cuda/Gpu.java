package dev.texel.device.cuda;

import dev.texel.device.Availability;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.util.EnumMap;
import java.util.Map;
import java.util.Objects;

/** What the driver says of one GPU. */
final class Gpu {
    private static final int NAME_BYTES = 256;

    final Cuda cuda;
    final int handle;
    private final Map<Attribute, Integer> attributes = new EnumMap<>(Attribute.class);
    private final Availability.Present info;

    Gpu(Cuda cuda, int number) {
        this.cuda = cuda;
        this.handle = (int) Cuda.result(out -> cuda.check(CudaFunction.DEVICE_GET, out, number, 0));
        for (Attribute attribute : Attribute.values()) {
            attributes.put(attribute, (int)
                    Cuda.result(out -> cuda.check(CudaFunction.DEVICE_GET_ATTRIBUTE, out, attribute.code, handle)));
        }
        long memoryBytes = Cuda.result(out -> cuda.check(CudaFunction.DEVICE_TOTAL_MEM, out, handle, 0));
        String description = "%s, compute capability %d.%d, CUDA %s"
                .formatted(
                        model(),
                        get(Attribute.COMPUTE_CAPABILITY_MAJOR),
                        get(Attribute.COMPUTE_CAPABILITY_MINOR),
                        cuda.release());
        info = new Availability.Present(
                number == 0 ? "cuda" : "cuda:" + number, description, TextureLimits.summary(this, memoryBytes));
    }

    private String model() {
        try (Arena arena = Arena.ofConfined()) {
            MemorySegment name = arena.allocate(NAME_BYTES);
            cuda.check(CudaFunction.DEVICE_GET_NAME, name.address(), NAME_BYTES - 1, handle);
            return name.getString(0);
        }
    }

    int get(Attribute attribute) {
        return Objects.requireNonNull(attributes.get(attribute));
    }

    Availability.Present info() {
        return info;
    }
}
