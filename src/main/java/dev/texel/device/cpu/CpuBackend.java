package dev.texel.device.cpu;

import dev.texel.compiler.Target;
import dev.texel.compiler.ir.Program;
import dev.texel.device.Availability;
import dev.texel.device.spi.CompilingBackend;
import dev.texel.device.spi.Executable;

/** An open {@code cpu} device. It works in the host's own bytes, and a launch has ended when it returns. */
final class CpuBackend extends CompilingBackend {
    private final Availability.Present info;
    private final Crew crew;

    CpuBackend(Settings settings) {
        this.info = settings.describe();
        this.crew = new Crew(settings.threads());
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
    protected Executable load(Program program) {
        return new CpuExecutable(program, crew);
    }

    @Override
    public void close() {
        crew.close();
    }
}
