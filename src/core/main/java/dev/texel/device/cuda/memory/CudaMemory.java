package dev.texel.device.cuda.memory;

import dev.texel.data.memory.Memory;
import dev.texel.device.cuda.driver.CudaContext;
import dev.texel.device.cuda.driver.DeviceAttribute;
import dev.texel.device.spi.Accelerator;
import java.util.ArrayDeque;
import java.util.Queue;
import java.util.function.Consumer;

/** Makes a device's copies of images and buffers, and holds what they share. The device's lock guards it. */
public final class CudaMemory {
    final Accelerator<CudaCopy> device;
    final CudaAllocator allocator;
    final StagingBuffers staging;
    final Consumer<CudaCopy> beforeFree;
    private final CudaContext context;
    private final Queue<Runnable> deferredFrees = new ArrayDeque<>();

    /** Takes, as {@code beforeFree}, what destroys the textures over a copy that is about to be freed. */
    public CudaMemory(Accelerator<CudaCopy> device, CudaAllocator allocator, Consumer<CudaCopy> beforeFree) {
        this.device = device;
        this.allocator = allocator;
        this.context = allocator.context();
        this.staging = new StagingBuffers(context);
        this.beforeFree = beforeFree;
    }

    /** Returns a copy in new memory, with rows that the texture unit can read in place. */
    public CudaCopy allocate(Memory memory) {
        int alignment = context.gpu.get(DeviceAttribute.TEXTURE_PITCH_ALIGNMENT);
        long rowsBytes = PitchedMemory.of(0, memory.whole(), memory.elementBytes(), alignment)
                        .slicePitch()
                * memory.depth();
        long bytes = Math.max(rowsBytes, memory.elementBytes());
        long address = allocator.allocate(bytes);
        CudaCopy copy = new CudaCopy(
                this, memory, PitchedMemory.of(address, memory.whole(), memory.elementBytes(), alignment), bytes);
        if (rowsBytes == 0) {
            // CUDA has no empty textures, so an empty buffer's texture reads a single element, which must be zero.
            copy.clear();
        }
        return copy;
    }

    /** Returns a copy in memory that someone else allocated, and whose rows lie end to end. */
    public CudaCopy foreign(Memory memory, long address) {
        return new CudaCopy(this, memory, PitchedMemory.of(address, memory.whole(), memory.elementBytes(), 1), 0);
    }

    /** Frees something now, or after the next wait if the stream is being captured. */
    void whenIdle(Runnable freeing) {
        if (context.isCapturing()) {
            deferredFrees.add(freeing);
        } else {
            freeing.run();
        }
    }

    /** Frees the copies that were released during a capture. The stream must be idle. */
    public void freeDeferred() {
        while (!deferredFrees.isEmpty()) {
            deferredFrees.remove().run();
        }
    }

    public void close() {
        staging.close();
    }
}
