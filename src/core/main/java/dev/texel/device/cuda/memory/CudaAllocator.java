package dev.texel.device.cuda.memory;

import static dev.texel.device.cuda.driver.CudaConstants.CUDA_ERROR_OUT_OF_MEMORY;

import dev.texel.data.memory.MemoryUse;
import dev.texel.device.DeviceMemoryException;
import dev.texel.device.cuda.driver.CudaContext;
import dev.texel.device.cuda.driver.CudaFunction;
import dev.texel.device.spi.Counters;

/**
 * Allocates the GPU's memory, and counts the bytes in use.
 *
 * @param makeRoom runs when memory is short, and frees what can be rebuilt later
 */
public record CudaAllocator(CudaContext context, Counters counters, Runnable makeRoom) {
    /** Returns the address of new linear memory. */
    public long allocate(long bytes) {
        return allocate(bytes, CudaFunction.MEM_ALLOC, bytes, 0);
    }

    /**
     * Calls a function that allocates about this many bytes, with {@code b} and {@code c} as its second and third
     * arguments, and returns the handle. Throws {@link DeviceMemoryException} if there is no room.
     */
    public long allocate(long bytes, CudaFunction call, long b, long c) {
        context.requireNotCapturing("allocate memory");
        int status = context.tryToMake(call, b, c, 0);
        if (status == CUDA_ERROR_OUT_OF_MEMORY) {
            makeRoom.run();
            status = context.tryToMake(call, b, c, 0);
        }
        if (status == CUDA_ERROR_OUT_OF_MEMORY) {
            throw new DeviceMemoryException(context.gpu.info().name(), bytes, context.freeBytes());
        }
        context.require(call, status);
        counters.residentBytes.addAndGet(bytes);
        MemoryUse.DEVICES.add(bytes);
        return context.made();
    }

    public void free(long bytes, CudaFunction call, long allocation) {
        counters.residentBytes.addAndGet(-bytes);
        MemoryUse.DEVICES.add(-bytes);
        context.call(call, allocation);
    }
}
