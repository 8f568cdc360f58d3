package dev.texel.device.cpu;

import static java.lang.foreign.ValueLayout.JAVA_LONG;
import static org.assertj.core.api.Assertions.assertThat;

import dev.texel.compiler.Arguments;
import dev.texel.compiler.ir.Program;
import dev.texel.data.memory.Memory;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;

/** Generated code gives the bits that the IR's own evaluator gives. */
class GeneratedCodeTest {
    private static void run(Program program, Arguments arguments) {
        try (CpuBackend backend = new CpuBackend(new Settings(3, Settings.Form.VECTOR))) {
            backend.load(program).launcher("test", arguments).run();
        }
    }

    private static long[] contents(Memory memory) {
        return memory.residency().forReading().toArray(JAVA_LONG);
    }

    private static void check(long seed, int steps, int width, int height, int depth) {
        RandomProgram random = new RandomProgram(seed, steps);
        Arguments expected = random.arguments(width, height, depth);
        Arguments actual = random.arguments(width, height, depth);
        Interpreter.run(random.program(), expected);
        run(random.program(), actual);
        for (int slot : new int[] {RandomProgram.OUTPUT, RandomProgram.TOTALS}) {
            assertThat(contents(actual.memories()[slot])).as("seed %d", seed).isEqualTo(contents(expected.memories()[slot]));
        }
    }

    @Test
    void randomPrograms() {
        LongStream.range(0, Long.getLong("texel.programs", 60)).forEach(seed -> check(seed, 150, 1 + (int) seed % 70, 1 + (int) seed % 5, 1 + (int) seed % 3));
    }

    @Test
    void programsTooLargeForOneMethod() {
        check(1, 3000, 9, 2, 1);
        check(2, 30_000, 3, 2, 1);
    }
}
