package dev.texel.device.cuda.launch;

import static java.lang.foreign.ValueLayout.JAVA_LONG;

import dev.texel.compiler.ptx.ArgumentBlock;
import dev.texel.device.cuda.driver.CudaContext;
import dev.texel.device.cuda.driver.CudaFunction;
import dev.texel.device.cuda.driver.DeviceAttribute;
import dev.texel.device.cuda.driver.Gpu;
import dev.texel.device.cuda.driver.LaunchMode;
import dev.texel.device.cuda.memory.CopyDirection;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;

/** The native memory of one task's launches, made once, and the calls that launch it. */
final class GridLauncher {
    /** The positions of {@code cuLaunchKernel}'s parameters. A grid and a block take three each. */
    private static final int KERNEL = 0;

    private static final int GRID = 1;
    private static final int BLOCK = 4;
    private static final int STREAM = 8;
    private static final int PARAMETERS = 9;

    private final CudaContext context;
    private final MemorySegment fields;
    private final MemorySegment pointerToFields;
    private final long[] mostBlocks;
    private final long[] call = new long[CudaFunction.LAUNCH_KERNEL.parameters];

    GridLauncher(CudaContext context, ArgumentBlock block) {
        Arena arena = Arena.ofAuto();
        Gpu gpu = context.gpu;
        this.context = context;
        this.fields = arena.allocate(block.bytes(), Long.BYTES);
        this.pointerToFields = arena.allocateFrom(JAVA_LONG, fields.address());
        this.mostBlocks = new long[] {
            gpu.get(DeviceAttribute.MAX_GRID_DIM_X),
            gpu.get(DeviceAttribute.MAX_GRID_DIM_Y),
            gpu.get(DeviceAttribute.MAX_GRID_DIM_Z)
        };
    }

    /** Sets a field of the argument block. */
    void set(int offset, long value) {
        fields.set(JAVA_LONG, offset, value);
    }

    /**
     * Queues a copy of the argument block to the GPU. The block may change straight afterwards, because the driver
     * reads memory that is not pinned before the call returns.
     */
    void spill(long address, LaunchMode mode) {
        set(ArgumentBlock.SPILLED_COPY, address);
        if (mode != LaunchMode.REHEARSED) {
            CopyDirection.UPLOAD.queue(context, fields.address(), address, fields.byteSize());
        }
    }

    /** Covers an index space, with several grids if one cannot. */
    void launch(long kernel, LaunchShape shape, long[] extents) {
        call[KERNEL] = kernel;
        call[STREAM] = context.stream();
        call[PARAMETERS] = pointerToFields.address();
        cover(0, shape, extents);
    }

    private void cover(int axis, LaunchShape shape, long[] extents) {
        if (axis == extents.length) {
            context.require(CudaFunction.LAUNCH_KERNEL, context.status(CudaFunction.LAUNCH_KERNEL, call));
            return;
        }
        set(ArgumentBlock.extent(axis), extents[axis]);
        call[BLOCK + axis] = shape.block(axis);
        long blocks = shape.blocks(axis, extents[axis]);
        for (long first = 0; first < blocks; first += mostBlocks[axis]) {
            set(ArgumentBlock.origin(axis), first * shape.block(axis));
            call[GRID + axis] = Math.min(blocks - first, mostBlocks[axis]);
            cover(axis + 1, shape, extents);
        }
    }
}
