package dev.texel.device.cuda.launch;

import static java.lang.foreign.ValueLayout.JAVA_LONG;

import dev.texel.compiler.Arguments;
import dev.texel.compiler.ir.Tile;
import dev.texel.compiler.ptx.ArgumentBlock;
import dev.texel.device.cuda.driver.CudaContext;
import dev.texel.device.cuda.driver.CudaFunction;
import dev.texel.device.cuda.driver.CudaStopwatch;
import dev.texel.device.cuda.driver.DeviceAttribute;
import dev.texel.device.cuda.driver.Gpu;
import dev.texel.device.cuda.driver.LaunchMode;
import dev.texel.device.cuda.memory.CopyDirection;
import dev.texel.device.spi.LaunchPlanner;
import dev.texel.device.spi.LaunchShape;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;

/** The native memory of one task's launches, made once, and the calls that launch it. */
final class GridLauncher implements LaunchPlanner.BlockLauncher {
    /** The positions of {@code cuLaunchKernel}'s parameters. A grid and a block take three each. */
    private static final int KERNEL = 0;

    private static final int GRID = 1;
    private static final int BLOCK = 4;
    private static final int STREAM = 8;
    private static final int PARAMETERS = 9;

    private final CudaContext context;
    private final CudaStopwatch stopwatch;
    private final LaunchPlanner planner;
    private final Arguments arguments;
    private final MemorySegment fields;
    private final MemorySegment pointerToFields;
    private final long[] mostBlocks;
    private final long[] blocks = new long[3];
    private final long[] call = new long[CudaFunction.LAUNCH_KERNEL.parameters];

    GridLauncher(LaunchResources resources, ArgumentBlock block, LaunchPlanner planner, Arguments arguments) {
        Arena arena = Arena.ofAuto();
        Gpu gpu = resources.context.gpu;
        this.context = resources.context;
        this.stopwatch = resources.stopwatch;
        this.planner = planner;
        this.arguments = arguments;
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

    /** Covers the task's index space, with threads that each take a box of tiles. */
    void launch(long kernel, LaunchShape shape, Tile repeats, LaunchMode mode) {
        call[KERNEL] = kernel;
        call[STREAM] = context.stream();
        call[PARAMETERS] = pointerToFields.address();
        for (int axis = 0; axis < blocks.length; axis++) {
            long extent = arguments.extents()[axis];
            set(ArgumentBlock.extent(axis), extent);
            call[BLOCK + axis] = shape.block(axis);
            blocks[axis] = Math.ceilDiv(shape.blocks(axis, extent), repeats.side(axis));
        }
        planner.launch(this, blocks, arguments, mode == LaunchMode.LIVE);
    }

    @Override
    public void queue(long[] first, long[] count) {
        cover(0, first, count);
    }

    @Override
    public long time(long[] first, long[] count) {
        stopwatch.startPart();
        queue(first, count);
        return stopwatch.awaitPart();
    }

    /** Covers a box of blocks, with several grids if one cannot. */
    private void cover(int axis, long[] first, long[] count) {
        if (axis == blocks.length) {
            context.require(CudaFunction.LAUNCH_KERNEL, context.status(CudaFunction.LAUNCH_KERNEL, call));
            return;
        }
        for (long done = 0; done < count[axis]; done += mostBlocks[axis]) {
            set(ArgumentBlock.origin(axis), (first[axis] + done) * call[BLOCK + axis]);
            call[GRID + axis] = Math.min(count[axis] - done, mostBlocks[axis]);
            cover(axis + 1, first, count);
        }
    }
}
