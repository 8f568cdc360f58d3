package dev.texel.device.opencl;

import dev.texel.compiler.Pipeline;
import dev.texel.compiler.Target;
import dev.texel.compiler.ir.Program;
import dev.texel.compiler.ir.WorkGroup;
import dev.texel.compiler.opencl.Capability;
import dev.texel.compiler.opencl.Dialect;
import dev.texel.compiler.opencl.KernelSource;
import dev.texel.data.memory.Memory;
import dev.texel.device.Availability;
import dev.texel.device.spi.Accelerator;
import dev.texel.device.spi.DeviceSettings;
import dev.texel.device.spi.Executable;
import dev.texel.device.spi.KernelCache;
import dev.texel.device.spi.Teardown;
import dev.texel.texture.unit.View;
import java.lang.foreign.MemorySegment;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;

/** An open OpenCL device. */
final class OpenClBackend extends Accelerator<OpenClCopy> {
    final OpenClContext context;
    final DeviceSettings settings;
    final Commands commands;
    final OpenClAllocator allocator;
    final Samplers samplers;
    private final Availability.Present info;
    private final Dialect dialect;
    private final Target target;
    private final Programs programs;

    private final FailureBuffer records;
    private final List<OpenClKernel> kernels = new ArrayList<>();
    private final List<InputPool> pools = new ArrayList<>();

    private OpenClBackend(OpenClContext context, String name, DeviceSettings settings) {
        super(OpenClCopy.class);
        Hardware device = context.hardware();
        this.context = context;
        this.settings = settings;
        this.info = device.describe(name);
        this.dialect = device.dialect();
        this.target = settings.allowsOwnFilter(device.isModelled()) && device.has(Capability.IMAGES)
                ? new ImageTarget(context)
                : Target.MODEL;
        this.commands = new Commands(context);
        this.allocator = new OpenClAllocator(context, commands, name, counters().residentBytes);
        this.samplers = new Samplers(context);
        // PoCL has a cache of its own, and compiles a kernel a second time when asked for its binary.
        this.programs =
                new Programs(context, dialect.buildOptions(), device.isPocl() ? null : KernelCache.of(settings));
        this.records = new FailureBuffer(context);
    }

    /** Opens a device, which takes over the context's references. */
    static OpenClBackend over(OpenClContext context, String name, DeviceSettings settings) {
        try {
            return new OpenClBackend(context, name, settings);
        } catch (RuntimeException e) {
            context.release();
            throw e;
        }
    }

    /** Makes a copy of some memory out of a part of someone else's buffer. */
    OpenClCopy borrow(Memory memory, long buffer, long offset) {
        long end = Math.addExact(offset, memory.bytes());
        return register(new OpenClCopy(this, memory, lockedGet(() -> allocator.borrow(buffer, end)), offset));
    }

    @Override
    public Availability.Present info() {
        return info;
    }

    @Override
    protected Target target() {
        return target;
    }

    @Override
    protected Pipeline pipeline() {
        return Pipeline.OPENCL;
    }

    @Override
    public boolean isReproducible() {
        return !(target instanceof ImageTarget) || context.hardware().isModelled();
    }

    @Override
    protected boolean isExact(View texture) {
        return !(target instanceof ImageTarget images) || images.isExact(texture);
    }

    @Override
    protected Executable load(Program program) {
        commands.loss.requireUsable();
        WorkGroup group = program.group();
        if (group != null) {
            context.hardware().requireRoomFor(group);
        }
        return new OpenClExecutable(this, program);
    }

    /** Builds a kernel, which lasts until it is unloaded or the device closes. */
    OpenClKernel build(Program program) {
        KernelSource source = KernelSource.of(program, dialect);
        MemorySegment handle = programs.build(source.text());
        OpenClKernel kernel = new OpenClKernel(this, program, source, handle);
        locked(() -> {
            kernels.add(kernel);
            if (!source.pooled().isEmpty()) {
                pools.add(kernel.pool);
            }
        });
        return kernel;
    }

    /** Frees a kernel and its program. The driver keeps both until the launches in its queue are done. */
    void unload(OpenClKernel kernel) {
        locked(() -> {
            pools.remove(kernel.pool);
            if (kernels.remove(kernel)) {
                kernel.release();
            }
        });
    }

    @Override
    protected boolean isLost() {
        return commands.loss.hasHappened();
    }

    @Override
    protected OpenClCopy allocate(Memory memory) {
        commands.loss.requireUsable();
        return new OpenClCopy(this, memory, allocator.buffer(Math.max(memory.bytes(), memory.elementBytes())), 0);
    }

    void removeFromPools(OpenClCopy copy) {
        pools.forEach(pool -> pool.remove(copy));
    }

    MemorySegment failureRecords() {
        return records.handle();
    }

    @Override
    protected void synchronize() {
        commands.finish();
    }

    @Override
    protected void readFailures(MemorySegment host) {
        synchronize();
        commands.read(records.handle(), 0, host);
    }

    @Override
    protected void clearFailures() {
        commands.zero(records.handle(), 0, FailureBuffer.BYTES);
    }

    @Override
    protected void raiseFlag(long offset) {
        records.raiseFlag(offset);
    }

    @Override
    public Duration time(Runnable steps) {
        finish();
        locked(commands.stopwatch::start);
        try {
            steps.run();
            Duration elapsed = lockedGet(() -> {
                synchronize();
                return commands.stopwatch.elapsed();
            });
            finish();
            return elapsed;
        } finally {
            locked(commands.stopwatch::reset);
        }
    }

    @Override
    protected void destroy() {
        Teardown teardown = new Teardown();
        teardown.attempt(this::synchronize);
        kernels.forEach(kernel -> teardown.attempt(kernel::release));
        kernels.clear();
        teardown.attempt(samplers::release);
        teardown.attempt(records::release);
        teardown.attempt(context::release);
        teardown.finish();
    }
}
