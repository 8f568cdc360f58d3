package dev.texel.device.cuda;

import dev.texel.compiler.Arguments;
import dev.texel.compiler.ir.Program;
import dev.texel.device.cpu.ProgramContract;
import java.util.Map;
import java.util.function.BiConsumer;
import org.junit.jupiter.api.AutoClose;

/** Every operation at its edges, and random programs, on the GPU. */
class CudaProgramTest extends ProgramContract {
    @AutoClose
    private final CudaBackend backend = (CudaBackend) new CudaDriver(TestDriver.GPU.settings()).open(0);

    @Override
    protected Map<String, BiConsumer<Program, Arguments>> runners() {
        return Map.of(
                "cuda",
                (program, arguments) ->
                        backend.load(program).launcher("test", arguments).run());
    }
}
