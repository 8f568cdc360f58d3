package dev.texel.device.cpu;

import dev.texel.compiler.Pipeline;
import dev.texel.compiler.Target;
import dev.texel.compiler.ir.Program;
import dev.texel.compiler.ir.WorkGroup;
import dev.texel.data.memory.HostDevice;
import dev.texel.device.Availability;
import dev.texel.device.cpu.code.Addressing;
import dev.texel.device.spi.CompilingBackend;
import dev.texel.device.spi.Executable;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;

/** An open {@code cpu} device. It works in the host's own bytes, and a launch has ended when it returns. */
final class CpuBackend extends CompilingBackend {
    private final Availability.Present info;
    private final CpuSettings settings;
    private final WorkerPool workers;
    private final HostDevice device = new HostDevice();

    /** Makes vector code while kernels run. It has at most one thread, which ends when idle. */
    private final ExecutorService background = new ThreadPoolExecutor(
            0,
            1,
            1,
            TimeUnit.SECONDS,
            new LinkedBlockingQueue<>(),
            Thread.ofPlatform().name("texel-vectorizer").daemon().factory());

    CpuBackend(CpuSettings settings) {
        this.info = settings.describe();
        this.settings = settings;
        this.workers = new WorkerPool(settings.threads(), cancellation());
    }

    @Override
    public Availability.Present info() {
        return info;
    }

    @Override
    protected Target target() {
        return Target.MODEL;
    }

    @Override
    protected Pipeline pipeline() {
        return Pipeline.CPU;
    }

    @Override
    protected Executable load(Program program) {
        return new CpuExecutable(program, addressing -> generate(program, addressing), workers, device);
    }

    private Code generate(Program program, Addressing addressing) {
        WorkGroup group = program.group();
        return group == null
                ? new TieredCode(program, addressing, settings, background)
                : new GroupCode(
                        program,
                        group,
                        background,
                        (phase, vectorizer) -> new TieredCode(phase, addressing, settings, vectorizer));
    }

    @Override
    public void supervise() {
        workers.supervise();
    }

    @Override
    public void close() {
        device.close();
        workers.close();
        background.shutdownNow();
    }
}
