package dev.texel.device.cuda;

import static dev.texel.compiler.ptx.SampleKernels.noise;
import static dev.texel.compiler.ptx.SampleKernels.rotation;
import static java.lang.foreign.ValueLayout.JAVA_BYTE;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatCode;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.texel.data.Data;
import dev.texel.data.Float4;
import dev.texel.data.Floats;
import dev.texel.data.Format;
import dev.texel.data.Image;
import dev.texel.data.Ints;
import dev.texel.data.memory.Memory;
import dev.texel.device.DeviceException;
import dev.texel.device.Statistics;
import dev.texel.device.cuda.texture.TextureResource;
import dev.texel.device.spi.DeviceSettings;
import dev.texel.device.spi.Step;
import dev.texel.kernel.KernelException;
import dev.texel.kernel.Task;
import dev.texel.kernel.launch.Launch;
import dev.texel.testing.TestDevices;
import dev.texel.texture.BufferTexture;
import dev.texel.texture.Sampler;
import dev.texel.texture.Texture3D;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

@ParameterizedClass
@EnumSource(TestDriver.class)
@ExtendWith(FakeDriver.class)
class CudaGuestTest {
    private final TestDriver driver;
    private final ForeignRuntime runtime;
    private CudaGuest guest;

    /** A CUDA graph does not keep the data of its steps reachable. */
    private final List<Step> steps = new ArrayList<>();

    /** Stands for an adopted buffer in tasks, and has no contents on the host. */
    private record Adopted<D extends Data>(D data, long address) {}

    CudaGuestTest(TestDriver driver) {
        this.driver = driver;
        this.runtime = new ForeignRuntime(driver.settings());
        this.guest = CudaGuest.inStream(runtime.context, driver.settings(), () -> runtime.stream);
    }

    @AfterEach
    void theGuestFreesOnlyWhatIsItsOwn() {
        try (runtime) {
            guest.close();
        }
        assertThat(statistics().residentBytes()).isZero();
        assertThat(statistics().downloadedBytes()).isZero();
    }

    private Statistics statistics() {
        return guest.backend().counters().snapshot();
    }

    private <D extends Data> Adopted<D> adopt(D data) {
        long address = runtime.allocate(data);
        guest.adopt(Memory.of(data), address, 0);
        return new Adopted<>(data, address);
    }

    private Step prepare(Task task) {
        steps.add(guest.backend().prepare(task.name(), Launch.of(task).getFirst()));
        return steps.getLast();
    }

    private void assertRotated(Image source, Adopted<Image> out) {
        if (driver == TestDriver.GPU) {
            Image expected = Image.like(source);
            TestDevices.shared("reference").run(rotation(source, expected));
            expected.read(bytes -> assertThat(runtime.download(out.address(), bytes.byteSize()))
                    .isEqualTo(bytes.toArray(JAVA_BYTE)));
        }
    }

    @Test
    void samplesAndWritesBuffersThatAreNotAligned() {
        // A tile that is 4 wide asks for wide stores, which these buffers cannot take.
        guest.close();
        guest = CudaGuest.inStream(
                runtime.context,
                driver.settings().with(DeviceSettings.Key.CUDA_SHAPE, "4x2/8x8"),
                () -> runtime.stream);
        for (Image source : new Image[] {
            Image.of(Format.GREY8, 67, 37), Image.of(Format.GREY8, 70, 9), Image.of(Format.RGBA8, 64, 16)
        }) {
            Adopted<Image> in = adopt(Image.like(source));
            Adopted<Image> out = adopt(Image.like(source));
            Step step = prepare(rotation(in.data(), out.data()));
            long before = statistics().copiedBytes();
            runtime.upload(noise(source), in.address());
            guest.backend().time(step::run);
            step.run();
            assertRotated(source, out);

            source.set(30, 4, 1);
            runtime.upload(source, in.address());
            guest.markChanged(Memory.of(in.data()));
            step.run();
            assertRotated(source, out);
            assertThat(statistics().copiedBytes() - before).isEqualTo(2 * source.byteSize());
        }
        assertThat(statistics().uploadedBytes()).isZero();
    }

    @ParameterizedTest
    @ValueSource(ints = {304, 301})
    void anImageThatIsNotAlignedMovesToAnArrayOnlyWhileItStaysUnchanged(int width) {
        Image source = noise(Image.of(Format.RGBA8, width, 303));
        Adopted<Image> in = adopt(Image.like(source));
        Adopted<Image> out = adopt(Image.like(source));
        Step step = prepare(rotation(in.data(), out.data()));
        long pitched = 304 * 303 * 4;
        int changes = TextureResource.USES_BEFORE_PROMOTION + 2;
        for (int run = 0; run < changes; run++) {
            change(source, in, run & 1);
            step.run();
        }
        assertRotated(source, out);
        assertThat(statistics().residentBytes()).isEqualTo(pitched);

        for (int run = 0; run < TextureResource.USES_BEFORE_PROMOTION + 2; run++) {
            step.run();
        }
        assertRotated(source, out);
        assertThat(statistics().residentBytes()).isEqualTo(pitched + source.byteSize());
        assertThat(statistics().copiedBytes()).isEqualTo((changes + 1) * source.byteSize());

        guest.markChanged(Memory.of(in.data()));
        Runnable replay = runtime.capture(step::run);
        change(source, in, 0.5f);
        replay.run();
        assertRotated(source, out);
        change(source, in, 0.25f);
        step.run();
        assertRotated(source, out);
        assertThat(statistics().copiedBytes()).isEqualTo((changes + 3) * source.byteSize());
    }

    private void change(Image source, Adopted<Image> in, float value) {
        source.set(150, 150, Float4.all(value));
        runtime.upload(source, in.address());
        guest.markChanged(Memory.of(in.data()));
    }

    @Test
    void fetchesFromABufferThatIsNotAlignedAndFollowsItWhenItMoves() {
        Ints values = noise(Ints.allocate(100));
        Adopted<Ints> out = adopt(Ints.allocate(100));
        Ints in = Ints.allocate(100);
        BufferTexture texture = BufferTexture.of(in);
        Step step = prepare(Task.fill(out.data(), texture::fetchInt));
        for (int move = 0; move < 2; move++) {
            values.set(7, move);
            long address = adopt(in).address();
            runtime.upload(values, address);
            step.run();
            if (driver == TestDriver.GPU) {
                assertThat(runtime.download(out.address(), 400)).isEqualTo(runtime.download(address, 400));
            }
            assertThat(statistics().residentBytes()).isEqualTo(400);
        }
    }

    @Test
    void aRehearsedStepCanBeCapturedAndReplayedOnNewInput() {
        Image source = noise(Image.of(Format.RGBA8, 67, 37));
        Adopted<Image> in = adopt(Image.like(source));
        Adopted<Image> out = adopt(Image.like(source));
        Floats unrelated = adopt(Floats.allocate(4)).data();
        Step step = prepare(rotation(in.data(), out.data()));
        guest.rehearse(step::run);
        assertThat(statistics().copiedBytes()).isEqualTo(source.byteSize());
        runtime.capture(step::run);
        assertThat(statistics().copiedBytes())
                .as("a graph holds no copy of what is unchanged")
                .isEqualTo(source.byteSize());
        guest.markChanged(Memory.of(in.data()));
        Runnable replay = runtime.capture(() -> {
            unrelated.close();
            step.run();
        });
        for (int run = 0; run < 2; run++) {
            source.set(30, 20, run);
            runtime.upload(source, in.address());
            replay.run();
            assertRotated(source, out);
        }
    }

    @Test
    void aCapturedPingPongCopiesIntoItsArraysWhateverRanBefore() {
        Image first = adopt(Image.of(Format.FLOAT, 8, 8, 8)).data();
        Image second = adopt(Image.like(first)).data();
        Step there = prepare(shift(first, second));
        Step back = prepare(shift(second, first));
        Runnable both = () -> List.of(there, back).forEach(Step::run);
        both.run();
        assertThat(bytesCopiedBy(() -> runtime.capture(both))).isEqualTo(2 * first.byteSize());

        // A replay between any two of these would write the images, and not their arrays.
        both.run();
        assertThat(bytesCopiedBy(both)).isEqualTo(2 * first.byteSize());
    }

    private static Task shift(Image from, Image to) {
        Texture3D volume = Texture3D.of(from, Sampler.linear());
        return Task.fill(to, (x, y, z) -> volume.sample(x, y, z));
    }

    private long bytesCopiedBy(Runnable work) {
        long before = statistics().copiedBytes();
        work.run();
        return statistics().copiedBytes() - before;
    }

    @Test
    void aStepThatWasNotRehearsedIsRefusedWithoutSpoilingTheCapture() {
        Step step = prepare(Task.fill(adopt(Ints.allocate(4)).data(), i -> i));
        runtime.capture(() -> assertThatThrownBy(step::run)
                .isInstanceOf(DeviceException.class)
                .hasMessageContaining("rehearse"));
    }

    @Test
    void replaysThatPassTheirChecksReportNothing() {
        scatterInReplays(3, 0);
        assertThatCode(guest::close).doesNotThrowAnyException();
    }

    @Test
    void aFailureInAnyReplayIsReported() {
        scatterInReplays(3, -9);
        assertThatThrownBy(guest::close)
                .isInstanceOf(KernelException.class)
                .hasMessageContainingAll("scatter", "index -9", "size 4");
    }

    /** Captures a task that writes one of four elements, and replays it for each of these indices. */
    private void scatterInReplays(int... places) {
        assumeTrue(driver == TestDriver.GPU, "the fake driver runs no kernel");
        Adopted<Ints> where = adopt(Ints.allocate(1));
        Ints indices = where.data();
        Ints out = adopt(Ints.allocate(4)).data();
        Step step = prepare(Task.forEach(1, i -> out.set(indices.get(i), 1)).named("scatter"));
        guest.rehearse(step::run);
        Runnable replay = runtime.capture(step::run);
        for (int place : places) {
            runtime.upload(Ints.of(place), where.address());
            replay.run();
        }
    }
}
