package dev.texel.device.cuda.launch;

import dev.texel.compiler.ir.Program;
import dev.texel.device.cuda.driver.CudaContext;
import dev.texel.device.cuda.driver.CudaStopwatch;
import dev.texel.device.cuda.memory.CudaAllocator;
import dev.texel.device.cuda.memory.CudaCopy;
import dev.texel.device.cuda.texture.TextureRegistry;
import dev.texel.device.spi.Accelerator;
import dev.texel.device.spi.DeviceSettings;
import dev.texel.device.spi.Executable;
import dev.texel.device.spi.KernelCache;
import dev.texel.device.spi.Teardown;
import dev.texel.device.spi.Watchdog;

/** Loads a device's programs, and holds what their launches share. The device's lock guards it. */
public final class LaunchResources {
    final Accelerator<CudaCopy> device;
    final DeviceSettings settings;
    final Tuning tuning;
    final Watchdog watchdog;
    final CudaContext context;
    final TextureRegistry textures;
    final CudaStopwatch stopwatch;
    final FailureRecords records;
    final KernelCache cache;
    final ModuleLoader modules;
    final SpillBuffer spillBuffer;

    public LaunchResources(
            Accelerator<CudaCopy> device,
            DeviceSettings settings,
            Tuning tuning,
            Watchdog watchdog,
            CudaAllocator allocator,
            TextureRegistry textures,
            CudaStopwatch stopwatch,
            FailureRecords records) {
        this.device = device;
        this.settings = settings;
        this.tuning = tuning;
        this.watchdog = watchdog;
        this.context = allocator.context();
        this.textures = textures;
        this.stopwatch = stopwatch;
        this.records = records;
        this.cache = KernelCache.of(settings);
        this.modules = new ModuleLoader(context, cache);
        this.spillBuffer = new SpillBuffer(allocator);
    }

    public Executable load(Program program) {
        return new CudaExecutable(this, program);
    }

    /** Frees the kernels and the spill buffer. What it was given stays its owner's. */
    public void close() {
        Teardown teardown = new Teardown();
        teardown.attempt(spillBuffer::close);
        teardown.attempt(modules::close);
        teardown.finish();
    }
}
