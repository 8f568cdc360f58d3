package dev.texel.device.opencl;

import static java.lang.foreign.MemorySegment.NULL;

import dev.texel.data.memory.HostCapacity;
import dev.texel.data.memory.MemoryUse;
import dev.texel.device.DeviceMemoryException;
import java.lang.foreign.MemorySegment;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.ToIntFunction;

/**
 * Allocates a device's buffers and images, and counts their bytes. OpenCL cannot say how much memory is free, so that
 * is taken to be what this allocator has left, up to the device's largest allocation. A device that shares the
 * host's memory also has no more than the host can spare.
 */
final class OpenClAllocator {
    private final OpenClContext context;
    private final Commands commands;
    private final String device;
    private final AtomicLong resident;
    private final long capacity;
    private final long largest;
    private final boolean sharesHostMemory;

    /**
     * A reference to a {@code cl_mem}.
     *
     * @param bytes how much of the device's memory it is counted as; 0 if it is someone else's
     */
    record Block(MemorySegment handle, long bytes) {}

    OpenClAllocator(OpenClContext context, Commands commands, String device, AtomicLong resident) {
        this.context = context;
        this.commands = commands;
        this.device = device;
        this.resident = resident;
        this.capacity = context.hardware().number(Cl.DEVICE_GLOBAL_MEM_SIZE);
        this.largest = context.hardware().number(Cl.DEVICE_MAX_MEM_ALLOC_SIZE);
        this.sharesHostMemory = context.hardware().number(Cl.DEVICE_HOST_UNIFIED_MEMORY) != 0;
    }

    Block buffer(long bytes) {
        Block block = create(bytes, OpenClFunction.CREATE_BUFFER, context.handle(), Cl.MEM_READ_WRITE, bytes, NULL);
        return committed(
                block,
                OpenClFunction.ENQUEUE_FILL_BUFFER,
                buffer -> commands.tryZero(buffer, 0, Math.min(bytes, Integer.BYTES)));
    }

    /** Makes an image, and gives it its contents with a copy that returns its status. */
    Block image(long bytes, MemorySegment format, MemorySegment description, ToIntFunction<MemorySegment> copy) {
        Block block = create(
                bytes, OpenClFunction.CREATE_IMAGE, context.handle(), Cl.MEM_READ_ONLY, format, description, NULL);
        return committed(block, OpenClFunction.ENQUEUE_COPY_BUFFER_TO_IMAGE, copy);
    }

    /** Takes a reference to someone else's buffer, which must be in this context and reach as far as {@code end}. */
    Block borrow(long buffer, long end) {
        MemorySegment handle = MemorySegment.ofAddress(buffer);
        Api api = context.api();
        if (buffer == 0
                || api.ask(OpenClFunction.GET_MEM_OBJECT_INFO, handle, Cl.MEM_CONTEXT)
                                .number()
                        != context.handle().address()) {
            throw new IllegalArgumentException("the cl_mem 0x%x is not of this device's context".formatted(buffer));
        }
        long size =
                api.ask(OpenClFunction.GET_MEM_OBJECT_INFO, handle, Cl.MEM_SIZE).number();
        if (size < end) {
            throw new IllegalArgumentException(
                    "the cl_mem has %,d bytes, but the data would end at %,d".formatted(size, end));
        }
        api.call(OpenClFunction.RETAIN_MEM_OBJECT, handle);
        return new Block(handle, 0);
    }

    /** The driver keeps the memory until the commands that use it are done. */
    void release(Block block) {
        resident.addAndGet(-block.bytes);
        MemoryUse.DEVICES.add(-block.bytes);
        context.api().call(OpenClFunction.RELEASE_MEM_OBJECT, block.handle);
    }

    private Block create(long bytes, OpenClFunction call, Object... arguments) {
        long room = sharesHostMemory ? Math.min(free(), HostCapacity.roomFor(bytes)) : free();
        if (bytes > room) {
            throw new DeviceMemoryException(device, bytes, room);
        }
        MemorySegment handle = context.api().createOr(status -> check(call, status, bytes), call, arguments);
        resident.addAndGet(bytes);
        MemoryUse.DEVICES.add(bytes);
        return new Block(handle, bytes);
    }

    /** Drivers put off an allocation until its first use. Making that now keeps a shortage out of a later launch. */
    private Block committed(Block block, OpenClFunction call, ToIntFunction<MemorySegment> firstUse) {
        int status = firstUse.applyAsInt(block.handle);
        if (status != 0) {
            release(block);
            check(call, status, block.bytes);
        }
        return block;
    }

    private void check(OpenClFunction call, int status, long bytes) {
        if (OpenClStatus.meansNoRoom(status)) {
            throw new DeviceMemoryException(device, bytes, free());
        }
        Api.check(call, status);
    }

    private long free() {
        return Math.min(capacity - resident.get(), largest);
    }
}
