package dev.texel.device.cpu;

import dev.texel.compiler.Arguments;
import dev.texel.compiler.ir.Program;
import dev.texel.device.cpu.Settings.Form;
import java.util.Map;
import java.util.function.BiConsumer;
import org.junit.jupiter.api.Test;

/** Both forms of code keep the contract. */
class GeneratedCodeTest extends ProgramContract {
    @Override
    protected Map<String, BiConsumer<Program, Arguments>> runners() {
        return Map.of(
                "scalar", (program, arguments) -> Launches.run(Form.SCALAR, program, arguments),
                "vector", (program, arguments) -> Launches.run(Form.VECTOR, program, arguments));
    }

    @Test
    void programsTooLargeForOneMethod() {
        checkRandom(1, 900, 9, 2, 1);
        checkRandom(2, 12_000, 3, 2, 1);
    }
}
