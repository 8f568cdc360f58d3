package dev.texel.ops;

import static dev.texel.ops.TestImages.WARP_FILTERS;
import static dev.texel.ops.TestImages.assertClose;
import static dev.texel.ops.TestImages.image;
import static dev.texel.ops.TestImages.noise;
import static dev.texel.ops.TestImages.run;
import static org.assertj.core.api.Assertions.assertThat;

import dev.texel.data.Component;
import dev.texel.data.Double4;
import dev.texel.data.Format;
import dev.texel.data.Image;
import dev.texel.data.Size;
import dev.texel.ops.TestImages.Field;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.FieldSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Compares warps with plain loops in double precision, within {@link PlainSampler#bound()}. */
class WarpAccuracyTest {
    private static final Size SIZE = Size.of(13, 10);
    private static final Double4 FILL = new Double4(1, 0, 1, 1);
    static final List<Format> FORMATS = List.of(Format.RGBA8, Format.FLOAT, Format.DOUBLE);

    @ParameterizedTest
    @FieldSource("dev.texel.ops.TestImages#MANY_FORMATS")
    void rotatesEveryType(Format format) {
        Image source = noise(format, SIZE);
        check(Warp.rotate(source, 31), source, turning(31, SIZE, SIZE));
    }

    @ParameterizedTest
    @ValueSource(doubles = {-400.5, -100, 44, 136, 200, 300})
    void rotatesOntoAnExpandedCanvas(double degrees) {
        Image source = noise(Format.FLOAT, SIZE);
        Warp warp = Warp.rotate(source, degrees).expanded();
        check(warp, source, turning(degrees, SIZE, warp.size()));
    }

    @ParameterizedTest
    @FieldSource("FORMATS")
    void rotatesEachSliceOfAVolume(Format format) {
        Image source = noise(format, Size.of(7, 6, 3));
        check(Warp.rotate(source, 31), source, turning(31, source.size(), source.size()));
    }

    @ParameterizedTest
    @FieldSource("FORMATS")
    void repeatsTheBorderOverSeveralPeriods(Format format) {
        Image source = noise(format, Size.of(5, 4));
        Transform backwards =
                Transform.affine(2.713, 0.301, -17.217, -0.411, 3.107, -9.323).inverse();
        check(Warp.transform(source, backwards).withSize(SIZE), source, (x, y, _) ->
                new double[] {2.713 * x + 0.301 * y - 17.217, -0.411 * x + 3.107 * y - 9.323, 0});
    }

    @ParameterizedTest
    @FieldSource("FORMATS")
    void invertsTheMatrixOfAVolume(Format format) {
        Image source = noise(format, Size.of(7, 6, 5));
        Transform forwards = Transform.affine(1.3, 0, 0.41, 0.217, 0.23, 0.9, 0, -0.613, 0, 0, 1.7, -1.119);
        check(Warp.transform(source, forwards), source, (x, y, z) -> {
            double k = (z + 1.119) / 1.7;
            double i = (x - 0.217 - 0.41 * k) / 1.3;
            return new double[] {i, (y + 0.613 - 0.23 * i) / 0.9, k};
        });
    }

    @ParameterizedTest
    @FieldSource("FORMATS")
    void dividesByTheThirdRowOfAPerspective(Format format) {
        Image source = noise(format, SIZE);
        Transform backwards = Transform.perspective(2.1, 0.3, -1.07, 0.2, 1.9, 0.33, 0.031, -0.043, 2)
                .inverse();
        check(Warp.transform(source, backwards), source, (x, y, _) -> {
            double w = 0.031 * x - 0.043 * y + 2;
            return new double[] {(2.1 * x + 0.3 * y - 1.07) / w, (0.2 * x + 1.9 * y + 0.33) / w, 0};
        });
    }

    @ParameterizedTest
    @FieldSource("FORMATS")
    void remapsToTheSizeOfTheMaps(Format format) {
        Image source = noise(format, SIZE);
        Size size = Size.of(9, 11);
        Image mapX = image(Format.FLOAT, size, (x, y, _) -> Double4.all(y % 2 == 0 ? x : 6 + 9 * Math.sin(x + 3 * y)));
        Image mapY = image(Format.DOUBLE, size, (x, y, _) -> Double4.all(x % 3 == 0 ? y : 5 + 8 * Math.cos(2 * x + y)));
        check(Warp.remap(source, mapX, mapY), source, (x, y, _) ->
                new double[] {mapX.getDouble(x, y), mapY.getDouble(x, y), 0});
    }

    @ParameterizedTest
    @FieldSource("FORMATS")
    void undistorts(Format format) {
        Image source = noise(format, SIZE);
        Camera camera = Camera.of(11, 0.3, 6.2, 0, 12, 4.7, 0, 0, 1).withDistortion(0.3, -0.1, 0.02, -0.03, 0.05);
        check(Warp.undistort(source, camera), source, (u, v, _) -> {
            double y = (v - 4.7) / 12;
            double x = (u - 6.2 - 0.3 * y) / 11;
            double r2 = x * x + y * y;
            double radial = 1 + 0.3 * r2 - 0.1 * r2 * r2 + 0.05 * r2 * r2 * r2;
            double bentX = x * radial + 2 * 0.02 * x * y - 0.03 * (r2 + 2 * x * x);
            double bentY = y * radial + 0.02 * (r2 + 2 * y * y) - 2 * 0.03 * x * y;
            return new double[] {11 * bentX + 0.3 * bentY + 6.2, 12 * bentY + 4.7, 0};
        });
    }

    @ParameterizedTest
    @FieldSource("FORMATS")
    void resizesFromEdgeToEdge(Format format) {
        Image source = noise(format, Size.of(7, 9, 3));
        check(Warp.resize(source, Size.of(11, 5, 5)), source, (x, y, z) ->
                new double[] {(x + 0.5) * 7 / 11 - 0.5, (y + 0.5) * 9 / 5 - 0.5, (z + 0.5) * 3 / 5 - 0.5});
    }

    @Test
    void filtersARow() {
        Image source = noise(Format.FLOAT, Size.of(9));
        check(Warp.resize(source, Size.of(19)), source, (x, _, _) -> new double[] {(x + 0.5) * 9 / 19 - 0.5, 0, 0});
    }

    /** A float could not hold these coordinates to better than 1/16 of a pixel; a double does to 2⁻³². */
    @Test
    void staysAccurateFarFromTheOrigin() {
        Image source = noise(Format.FLOAT, SIZE);
        Warp warp = Warp.transform(source, Transform.affine(1, 0, -2_600_000.3, 0, 1, 0))
                .withBorder(Border.MIRROR);
        var plain = new PlainSampler(source, Resampling.PRECISE, Border.MIRROR, FILL);
        assertClose(run(warp), (x, y, _) -> plain.at(x + 0.3, y, 0), plain.bound() + 2 * 0x1p-31, warp);
    }

    /** No texture is this wide, and a double's coordinates there err by less than 2⁻³². */
    @Test
    void filtersAPictureWiderThanAnyTexture() {
        Image source = noise(Format.FLOAT, Size.of(140_000, 1));
        Warp warp = Warp.transform(source, Transform.affine(1, 0, -139_990.3, 0, 1, 0))
                .withSize(Size.of(12, 1));
        var plain = new PlainSampler(source, Resampling.PRECISE, Border.CONSTANT, Double4.ZERO);
        assertClose(run(warp), (x, y, _) -> plain.at(x + 139_990.3, y, 0), plain.bound() + 2 * 0x1p-31, warp);
    }

    /** Cutting each pixel into as many parts as the result has pixels makes every covered area a whole number of them. */
    @ParameterizedTest
    @FieldSource("dev.texel.ops.TestImages#ALL_FORMATS")
    void shrinkingAveragesTheCoveredArea(Format format) {
        Image source = noise(format, Size.of(11, 9, 3));
        Size size = Size.of(4, 3, 2);
        Field<Double4> means = (x, y, z) -> {
            Double4[] sum = {Double4.ZERO};
            TestImages.forEach(
                    source.size(),
                    (i, j, k) -> sum[0] =
                            sum[0].plus(source.getDouble4((x * 11 + i) / 4, (y * 9 + j) / 3, (z * 3 + k) / 2)));
            return sum[0].times(1.0 / source.size().count());
        };
        assertClose(run(Warp.resize(source, size)), means, sumBound(format.component()), "area");
    }

    /** The box is 2²⁰ pixels a side, so to visit each of its pixels would take hours. */
    @ParameterizedTest
    @CsvSource({"CONSTANT, 0", "CLAMP, 5", "WRAP, 3", "MIRROR, 3"})
    void anAreaFarLargerThanTheSourceIsAveragedAtOnce(Border border, double farMean) {
        Image source = TestImages.image(Format.DOUBLE, Size.of(2, 1), (x, _, _) -> Double4.all(1 + 4 * x));
        Warp shrink = Warp.transform(source, Transform.affine(0x1p-20, 0, 0, 0, 0x1p-20, 0));
        Image result = run(shrink.withFilter(Resampling.AREA).withBorder(border));
        assertThat(result.getDouble4(1, 0).x()).isEqualTo(farMean);
    }

    @ParameterizedTest
    @EnumSource(Border.class)
    void theAreaFilterAveragesWhatTheBorderContinues(Border border) {
        Image source = noise(Format.DOUBLE, Size.of(3, 2));
        var plain = new PlainSampler(source, Resampling.PRECISE, border, FILL);
        Field<Double4> means = (x, y, _) -> IntStream.rangeClosed(-4, 4)
                .mapToObj(i -> plain.at(9 * x - 5.25 + i, y, 0).times(1 / 9.0))
                .reduce(Double4.ZERO, Double4::plus);
        Warp shrink =
                Warp.transform(source, Transform.affine(9, 0, -5.25, 0, 1, 0).inverse());
        Image result = run(shrink.withFilter(Resampling.AREA).withBorder(border).withFill(FILL));
        assertClose(result, means, sumBound(Component.FLOAT64), border);
    }

    @Test
    void theAreaFilterIsLinearAlongAnAxisThatGrows() {
        Image source = noise(Format.DOUBLE, Size.of(8, 3));
        var plain = new PlainSampler(source, Resampling.PRECISE, Border.CLAMP, FILL);
        Field<Double4> expected = (x, y, _) -> {
            double row = (y + 0.5) * 3 / 7 - 0.5;
            return plain.at(2 * x, row, 0).plus(plain.at(2 * x + 1, row, 0)).times(0.5);
        };
        assertClose(run(Warp.resize(source, Size.of(4, 7))), expected, sumBound(Component.FLOAT64), "area");
    }

    /** Each side's sum has fewer than 512 roundings of a double. */
    private static double sumBound(Component component) {
        return 1024 * 0x1p-53 * TestImages.magnitude(component) + TestImages.storeError(component);
    }

    /** With y downwards, a counter-clockwise turn takes the result's top from the source's right. */
    private static Field<double[]> turning(double degrees, Size from, Size to) {
        double cos = Math.cos(Math.toRadians(degrees));
        double sin = Math.sin(Math.toRadians(degrees));
        return (x, y, z) -> {
            double dx = x - (to.width() - 1) / 2.0;
            double dy = y - (to.height() - 1) / 2.0;
            return new double[] {
                (from.width() - 1) / 2.0 + cos * dx - sin * dy, (from.height() - 1) / 2.0 + sin * dx + cos * dy, z
            };
        };
    }

    private static void check(Warp warp, Image source, Field<double[]> places) {
        for (Resampling filter : WARP_FILTERS) {
            for (Border border : Border.values()) {
                var plain = new PlainSampler(source, filter, border, FILL);
                Field<Double4> expected = (x, y, z) -> {
                    double[] place = places.at(x, y, z);
                    return plain.at(place[0], place[1], place[2]);
                };
                Image actual = run(warp.withFilter(filter).withBorder(border).withFill(FILL));
                assertClose(actual, expected, plain.bound(), List.of(warp, filter, border));
            }
        }
    }
}
