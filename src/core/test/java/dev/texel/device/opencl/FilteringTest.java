package dev.texel.device.opencl;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.texel.data.Float4;
import dev.texel.data.Format;
import dev.texel.data.Image;
import dev.texel.device.Device;
import dev.texel.device.Filtering;
import dev.texel.device.Verification;
import dev.texel.kernel.Graph;
import dev.texel.kernel.Task;
import dev.texel.testing.TestDevices;
import dev.texel.texture.Address;
import dev.texel.texture.Coordinates;
import dev.texel.texture.ReadMode;
import dev.texel.texture.Sampler;
import dev.texel.texture.Texture2D;
import dev.texel.texture.TextureReference;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Who serves a fetch, the device's images or the model, as a user sees it. */
class FilteringTest {
    private static final String IMAGE_READ = "read_image";

    @AutoClose
    private final Device device = TestDevices.open("opencl", Filtering.NATIVE);

    private static Image noise(int width, int height) {
        Image image = Image.of(Format.FLOAT, width, height);
        SplittableRandom random = new SplittableRandom(width);
        for (int i = 0; i < width * height; i++) {
            image.set(i % width, i / width, random.nextFloat());
        }
        return image;
    }

    private static Graph turn(Sampler sampler) {
        Texture2D texture = Texture2D.of(noise(32, 24), sampler);
        return Graph.of(Task.fill(
                Image.of(Format.FLOAT, 40, 30), (x, y) -> texture.sample(0.87f * x - 0.5f * y, 0.5f * x + 0.87f * y)));
    }

    @Test
    void exactFilteringUsesNoImageAndGivesTheModelsBits() {
        try (Device exact = TestDevices.open("opencl", Filtering.EXACT)) {
            Graph graph = turn(Sampler.linear());
            exact.verify(graph).requireIdentical();
            assertThat(exact.source(graph)).doesNotContain(IMAGE_READ);
        }
    }

    @Test
    void theModelledUnitGivesTheModelsBitsWithItsOwnFilter() {
        assumeTrue(Rig.hardware().isModelled(), "the device is no Hopper GPU");
        Graph graph = turn(Sampler.linear().withAddress(Address.BORDER));
        device.verify(graph).requireIdentical();
        assertThat(device.source(graph)).contains(IMAGE_READ);
    }

    @Test
    void anotherFilterIsVerifiedWithinItsBoundAndTheReportSaysWhy() {
        assumeTrue(Rig.hardware().isPocl(), "only PoCL's filter is known to differ");
        Graph graph = turn(Sampler.linear().withAddress(Address.BORDER));
        Verification verification = device.verify(graph);
        verification.requireWithinBound();
        assertThat(verification.isIdentical()).isFalse();
        assertThat(verification.toString())
                .contains(
                        "The largest difference is " + (float) verification.largestDifference(),
                        "the bound is 0.015",
                        "other weights",
                        "--exact");
        assertThat(device.source(graph)).contains(IMAGE_READ);
    }

    @ParameterizedTest
    @ValueSource(floats = {Float.NaN, Float.POSITIVE_INFINITY, Float.NEGATIVE_INFINITY})
    void aTexelWithNoWeightSpoilsNothing(float odd) {
        Image image = noise(4, 4);
        image.set(2, 2, odd);
        Texture2D texture = Texture2D.of(image, Sampler.linear());
        Image moved = Image.like(image);
        Graph graph = Graph.of(Task.fill(moved, (x, y) -> texture.sample(x + 1f, y + 0.5f)));
        device.verify(graph).requireWithinBound();
        assertThat(IntStream.range(0, 16).filter(i -> !Double.isFinite(moved.getDouble(i % 4, i / 4))))
                .containsExactly(9, 10);
        assertThat(device.source(graph)).contains(IMAGE_READ);
    }

    @Test
    void aPointFilterIsExactThroughImages() {
        Graph graph = turn(Sampler.point());
        device.verify(graph).requireIdentical();
        assertThat(device.source(graph)).contains(IMAGE_READ);
    }

    @Test
    void aColouredBorderIsLeftToTheModel() {
        Graph graph = turn(Sampler.linear().withAddress(Address.BORDER).withBorder(new Float4(0.3f, 0, 0, 0)));
        device.verify(graph).requireIdentical();
        assertThat(device.source(graph)).doesNotContain(IMAGE_READ);
    }

    @Test
    void aReferenceIsCompiledOnceForEverySamplerAndSize() {
        var slot = TextureReference.of("slot", Texture2D.class, Format.FLOAT, ReadMode.SCALED);
        Graph graph = Graph.of(Task.fill(
                Image.of(Format.FLOAT, 9, 9), (x, y) -> slot.get().sample(0.3f * x - 1, 0.3f * y - 1)));
        List<Sampler> samplers = List.of(
                Sampler.point(),
                Sampler.linear().withAddress(Address.BORDER).withBorder(new Float4(2, 0, 0, 0)),
                Sampler.linear().withCoordinates(Coordinates.NORMALIZED).withAddress(Address.WRAP, Address.MIRROR));
        for (int i = 0; i < samplers.size(); i++) {
            slot.bind(Texture2D.of(noise(3 + i, 5), samplers.get(i)));
            device.verify(graph).requireIdentical();
        }
        assertThat(device.statistics().compilations()).isOne();
    }

    @ParameterizedTest
    @ValueSource(ints = {16, 17, 200})
    void anArrayOfTexturesGoesToTheModelPastSixteen(int count) {
        Texture2D[] textures = IntStream.range(0, count)
                .mapToObj(i -> Texture2D.of(noise(2 + i % 7, 3), Sampler.point()))
                .toArray(Texture2D[]::new);
        Graph graph = Graph.of(Task.fill(Image.of(Format.FLOAT, 8, count), (x, y) -> textures[y].sample(x, 1.5f)));
        device.verify(graph).requireIdentical();
        assertThat(device.source(graph).contains(IMAGE_READ)).isEqualTo(count <= 16);
        assertThat(device.statistics().compilations()).isOne();
    }
}
