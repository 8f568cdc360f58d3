package dev.texel.ops;

import static dev.texel.ops.TestImages.assertClose;
import static dev.texel.ops.TestImages.assertSameBits;
import static dev.texel.ops.TestImages.firstChannel;
import static dev.texel.ops.TestImages.image;
import static dev.texel.ops.TestImages.noise;
import static dev.texel.ops.TestImages.run;
import static org.assertj.core.api.Assertions.assertThat;

import dev.texel.data.Alpha;
import dev.texel.data.Component;
import dev.texel.data.Double4;
import dev.texel.data.Format;
import dev.texel.data.Image;
import dev.texel.data.Int4;
import dev.texel.data.Size;
import dev.texel.device.Device;
import dev.texel.testing.OnEveryDevice;
import dev.texel.testing.TestDevices;
import java.util.Collections;
import java.util.List;
import java.util.function.BiConsumer;
import java.util.function.DoubleBinaryOperator;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.FieldSource;

/** Integers of 8 and 16 bits have arithmetic of their own, which must agree with the doubles of wider types. */
class SmallIntegersTest {
    private static final Format SHORTS = new Format(Component.INT16, 1);
    private static final Double4 FILL = new Double4(100, 7, 90, 60);

    static final List<Format> FORMATS = List.of(
            Format.RGBA8,
            SHORTS,
            new Format(Component.UINT16, 2),
            new Format(Component.UINT8, 2),
            new Format(Component.INT8, 2),
            new Format(Component.INT16, 2));

    /** There is one for each kernel, and for each reason to leave a shrink to the general filter. */
    static List<Warp> shrinks(UnaryOperator<Image> type, Format format) {
        Image picture = type.apply(withAlpha(noise(format, Size.of(70, 36))));
        Image volume = type.apply(withAlpha(noise(format, Size.of(38, 10, 6))));
        Transform mirrored = Transform.affine(-2.6, 0, 75.1, 0, 3.25, -9).inverse();
        return List.of(
                Warp.scale(picture, 0.5),
                Warp.resize(picture, Size.of(13, 11)),
                Warp.resize(picture, Size.of(2, 2)),
                Warp.resize(volume, Size.of(19, 5, 6)),
                Warp.resize(volume, Size.of(5, 13, 4)),
                Warp.resize(volume, Size.of(1, 2, 1)),
                Warp.transform(picture, mirrored).withFill(FILL),
                Warp.transform(picture, mirrored).withBorder(Border.CLAMP),
                Warp.transform(picture, Transform.scaling(1 / Math.PI, 1 / Math.E))
                        .withFill(FILL));
    }

    @ParameterizedTest
    @FieldSource("FORMATS")
    void aShrinkIsTheMeanRoundedOnce(Format format) {
        List<Warp> exact = shrinks(SmallIntegersTest::inDoubles, format);
        List<Warp> shrinks = shrinks(image -> image, format);
        for (int i = 0; i < shrinks.size(); i++) {
            assertClose(run(shrinks.get(i)), run(exact.get(i))::getDouble4, 0.5 + 1e-8, i);
        }
    }

    @Test
    void aMeanHalfwayBetweenTwoNumbersGoesToTheEvenOne() {
        for (int box : new int[] {2, 6, 34}) {
            Image stripes = image(SHORTS, Size.of(6 * box, box), (x, _, _) -> Int4.all(x / box - 3 + x % 2));
            assertThat(firstChannel(run(Warp.resize(stripes, Size.of(6, 1))))).containsExactly(-2, -2, 0, 0, 2, 2);
        }
    }

    @Test
    void theLargestSumsDoNotOverflow() {
        for (int width : new int[] {32_767, 32_771}) {
            Image white = image(Format.GREY16, Size.of(width, 3), (_, _, _) -> Int4.all(65_535));
            assertThat(firstChannel(run(Warp.resize(white, Size.of(4099, 2))))).containsOnly(65_535);
        }
    }

    @Test
    void chunksChangeNoBitOfAShrink() {
        ChunkExecutor executor =
                ChunkExecutor.on(TestDevices.shared("reference")).withChunkSize(Size.of(1, 3, 1));
        for (Warp shrink : shrinks(image -> image, SHORTS).subList(0, 6)) {
            assertSameBits(executor.compute(shrink), run(shrink), shrink);
        }
    }

    @OnEveryDevice(except = "reference")
    void everyDeviceShrinksAlike(Device device) {
        boolean thorough = TestDevices.isThorough(device);
        for (Format format : FORMATS.subList(0, thorough ? FORMATS.size() : 1)) {
            for (Warp shrink : shrinks(image -> image, format).subList(0, thorough ? 9 : 3)) {
                assertSameBits(shrink.run(device), run(shrink), shrink);
            }
        }
    }

    @ParameterizedTest
    @EnumSource
    void aShrinkThatTurnsAveragesTheSameSamples(Border border) {
        for (Size size : List.of(Size.of(30, 24), Size.of(14, 12, 2))) {
            Image source = noise(SHORTS, size);
            Transform turn = size.dimensions() == 2
                    ? Transform.affine(0.27, 0.13, 1, -0.09, 0.19, 3)
                    : Transform.affine(0.27, 0.13, 0, 1, -0.09, 0.19, 0.1, 3, 0, 0.05, 0.4, 0);
            Function<Image, Image> shrunk = image -> run(Warp.transform(image, turn)
                    .withFilter(Resampling.AREA)
                    .withFill(FILL)
                    .withBorder(border));
            assertClose(shrunk.apply(source), shrunk.apply(inDoubles(source))::getDouble4, 0.5 + 64 * 0x1p-9, size);
        }
    }

    /** The result crosses the horizon, and has pixels of every size up to there. */
    @ParameterizedTest
    @EnumSource
    void soDoesAPerspectiveInAnyChunks(Border border) {
        Image source = noise(SHORTS, Size.of(90, 70));
        Transform floor =
                Transform.perspective(31, 2, -250, 1, -3, 170, 0.02, 1, -2.3).inverse();
        Function<Image, Warp> shrink = image -> Warp.transform(image, floor)
                .withSize(Size.of(14, 16))
                .withFilter(Resampling.AREA)
                .withFill(FILL)
                .withBorder(border);
        Image whole = run(shrink.apply(source));
        assertClose(whole, run(shrink.apply(inDoubles(source)))::getDouble4, 0.5 + 64 * 0x1p-9, border);
        ChunkExecutor executor =
                ChunkExecutor.on(TestDevices.shared("reference")).withChunkSize(Size.of(5, 3));
        assertSameBits(executor.compute(shrink.apply(source)), whole, border);
    }

    @ParameterizedTest
    @EnumSource(names = {"UINT8", "FLOAT16", "FLOAT32"})
    void everyNumberOf16BitsIsConvertedToTheNearest(Component type) {
        Image all = image(Format.GREY16, Size.of(256, 256), (x, y, _) -> Int4.all(256 * y + x));
        Format format = new Format(type, 1);
        Image nearest = image(format, all.size(), (x, y, _) -> Double4.all((256 * y + x) / 65_535.0 * type.scale()));
        assertThat(firstChannel(run(Colours.convert(all, format, Scaling.KEEP_WHITE))))
                .isEqualTo(firstChannel(nearest));
    }

    @Test
    void greyIsRoundedOnce() {
        Image colours = noise(new Format(Component.UINT16, 3), Size.of(100, 100));
        Image exact = image(
                Format.GREY16,
                colours.size(),
                (x, y, _) -> Double4.all(colours.getDouble4(x, y).dot(new Double4(299, 587, 114, 0)) / 1000));
        assertThat(firstChannel(run(Colours.convert(colours, Format.GREY16, Scaling.KEEP_WHITE))))
                .isEqualTo(firstChannel(exact));
    }

    /** There is one for each type of total, and each way of joining totals. */
    private static List<Operation> totals(Image picture) {
        return List.of(
                Projection.MEAN.along(picture, Axis.X),
                Projection.MAX.along(picture, Axis.X),
                Projection.MIN.along(picture, Axis.Y),
                ImageStack.mean(Collections.nCopies(9, picture)));
    }

    @ParameterizedTest
    @FieldSource("FORMATS")
    void aProjectionOrAStackIsRoundedOnce(Format format) {
        for (int width : new int[] {131, 259, 515}) {
            Image picture = withAlpha(noise(format, Size.of(width, 2)));
            List<Operation> exact = totals(inDoubles(picture));
            for (int i = 0; i < exact.size(); i++) {
                assertClose(run(totals(picture).get(i)), run(exact.get(i))::getDouble4, 0.5 + 1e-8, i);
            }
        }
    }

    @Test
    void opacitiesThatNearlyCancelSaturateTheColour() {
        Int4[] pixels = {new Int4(32_767, 32_767, 0, 0), new Int4(-32_767, -32_767, 0, 0), new Int4(32_767, 1, 0, 0)};
        Image signed =
                withAlpha(image(new Format(Component.INT16, 2), Size.of(5, 1), (x, _, _) -> pixels[x < 4 ? x % 2 : 2]));
        assertThat(firstChannel(run(Projection.MEAN.along(signed, Axis.X)))).containsExactly(32_767);
    }

    @ParameterizedTest
    @EnumSource(names = {"UINT8", "UINT16"})
    void compositingIsRoundedOnce(Component type) {
        Image straight = withAlpha(noise(new Format(type, 2), Size.of(40, 40)));
        Image premultiplied = straight.withHeader(straight.header().withAlpha(Alpha.PREMULTIPLIED));
        double opaque = type.opaque();
        BiConsumer<Operation, DoubleBinaryOperator> check = (operation, colour) -> {
            Image exact = image(operation.format(), straight.size(), (x, y, _) -> {
                Double4 pixel = straight.getDouble4(x, y);
                return new Double4(colour.applyAsDouble(pixel.x(), pixel.y()), pixel.y(), 0, 0);
            });
            assertClose(run(operation), exact::getDouble4, 0, operation);
        };
        check.accept(Colours.withAlpha(straight, Alpha.PREMULTIPLIED), (c, a) -> c * a / opaque);
        check.accept(Colours.withAlpha(premultiplied, Alpha.STRAIGHT), (c, a) -> a == 0 ? 0 : c * opaque / a);
        check.accept(Colours.over(straight, FILL), (c, a) -> (c * a + FILL.x() * (opaque - a)) / opaque);
        check.accept(Colours.over(premultiplied, FILL), (c, a) -> c + FILL.x() * (opaque - a) / opaque);
    }

    @Test
    void measurementsAreThoseOfDoubles() {
        ChunkExecutor executor = ChunkExecutor.on(TestDevices.shared("reference"));
        Image one = noise(new Format(Component.INT16, 4), Size.of(300, 3), 1);
        Image other = noise(new Format(Component.UINT16, 4), one.size(), 2);
        assertThat(ValueRange.of(one, executor)).isEqualTo(ValueRange.of(inDoubles(one), executor));
        assertThat(Difference.between(one, other).summarize(executor))
                .isEqualTo(Difference.between(inDoubles(one), other).summarize(executor));
        assertSameBits(run(Difference.between(one, other)), run(Difference.between(inDoubles(one), other)), "diff");
    }

    @OnEveryDevice(except = "reference")
    void everyDeviceTotalsLongsAlike(Device device) {
        Image picture = withAlpha(noise(new Format(Component.UINT16, 2), Size.of(131, 2)));
        Operation mean = Projection.MEAN.along(picture, Axis.X);
        assertSameBits(mean.run(device), run(mean), mean);
    }

    static Image withAlpha(Image image) {
        return image.format().channels() % 2 == 0
                ? image.withHeader(image.header().withAlpha(Alpha.STRAIGHT))
                : image;
    }

    static Image inDoubles(Image image) {
        Image wide = image(new Format(Component.FLOAT64, image.format().channels()), image.size(), image::getDouble4);
        return wide.withHeader(wide.header().withAlpha(image.header().alpha()));
    }
}
