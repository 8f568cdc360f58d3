package dev.texel.ops;

import static dev.texel.ops.TestImages.firstChannel;
import static dev.texel.ops.TestImages.image;
import static dev.texel.ops.TestImages.row;
import static dev.texel.ops.TestImages.run;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.texel.data.Alpha;
import dev.texel.data.Calibration;
import dev.texel.data.Component;
import dev.texel.data.Dimension;
import dev.texel.data.Double4;
import dev.texel.data.Format;
import dev.texel.data.Geometry;
import dev.texel.data.Header;
import dev.texel.data.Image;
import dev.texel.data.Int4;
import dev.texel.data.Metadata;
import dev.texel.data.Palette;
import dev.texel.data.Size;
import dev.texel.data.Source;
import dev.texel.io.Picture;
import dev.texel.testing.TestDevices;
import java.util.List;
import java.util.function.UnaryOperator;
import org.junit.jupiter.api.Test;

/** Operations follow what a header says of the numbers. */
class MeaningTest {
    private static final List<Int4> COLOURS =
            List.of(new Int4(0, 0, 0, 65535), new Int4(65535, 0, 0, 65535), new Int4(0, 0, 65535, 65535));

    private static Image with(Image image, UnaryOperator<Header> change) {
        return image.withHeader(change.apply(image.header()));
    }

    private static double[] converted(Image image, Component type, Scaling scaling) {
        return firstChannel(run(Colours.convert(image, new Format(type, 1), scaling)));
    }

    @Test
    void whatHasNoWhiteKeepsItsValues() {
        Image signed = row(new Format(Component.INT16, 1), -1000, 3000);
        assertThat(converted(signed, Component.FLOAT32, Scaling.KEEP_WHITE)).containsExactly(-1000, 3000);
        Image floats = run(Colours.convert(signed, Format.FLOAT, Scaling.KEEP_WHITE));
        assertThat(converted(floats, Component.UINT16, Scaling.KEEP_WHITE)).containsExactly(0, 3000);
        Image calibrated = with(row(Format.GREY16, 24), it -> it.withCalibration(new Calibration(1, -1024)));
        assertThat(converted(calibrated, Component.INT16, Scaling.KEEP_WHITE)).containsExactly(-1000);
    }

    @Test
    void twelveBitsKnowTheirWhite() {
        Image counts = with(row(Format.GREY16, 0, 4095), it -> it.withWhite(4095));
        assertThat(converted(counts, Component.UINT8, Scaling.KEEP_WHITE)).containsExactly(0, 255);
        assertThat(converted(counts, Component.FLOAT32, Scaling.KEEP_VALUES)).containsExactly(0, 4095);
        assertThat(firstChannel(run(Colours.applyWhite(counts)))).containsExactly(0, 65_535);
        assertThat(firstChannel(run(Colours.applyInversion(with(counts, it -> it.withInverted(true))))))
                .containsExactly(4095, 0);
    }

    @Test
    void indicesAreKeptByCopiesAndBecomeColoursInBlends() {
        Image mask = with(row(Format.GREY8, 1, 2), it -> it.withPalettes(List.of(new Palette(COLOURS, false))));
        for (Warp copy : List.of(Warp.flip(mask, Axis.Y), Warp.scale(mask, 1).withFilter(Resampling.NEAREST))) {
            assertThat(copy.header()).isEqualTo(mask.header());
        }
        Image blend = run(Warp.scale(mask, 0.5));
        assertThat(blend.getInt4(0, 0)).isEqualTo(new Int4(128, 0, 128, 0));
        assertThat(blend.header().palettes()).isEmpty();
        assertThat(Convolution.gaussian(mask, 1).format()).isEqualTo(Format.RGB8);
        assertThat(Difference.between(mask, Colours.applyPalette(mask))
                        .summarize(TestDevices.shared("reference"))
                        .differing())
                .isZero();
    }

    @Test
    void intensitiesBehindADisplayTableAreBlendedAndKeepIt() {
        Image green = with(row(Format.GREY8, 0, 2), it -> it.withPalettes(List.of(new Palette(COLOURS, true))));
        Image blend = run(Warp.scale(green, 0.5));
        assertThat(firstChannel(blend)).containsExactly(1);
        assertThat(blend.header().palettes()).isEqualTo(green.header().palettes());
    }

    @Test
    void wideNumbersLoseNothingToAWhiteOrATable() {
        Image twentyBits = with(row(new Format(Component.UINT32, 1), 349_525), it -> it.withWhite(1_048_575));
        assertThat(firstChannel(run(Colours.applyWhite(twentyBits)))).containsExactly(349_525);
        Image dim = with(row(Format.GREY16, 14), it -> it.withPalettes(List.of(new Palette(COLOURS, true))));
        assertThat(firstChannel(run(Colours.convert(dim, new Format(Component.UINT16, 3), Scaling.KEEP_WHITE))))
                .containsExactly(14);
        Warp light = Warp.scale(row(Format.GREY8, 0, 255), 0.5).inLinearLight().withComponent(Component.FLOAT32);
        assertThat(firstChannel(run(light))).containsExactly(new double[] {187.516}, within(1e-3));
    }

    @Test
    void anImageLikeAHyperstackHasItsAxesAndCanTakeItsHeader() {
        Header header = Header.of(Format.GREY16, Size.of(2, 2, 3))
                .withLength(Dimension.CHANNEL, 2)
                .withGeometry(Geometry.ofSpacing(1, 1, 2, "um"));
        Image stack = Image.of(header);
        assertThat(Difference.between(stack, Image.like(stack)).header().axes()).isEqualTo("CZYX");
        assertThat(Picture.of(stack).withImage(Image.like(stack)).image().header())
                .isEqualTo(header);
        assertThat(stack.crop(0, 0, 4, Size.of(2, 2, 2))
                        .header()
                        .geometry()
                        .orElseThrow()
                        .origin())
                .containsExactly(0, 0, 2);
        assertThat(stack.crop(0, 0, 2, Size.of(2, 2, 2)).header().geometry())
                .as("across two channels")
                .isEmpty();
    }

    @Test
    void aPictureIsLaidOverAColour() {
        Image straight = with(
                image(Format.RGBA8, Size.of(1, 1), (_, _, _) -> new Int4(200, 0, 100, 51)),
                it -> it.withAlpha(Alpha.STRAIGHT));
        Operation premultiplied = Colours.withAlpha(straight, Alpha.PREMULTIPLIED);
        assertThat(run(premultiplied).getInt4(0, 0)).isEqualTo(new Int4(40, 0, 20, 51));
        for (Source picture : List.of(straight, premultiplied)) {
            assertThat(run(Colours.over(picture, Double4.all(100))).getInt4(0, 0))
                    .isEqualTo(new Int4(120, 80, 100, 0));
        }
    }

    @Test
    void aTurnKeepsAResolutionThatIsNotSquare() {
        Image fax = with(
                Image.of(Format.GREY8, 20, 10),
                it -> it.withGeometry(Geometry.ofSpacing(1 / 204.0, 1 / 98.0, 1, "inch")));
        assertThat(Warp.rotate(fax, 20).header().geometry().orElseThrow().spacing())
                .containsExactly(new double[] {1 / 204.0, 1 / 98.0, 1}, within(1e-15));
        assertThat(Warp.rotate(fax, 90).header().geometry().orElseThrow().spacing())
                .containsExactly(1 / 98.0, 1 / 204.0, 1);
    }

    @Test
    void aPerspectiveLeavesNoVoxelSizeAndSaysSo() {
        Image cells = with(Image.of(Format.GREY8, 20, 10), it -> it.withGeometry(Geometry.ofSpacing(1, 1, 1, "um")));
        Header tilted = Warp.transform(cells, Transform.perspective(1, 0, 0, 0, 1, 0, 0.01, 0, 1))
                .header();
        assertThat(tilted.geometry()).isEmpty();
        assertThat(tilted.metadata())
                .singleElement()
                .extracting(Metadata::name)
                .asString()
                .contains("pixel size");
    }
}
