package dev.texel.device.cuda;

import dev.texel.compiler.Pipeline;
import dev.texel.compiler.Target;
import dev.texel.compiler.ir.Expression.Fetch;
import dev.texel.compiler.ir.Program;
import dev.texel.data.memory.Memory;
import dev.texel.device.Availability;
import dev.texel.device.DeviceException;
import dev.texel.device.cuda.driver.CudaContext;
import dev.texel.device.cuda.driver.CudaStopwatch;
import dev.texel.device.cuda.driver.DeviceAttribute;
import dev.texel.device.cuda.launch.FailureRecords;
import dev.texel.device.cuda.launch.LaunchResources;
import dev.texel.device.cuda.launch.Tuning;
import dev.texel.device.cuda.memory.CudaAllocator;
import dev.texel.device.cuda.memory.CudaCopy;
import dev.texel.device.cuda.memory.CudaMemory;
import dev.texel.device.cuda.texture.TextureLimits;
import dev.texel.device.cuda.texture.TextureRegistry;
import dev.texel.device.spi.Accelerator;
import dev.texel.device.spi.DeviceSettings;
import dev.texel.device.spi.Executable;
import dev.texel.device.spi.FailureLog;
import dev.texel.device.spi.Teardown;
import dev.texel.device.spi.Watchdog;
import dev.texel.texture.unit.View;
import java.lang.foreign.MemorySegment;
import java.time.Duration;
import java.util.function.Supplier;

/** An open GPU. Its parts are used with the lock held. */
final class CudaBackend extends Accelerator<CudaCopy> {
    final CudaContext context;
    final FailureRecords records;

    private final TextureLimits limits;
    private final TextureRegistry textures;
    private final CudaMemory memories;
    private final CudaStopwatch stopwatch;
    private final LaunchResources resources;
    private final Target target;
    private final TextureUnit unit;
    private final Availability.Present info;

    private CudaBackend(CudaContext context, DeviceSettings settings, TextureUnit unit) {
        super(CudaCopy.class);
        this.context = context;
        this.unit = unit;
        info = unit.describe(context.gpu);
        Tuning tuning = Tuning.of(settings);
        Watchdog watchdog = Watchdog.of(
                settings,
                context.gpu.get(DeviceAttribute.KERNEL_EXEC_TIMEOUT) != 0,
                context.gpu.get(DeviceAttribute.MULTIPROCESSOR_COUNT));
        CudaAllocator allocator = new CudaAllocator(context, counters(), this::makeRoom);
        limits = new TextureLimits(context.gpu);
        textures = new TextureRegistry(allocator, limits);
        memories = new CudaMemory(this, allocator, textures::forget);
        stopwatch = new CudaStopwatch(context);
        records = new FailureRecords(context);
        resources = new LaunchResources(this, settings, tuning, watchdog, allocator, textures, stopwatch, records);
        target = settings.allowsOwnFilter(unit != TextureUnit.UNCHECKED) && unit.isUsed()
                ? new Hardware()
                : Target.MODEL;
    }

    private final class Hardware implements Target {
        @Override
        public boolean hasHardwareFor(View view, Fetch.Kind kind) {
            boolean seamless = view.shape().isCube() && view.state().seamless();
            return (kind != Fetch.Kind.GATHER || limits.canGather(view))
                    && (!seamless || context.gpu.cuda.hasSeamlessCubemaps());
        }

        @Override
        public boolean readsPastMargin(View view) {
            return context.isForeign() && limits.suitsMargin(view);
        }
    }

    /** Opens a device that closes the context when it closes, or fails to open. */
    static CudaBackend on(CudaContext context, DeviceSettings settings) {
        return on(context, settings, new TextureUnitCheck(context.gpu, settings, context::withNewStream)::result);
    }

    /** Does the same, given what tells whether the texture unit can be trusted. */
    static CudaBackend on(CudaContext context, DeviceSettings settings, Supplier<TextureUnit> unit) {
        try {
            if (context.gpu.isTooOld()) {
                throw new DeviceException(context.gpu.info().description());
            }
            context.requireNotCapturing("open a device");
            return new CudaBackend(context, settings, unit.get());
        } catch (RuntimeException e) {
            context.close();
            throw e;
        }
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
    public boolean isReproducible() {
        return !(target instanceof Hardware) || unit != TextureUnit.UNCHECKED;
    }

    @Override
    protected boolean isExact(View texture) {
        return isReproducible();
    }

    @Override
    protected Pipeline pipeline() {
        return Pipeline.CUDA;
    }

    @Override
    protected Executable load(Program program) {
        return resources.load(program);
    }

    @Override
    protected void requireFits(View texture) {
        limits.require(texture);
    }

    @Override
    protected CudaCopy allocate(Memory memory) {
        return memories.allocate(memory);
    }

    /** Makes someone else's allocation this device's copy of some memory. Call it without the lock. */
    CudaCopy adopt(Memory memory, long address) {
        return register(memories.foreign(memory, address));
    }

    private void makeRoom() {
        textures.evictCopies();
    }

    void rehearse(Runnable steps) {
        context.rehearse(steps);
    }

    /**
     * Does nothing during a capture, when the stream cannot be waited for. It must not throw then, because data may be
     * closed or reclaimed at any time.
     */
    @Override
    protected void synchronize() {
        if (!context.isCapturing()) {
            context.synchronize();
            memories.freeDeferred();
        }
    }

    @Override
    protected boolean isLost() {
        return context.isLost();
    }

    @Override
    protected void readFailures(MemorySegment host) {
        records.read(0, host);
        memories.freeDeferred();
    }

    @Override
    protected void clearFailures() {
        records.clear(0, FailureLog.RECORDS);
    }

    @Override
    protected void raiseFlag(long offset) {
        records.raiseFlag(offset);
    }

    @Override
    public Duration time(Runnable steps) {
        finish();
        CudaStopwatch.Lap lap = lockedGet(stopwatch::start);
        try {
            steps.run();
            locked(() -> stopwatch.stop(lap));
            finish();
            return lockedGet(() -> stopwatch.read(lap));
        } finally {
            locked(() -> stopwatch.discard(lap));
        }
    }

    @Override
    protected void destroy() {
        Teardown teardown = new Teardown();
        teardown.attempt(resources::close);
        teardown.attempt(records::close);
        teardown.attempt(memories::close);
        teardown.attempt(stopwatch::close);
        teardown.attempt(context::close);
        teardown.finish();
    }
}
