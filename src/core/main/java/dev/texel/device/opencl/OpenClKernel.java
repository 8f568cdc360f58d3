package dev.texel.device.opencl;

import static java.lang.foreign.ValueLayout.JAVA_LONG;

import dev.texel.compiler.Arguments;
import dev.texel.compiler.ir.Program;
import dev.texel.compiler.ir.WorkGroup;
import dev.texel.compiler.opencl.KernelParameter;
import dev.texel.compiler.opencl.KernelSource;
import dev.texel.device.spi.DeviceSettings;
import dev.texel.device.spi.Dispatch;
import dev.texel.device.spi.Executable;
import dev.texel.device.spi.LaunchPlanner;
import dev.texel.device.spi.Teardown;
import dev.texel.device.spi.Watchdog;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.util.List;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;

/** A built kernel. Its tasks take turns with it under the device's lock, and each sets all of its arguments. */
final class OpenClKernel implements Executable {
    /** A square group suits a texture's cache at any angle, and a wide one suits rows in memory. */
    private static final int ROWS_WITH_IMAGES = 16;

    private static final int ROWS_WITHOUT = 8;

    final InputPool pool;
    private final OpenClBackend backend;
    private final Program program;
    private final KernelSource source;
    private final MemorySegment handle;
    private final NdRange grid;
    private final LaunchPlanner planner;

    /** The host's copy of the table of numbers that do not fit among the parameters. */
    private final MemorySegment numbers;

    private OpenClAllocator.@Nullable Block table;
    private boolean tableIsCurrent;

    OpenClKernel(OpenClBackend backend, Program program, KernelSource source, MemorySegment handle) {
        Hardware device = backend.context.hardware();
        this.backend = backend;
        this.program = program;
        this.source = source;
        this.handle = handle;
        this.pool = new InputPool(backend, source.pooled(), program.memories());
        this.numbers = Arena.ofAuto().allocate(JAVA_LONG, source.table().size());
        this.grid = new NdRange(
                device.isGpu(),
                device.api
                        .ask(OpenClFunction.GET_KERNEL_WORK_GROUP_INFO, handle, device.id, Cl.KERNEL_WORK_GROUP_SIZE)
                        .number(),
                device.ask(Cl.DEVICE_MAX_WORK_ITEM_SIZES).numbers(),
                program.textures().isEmpty() ? ROWS_WITHOUT : ROWS_WITH_IMAGES);
        this.planner = new LaunchPlanner(watchdog(device, backend.settings), backend, program);
    }

    /** Only NVIDIA's driver says whether a GPU has a watchdog. Other vendors' GPUs mostly do. */
    private static Watchdog watchdog(Hardware device, DeviceSettings settings) {
        boolean expected = device.isNvidia() ? device.number(Cl.DEVICE_KERNEL_EXEC_TIMEOUT_NV) != 0 : device.isGpu();
        return Watchdog.of(settings, expected, device.number(Cl.DEVICE_MAX_COMPUTE_UNITS));
    }

    @Override
    public String source(Arguments arguments) {
        return source.text();
    }

    @Override
    public Runnable launcher(String task, Arguments arguments) {
        return new OpenClDispatch(task, program, arguments);
    }

    @Override
    public void unload() {
        backend.unload(this);
    }

    void release() {
        Teardown teardown = new Teardown();
        teardown.attempt(() -> backend.context.api().call(OpenClFunction.RELEASE_KERNEL, handle));
        teardown.attempt(pool::release);
        OpenClAllocator.Block block = table;
        if (block != null) {
            teardown.attempt(() -> backend.allocator.release(block));
        }
        teardown.finish();
    }

    private final class OpenClDispatch extends Dispatch<OpenClCopy> implements LaunchPlanner.BlockLauncher {
        private final IntFunction<OpenClCopy> copies = this::memory;
        private final LaunchPlanner parts = planner.forTask();
        private int failureRecord;
        private long pooled;

        OpenClDispatch(String task, Program program, Arguments arguments) {
            super(backend, task, program, arguments);
        }

        @Override
        protected void submit(int failureRecord) {
            this.failureRecord = failureRecord;
            pooled = source.pooled().isEmpty() ? 0 : pool.refresh(copies);
            WorkGroup group = program.group();
            if (group != null) {
                grid.divide(arguments.extents(), group);
            } else {
                grid.divide(arguments.extents());
            }
            parts.launch(this, grid.groups, arguments, true);
            pool.writeBack(copies);
        }

        /** Uses the host's clock, since not every driver's own can be trusted. */
        @Override
        public long time(long[] first, long[] count) {
            backend.commands.finish();
            long start = System.nanoTime();
            queue(first, count);
            backend.commands.finish();
            return System.nanoTime() - start;
        }

        @Override
        public void queue(long[] first, long[] count) {
            List<KernelParameter> parameters = source.parameters();
            grid.start(first, count);
            do {
                for (int i = 0; i < parameters.size(); i++) {
                    backend.commands.setArgument(handle, i, parameters.get(i).bytes(), valueOf(parameters.get(i)));
                }
                backend.commands.launch(handle, grid.size, grid.group);
            } while (grid.advance());
        }

        private long valueOf(KernelParameter parameter) {
            int slot = parameter.slot();
            return switch (parameter.kind()) {
                case BUFFER -> memory(slot).buffer().address();
                case POOL -> pooled;
                case IMAGE -> level(slot, 0).image(arguments.textures()[slot]).address();
                case SAMPLER -> backend.samplers.handle(arguments.textures()[slot].state());
                case TABLE -> currentTable().address();
                case FAILURES -> backend.failureRecords().address();
                case RECORD -> failureRecord;
                case ORIGIN -> grid.origin[slot];
                case EXTENT -> arguments.extents()[slot];
                case SCALAR -> arguments.scalars()[slot];
                case OFFSET -> pool.offset(slot, memory(slot));
                case ROW_PITCH -> memory(slot).rowPitch();
                case SLICE_PITCH -> memory(slot).slicePitch();
                case CHANNELS -> arguments.textures()[slot].channels();
                case LAST_LAYER -> ImageFormat.depth(arguments.textures()[slot]) - 1L;
                case REACH -> Float.floatToRawIntBits(Samplers.reach(arguments.textures()[slot].state()));
            };
        }

        private MemorySegment currentTable() {
            for (int i = 0; i < source.table().size(); i++) {
                long value = valueOf(source.table().get(i));
                tableIsCurrent &= numbers.getAtIndex(JAVA_LONG, i) == value;
                numbers.setAtIndex(JAVA_LONG, i, value);
            }
            if (table == null) {
                table = backend.allocator.buffer(numbers.byteSize());
            }
            if (!tableIsCurrent) {
                backend.commands.write(table.handle(), 0, numbers);
                tableIsCurrent = true;
            }
            return table.handle();
        }
    }
}
