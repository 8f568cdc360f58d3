package dev.texel.ops;

import static dev.texel.ops.TestImages.assertClose;
import static dev.texel.ops.TestImages.assertSameBits;
import static dev.texel.ops.TestImages.firstChannel;
import static dev.texel.ops.TestImages.image;
import static dev.texel.ops.TestImages.noise;
import static dev.texel.ops.TestImages.row;
import static dev.texel.ops.TestImages.run;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.texel.data.Alpha;
import dev.texel.data.Component;
import dev.texel.data.Double4;
import dev.texel.data.Format;
import dev.texel.data.Geometry;
import dev.texel.data.Image;
import dev.texel.data.Int4;
import dev.texel.data.Size;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class ConvolutionTest {
    @ParameterizedTest
    @EnumSource
    void isTheSumOfItsProducts(Border border) {
        Image volume = noise(new Format(Component.FLOAT64, 2), Size.of(6, 5, 4));
        double[][] kernels = {{1, 2, -4}, {0.5}, {1, 0, 0, 0, 2, 0, 0, 0, 0, 0, 3}};
        PlainSampler pixels = new PlainSampler(volume, Resampling.NEAREST, border, Double4.ZERO);
        assertClose(
                run(Convolution.separable(volume, kernels).withBorder(border)),
                (x, y, z) -> {
                    Double4 sum = Double4.ZERO;
                    for (int i = -1; i <= 1; i++) {
                        for (int k = -5; k <= 5; k++) {
                            sum = sum.plus(
                                    pixels.at(x - i, y, z - k).times(kernels[0][i + 1] * 0.5 * kernels[2][k + 5]));
                        }
                    }
                    return sum;
                },
                1e-13,
                border);
    }

    @Test
    void aGaussianHasItsSigmaInPixelsOrInAUnit() {
        Image dot = image(Format.DOUBLE, Size.of(21, 1, 21), (x, _, z) -> Double4.all(x == 10 && z == 10 ? 1 : 0));
        Image calibrated = dot.withHeader(dot.header().withGeometry(Geometry.ofSpacing(0.25, 1, 0.5, "um")));
        Image blurred = run(Convolution.gaussian(calibrated, 500, 0, 500, "nm"));
        assertSameBits(blurred, run(Convolution.gaussian(dot, 2, 0, 1)), "in pixels");
        assertClose(
                blurred,
                (x, _, z) -> Double4.all(Math.exp(-Math.pow(x - 10, 2) / 8 - Math.pow(z - 10, 2) / 2) / (4 * Math.PI)),
                1e-5,
                "bell");
    }

    @Test
    void aFlatRegionKeepsItsValueAndHiddenColourStaysHidden() {
        assertThat(firstChannel(run(Convolution.gaussian(row(Format.FLOAT, 1000, 1000, 1000), 1.3))))
                .containsOnly(1000);
        Image edge = image(
                Format.RGBA8, Size.of(4, 1), (x, _, _) -> x < 2 ? new Int4(255, 0, 0, 0) : new Int4(37, 0, 0, 255));
        assertThat(firstChannel(
                        run(Convolution.gaussian(edge.withHeader(edge.header().withAlpha(Alpha.STRAIGHT)), 1))))
                .containsOnly(37);
    }

    @Test
    void anotherTypeHoldsNegativeResults() {
        Convolution slope = Convolution.separable(row(Format.GREY8, 9, 5, 0), new double[] {0.5, 0, -0.5});
        assertThat(firstChannel(run(slope.withComponent(Component.FLOAT32)))).containsExactly(-2, -4.5, -2.5);
    }

    @Test
    void wrongUseIsExplained() {
        Image picture = Image.of(Format.GREY8, 4, 4);
        assertThatThrownBy(() -> Convolution.gaussian(picture, -1)).hasMessageContaining("a sigma runs from 0");
        assertThatThrownBy(() -> Convolution.gaussian(picture, 1, 1, 1, "um")).hasMessageContaining("no voxel size");
        assertThatThrownBy(() -> Convolution.separable(picture, new double[2])).hasMessageContaining("odd length");
    }
}
