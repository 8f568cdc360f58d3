package dev.texel.ops;

import static dev.texel.ops.TestImages.assertClose;
import static dev.texel.ops.TestImages.assertSameBits;
import static dev.texel.ops.TestImages.firstChannel;
import static dev.texel.ops.TestImages.image;
import static dev.texel.ops.TestImages.noise;
import static dev.texel.ops.TestImages.row;
import static dev.texel.ops.TestImages.run;
import static org.assertj.core.api.Assertions.assertThat;

import dev.texel.data.Double4;
import dev.texel.data.Format;
import dev.texel.data.Image;
import dev.texel.data.Int4;
import dev.texel.data.Region;
import dev.texel.data.Size;
import java.util.Arrays;
import java.util.List;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** Warps that shrink, and the horizon. */
class AveragingTest {
    private final Image lines = image(Format.GREY8, Size.of(128, 128), (x, _, _) -> Int4.all(x % 8 == 0 ? 255 : 0));

    private static double[] middle(Warp warp) {
        return firstChannel(run(Warp.crop(warp, new Region(5, 5, 0, 5, 5, 1))));
    }

    @Test
    void aMatrixThatShrinksAveragesUnlessAFilterIsNamed() {
        Warp shrink = Warp.transform(lines, Transform.scaling(0.125, 0.125)).withSize(Size.of(16, 16));
        assertThat(middle(shrink)).containsOnly(32);
        assertThat(middle(shrink.withFilter(Resampling.LINEAR))).containsOnly(255);
    }

    @Test
    void soDoesOneThatTurnsOrTilts() {
        Image checks = image(Format.GREY8, Size.of(128, 128), (x, y, _) -> Int4.all((x + y) % 2 * 200));
        Transform turned = Transform.translation(-64, -64)
                .then(Transform.rotation(30))
                .then(Transform.scaling(0.125, 0.125))
                .then(Transform.translation(7, 7));
        for (Transform transform : List.of(turned, turned.then(Transform.perspective(1, 0, 0, 0, 1, 0, 0.004, 0, 1)))) {
            Warp warp = Warp.transform(checks, transform).withSize(Size.of(16, 16));
            assertThat(Arrays.stream(middle(warp))).allMatch(value -> Math.abs(value - 100) <= 5);
            assertThat(Arrays.stream(middle(warp.withFilter(Resampling.PRECISE))))
                    .anyMatch(value -> Math.abs(value - 100) > 40);
        }
    }

    @Test
    void aShrinkBy2AndASteepShearAreNotAveraged() {
        Image picture = noise(Format.FLOAT, Catalogue.PICTURE);
        for (Transform transform :
                List.of(Transform.affine(0.5, 0, 0.3, 0, 0.5, 0), Transform.affine(1, 4.3, 0, 0, 1, 0))) {
            Warp warp = Warp.transform(picture, transform);
            assertSameBits(run(warp), run(warp.withFilter(Resampling.LINEAR)), transform);
        }
    }

    @Test
    void lanczosIsItsFormulaWidenedByTheShrink() {
        Image line = noise(Format.DOUBLE, Size.of(60, 1));
        for (int width : new int[] {17, 60, 100}) {
            double step = 60.0 / width;
            assertClose(
                    run(Warp.resize(line, Size.of(width, 1)).withFilter(Resampling.LANCZOS)),
                    (x, _, _) -> {
                        double sum = 0;
                        double weights = 0;
                        for (int i = -20; i < 80; i++) {
                            double t = Math.PI * (i + 0.5 - (x + 0.5) * step) / Math.max(step, 1);
                            double weight = t == 0
                                    ? 1
                                    : Math.abs(t) >= 3 * Math.PI ? 0 : 3 * Math.sin(t) * Math.sin(t / 3) / (t * t);
                            sum += weight * line.getDouble(Math.clamp(i, 0, 59), 0);
                            weights += weight;
                        }
                        return Double4.all(sum / weights);
                    },
                    1e-12,
                    width);
        }
    }

    @Test
    void linearLightKeepsTheBrightnessOfFineDetail() {
        Image stripes = row(Format.RGB8, 0, 255, 0, 255);
        assertThat(firstChannel(run(Warp.scale(stripes, 0.5).inLinearLight()))).containsOnly(188);
        Image greys = image(Format.GREY8, Size.of(512, 1), (x, _, _) -> Int4.all(x / 2));
        assertThat(firstChannel(run(Warp.scale(greys, 0.5).inLinearLight())))
                .containsExactly(IntStream.range(0, 256).asDoubleStream().toArray());
    }

    @Test
    void fitKeepsTheShape() {
        assertThat(Warp.fit(Image.of(Format.GREY8, 400, 300), Size.of(100, 100)).size())
                .isEqualTo(Size.of(100, 75));
        assertThat(Warp.fit(Image.of(Format.GREY8, 30, 40, 7), Size.of(100, 80)).size())
                .isEqualTo(Size.of(60, 80, 7));
    }

    @Test
    void aFillImpliesTheConstantBorder() {
        Warp stretch = Warp.resize(row(Format.FLOAT, 8), Size.of(2, 1)).withFill(Double4.ZERO);
        assertThat(firstChannel(run(stretch))).containsExactly(6, 6);
    }

    @Test
    void behindTheHorizonLiesTheBorderWhateverTheSignOfTheMatrix() {
        Image white = image(Format.GREY8, Size.of(40, 40), (_, _, _) -> Int4.all(255));
        for (int sign : new int[] {1, -1}) {
            // The horizon is the result's row 10. Above it, the formula alone would show the source again, mirrored.
            double[] floor = DoubleStream.of(2, 20, -240, 0, 20, -260, 0, 1, -10)
                    .map(number -> number * sign)
                    .toArray();
            Image result =
                    run(Warp.transform(white, Transform.perspective(floor).inverse()));
            assertThat(firstChannel(result.crop(0, 0, 0, Size.of(40, 10)))).containsOnly(0);
            assertThat(result.getInt(20, 30)).isEqualTo(255);
        }
    }
}
