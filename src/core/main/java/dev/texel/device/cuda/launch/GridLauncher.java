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
import java.util.Arrays;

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

    /** How many indices a block covers along each axis. */
    private final long[] spans = new long[3];

    /** What {@link #blocks} were last counted for. Counting them takes divisions, which a relaunch is spared. */
    private final long[] extents = new long[3];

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

    /** Sets the kernel that is launched from now on, whose threads each take a box of tiles. */
    void setKernel(long kernel, LaunchShape shape, Tile repeats) {
        call[KERNEL] = kernel;
        for (int axis = 0; axis < spans.length; axis++) {
            call[BLOCK + axis] = shape.block(axis);
            spans[axis] = (long) shape.block(axis) * shape.tile().side(axis) * repeats.side(axis);
        }
        countBlocks();
    }

    /** Covers the task's index space. */
    void launch(LaunchMode mode) {
        call[STREAM] = context.stream();
        call[PARAMETERS] = pointerToFields.address();
        if (!Arrays.equals(extents, arguments.extents())) {
            countBlocks();
        }
        planner.launch(this, blocks, arguments, mode == LaunchMode.LIVE);
    }

    private void countBlocks() {
        for (int axis = 0; axis < blocks.length; axis++) {
            extents[axis] = arguments.extents()[axis];
            set(ArgumentBlock.extent(axis), extents[axis]);
            blocks[axis] = Math.ceilDiv(extents[axis], spans[axis]);
        }
    }

    /** Covers a box of blocks, with several grids if one cannot. */
    @Override
    public void queue(long[] first, long[] count) {
        for (long x = 0; x < count[0]; x += mostBlocks[0]) {
            place(0, first[0] + x, count[0] - x);
            for (long y = 0; y < count[1]; y += mostBlocks[1]) {
                place(1, first[1] + y, count[1] - y);
                for (long z = 0; z < count[2]; z += mostBlocks[2]) {
                    place(2, first[2] + z, count[2] - z);
                    context.require(CudaFunction.LAUNCH_KERNEL, context.status(CudaFunction.LAUNCH_KERNEL, call));
                }
            }
        }
    }

    private void place(int axis, long firstBlock, long blocksLeft) {
        set(ArgumentBlock.origin(axis), firstBlock * call[BLOCK + axis]);
        call[GRID + axis] = Math.min(blocksLeft, mostBlocks[axis]);
    }

    @Override
    public long time(long[] first, long[] count) {
        stopwatch.startPart();
        queue(first, count);
        return stopwatch.awaitPart();
    }
}
