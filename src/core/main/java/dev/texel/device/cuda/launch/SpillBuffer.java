package dev.texel.device.cuda.launch;

import dev.texel.device.cuda.driver.CudaFunction;
import dev.texel.device.cuda.memory.CudaAllocator;
import dev.texel.device.spi.Teardown;
import java.util.ArrayList;
import java.util.List;

/** Global memory for argument blocks that are too large to be parameters. Launches take turns, in the stream's order. */
public final class SpillBuffer {
    private final CudaAllocator allocator;

    /** Each at least twice the one before, which a launch in flight or a CUDA graph may still refer to. */
    private final List<Room> rooms = new ArrayList<>();

    private record Room(long address, long bytes) {}

    SpillBuffer(CudaAllocator allocator) {
        this.allocator = allocator;
    }

    long atLeast(long bytes) {
        if (rooms.isEmpty() || rooms.getLast().bytes() < bytes) {
            rooms.add(new Room(allocator.allocate(2 * bytes), 2 * bytes));
        }
        return rooms.getLast().address();
    }

    void close() {
        Teardown teardown = new Teardown();
        rooms.forEach(
                room -> teardown.attempt(() -> allocator.free(room.bytes(), CudaFunction.MEM_FREE, room.address())));
        teardown.finish();
    }
}
