package dev.texel.compiler;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.texel.compiler.ir.Program;
import dev.texel.compiler.ir.Tile;
import dev.texel.compiler.ir.Type;
import dev.texel.data.Floats;
import dev.texel.data.Ints;
import dev.texel.kernel.Task;
import dev.texel.kernel.launch.Launch;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class PipelineTest {
    private static Program compile(Pipeline pipeline) {
        Task task = Task.fill(Floats.allocate(8), i -> i < 3 ? -1f : -0f);
        return CompiledKernel.of("signs", Launch.of(task).getFirst(), Target.MODEL, pipeline)
                .program();
    }

    @ParameterizedTest
    @EnumSource(names = {"CUDA", "OPENCL"})
    void codeThatNvidiaMayAssembleTakesItsZerosAsArguments(Pipeline pipeline) {
        Program program = compile(pipeline);
        assertThat(program.toString()).doesNotContain("-0.0");
        assertThat(program.arguments()).containsExactly(Type.FLOAT);
    }

    @Test
    void openClNegatesIntegersWithAZeroThatIsAnArgument() {
        Ints numbers = Ints.allocate(8);
        Task task = Task.fill(Ints.allocate(8), i -> Math.abs(numbers.get(i)) ^ -i);
        Program program = CompiledKernel.of("sizes", Launch.of(task).getFirst(), Target.MODEL, Pipeline.OPENCL)
                .program();
        assertThat(program.toString()).doesNotContainIgnoringCase("abs", "negate");
        assertThat(program.arguments()).containsExactly(Type.INT);
    }

    @Test
    void theCpuKeepsItsZerosAsConstants() {
        Program program = compile(Pipeline.CPU);
        assertThat(program.toString()).contains("-0.0");
        assertThat(program.arguments()).isEmpty();
    }

    /** Compiles and tiles a kernel, in a JVM of its own. */
    static final class Compilation {
        private Compilation() {}

        static void main() {
            Program _ = Pipeline.CUDA.tile(compile(Pipeline.CUDA), new Tile(2, 1));
        }
    }

    @Test
    void aPropertyPrintsTheProgramAfterEachPass() throws IOException {
        String printed = standardErrorWith("-Dtexel.printPasses=true");
        assertThat(printed.lines().filter(line -> line.startsWith("== ")))
                .map(heading -> heading.replace("== CUDA, after ", ""))
                .containsSubsequence(
                        "translating task \"signs\"", "IfConversion", "HiddenZeros", "ThreadCoarsening", "DeadCode");
        List<String> listings = List.of(printed.split("== .*\n", -1));
        assertThat(listings.get(1)).contains("jump", "-0.0");
        assertThat(listings.getLast())
                .isEqualTo(Pipeline.CUDA
                        .tile(compile(Pipeline.CUDA), new Tile(2, 1))
                        .toString());
        assertThat(standardErrorWith("-Dtexel.printPasses=false")).doesNotContain("== ");
    }

    private static String standardErrorWith(String option) throws IOException {
        String java = Path.of(System.getProperty("java.home"), "bin", "java").toString();
        Process process = new ProcessBuilder(
                        java,
                        option,
                        "-XX:TieredStopAtLevel=1",
                        "-cp",
                        System.getProperty("java.class.path"),
                        Compilation.class.getName())
                .start();
        return new String(process.getErrorStream().readAllBytes(), UTF_8);
    }
}
