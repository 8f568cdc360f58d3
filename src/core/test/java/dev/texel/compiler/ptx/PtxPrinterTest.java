package dev.texel.compiler.ptx;

import static org.assertj.core.api.Assertions.assertThat;

import dev.texel.compiler.CompiledKernel;
import dev.texel.compiler.Pipeline;
import dev.texel.compiler.Target;
import dev.texel.compiler.ir.Expression.Fetch;
import dev.texel.compiler.ir.Program;
import dev.texel.compiler.ir.Tile;
import dev.texel.data.Component;
import dev.texel.data.Format;
import dev.texel.data.Image;
import dev.texel.data.Ints;
import dev.texel.data.Size;
import dev.texel.device.spi.FailureLog;
import dev.texel.kernel.Task;
import dev.texel.kernel.WorkItem;
import dev.texel.kernel.launch.Launch;
import dev.texel.texture.unit.View;
import java.io.IOException;
import java.lang.foreign.Arena;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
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
        return ptx(program(task), width, height, widestStore);
    }

    private static String ptx(Program program, int width, int height, int widestStore) {
        return PtxPrinter.print(
                Pipeline.CUDA.tile(program, new Tile(width, height)),
                ArgumentBlock.of(program),
                widestStore,
                FailureLog.RECORD,
                Registers.FREE);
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
        assemble(ptx(task, 4, 2, 16), folder);
    }

    @Test
    void storesToAVolumeAreRepeatedOnSurfaces(@TempDir Path folder) throws IOException {
        List<Image> volumes = Stream.of(Format.GREY8, Format.GREY16, Format.FLOAT4, new Format(Component.FLOAT64, 1))
                .map(format -> Image.of(format, 9, 9, 9))
                .toList();
        for (Image volume : volumes) {
            String ptx = ptx(Task.fill(volume, (x, y, z) -> x * y / (z + 9f)), 2, 1, 16);
            assertThat(instructions(ptx, "sust"))
                    .hasSize(2 * (int) instructions(ptx, "st").count());
            assemble(ptx, folder);
        }
    }

    @Test
    void neighboursShareTheirAddress(@TempDir Path folder) throws IOException {
        Image in = Image.of(Format.FLOAT, 9, 9, 9);
        Task corners = Task.fill(
                Image.of(Format.FLOAT, 8, 8, 8),
                (x, y, z) -> in.get(x, y, z) + in.get(x + 1, y, z) + in.get(x + 1, y + 1, z) + in.get(x, y, z + 1));
        String ptx = ptx(corners, 1, 1, 16);
        assertThat(instructions(ptx, "ld\\.global")).hasSize(4);
        assertThat(instructions(ptx, "mad\\.wide"))
                .as("one column to load, and one to store")
                .hasSize(2);
        assemble(ptx, folder);
    }

    @Test
    void theRowsOfOneColumnShareItsAddress(@TempDir Path folder) throws IOException {
        Image in = Image.of(Format.FLOAT, 8, 64);
        Task column = Task.fill(
                Image.of(Format.FLOAT, 8, 8),
                (x, y) -> in.get(x, y) + in.get(x, 2 * y) + in.get(x, 3 * y) + in.get(x, 5 * y));
        String ptx = ptx(column, 1, 1, 16);
        assertThat(instructions(ptx, "mad\\.wide"))
                .as("one column to load, and one to store")
                .hasSize(2);
        assemble(ptx, folder);
    }

    @Test
    void evenBytesBecomeFloatsInOneStep(@TempDir Path folder) throws IOException {
        Image in = Image.of(Format.RGBA8, 8, 8);
        String ptx = ptx(Task.fill4(Image.of(Format.FLOAT4, 8, 8), (x, y) -> in.get4(x, y)), 1, 1, 16);
        assertThat(instructions(ptx, "bfe")).hasSize(2);
        assertThat(ptx).containsPattern("bfe.* 0, 8;").containsPattern("bfe.* 16, 8;");
        assemble(ptx, folder);
    }

    @Test
    void aWorkGroupHasSharedMemoryAndNoChecksOfIt(@TempDir Path folder) throws IOException {
        Ints data = Ints.allocate(96);
        String ptx = ptx(
                WorkItem.forEach(96, 48, item -> {
                    byte[] bytes = item.localBytes(49);
                    long[] sum = item.localLongs(1);
                    bytes[item.localX() + 1] = (byte) data.get(item.x());
                    item.atomicAdd(sum, 0, item.x());
                    item.barrier();
                    data.set(item.x(), bytes[47 - item.localX()] + (int) sum[0]);
                }),
                1,
                1,
                16);
        assertThat(ptx)
                .contains("group_memory[64]", ".maxntid 48", "st.shared.u8", "red.shared.add.u64", "bar.sync")
                .doesNotContain("setp.ge.u32");
        assemble(ptx, folder);
    }

    @Test
    void onlyALoopThatMayBeLongPolls(@TempDir Path folder) throws IOException {
        Ints data = Ints.allocate(64);
        Task search = Task.fill(Ints.allocate(64), i -> {
            int steps = 0;
            for (int n = data.get(i); n != 1; n = n % 2 == 0 ? n / 2 : 3 * n + 1) {
                steps++;
            }
            return steps;
        });
        assertThat(ptx(search, 2, 1, 16)).contains("ld.volatile");
        assemble(ptx(search, 2, 1, 16), folder);
        assertThat(program(sum(data, 1000)).canFail()).isFalse();
        assertThat(ptx(sum(data, 1 << 30), 1, 1, 16)).contains("ld.volatile");
    }

    private static Task sum(Ints data, int terms) {
        return Task.fill(Ints.allocate(64), i -> {
            int sum = 0;
            for (int term = 0; term < terms; term++) {
                sum += data.get(term & 63);
            }
            return sum;
        });
    }

    @Test
    void addsTheMarginOfATextureToItsX(@TempDir Path folder) throws IOException {
        Image in = Image.wrap(Format.FLOAT, Size.of(8, 8), Arena.ofAuto().allocate(256, 8));
        Task task = SampleKernels.rotation(in, Image.like(in));
        Target guest = new Target() {
            @Override
            public boolean hasHardwareFor(View view, Fetch.Kind kind) {
                return true;
            }

            @Override
            public boolean readsPastMargin(View view) {
                return view.canReadPastMargin();
            }
        };
        Program program = CompiledKernel.of("rotation", Launch.of(task).getFirst(), guest, Pipeline.CUDA)
                .program();
        String ptx = ptx(program, 1, 1, 16);
        assertThat(ptx).contains("[arguments+" + ArgumentBlock.of(program).margin(0) + "]");
        assertThat(instructions(ptx, "tex")).hasSize(1);
        assemble(ptx, folder);
    }

    private static void assemble(String ptx, Path folder) throws IOException {
        String source = Files.writeString(folder.resolve("kernel.ptx"), ptx).toString();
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

    @Test
    void theAssemblerIsGivenNoAbsoluteValueOfAnInteger() {
        Ints numbers = Ints.allocate(8);
        String ptx = ptx(Task.fill(Ints.allocate(8), i -> Math.abs(numbers.get(i)) < 0 ? 1 : 0), 1, 1, 16);
        assertThat(instructions(ptx, "abs")).isEmpty();
        assertThat(instructions(ptx, "neg")).hasSize(1);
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
