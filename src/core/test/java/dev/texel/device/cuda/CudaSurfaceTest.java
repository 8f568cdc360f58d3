package dev.texel.device.cuda;

import static dev.texel.compiler.ptx.SampleKernels.noise;
import static org.assertj.core.api.Assertions.assertThat;

import dev.texel.data.Component;
import dev.texel.data.Float4;
import dev.texel.data.Format;
import dev.texel.data.Image;
import dev.texel.device.Device;
import dev.texel.kernel.Graph;
import dev.texel.kernel.Task;
import dev.texel.testing.TestDevices;
import dev.texel.texture.Sampler;
import dev.texel.texture.Texture2D;
import dev.texel.texture.Texture3D;
import java.util.List;
import java.util.function.Function;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Kernels keep the arrays of volumes and layers up to date as they write, so that those are filled only once. */
@ParameterizedClass
@EnumSource(TestDriver.class)
@ExtendWith(FakeDriver.class)
record CudaSurfaceTest(TestDriver driver) {
    private static final List<Format> FORMATS = List.of(
            Format.GREY8, Format.GREY16, new Format(Component.UINT8, 2), Format.RGBA8, Format.FLOAT, Format.FLOAT4);

    @ParameterizedTest
    @ValueSource(strings = {"1x1/32x8", "2x1x4/16x8", "16x2/8x8"})
    void aPingPongCopiesEachImageOnce(String shape) {
        try (Device device = driver.openWithShape(shape)) {
            for (Format format : FORMATS) {
                assertCopies(device, format, 2, first -> {
                    Image second = Image.like(first);
                    Texture3D volume = Texture3D.of(first, Sampler.linear());
                    Texture2D layers = Texture2D.layered(second, Sampler.linear());
                    return Graph.of(
                            Task.fill4(second, (x, y, z) -> volume.sample4(x + 0.8f, y + 0.3f, z + 0.6f)),
                            Task.fill4(first, (x, y, z) -> layers.layer(z).sample4(x + 0.2f, y + 0.9f)));
                });
            }
        }
    }

    @Test
    void soDoesATaskThatWritesSomeTexels() {
        try (Device device = driver.open()) {
            assertCopies(device, Format.RGBA8, 1, first -> {
                Image second = Image.like(first);
                Texture3D volume = Texture3D.of(first, Sampler.linear());
                return Graph.of(
                        Task.fill4(second, (x, y, z) -> volume.sample4(x + 0.8f, y + 0.3f, z + 0.6f)),
                        Task.forEach(
                                5,
                                i -> first.set(3 * i, i, i, second.get4(i, i, i).times(0.5f))));
            });
        }
    }

    /** Under a branch the channels are stored one by one, so each store is narrower than a texel. */
    @Test
    void soDoesATaskThatWritesPartsOfTexels() {
        try (Device device = driver.open()) {
            for (Format format : FORMATS) {
                assertCopies(device, format, 1, first -> {
                    Image second = Image.like(first);
                    Texture3D volume = Texture3D.of(first, Sampler.linear());
                    return Graph.of(
                            Task.fill4(second, (x, y, z) -> volume.sample4(x + 0.8f, y + 0.3f, z + 0.6f)),
                            Task.forEach(37, 11, 6, (x, y, z) -> {
                                if ((x + y) % 3 == 0) {
                                    first.set(x, y, z, second.get4(x, y, z));
                                }
                            }));
                });
            }
        }
    }

    @Test
    void aStoreThatNoSurfaceRepeatsLeadsToACopy() {
        try (Device device = driver.open()) {
            assertCopies(device, Format.FLOAT, 3, first -> {
                Image second = Image.like(first);
                Texture3D volume = Texture3D.of(first, Sampler.linear());
                return Graph.of(
                        Task.fill(second, (x, y, z) -> volume.sample(x + 0.8f, y + 0.3f, z + 0.6f)),
                        Task.forEach(1, 1, 4, (_, _, z) -> {
                            first.set(z, 1, z, second.get(0, 0, z));
                            first.set(z, 0, 0, Float4.all(second.get(1, 1, z)));
                        }));
            });
        }
    }

    /** In a tile each store has a constant z, though the kernel's has not. */
    @Test
    void aTileRepeatsTheStoresThatItsKernelDoes() {
        try (Device device = driver.openWithShape("2x1/32x8")) {
            assertCopies(device, Format.FLOAT, 1, first -> {
                Image second = Image.like(first);
                Texture3D volume = Texture3D.of(first, Sampler.linear());
                Task split = Task.forEach(36, 11, (x, y) -> first.set(x >> 1, y, x & 1, second.get(x, y, 1)));
                assertThat(device.source(Graph.of(split))).contains("sust");
                return Graph.of(Task.fill(second, (x, y, z) -> volume.sample(x + 0.8f, y + 0.3f, z + 0.6f)), split);
            });
        }
    }

    /** Runs a graph three times, and counts the copies of its image. On a GPU it also compares the image. */
    private void assertCopies(Device device, Format format, int copies, Function<Image, Graph> steps) {
        long before = device.statistics().copiedBytes();
        Image result = afterThreeRuns(device, format, steps);
        assertThat(device.statistics().copiedBytes() - before).isEqualTo(copies * result.byteSize());
        if (driver == TestDriver.GPU) {
            Image expected = afterThreeRuns(TestDevices.shared("reference"), format, steps);
            result.read(bytes -> expected.read(others ->
                    assertThat(bytes.mismatch(others)).as("%s", format).isEqualTo(-1)));
        }
    }

    private static Image afterThreeRuns(Device device, Format format, Function<Image, Graph> steps) {
        Image image = Image.of(format, 37, 11, 6);
        Image bytes = noise(Image.of(Format.RGBA8, image.size()));
        device.run(Task.fill4(image, (x, y, z) -> bytes.get4(x, y, z)));
        Graph graph = steps.apply(image);
        for (int run = 0; run < 3; run++) {
            device.run(graph);
        }
        return image;
    }
}
