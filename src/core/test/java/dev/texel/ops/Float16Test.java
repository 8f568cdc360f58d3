package dev.texel.ops;

import static dev.texel.ops.SmallIntegersTest.inDoubles;
import static dev.texel.ops.SmallIntegersTest.withAlpha;
import static dev.texel.ops.TestImages.assertSameBits;
import static dev.texel.ops.TestImages.firstChannel;
import static dev.texel.ops.TestImages.image;
import static dev.texel.ops.TestImages.noise;
import static dev.texel.ops.TestImages.run;
import static org.assertj.core.api.Assertions.assertThat;

import dev.texel.data.Bits4;
import dev.texel.data.Component;
import dev.texel.data.Double4;
import dev.texel.data.Format;
import dev.texel.data.Image;
import dev.texel.data.Size;
import dev.texel.device.Device;
import dev.texel.testing.OnEveryDevice;
import dev.texel.testing.TestDevices;
import java.util.Collections;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Float16 is averaged and converted in floats, which must agree with the doubles of wider types. */
class Float16Test {
    private static final Format HALF = new Format(Component.FLOAT16, 1);
    private static final Size SIZE = Size.of(135, 12);

    /** There is one for each kernel, and each way of joining totals. */
    private static List<Operation> averages(Image picture) {
        return List.of(
                Projection.MEAN.along(picture, Axis.X),
                Warp.resize(picture, Size.of(13, 5)),
                Warp.transform(
                                picture,
                                Transform.perspective(3, 0, 7, 0, 3, 1, 0, 0.01, 1)
                                        .inverse())
                        .withSize(Size.of(30, 3))
                        .withBorder(Border.CLAMP),
                Warp.transform(picture, Transform.rotation(2).then(Transform.scaling(0.3, 0.3)))
                        .withSize(Size.of(30, 3))
                        .withBorder(Border.CLAMP),
                Projection.MAX.along(picture, Axis.X),
                Projection.MIN.along(picture, Axis.Y),
                ImageStack.mean(Collections.nCopies(9, picture)),
                ImageStack.sum(Collections.nCopies(9, picture)));
    }

    /** The bound is one rounding to float16, and 64 of a float. NaNs and infinities must lie in the same places. */
    private static void assertAgreesWithDoubles(Operation operation, Operation inDoubles) {
        Image actual = run(operation);
        Image exact = run(inDoubles);
        TestImages.forEach(actual.size(), (x, y, z) -> {
            for (int channel = 0; channel < actual.format().channels(); channel++) {
                double wanted = exact.getDouble4(x, y, z).get(channel);
                double got = actual.getDouble4(x, y, z).get(channel);
                if (Double.isFinite(wanted)) {
                    double halfStep = Math.scalb(0x1p-11, Math.getExponent(wanted));
                    assertThat(Math.abs(got - wanted)).as("%s", operation).isLessThanOrEqualTo(halfStep + 64 * 0x1p-24);
                } else {
                    assertThat(Double.valueOf(got)).as("%s", operation).isEqualTo(Double.valueOf(wanted));
                }
            }
        });
    }

    private static void assertAveragesAgree(Image picture) {
        List<Operation> exact = averages(inDoubles(picture));
        for (int i = 0; i < exact.size(); i++) {
            assertAgreesWithDoubles(averages(picture).get(i), exact.get(i));
        }
    }

    private static Image speckled() {
        Image picture = noise(HALF, SIZE);
        picture.set(20, 3, 0, Double4.all(Double.NaN));
        picture.set(50, 5, 0, Double4.all(Double.POSITIVE_INFINITY));
        picture.set(51, 5, 0, Double4.all(Double.NEGATIVE_INFINITY));
        picture.set(80, 7, 0, Double4.all(Double.NEGATIVE_INFINITY));
        return picture;
    }

    @Test
    void averagesAreThoseOfDoubles() {
        assertAveragesAgree(speckled());
    }

    @Test
    void soAreThoseWithOpacity() {
        Format format = new Format(Component.FLOAT16, 2);
        Image noise = noise(format, SIZE);
        assertAveragesAgree(withAlpha(image(format, SIZE, (x, y, _) -> {
            Double4 pixel = noise.getDouble4(x, y);
            return x % 7 == 0 ? new Double4(Double.NaN, 0, 0, 0) : new Double4(pixel.x(), Math.abs(pixel.y()), 0, 0);
        })));
    }

    @Test
    void soAreShrinksOfEveryKindInAnyChunks() {
        List<Warp> shrinks = SmallIntegersTest.shrinks(image -> image, HALF);
        List<Warp> exact = SmallIntegersTest.shrinks(SmallIntegersTest::inDoubles, HALF);
        ChunkExecutor executor =
                ChunkExecutor.on(TestDevices.shared("reference")).withChunkSize(Size.of(11, 9, 1));
        for (int i = 0; i < shrinks.size(); i++) {
            assertAgreesWithDoubles(shrinks.get(i), exact.get(i));
            assertSameBits(executor.compute(shrinks.get(i)), run(shrinks.get(i)), i);
        }
    }

    @Test
    void soIsAShrinkInPieces() {
        Image source = noise(HALF, Size.of(3001, 13));
        assertAgreesWithDoubles(Warp.resize(source, Size.of(2, 1)), Warp.resize(inDoubles(source), Size.of(2, 1)));
    }

    /** The samples of this row lie on pixels' centres, which rounding makes them miss. */
    @Test
    void aPerspectiveKeepsOutTheNaNsBesideItsSamples() {
        Image boxes =
                image(HALF, Size.of(164, 3), (x, y, _) -> Double4.all(y == 1 && x / 41 % 2 == 0 ? 1 : Double.NaN));
        for (double w : new double[] {0.3, 0.7, 1.1, 1.9, 49}) {
            Transform backwards = Transform.perspective(41 * w, 0, 20 * w, 0, w / 2, w, 0, w / 1000, w);
            Warp shrink = Warp.transform(boxes, backwards.inverse()).withSize(Size.of(4, 1));
            assertThat(firstChannel(run(shrink.withFilter(Resampling.AREA))))
                    .containsExactly(1, Double.NaN, 1, Double.NaN);
        }
    }

    @ParameterizedTest
    @ValueSource(doubles = {-0.0, 65_504, 0x1p-24, Double.NEGATIVE_INFINITY})
    void aFlatPictureKeepsItsBits(double level) {
        for (Operation average :
                averages(image(HALF, SIZE, (_, _, _) -> Double4.all(level))).subList(0, 7)) {
            assertSameBits(run(average), image(HALF, average.size(), (_, _, _) -> Double4.all(level)), average);
        }
    }

    /** Plain floats would lose each small term beside the large ones. */
    @ParameterizedTest
    @ValueSource(ints = {100, 5000, 20_000})
    void aSumKeepsItsSmallTerms(int count) {
        Image row = image(
                HALF,
                Size.of(count, 1),
                (x, _, _) -> Double4.all(x == 0 ? 60_000 : x == count - 1 ? -60_000 : 0x1p-20));
        assertThat(firstChannel(run(Projection.SUM.along(row, Axis.X)))).containsExactly((count - 2) * 0x1p-20);
    }

    @ParameterizedTest
    @EnumSource(names = {"UINT8", "UINT16"})
    void everyNumberIsConvertedToTheNearest(Component type) {
        Image all = image(HALF, Size.of(256, 256), (x, y, _) -> new Bits4(256L * y + x, 0, 0, 0));
        Format format = new Format(type, 1);
        Image nearest = image(format, all.size(), (x, y, _) -> Double4.all(all.getDouble(x, y) * type.scale()));
        assertSameBits(run(Colours.convert(all, format, Scaling.KEEP_WHITE)), nearest, type);
    }

    @Test
    void greyIsThatOfDoubles() {
        Image colours = noise(new Format(Component.FLOAT16, 3), SIZE);
        assertAgreesWithDoubles(
                Colours.convert(colours, HALF, Scaling.KEEP_WHITE),
                Colours.convert(inDoubles(colours), Format.DOUBLE, Scaling.KEEP_WHITE));
    }

    @OnEveryDevice(except = "reference")
    void everyDeviceAveragesAlike(Device device) {
        List<Operation> averages = averages(speckled());
        for (Operation average : averages.subList(0, TestDevices.isThorough(device) ? averages.size() : 3)) {
            // Zeros keep their signs here, but which NaN comes out of a sum is left open.
            assertThat(firstChannel(average.run(device))).as("%s", average).isEqualTo(firstChannel(run(average)));
        }
    }
}
