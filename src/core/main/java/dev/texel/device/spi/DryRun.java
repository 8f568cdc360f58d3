package dev.texel.device.spi;

import dev.texel.compiler.Arguments;
import dev.texel.compiler.Pipeline;
import dev.texel.compiler.Target;
import dev.texel.compiler.ir.Program;
import dev.texel.device.Availability;

/** Compiles and binds launches as a GPU does, and runs nothing. Its steps throw the refusals that any device's would. */
public class DryRun extends CompilingBackend {
    private static final Availability.Present INFO = new Availability.Present("cuda", "the model", HostLimits.MODEL);

    private static final class Listing implements Executable {
        private final Program program;

        Listing(Program program) {
            this.program = program;
        }

        @Override
        public String source(Arguments arguments) {
            return program.toString();
        }

        @Override
        public Runnable launcher(String task, Arguments arguments) {
            return () -> {};
        }
    }

    @Override
    public final Availability.Present info() {
        return INFO;
    }

    @Override
    protected final Target target() {
        return Target.HARDWARE;
    }

    @Override
    protected final Pipeline pipeline() {
        return Pipeline.CUDA;
    }

    @Override
    protected final Executable load(Program program) {
        return new Listing(program);
    }
}
