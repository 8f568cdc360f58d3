package dev.texel.ops;

import static dev.texel.ops.TestImages.assertClose;
import static dev.texel.ops.TestImages.assertSameBits;
import static dev.texel.ops.TestImages.noise;
import static dev.texel.ops.TestImages.run;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.texel.data.Component;
import dev.texel.data.Double4;
import dev.texel.data.Format;
import dev.texel.data.Image;
import dev.texel.data.Size;
import dev.texel.device.Device;
import dev.texel.kernel.launch.Launch;
import dev.texel.ops.filter.AxisWeights;
import dev.texel.testing.OnEveryDevice;
import dev.texel.testing.TestDevices;
import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Pixels with so many terms that they are summed in pieces. */
class LongSumsTest {
    private static final Format DOUBLE = new Format(Component.FLOAT64, 1);
    private static final Double4 FILL = Double4.all(7);

    private static List<Operation> operations() {
        Image picture = noise(Format.GREY16, Size.of(300, 270));
        Image strip = noise(Format.FLOAT, Size.of(17_000, 2));
        return List.of(
                Warp.resize(picture, Size.of(2, 2)),
                Warp.resize(strip, Size.of(3, 2)).withFilter(Resampling.LANCZOS),
                Projection.MEAN.along(strip, Axis.X),
                Warp.transform(picture, Transform.scaling(1 / 140.0, -1 / 150.0).then(Transform.translation(4, 5)))
                        .withSize(Size.of(11, 9))
                        .withBorder(Border.CLAMP),
                Warp.resize(noise(Format.RGBA8, Size.of(60, 30, 30)), Size.of(2, 1, 1)),
                Projection.MAX.along(noise(Format.GREY8, Size.of(33, 16_400)), Axis.Y),
                turnedAndShrunk(noise(Format.RGBA8, Size.of(30, 30, 30)), 14, Size.of(7, 2, 2)));
    }

    /** Gives a quarter turn about z. Each voxel of the result covers whole voxels, and its x runs down from the last row. */
    private static Warp turnedAndShrunk(Image volume, int by, Size size) {
        double middle = (by - 1) / 2.0;
        double bottom = by * size.width() - 1 - middle;
        return Warp.transform(
                        volume,
                        Transform.affine(0, by, 0, middle, -by, 0, 0, bottom, 0, 0, by, middle)
                                .inverse())
                .withSize(size);
    }

    @Test
    void aVolumeThatIsTurnedAndShrunkIsSummedInPasses() {
        Image volume = noise(Format.GREY8, Size.of(32, 32, 64));
        Warp steep = turnedAndShrunk(volume, 32, Size.of(1, 1, 2));
        assertThat(Launch.of(steep.into(steep.newImage()))).hasSize(16);
        assertThat(indices(steep.withSize(Size.of(500, 500, 500))))
                .as("the passes leave out what is far into the border")
                .isLessThan(1000);
        Warp gentle = turnedAndShrunk(volume, 12, Size.of(2, 2, 2));
        assertThat(Launch.of(gentle.into(gentle.newImage()))).hasSize(1);

        // The samples fall on centres, so the sums are of whole numbers, and the divisor is a power of two.
        double[] voxels = TestImages.firstChannel(volume);
        int half = voxels.length / 2;
        assertThat(TestImages.firstChannel(run(steep.withComponent(Component.FLOAT64))))
                .containsExactly(
                        Arrays.stream(voxels, 0, half).sum() / half,
                        Arrays.stream(voxels, half, 2 * half).sum() / half);
    }

    @Test
    void noIndexHasMuchOfALargeInput() {
        Image picture = Image.of(Format.GREY8, 8192, 8192);
        Image row = Image.of(Format.GREY8, 1 << 20, 1);
        for (Operation operation : List.of(
                Warp.resize(picture, Size.of(1, 1)),
                Warp.resize(picture, Size.of(100, 1)),
                Warp.resize(picture, Size.of(1, 100)),
                Warp.transform(picture, Transform.scaling(1e-4, 1e-4)))) {
            assertThat(indices(operation)).isBetween(1L << 16, 1L << 20);
        }
        assertThat(indices(Projection.SUM.along(row, Axis.X))).isEqualTo(1 << 10);
        assertThat(indices(Warp.resize(Image.of(Format.GREY8, 1 << 14, 1), Size.of(1, 1))
                        .withFilter(Resampling.LANCZOS)))
                .isEqualTo(96);
        assertThat(indices(Warp.resize(picture, Size.of(80, 80)))).isBetween(8192L * 80, 1L << 20);
        Operation ordinary = Warp.resize(Image.of(Format.FLOAT, 8192, 8192), Size.of(80, 80));
        assertThat(Launch.of(ordinary.into(ordinary.newImage()))).hasSize(1);
    }

    /** Each box has 27 billion voxels, so this would not end if they were visited. */
    @ParameterizedTest
    @EnumSource(names = {"CONSTANT", "CLAMP"})
    void aBoxFarLargerThanTheSourceCostsNoMoreThanTheSource(Border border) {
        Image sevens = TestImages.image(Format.GREY8, Size.of(3, 3, 3), (_, _, _) -> FILL);
        Warp warp = Warp.transform(sevens, Transform.scaling(1 / 3000.0, 1 / 3000.0, 1 / 3000.0))
                .withSize(Size.of(1, 1, 1))
                .withFill(FILL)
                .withBorder(border);
        assertThat(TestImages.firstChannel(run(warp))).containsExactly(7);
    }

    /** Returns the number of indices of the first pass. */
    private static long indices(Operation operation) {
        return Launch.of(operation.into(operation.newImage()))
                .getFirst()
                .space()
                .count();
    }

    @ParameterizedTest
    @EnumSource
    void aSteepShrinkIsTheMeanOfWhatItCovers(Border border) {
        Image source = noise(new Format(Component.INT16, 1), Size.of(170, 130));
        Warp plain = Warp.transform(source, Transform.translation(400, 200))
                .withFill(FILL)
                .withBorder(border);
        Image extended = run(plain.withSize(Size.of(1120, 560)).withComponent(Component.FLOAT64));
        Transform shrink = Transform.translation(400.5, 200.5)
                .then(Transform.scaling(1 / 160.0, 1 / 140.0))
                .then(Transform.translation(-0.5, -0.5));
        Warp warp =
                Warp.transform(source, shrink).withFill(FILL).withBorder(border).withSize(Size.of(7, 4));
        // The terms are whole numbers up to 2^15, and only the edges of the boxes are rounded.
        assertClose(
                run(warp.withComponent(Component.FLOAT64)),
                (x, y, _) -> {
                    double sum = 0;
                    for (int i = 0; i < 160 * 140; i++) {
                        sum += extended.getDouble(160 * x + i % 160, 140 * y + i / 160);
                    }
                    return new Double4(sum / (160 * 140), 0, 0, 0);
                },
                1e-9,
                border);
    }

    @Test
    void piecesAreMergedInSeveralPasses() {
        Image row = TestImages.image(Format.GREY8, Size.of(1_100_000, 1), (x, _, _) -> Double4.all(x % 251));
        assertThat(run(Projection.SUM.along(row, Axis.X, Component.INT64)).getDouble(0, 0))
                .isEqualTo(Arrays.stream(TestImages.firstChannel(row)).sum());
    }

    @Test
    void aSteepLanczosKeepsFlatRegionsAndRamps() {
        Image lines = TestImages.image(DOUBLE, Size.of(21_000, 2), (x, y, _) -> Double4.all(y == 0 ? 0.1 : x));
        Image small = run(Warp.resize(lines, Size.of(7, 2)).withFilter(Resampling.LANCZOS));
        assertThat(TestImages.firstChannel(small)).startsWith(0.1, 0.1, 0.1, 0.1, 0.1, 0.1, 0.1);
        assertThat(small.getDouble(3, 1)).isCloseTo(10_499.5, within(1e-9));
    }

    @ParameterizedTest
    @EnumSource
    void aKernelFarLongerThanTheRowIsFolded(Border border) {
        int radius = 9000;
        Image row = noise(Format.GREY8, Size.of(5, 1));
        double[] kernel = new SplittableRandom(1)
                .ints(2 * radius + 1, 0, 9)
                .asDoubleStream()
                .toArray();
        Image extended = run(Warp.transform(row, Transform.translation(radius, 0))
                .withBorder(border)
                .withSize(Size.of(5 + 2 * radius, 1)));
        AxisWeights weights = AxisWeights.convolving(Axis.X, 5, kernel, border);
        assertThat(weights.taps()).isLessThanOrEqualTo(11);
        Image exact = TestImages.image(DOUBLE, row.size(), (x, y, z) -> row.getDouble4(x, y, z));
        assertThat(TestImages.firstChannel(
                        run(Convolution.separable(exact, kernel).withBorder(border))))
                .containsExactly(IntStream.range(0, 5)
                        .mapToDouble(x -> IntStream.range(0, kernel.length)
                                .mapToDouble(i -> kernel[i] * extended.getDouble(x + 2 * radius - i, 0))
                                .sum())
                        .toArray());
    }

    @Test
    void chunksChangeNoBit() {
        ChunkExecutor executor =
                ChunkExecutor.on(TestDevices.shared("reference")).withChunkSize(Size.of(1, 1));
        operations().forEach(operation -> assertSameBits(executor.compute(operation), run(operation), operation));
    }

    @OnEveryDevice(except = "reference")
    void everyDeviceHasTheSameBits(Device device) {
        for (Operation operation : operations().subList(0, TestDevices.isThorough(device) ? 7 : 1)) {
            assertSameBits(operation.run(device), run(operation), operation);
        }
    }
}
