package dev.texel.device.cpu;

import static dev.texel.device.cpu.Launches.contents;
import static org.assertj.core.api.Assertions.assertThat;

import dev.texel.compiler.Arguments;
import dev.texel.compiler.ir.Program;
import dev.texel.data.memory.HostDevice;
import dev.texel.device.cpu.CpuSettings.Form;
import dev.texel.device.cpu.batch.Batch;
import dev.texel.device.cpu.batch.BatchCode;
import dev.texel.device.cpu.batch.VectorApi;
import dev.texel.device.cpu.code.Addressing;
import dev.texel.device.cpu.code.Routine;
import dev.texel.device.cpu.code.RoutineArguments;
import dev.texel.device.cpu.scalar.ScalarCode;
import java.util.Map;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Both forms of code keep the contract. */
class GeneratedCodeTest extends ProgramContract {
    @Override
    protected Map<String, BiConsumer<Program, Arguments>> runners() {
        return Map.of(
                "scalar", (program, arguments) -> Launches.run(Form.SCALAR, program, arguments),
                "vector", (program, arguments) -> Launches.run(Form.VECTOR, program, arguments),
                "scalar, by segments", GeneratedCodeTest::runBySegments);
    }

    /** Tests have native access, so the device itself would choose segments only for wrapped memory. */
    private static void runBySegments(Program program, Arguments arguments) {
        long[] extents = arguments.extents();
        try (MemoryLease lease = new MemoryLease(program, arguments, new HostDevice())) {
            Routine routine = ScalarCode.of(program, Addressing.SEGMENTS).bind(lease.arguments());
            for (int z = 0; z < extents[2]; z++) {
                routine.run(0, 0, z, (int) extents[0], (int) extents[1]);
            }
        }
    }

    @Test
    void programsTooLargeForOneMethod() {
        checkRandom(1, 900, 9, 2, 1);
        checkRandom(2, 12_000, 3, 2, 1);
    }

    /** Tiles as high as these are prefetched, and a segment would refuse a read that is out of range. */
    @Test
    void prefetchesStayInRangeAndChangeNothing() {
        for (int seed = 0; seed < 8; seed++) {
            RandomProgram random = new RandomProgram(seed, 60);
            int width = 1 + 7 * seed;
            BatchCode code = vectorCode(random, Addressing.SEGMENTS);
            checkRun(
                    random,
                    width,
                    17,
                    given -> code.bind(given, code.newBatch()).run(0, 0, 0, width, 17));
        }
    }

    /** The other tests end before the JIT has turned the Vector API's calls into instructions. */
    @ParameterizedTest
    @EnumSource
    void warmedUpAndAlignedVectorCode(Addressing addressing) throws InterruptedException {
        RandomProgram random = new RandomProgram(4, 25);
        BatchCode code = vectorCode(random, addressing);
        code.warmUp();
        Batch batch = code.newBatch();
        checkRun(random, 50, 7, given -> {
            Routine routine = code.bind(given, batch);
            routine.run(0, 0, 0, 50, 3);
            code.align(batch);
            routine.run(0, 3, 0, 50, 4);
        });
    }

    private static BatchCode vectorCode(RandomProgram random, Addressing addressing) {
        return new BatchCode(random.program(), addressing, VectorApi.load().orElseThrow());
    }

    /** Checks that a way of running a program over a plane of indices writes what the interpreter does. */
    private static void checkRun(RandomProgram random, int width, int height, Consumer<RoutineArguments> run) {
        Arguments expected = random.arguments(width, height, 1);
        Arguments actual = random.arguments(width, height, 1);
        Interpreter.run(random.program(), expected);
        try (MemoryLease lease = new MemoryLease(random.program(), actual, new HostDevice())) {
            run.accept(lease.arguments());
        }
        assertThat(contents(actual.memories()[RandomProgram.OUTPUT]))
                .isEqualTo(contents(expected.memories()[RandomProgram.OUTPUT]));
    }
}
