package dev.texel.ops;

import static dev.texel.ops.TestImages.assertSameBits;
import static dev.texel.ops.TestImages.firstChannel;
import static dev.texel.ops.TestImages.image;
import static dev.texel.ops.TestImages.noise;
import static dev.texel.ops.TestImages.run;
import static org.assertj.core.api.Assertions.assertThat;

import dev.texel.compiler.CompiledKernel;
import dev.texel.compiler.Pipeline;
import dev.texel.compiler.ir.Expression;
import dev.texel.compiler.ir.Program;
import dev.texel.compiler.ir.Statement;
import dev.texel.data.Component;
import dev.texel.data.Double4;
import dev.texel.data.Format;
import dev.texel.data.Image;
import dev.texel.data.Size;
import dev.texel.device.Device;
import dev.texel.kernel.Graph;
import dev.texel.kernel.launch.Launch;
import dev.texel.ops.filter.AlphaChannel;
import dev.texel.ops.filter.AxisWeights;
import dev.texel.ops.filter.SeparablePasses;
import dev.texel.ops.filter.TiledConvolution;
import dev.texel.testing.OnEveryDevice;
import dev.texel.testing.TestDevices;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Only large images are tiled, so most of these tests ask for the tiles themselves. */
class TiledConvolutionTest {
    private static final double[] NONE = {1};
    private static final double[] MEAN = {0.3, 0.6, 0.1};
    private static final double[] GAPS = {0.25, 0, 0.5, 0, -0.125};

    private record Case(Image image, AlphaChannel alpha, List<double[]> kernels) {
        Case(Image image, AlphaChannel alpha, double[] x, double[] y, double[] z) {
            this(image, alpha, List.of(x, y, z));
        }

        TiledConvolution weights(Border border) {
            return new TiledConvolution(
                    AxisWeights.convolving(Axis.X, image.width(), kernels.get(0), border),
                    AxisWeights.convolving(Axis.Y, image.height(), kernels.get(1), border),
                    AxisWeights.convolving(Axis.Z, image.depth(), kernels.get(2), border),
                    border);
        }

        Operation tiled(Border border) {
            return weights(border).apply("tiled", image, alpha);
        }

        Operation plain(Border border) {
            return new SeparablePasses("plain", border, Double4.ZERO, alpha)
                    .apply(image, weights(border).changes(), image.header());
        }
    }

    private static List<Case> cases() {
        return List.of(
                new Case(noise(Format.RGB8, Size.of(131, 19)), AlphaChannel.NONE, MEAN, GAPS, NONE),
                new Case(noise(Format.FLOAT, Size.of(5, 3, 2)), AlphaChannel.NONE, GAPS, MEAN, GAPS),
                new Case(noise(Format.RGBA8, Size.of(4, 2, 9)), AlphaChannel.FOURTH, MEAN, MEAN, MEAN),
                new Case(noise(new Format(Component.INT16, 2), Size.of(7, 2, 3)), AlphaChannel.NONE, MEAN, NONE, MEAN));
    }

    @ParameterizedTest
    @EnumSource
    void hasTheBitsOfThePlainPasses(Border border) {
        for (Case one : cases()) {
            assertSameBits(run(one.tiled(border)), run(one.plain(border)), border);
        }
    }

    @ParameterizedTest
    @EnumSource
    void soDoFlatRegionsZerosAndInfinities(Border border) {
        double[] levels = {0.1, -0.0, 0, Double.POSITIVE_INFINITY};
        Image steps = image(
                new Format(Component.FLOAT32, 2),
                Size.of(16, 4),
                (x, y, _) -> new Double4(levels[x / 4], y == 0 ? x : levels[x % 3], 0, 0));
        double[] sharpen = {-0.1, 1.2, -0.1};
        for (Case one : List.of(
                new Case(steps, AlphaChannel.NONE, sharpen, MEAN, NONE),
                new Case(Image.like(steps), AlphaChannel.NONE, MEAN, new double[] {-1}, NONE))) {
            assertSameBits(run(one.tiled(border)), run(one.plain(border)), border);
        }
    }

    @Test
    void oneRunOfAMegapixelIsSparedTheCompiling() {
        Operation blur = Convolution.gaussian(Image.of(Format.GREY8, 1024, 1024), 2);
        List<Launch> launches = new ArrayList<>();
        blur.run(
                blur.newImage(),
                TestDevices.shared("reference").limits(),
                graph -> graph.tasks().forEach(task -> launches.addAll(Launch.of(task))));
        assertThat(launches).hasSize(2);
        assertThat(Launch.of(blur.into(blur.newImage()))).hasSize(1);
    }

    @ParameterizedTest
    @EnumSource
    void chunksChangeNoBit(Border border) {
        Operation blur =
                new Case(noise(Format.FLOAT, Size.of(12, 6, 2)), AlphaChannel.NONE, GAPS, MEAN, MEAN).tiled(border);
        ChunkExecutor executor =
                ChunkExecutor.on(TestDevices.shared("reference")).withChunkSize(Size.of(6, 3, 1));
        assertSameBits(executor.compute(blur), run(blur), border);
    }

    @Test
    void aFlatRegionKeepsItsValue() {
        double[] thirds = {1 / 3.0, 1 / 3.0, 1 / 3.0};
        Image steps = image(Format.FLOAT, Size.of(120, 3), (x, _, _) -> Double4.all(0.1f * (x - x % 3)));
        Image blurred = run(new Case(steps, AlphaChannel.NONE, thirds, MEAN, NONE).tiled(Border.MIRROR));
        for (int x = 1; x < steps.width(); x += 3) {
            assertThat(blurred.get(x, 1)).isEqualTo(steps.get(x, 1));
        }
    }

    @Test
    void aNaNReachesOnlyThePixelsThatWeighIt() {
        Image dot = TestImages.row(Format.FLOAT, 0, 0, 0, Double.NaN, 0, 0, 0);
        assertThat(firstChannel(run(new Case(dot, AlphaChannel.NONE, GAPS, NONE, NONE).tiled(Border.CLAMP))))
                .containsExactly(0, Double.NaN, 0, Double.NaN, 0, Double.NaN, 0);
    }

    @Test
    void aLargePictureIsBlurredInOneLaunch() {
        Operation blur = Convolution.gaussian(Image.of(Format.RGB8, 2000, 1000), 2);
        assertThat(Launch.of(blur.into(blur.newImage()))).hasSize(1);
    }

    @Test
    void theLongestKernelsStayInRegistersAndNeedNoChecks() {
        for (Format format : List.of(Format.FLOAT, Format.RGB8)) {
            Operation blur = Convolution.gaussian(Image.of(format, 2000, 1000), 8);
            Launch launch = Launch.of(blur.into(blur.newImage())).getFirst();
            Program program = CompiledKernel.of("blur", launch, (_, _) -> true, Pipeline.CUDA)
                    .program();
            assertThat(program.group().localBytes()).isLessThanOrEqualTo(32 << 10);
            assertThat(program.privateCells().bytes()).isZero();
            assertThat(Statement.all(program.body()))
                    .noneMatch(it ->
                            it instanceof Statement.Let(var temp) && temp.expression() instanceof Expression.Check);
        }
    }

    @Test
    void itCanBeReadByAnotherOperation() {
        Operation blur = cases().get(1).tiled(Border.MIRROR);
        assertSameBits(run(Projection.MAX.along(blur, Axis.Y)), run(Projection.MAX.along(run(blur), Axis.Y)), blur);
    }

    @OnEveryDevice(except = "reference")
    void everyDeviceHasTheSameBits(Device device) {
        for (Case one : cases().subList(0, TestDevices.isThorough(device) ? 4 : 1)) {
            Operation blur = one.tiled(Border.MIRROR);
            device.verify(Graph.of(blur.into(blur.newImage()))).requireIdentical();
        }
    }
}
