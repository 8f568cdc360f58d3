package dev.texel.compiler.pass;

import dev.texel.compiler.Arguments;
import dev.texel.compiler.ir.Program;
import dev.texel.compiler.ir.Tile;
import dev.texel.device.cpu.Interpreter;
import dev.texel.device.cpu.ProgramContract;
import java.util.Map;
import java.util.function.BiConsumer;

/** A program gives the same bits after the passes as before. */
class RewrittenProgramsTest extends ProgramContract {
    @Override
    protected Map<String, BiConsumer<Program, Arguments>> runners() {
        return Map.of(
                "flattened", (program, arguments) -> Interpreter.run(flattened(program), arguments),
                "in tiles of 2 x 2", (program, arguments) -> Interpreter.runTiled(program, arguments, new Tile(2, 2)),
                "flattened, in tiles of 4 x 1 x 2",
                        (program, arguments) -> Interpreter.runTiled(flattened(program), arguments, new Tile(4, 1, 2)));
    }

    private static Program flattened(Program program) {
        return program.withBody(DeadCode.remove(IfConversion.apply(BlockTrimming.apply(program.body()))));
    }
}
