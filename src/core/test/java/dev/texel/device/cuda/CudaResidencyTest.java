package dev.texel.device.cuda;

import static dev.texel.compiler.ptx.SampleKernels.noise;
import static dev.texel.compiler.ptx.SampleKernels.rotation;
import static java.lang.foreign.ValueLayout.JAVA_BYTE;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.texel.compiler.ptx.SampleKernels;
import dev.texel.data.Bytes;
import dev.texel.data.Data;
import dev.texel.data.Float4;
import dev.texel.data.Floats;
import dev.texel.data.Format;
import dev.texel.data.Image;
import dev.texel.data.Size;
import dev.texel.device.Device;
import dev.texel.device.DeviceException;
import dev.texel.device.DeviceMemoryException;
import dev.texel.device.cuda.texture.TextureResource;
import dev.texel.kernel.Graph;
import dev.texel.kernel.Task;
import dev.texel.texture.Address;
import dev.texel.texture.BufferTexture;
import dev.texel.texture.Sampler;
import dev.texel.texture.Texture2D;
import dev.texel.texture.Texture3D;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.EnumSource;

/** When data moves, where textures read it, and that all is given back. */
@ParameterizedClass
@EnumSource(TestDriver.class)
@ExtendWith(FakeDriver.class)
class CudaResidencyTest {
    private final TestDriver driver;
    private final Device device;

    CudaResidencyTest(TestDriver driver) {
        this.driver = driver;
        this.device = driver.open();
    }

    @AfterEach
    void closingFreesEverything() {
        device.close();
        assertThat(device.statistics().residentBytes()).isZero();
        assertThat(device.statistics().textures()).isZero();
    }

    /** Takes an image to the device, and leaves it the only copy, unchanged. */
    private void touch(Image image) {
        device.run(Task.forEach(1, i -> image.setInt(i, 0, 0, image.getInt(i, 0, 0))));
    }

    private static MemorySegment contents(Data data) {
        MemorySegment copy = MemorySegment.ofArray(new byte[(int) data.byteSize()]);
        data.read(copy::copyFrom);
        return copy;
    }

    @Test
    void everyKindOfTaskRuns() {
        List<Task> tasks = SampleKernels.all();
        tasks.forEach(task -> driver.check(device, Graph.of(task)));
        assertThat(device.statistics().launches()).isEqualTo(tasks.size());
    }

    @Test
    void anOutputIsTheNextTextureWithNoCopy() {
        Image first = noise(Image.of(Format.GREY8, 601, 503));
        Image second = Image.like(first);
        Graph graph = Graph.of(rotation(first, second), rotation(second, first));
        for (int run = 0; run < 2 * TextureResource.USES_BEFORE_PROMOTION; run++) {
            device.run(graph);
        }
        assertThat(device.statistics().uploadedBytes()).isEqualTo(first.byteSize());
        assertThat(device.statistics().downloadedBytes()).isZero();
        assertThat(device.statistics().copiedBytes()).isZero();
        driver.check(device, graph);
    }

    @Test
    void anImageThatStaysUnchangedMovesToAnArrayUntilItChanges() {
        Image in = noise(Image.of(Format.RGBA8, 301, 303));
        Graph graph = Graph.of(rotation(in, Image.like(in)));
        for (int promotions = 0; promotions < 2; promotions++) {
            for (int run = 0; run < TextureResource.USES_BEFORE_PROMOTION; run++) {
                device.run(graph);
            }
            assertThat(device.statistics().copiedBytes()).isEqualTo(promotions * in.byteSize());
            device.run(graph);
            device.run(graph);
            assertThat(device.statistics().copiedBytes()).isEqualTo((promotions + 1) * in.byteSize());
            driver.check(device, graph);
            in.set(150, 150, Float4.all(promotions));
        }
        driver.check(device, graph);
    }

    @Test
    void anArrayIsFilledAgainOnlyAfterAChange() {
        Image volume = noise(Image.of(Format.GREY8, 13, 11, 7));
        Texture3D texture = Texture3D.of(volume, Sampler.linear());
        Graph graph = Graph.of(Task.fill(Image.of(Format.FLOAT, 13, 11), (x, y) -> texture.sample(x, y, 3.3f)));
        device.run(graph);
        device.run(graph);
        assertThat(device.statistics().copiedBytes()).isEqualTo(volume.byteSize());
        volume.set(1, 2, 3, 0.5f);
        driver.check(device, graph);
        assertThat(device.statistics().copiedBytes()).isEqualTo(2 * volume.byteSize());
    }

    @Test
    void onlyThePartThatChangedIsUploaded() {
        Image volume = noise(Image.of(Format.GREY16, 45, 13, 9));
        touch(volume);
        for (Size size : List.of(Size.of(7, 5, 3), Size.of(7, 1, 4), Size.of(9, 1, 1), Size.of(40, 11, 1))) {
            long before = device.statistics().uploadedBytes();
            Image part = noise(Image.of(Format.GREY16, size));
            volume.paste(part, 3, 2, 1);
            MemorySegment expected = contents(volume);
            touch(volume);
            assertThat(contents(volume).mismatch(expected)).isEqualTo(-1);
            assertThat(device.statistics().uploadedBytes() - before).isEqualTo(part.byteSize());
        }
    }

    /** The first round is staged and the second pinned. One image has gaps between its rows on the device. */
    @Test
    void largeDataComesBackAsItWent() {
        for (int width : new int[] {8192, 8209}) {
            try (Image image = noise(Image.of(Format.GREY8, width, 8201))) {
                MemorySegment expected = contents(image);
                for (int round = 0; round < 2; round++) {
                    image.markChanged();
                    MemorySegment[] lent = new MemorySegment[1];
                    image.write(segment -> lent[0] = segment);
                    touch(image);
                    lent[0].fill((byte) 0);
                    image.read(segment -> assertThat(segment.mismatch(expected)).isEqualTo(-1));
                    assertThat(driver == TestDriver.FAKE ? FakeDriver.get("registered") : round)
                            .isEqualTo(round);
                }
            }
        }
    }

    @Test
    void wrappedMemoryMayBeFreedAndItsAddressUsedAgain() {
        for (int owner = 0; owner < 3; owner++) {
            try (Arena arena = Arena.ofShared()) {
                MemorySegment pixels = arena.allocate(2 << 20);
                Image image = Image.wrap(Format.GREY8, Size.of(2048, 1024), pixels);
                image.announceChanges();
                for (byte value = 1; value < 4; value++) {
                    pixels.fill(value);
                    image.markChanged();
                    touch(image);
                    pixels.fill((byte) 0);
                    assertThat(contents(image).get(JAVA_BYTE, 1 << 20)).isEqualTo(value);
                }
                assertThat(driver == TestDriver.FAKE ? FakeDriver.get("registered") : 0)
                        .isZero();
            }
        }
    }

    @Test
    void wrappedMemoryCrossesOnceEachWayInEveryRun() {
        MemorySegment pixels = Arena.ofAuto().allocate(33 * 7);
        Image image = Image.wrap(Format.GREY8, Size.of(33, 7), pixels);
        for (byte value = 1; value < 4; value++) {
            pixels.fill(value);
            touch(image);
            assertThat(pixels.get(JAVA_BYTE, 100)).isEqualTo(value);
            assertThat(device.statistics().uploadedBytes()).isEqualTo(value * pixels.byteSize());
            assertThat(device.statistics().downloadedBytes()).isEqualTo(value * pixels.byteSize());
        }
    }

    @Test
    void textureObjectsStayFew() {
        Image image = noise(Image.of(Format.FLOAT, 8, 8));
        Floats out = Floats.allocate(1);
        for (int i = 0; i < 10 * TextureResource.MOST_OBJECTS; i++) {
            Texture2D texture = Texture2D.of(
                    image, Sampler.point().withAddress(Address.BORDER).withBorder(Float4.all(i)));
            driver.check(device, Graph.of(Task.fill(out, _ -> texture.sample(-1, -1))));
            assertThat(device.statistics().textures()).isBetween(1L, (long) TextureResource.MOST_OBJECTS);
        }
        image.close();
        assertThat(device.statistics().textures()).isZero();
    }

    @Test
    void anEmptyBufferIsATextureOfZeros() {
        BufferTexture nothing = BufferTexture.of(Floats.allocate(0));
        driver.check(device, Graph.of(Task.fill(Floats.allocate(3), i -> nothing.fetch(i - 1))));
        assertThat(device.statistics().launches()).isOne();
    }

    @Test
    void runningOutOfMemoryGivesTheSizesAndLeavesTheDeviceUsable() {
        long bytes = 2 * device.limits().memoryBytes() & -512;
        try (Bytes huge = Bytes.allocate(bytes)) {
            assertThatExceptionOfType(DeviceMemoryException.class)
                    .isThrownBy(() -> device.run(Task.forEach(1, i -> huge.set(i, (byte) 1))))
                    .matches(
                            full -> full.requestedBytes() == bytes && full.freeBytes() > 0 && full.freeBytes() < bytes);
        }
        driver.check(device, Graph.of(SampleKernels.stores().getFirst()));
    }

    @Test
    void aTexturePastTheLimitIsRefusedBeforeAnythingIsAllocated() {
        int limit = device.limits().height2D();
        assertThatThrownBy(
                        () -> device.run(rotation(Image.of(Format.GREY8, 1, limit + 1), Image.of(Format.GREY8, 1, 1))))
                .isInstanceOf(DeviceException.class)
                .hasMessageContaining("height of a 2D texture is " + (limit + 1), "is " + limit);
        assertThat(device.statistics().residentBytes()).isZero();
    }

    @Test
    void anImageTooTallToReadInPlaceIsCopied() {
        Image tall = noise(Image.of(Format.GREY8, 3, device.limits().height2D()));
        driver.check(device, Graph.of(rotation(tall, Image.like(tall))));
        assertThat(device.statistics().copiedBytes()).isEqualTo(tall.byteSize());
    }

    @Test
    void virtualThreadsShareTheDevice() {
        try (ExecutorService threads = Executors.newVirtualThreadPerTaskExecutor()) {
            Stream.generate(() -> CompletableFuture.runAsync(this::roundTrip, threads))
                    .limit(100)
                    .toList()
                    .forEach(CompletableFuture::join);
        }
    }

    private void roundTrip() {
        try (Image image = noise(Image.of(Format.GREY8, 33, 9))) {
            MemorySegment expected = contents(image);
            touch(image);
            // Parking lets the thread go on with another carrier.
            LockSupport.parkNanos(1000);
            assertThat(contents(image).mismatch(expected)).isEqualTo(-1);
        }
    }
}
