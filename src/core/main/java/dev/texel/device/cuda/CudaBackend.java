package dev.texel.device.cuda;

import dev.texel.compiler.Target;
import dev.texel.compiler.ir.Expression.Fetch;
import dev.texel.compiler.ir.Program;
import dev.texel.data.memory.Memory;
import dev.texel.device.Availability;
import dev.texel.device.spi.Accelerator;
import dev.texel.device.spi.Executable;
import dev.texel.device.spi.FailureLog;
import dev.texel.device.spi.KernelCache;
import dev.texel.device.spi.Teardown;
import dev.texel.texture.unit.View;
import java.lang.foreign.MemorySegment;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.Queue;

/** An open GPU. Its parts are used with the lock held. */
final class CudaBackend extends Accelerator<CudaCopy> {
    final CudaContext context;
    final KernelCache cache = KernelCache.standard();
    final TextureLimits limits;
    final Textures textures;
    final CudaAllocator allocator;
    final Staging staging;
    final Modules modules;
    final CudaStopwatch stopwatch;
    final SpillRoom spillRoom;
    final FailureRecords records;

    private final Target target;
    private final Queue<Runnable> putOff = new ArrayDeque<>();
    private volatile boolean rehearsing;

    private CudaBackend(CudaContext context) {
        super(CudaCopy.class);
        this.context = context;
        limits = new TextureLimits(context.gpu);
        textures = new Textures(context);
        allocator = new CudaAllocator(context, counters(), textures::shed);
        staging = new Staging(context);
        modules = new Modules(context, cache);
        stopwatch = new CudaStopwatch(context);
        spillRoom = new SpillRoom(allocator);
        records = new FailureRecords(context);
        target = (view, kind) -> kind != Fetch.Kind.GATHER || limits.canGather(view);
    }

    /** Opens a device that closes the context when it closes, or fails to open. */
    static CudaBackend on(CudaContext context) {
        try {
            context.requireNotCapturing("open a device");
            return new CudaBackend(context);
        } catch (RuntimeException e) {
            context.close();
            throw e;
        }
    }

    @Override
    public Availability.Present info() {
        return context.gpu.info();
    }

    @Override
    protected Target target() {
        return target;
    }

    @Override
    protected Executable load(Program program) {
        return new CudaExecutable(this, program);
    }

    @Override
    protected void requireFits(View texture) {
        limits.require(texture);
    }

    @Override
    protected CudaCopy allocate(Memory memory) {
        return CudaCopy.allocate(this, memory);
    }

    /** Makes someone else's allocation this device's copy of some memory. Call it without the lock. */
    CudaCopy adopt(Memory memory, long address) {
        return register(CudaCopy.foreign(this, memory, address));
    }

    Pass pass() {
        return context.isCapturing() ? Pass.CAPTURED : rehearsing ? Pass.REHEARSED : Pass.LIVE;
    }

    void rehearse(Runnable steps) {
        rehearsing = true;
        try {
            steps.run();
        } finally {
            rehearsing = false;
        }
    }

    /** Data may be closed or reclaimed at any time, even while the stream is captured and cannot be waited for. */
    @Override
    protected void synchronize() {
        if (!context.isCapturing()) {
            context.synchronize();
            while (!putOff.isEmpty()) {
                putOff.remove().run();
            }
        }
    }

    /** Frees something now, or after the next wait if the stream is being captured. */
    void whenIdle(Runnable freeing) {
        if (context.isCapturing()) {
            putOff.add(freeing);
        } else {
            freeing.run();
        }
    }

    @Override
    protected void readFailures(MemorySegment host) {
        records.read(0, host);
    }

    @Override
    protected void clearFailures() {
        records.clear(0, FailureLog.RECORDS);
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
        teardown.attempt(spillRoom::close);
        teardown.attempt(records::close);
        teardown.attempt(staging::close);
        teardown.attempt(stopwatch::close);
        teardown.attempt(modules::close);
        teardown.attempt(context::close);
        teardown.finish();
    }
}
