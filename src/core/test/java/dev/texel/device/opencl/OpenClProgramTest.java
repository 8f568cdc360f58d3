package dev.texel.device.opencl;

import dev.texel.compiler.Arguments;
import dev.texel.compiler.ir.Program;
import dev.texel.device.cpu.ProgramContract;
import java.util.Map;
import java.util.function.BiConsumer;
import org.junit.jupiter.api.AutoClose;

/** The contract that every back end meets, random programs included. */
class OpenClProgramTest extends ProgramContract {
    @AutoClose
    private final OpenClBackend device = Rig.open();

    @Override
    protected Map<String, BiConsumer<Program, Arguments>> runners() {
        return Map.of(
                "opencl",
                (program, arguments) -> Rig.launcher(device, program, arguments).run());
    }
}
