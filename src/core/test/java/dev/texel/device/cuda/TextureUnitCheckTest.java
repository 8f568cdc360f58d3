package dev.texel.device.cuda;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.texel.compiler.ptx.SampleKernels;
import dev.texel.compiler.ptx.Toolkit;
import dev.texel.data.Floats;
import dev.texel.data.Format;
import dev.texel.data.Image;
import dev.texel.device.Device;
import dev.texel.device.DeviceAccess;
import dev.texel.device.Filtering;
import dev.texel.device.reference.ReferenceDriver;
import dev.texel.device.replay.RecordedCase;
import dev.texel.device.spi.Backend;
import dev.texel.device.spi.DeviceSettings;
import dev.texel.kernel.Graph;
import dev.texel.kernel.Task;
import dev.texel.testing.TestDevices;
import dev.texel.texture.Address;
import dev.texel.texture.CubeEdges;
import dev.texel.texture.Sampler;
import dev.texel.texture.TextureCube;
import dev.texel.texture.unit.Shape;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Assumptions;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Who filters on a CUDA GPU. The fake driver runs no kernel, so it stands for a unit that gives other bits. */
@ExtendWith(FakeDriver.class)
class TextureUnitCheckTest {
    private static final int AMPERE = 8;
    private static final String DIFFERS = "differs from the recordings, so the model is compiled in its place";

    private static boolean usesTheUnit(Device device) {
        Image image = Image.of(Format.GREY8, 8, 8);
        return fetches(device, SampleKernels.rotation(image, Image.like(image)));
    }

    private static boolean fetches(Device device, Task task) {
        device.run(task);
        return device.source(Graph.of(task)).contains("tex.");
    }

    private static DeviceSettings cachedIn(Path directory) {
        return TestDriver.FAKE.settings().with(DeviceSettings.Key.CACHE, directory.toString());
    }

    /** Opens a device that differs, and tells whether that took a replay. */
    private static boolean replays(DeviceSettings settings) {
        long before = FakeDriver.get("launches");
        try (Device device = DeviceAccess.open("cuda", settings)) {
            assertThat(device.toString()).contains(DIFFERS);
            assertThat(device.statistics().launches()).isZero();
            return FakeDriver.get("launches") > before;
        }
    }

    @Test
    void theRecordingsCoverEveryKindOfFetchAndAreTheModels() {
        List<RecordedCase> cases = TextureUnitCheck.cases();
        assertThat(cases).map(RecordedCase::shape).contains(Shape.values());
        assertThat(cases).map(c -> c.format().component().bytes()).contains(1, 2, 4);
        assertThat(cases)
                .anyMatch(c -> c.state().srgb())
                .anyMatch(c -> c.state().seamless());
        assertThat(cases).anyMatch(c -> c.levels().size() > 1 && c.state().mipLinear());
        for (boolean linear : List.of(false, true)) {
            assertThat(cases)
                    .filteredOn(c -> c.state().linear() == linear)
                    .map(c -> c.state().addressX())
                    .contains(Address.values());
        }
        try (Backend reference = new ReferenceDriver().open(0)) {
            assertThat(cases).allMatch(recorded -> TextureUnitCheck.agrees(reference, recorded));
        }
    }

    @Test
    void hopperIsNotReplayedAndUsesItsUnitUnlessExact() {
        FakeDriver.set("launches", 0);
        try (Device usual = TestDriver.FAKE.open();
                Device exact =
                        DeviceAccess.open("cuda", TestDriver.FAKE.settings().with(Filtering.EXACT))) {
            assertThat(FakeDriver.get("launches")).isZero();
            assertThat(usesTheUnit(usual)).isTrue();
            assertThat(usesTheUnit(exact)).isFalse();
        }
    }

    @Test
    void aUnitThatDiffersIsReplacedByTheModelUnlessTheCheckIsOff(@TempDir Path cache) {
        FakeDriver.set("major", AMPERE);
        assertThat(new CudaDriver(cachedIn(cache)).list().getFirst().description())
                .endsWith(DIFFERS);
        try (Device checked = DeviceAccess.open("cuda", cachedIn(cache));
                Device unchecked =
                        DeviceAccess.open("cuda", cachedIn(cache).with(DeviceSettings.Key.CUDA_CHECK, "never"))) {
            assertThat(usesTheUnit(checked)).isFalse();
            assertThat(usesTheUnit(unchecked)).isTrue();
            assertThat(unchecked.toString()).contains("not checked");
        }
    }

    /** Each step moves the cache, which makes this process forget the answer, as a new one would. */
    @Test
    void theAnswerIsKeptForEachDriverAndABadCacheDoesNoHarm(@TempDir Path folder) throws IOException {
        FakeDriver.set("major", AMPERE);
        assertThat(replays(cachedIn(folder.resolve("first")))).isTrue();
        Path moved = Files.move(folder.resolve("first"), folder.resolve("moved"));
        assertThat(replays(cachedIn(moved))).isFalse();

        Path damaged = Files.move(moved, folder.resolve("damaged"));
        try (Stream<Path> entries = Files.list(damaged)) {
            Files.writeString(entries.findFirst().orElseThrow(), "x".repeat(32) + TextureUnit.AGREES);
        }
        assertThat(replays(cachedIn(damaged))).isTrue();
        FakeDriver.set("version", 12_000);
        assertThat(replays(cachedIn(damaged))).isTrue();

        Path unwritable = Files.createFile(folder.resolve("a file"));
        assertThat(replays(cachedIn(unwritable))).isTrue();
        assertThat(replays(cachedIn(unwritable))).isFalse();
    }

    @Test
    void aReplayThatCannotRunIsNotRemembered(@TempDir Path cache) {
        FakeDriver.set("major", AMPERE);
        FakeDriver.set("capacity", 0);
        assertThat(new CudaDriver(cachedIn(cache)).list().getFirst().description())
                .contains("could not be checked");
        FakeDriver.set("capacity", 1 << 30);
        assertThat(replays(cachedIn(cache))).isTrue();
    }

    @Test
    void aGuestIsCheckedToo(@TempDir Path cache) {
        FakeDriver.set("major", AMPERE);
        try (ForeignRuntime runtime = new ForeignRuntime(cachedIn(cache));
                CudaGuest guest = CudaGuest.inStream(runtime.context, cachedIn(cache), () -> runtime.stream)) {
            assertThat(guest.backend().info().description()).endsWith(DIFFERS);
        }
    }

    @Test
    void aBadSettingIsNamed() {
        assertThatThrownBy(() -> DeviceAccess.open(
                        "cuda", TestDriver.FAKE.settings().with(DeviceSettings.Key.CUDA_CHECK, "yes")))
                .hasMessageEndingWith("texel.cuda.check is \"yes\": give auto, always or never");
    }

    @ParameterizedTest
    @EnumSource(CubeEdges.class)
    void onCuda114OnlySeamlessCubemapsUseTheModel(CubeEdges edges) {
        FakeDriver.set("version", 11_040);
        TextureCube cube =
                TextureCube.of(Image.of(Format.FLOAT, 4, 4, 6), Sampler.linear().withCubeEdges(edges));
        try (Device device = TestDriver.FAKE.open()) {
            assertThat(fetches(device, Task.fill(Floats.allocate(4), i -> cube.sample(i, 1, 2))))
                    .isEqualTo(edges != CubeEdges.SEAMLESS);
        }
    }

    /** The assembler refuses any instruction that is newer than the PTX's own version and target. */
    @Test
    void theCompiledModelAssembles(@TempDir Path folder) throws IOException {
        Image image = Image.of(Format.GREY8, 8, 8);
        Graph graph = Graph.of(SampleKernels.rotation(image, Image.like(image)));
        try (Device exact = DeviceAccess.open("cuda", TestDriver.FAKE.settings().with(Filtering.EXACT))) {
            Path ptx = Files.writeString(folder.resolve("model.ptx"), exact.source(graph));
            assertThat(ptx).content().contains(".version 4.0\n.target sm_50\n");
            Toolkit.run("", "ptxas", "-arch=sm_87", ptx.toString(), "-o", ptx + ".cubin");
        }
    }

    @Test
    void hopperPassesAForcedReplay() {
        DeviceSettings settings = TestDriver.GPU.settings().with(DeviceSettings.Key.CUDA_CHECK, "always");
        long start = System.nanoTime();
        try (Device device = DeviceAccess.open("cuda", settings)) {
            System.out.printf("%s: opened in %d ms%n", device, (System.nanoTime() - start) / 1_000_000);
            Assumptions.assumeTrue(device.toString().contains("capability 9."), "only Hopper is known to pass");
            assertThat(device.toString()).contains("its texture unit gave the recorded bits");
            assertThat(usesTheUnit(device)).isTrue();
        }
    }

    @Test
    void theCompiledModelGivesTheRecordedBitsOnAGpu() {
        try (Backend exact = new CudaDriver(TestDriver.GPU.settings().with(Filtering.EXACT)).open(0)) {
            assertThat(TextureUnitCheck.cases()).allMatch(recorded -> TextureUnitCheck.agrees(exact, recorded));
            assertThat(exact.counters().compilations).hasPositiveValue();
        }
        try (Device exact = TestDevices.open("cuda", Filtering.EXACT)) {
            assertThat(usesTheUnit(exact)).isFalse();
            for (Task task : SampleKernels.all()) {
                // Compiling the model once for each of 120 textures would take minutes, and show nothing more.
                if (!task.name().contains("past 4 KB")) {
                    exact.verify(task).requireIdentical();
                }
            }
        }
    }
}
