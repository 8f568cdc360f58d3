package dev.texel.device.cuda.launch;

import dev.texel.device.cuda.driver.CudaFunction;
import dev.texel.device.cuda.memory.CudaAllocator;
import dev.texel.device.spi.Teardown;
import java.util.ArrayList;
import java.util.List;

/**
 * Global memory for argument blocks that are too large to be kernel parameters. Launches share it, which is safe
 * because the stream runs them in order.
 */
final class SpillBuffer {
    private final CudaAllocator allocator;

    /** The last is in use. Smaller ones stay allocated, since a launch in flight or a CUDA graph may refer to them. */
    private final List<Allocation> allocations = new ArrayList<>();

    private record Allocation(long address, long bytes) {}

    SpillBuffer(CudaAllocator allocator) {
        this.allocator = allocator;
    }

    long atLeast(long bytes) {
        if (allocations.isEmpty() || allocations.getLast().bytes() < bytes) {
            allocations.add(new Allocation(allocator.allocate(2 * bytes), 2 * bytes));
        }
        return allocations.getLast().address();
    }

    void close() {
        Teardown teardown = new Teardown();
        allocations.forEach(allocation -> teardown.attempt(
                () -> allocator.free(allocation.bytes(), CudaFunction.MEM_FREE, allocation.address())));
        teardown.finish();
    }
}
