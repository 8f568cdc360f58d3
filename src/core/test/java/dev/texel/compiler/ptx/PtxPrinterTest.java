package dev.texel.compiler.ptx;

import static org.assertj.core.api.Assertions.assertThat;

import dev.texel.compiler.CompiledKernel;
import dev.texel.compiler.Pipeline;
import dev.texel.compiler.ir.Program;
import dev.texel.data.Format;
import dev.texel.data.Image;
import dev.texel.device.spi.FailureLog;
import dev.texel.kernel.Task;
import dev.texel.kernel.launch.Launch;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;

class PtxPrinterTest {
    private static Program program(Task task) {
        return CompiledKernel.of(task.name(), Launch.of(task).getFirst(), (_, _) -> true, Pipeline.CUDA)
                .program();
    }

    private static String ptx(Task task, int width, int height, int widestStore) {
        return PtxPrinter.print(
                Pipeline.CUDA.tile(program(task), width, height), widestStore, FailureLog.RECORD, Registers.FREE);
    }

    private static Task named(String name) {
        return SampleKernels.all().stream()
                .filter(task -> task.name().equals(name))
                .findFirst()
                .orElseThrow();
    }

    private static Stream<String> instructions(String ptx, String pattern) {
        return Pattern.compile("\\b(" + pattern + ")\\.\\S+")
                .matcher(ptx)
                .results()
                .map(MatchResult::group);
    }

    @ParameterizedTest
    @MethodSource("dev.texel.compiler.ptx.SampleKernels#all")
    void assemblesWithoutComplaint(Task task, @TempDir Path folder) throws IOException {
        String source = Files.writeString(folder.resolve("kernel.ptx"), ptx(task, 4, 2, 16))
                .toString();
        Toolkit.run(
                "",
                "ptxas",
                "-arch=sm_90",
                source,
                "-o",
                folder.resolve("kernel.cubin").toString());
    }

    @ParameterizedTest
    @MethodSource("dev.texel.compiler.ptx.SampleKernels#all")
    void leavesTheDriverNoFreedomToRound(Task task) {
        String ptx = ptx(task, 1, 1, 16);
        assertThat(ptx).doesNotContain(".ftz", ".approx", ".full");
        assertThat(instructions(ptx, "add|sub|mul|mad|fma|div|sqrt"))
                .isNotEmpty()
                .allMatch(text -> !text.contains(".f") || text.contains(".rn."));
    }

    /** These are what nvcc 13 makes of CUDA's functions. */
    @Test
    void fetchesAsCudaDoes() {
        String[] shapes = {"1d", "a1d", "a2d", "3d", "cube", "acube"};
        assertThat(instructions(ptx(named("every shape"), 1, 1, 16), "tex|tld4"))
                .contains("tld4.b.2d.v4.f32.f32", "tex.1d.v4.u32.s32")
                .containsAll(
                        Stream.of(shapes).map("tex.%s.v4.f32.f32"::formatted).toList());
        assertThat(instructions(ptx(named("every shape of mipmap"), 1, 1, 16), "tex"))
                .contains("tex.level.2d.v4.f32.f32")
                .containsAll(Stream.of(shapes)
                        .map("tex.level.%s.v4.f32.f32"::formatted)
                        .toList());
    }

    @ParameterizedTest
    @CsvSource({"16, 1, st.global.v4.u32", "8, 2, st.global.v2.u32", "4, 4, st.global.u32", "2, 8, st.global.u16"})
    void storesARowAsWideAsTheAlignmentAllows(int widestStore, int count, String store) {
        Image image = Image.of(Format.GREY8, 64, 64);
        String ptx = ptx(SampleKernels.rotation(image, Image.like(image)), 16, 1, widestStore);
        assertThat(instructions(ptx, "st").filter(store::equals)).hasSize(count);
        assertThat(instructions(ptx, "st").filter("st.global.u8"::equals))
                .as("for the tiles on the edge")
                .hasSize(1);
        assertThat(ptx).contains("cvt.rni.sat.u8.f32");
    }

    @Test
    void readsThroughTheConstantCacheOnlyWhatNothingWrites() {
        assertThat(ptx(named("a loop that can fail"), 1, 1, 16)).contains("ld.global.nc.u32");
        assertThat(ptx(named("volume in place"), 1, 1, 16))
                .contains("ld.global.u16")
                .doesNotContain(".nc");
    }

    @Test
    void passesOnlyTheHeaderOfALargeBlock() {
        Task task = named("an argument block past 4 KB");
        assertThat(ArgumentBlock.of(program(task)).bytes()).isGreaterThan(4096);
        assertThat(ptx(task, 1, 1, 16)).contains("arguments[" + ArgumentBlock.HEADER_BYTES + "]");
    }
}
