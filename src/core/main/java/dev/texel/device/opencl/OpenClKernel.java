package dev.texel.device.opencl;

import static java.lang.foreign.ValueLayout.JAVA_LONG;

import dev.texel.compiler.ir.Program;
import dev.texel.compiler.opencl.KernelParameter;
import dev.texel.compiler.opencl.KernelSource;
import dev.texel.device.spi.Teardown;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.util.function.ToLongFunction;
import org.jspecify.annotations.Nullable;

/** A built kernel. Its tasks take turns with it under the device's lock, and each sets all of its arguments. */
final class OpenClKernel {
    final KernelSource source;
    final MemorySegment handle;
    final InputPool pool;
    final GroupLimits limits;
    private final OpenClBackend backend;

    /** The host's copy of the table of numbers that do not fit among the parameters. */
    private final MemorySegment numbers;

    private OpenClAllocator.@Nullable Block table;
    private boolean tableIsCurrent;

    OpenClKernel(OpenClBackend backend, Program program, KernelSource source, MemorySegment handle) {
        Hardware device = backend.context.hardware();
        this.backend = backend;
        this.source = source;
        this.handle = handle;
        this.pool = new InputPool(backend, source.pooled(), program.memories());
        this.numbers = Arena.ofAuto().allocate(JAVA_LONG, source.table().size());
        this.limits = new GroupLimits(
                device.api
                        .ask(OpenClFunction.GET_KERNEL_WORK_GROUP_INFO, handle, device.id, Cl.KERNEL_WORK_GROUP_SIZE)
                        .number(),
                device.ask(Cl.DEVICE_MAX_WORK_ITEM_SIZES).numbers());
    }

    /** Returns the buffer of the table, brought up to date with these values. */
    MemorySegment tableOf(ToLongFunction<KernelParameter> values) {
        for (int i = 0; i < source.table().size(); i++) {
            long value = values.applyAsLong(source.table().get(i));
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
}
