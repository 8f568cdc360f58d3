package dev.texel.ops;

import static dev.texel.ops.TestImages.assertClose;
import static dev.texel.ops.TestImages.assertSameBits;
import static dev.texel.ops.TestImages.firstChannel;
import static dev.texel.ops.TestImages.image;
import static dev.texel.ops.TestImages.noise;
import static dev.texel.ops.TestImages.row;
import static dev.texel.ops.TestImages.run;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import dev.texel.data.ColourTable;
import dev.texel.data.ColourTable.Stage;
import dev.texel.data.Component;
import dev.texel.data.Double4;
import dev.texel.data.Float4;
import dev.texel.data.Format;
import dev.texel.data.Image;
import dev.texel.data.Int4;
import dev.texel.data.Size;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.FieldSource;

class ColoursTest {
    private static final Stage CURVES =
            new Stage(noise(Format.FLOAT4, Size.of(5)), new Float4(-0.5f, 0, 0.1f, 0), new Float4(0.8f, 1, 1.2f, 1));
    private static final Stage CUBE = new Stage(
            noise(Format.FLOAT4, Size.of(3, 4, 5)), new Float4(-0.9f, 0, -0.2f, 0), new Float4(0.7f, 1, 0.9f, 1));

    /**
     * In one stage a place errs by 4 roundings of its size, at most 4 entries, on each of 3 axes, where the slope is at
     * most 2; with the blend's own that is less than 128. A second stage multiplies the first's by 3 × 4 × 2.
     */
    @ParameterizedTest
    @EnumSource
    void tablesAgreeWithPlainLoops(Interpolation interpolation) {
        for (Format format : List.of(
                Format.RGB8, new Format(Component.UINT16, 4), Format.FLOAT4, new Format(Component.FLOAT64, 3))) {
            for (ColourTable table :
                    List.of(ColourTable.of(CURVES), ColourTable.of(CUBE), ColourTable.of(CURVES, CUBE))) {
                Image source = noise(format, Size.of(20, 15));
                double white = format.component().scale();
                double roundings = table.curves().isPresent() && table.cube().isPresent() ? 128 * 25 : 128;
                double rounding = format.component() == Component.FLOAT64 ? 0x1p-53 : 0x1p-24;
                TestImages.Field<Double4> expected = (x, y, _) -> {
                    Double4 stored = source.getDouble4(x, y);
                    Double4 colour = stored.times(1 / white);
                    colour = table.curves().isPresent() ? alongCurves(colour) : colour;
                    colour = table.cube().isPresent() ? inCube(colour, interpolation) : colour;
                    return new Double4(colour.x() * white, colour.y() * white, colour.z() * white, stored.w());
                };
                assertClose(
                        run(Colours.lookUp(source, table, interpolation)),
                        expected,
                        roundings * rounding * white + TestImages.storeError(format.component()),
                        interpolation);
            }
        }
    }

    @ParameterizedTest
    @EnumSource
    void anIdentityCubeKeepsSixteenBits(Interpolation interpolation) {
        Image entries =
                image(Format.FLOAT4, Size.of(18, 18, 18), (r, g, b) -> new Double4(r / 17.0, g / 17.0, b / 17.0, 0));
        Image source = noise(new Format(Component.UINT16, 4), Size.of(50, 40));
        assertSameBits(
                run(Colours.lookUp(source, ColourTable.of(Stage.of(entries)), interpolation)), source, interpolation);
    }

    @ParameterizedTest
    @EnumSource
    void nanInAnyChannelComesOutOfACube(Interpolation interpolation) {
        // The other two channels take the fractions in either order.
        Image source = image(
                Format.FLOAT4,
                Size.of(3, 27),
                (x, y, _) -> new Double4(
                        x == 0 ? Double.NaN : 0.11 * (y % 3),
                        x == 1 ? Double.NaN : 0.11 * Math.floorDiv(y % 9, 3),
                        x == 2 ? Double.NaN : 0.11 * Math.floorDiv(y, 9),
                        1));
        assertThat(Arrays.stream(firstChannel(run(Colours.lookUp(source, ColourTable.of(CUBE), interpolation)))))
                .hasSize(81)
                .allMatch(value -> value.isNaN());
    }

    @ParameterizedTest
    @EnumSource
    void anEntryWithNoWeightIsLeftOut(Interpolation interpolation) {
        Image entries = image(Format.FLOAT4, Size.of(2, 2, 2), (r, g, _) -> Double4.all(g == 0 ? r : Double.NaN));
        Image source = image(Format.FLOAT4, Size.of(3, 1), (x, _, _) -> new Double4(x / 2.0, 0, 0.25, 1));
        assertThat(firstChannel(run(Colours.lookUp(source, ColourTable.of(Stage.of(entries)), interpolation))))
                .containsExactly(0, 0.5, 1);
    }

    @Test
    void aTableRefusesGrey() {
        assertThatIllegalArgumentException()
                .isThrownBy(() ->
                        Colours.lookUp(Image.of(Format.GREY8, 2, 2), ColourTable.of(CUBE), Interpolation.TRILINEAR))
                .withMessageContaining("convert it to 3 or 4 channels");
    }

    @Test
    void conversionKeepsWhiteOrValues() {
        Image bytes = row(Format.GREY8, 0, 51, 255);
        assertThat(converted(bytes, Format.GREY16, Scaling.KEEP_WHITE)).containsExactly(0, 51 * 257, 65535);
        assertThat(converted(bytes, Format.FLOAT, Scaling.KEEP_WHITE)).containsExactly(0, 0.2f, 1);
        assertThat(converted(bytes, Format.FLOAT, Scaling.KEEP_VALUES)).containsExactly(0, 51, 255);
        assertThat(converted(row(Format.FLOAT, -1, 0.2, 9, Double.NaN), Format.GREY8, Scaling.KEEP_WHITE))
                .containsExactly(0, 51, 255, 0);
        assertThat(converted(row(Format.GREY16, 7, 300), Format.GREY8, Scaling.KEEP_VALUES))
                .containsExactly(7, 255);
    }

    @ParameterizedTest
    @EnumSource(names = {"UINT32", "INT32", "INT64"})
    void wideIntegersHaveNoWhiteToKeep(Component component) {
        Image bytes = row(Format.GREY8, 0, 51, 255);
        Image counts = run(Colours.convert(bytes, new Format(component, 1), Scaling.KEEP_WHITE));
        assertThat(firstChannel(counts)).containsExactly(0, 51, 255);
        assertThat(converted(counts, Format.GREY16, Scaling.KEEP_WHITE)).containsExactly(0, 51, 255);
    }

    @ParameterizedTest
    @EnumSource(names = {"FLOAT32", "FLOAT64"})
    void sixteenBitsSurviveATripThroughFloats(Component component) {
        Image all = image(Format.GREY16, Size.of(256, 256), (x, y, _) -> Int4.all(256 * y + x));
        Image floats = run(Colours.convert(all, new Format(component, 1), Scaling.KEEP_WHITE));
        assertThat(floats.getDouble(255, 255)).isEqualTo(1);
        assertSameBits(run(Colours.convert(floats, Format.GREY16, Scaling.KEEP_WHITE)), all, component);
    }

    @Test
    void conversionRearrangesChannels() {
        assertThat(rearranged(1, 4)).isEqualTo(new Int4(200, 200, 200, 255));
        assertThat(rearranged(2, 4)).isEqualTo(new Int4(200, 200, 200, 100));
        assertThat(rearranged(3, 4)).isEqualTo(new Int4(200, 100, 50, 255));
        assertThat(rearranged(4, 3)).isEqualTo(new Int4(200, 100, 50, 0));
        // 0.299 × 200 + 0.587 × 100 + 0.114 × 50 = 124.2
        assertThat(rearranged(4, 2)).isEqualTo(new Int4(124, 25, 0, 0));
        assertThat(rearranged(2, 1)).isEqualTo(new Int4(200, 0, 0, 0));
    }

    @ParameterizedTest
    @FieldSource("dev.texel.ops.TestImages#ALL_FORMATS")
    void conversionToTheSameFormatKeepsEveryBit(Format format) {
        Image source = TestImages.awkwardBits(format, Size.of(5, 4, 3));
        assertSameBits(run(Colours.convert(source, format, Scaling.KEEP_WHITE)), source, format);
    }

    private static double[] converted(Image source, Format format, Scaling scaling) {
        return firstChannel(run(Colours.convert(source, format, scaling)));
    }

    private static Int4 rearranged(int from, int to) {
        Image source = image(new Format(Component.UINT8, from), Size.of(1, 1), (_, _, _) -> new Int4(200, 100, 50, 25));
        return run(Colours.convert(source, new Format(Component.UINT8, to), Scaling.KEEP_WHITE))
                .getInt4(0, 0);
    }

    private static double place(Stage stage, Double4 colour, int channel, int length) {
        double min = stage.min().get(channel);
        return Math.clamp((colour.get(channel) - min) / (stage.max().get(channel) - min), 0, 1) * (length - 1);
    }

    private static Double4 linear(Stage stage, double x, double y, double z) {
        return new PlainSampler(stage.entries(), Resampling.PRECISE, Border.CLAMP, Double4.ZERO).at(x, y, z);
    }

    private static Double4 alongCurves(Double4 colour) {
        return new Double4(
                linear(CURVES, place(CURVES, colour, 0, 5), 0, 0).x(),
                linear(CURVES, place(CURVES, colour, 1, 5), 0, 0).y(),
                linear(CURVES, place(CURVES, colour, 2, 5), 0, 0).z(),
                0);
    }

    private static Double4 inCube(Double4 colour, Interpolation interpolation) {
        double[] place = {place(CUBE, colour, 0, 3), place(CUBE, colour, 1, 4), place(CUBE, colour, 2, 5)};
        if (interpolation == Interpolation.TRILINEAR) {
            return linear(CUBE, place[0], place[1], place[2]);
        }
        double[] corner = {Math.floor(place[0]), Math.floor(place[1]), Math.floor(place[2])};
        Double4 sum = linear(CUBE, corner[0], corner[1], corner[2]);
        for (int axis : Stream.of(0, 1, 2)
                .sorted(Comparator.comparingDouble(a -> -(place[a] % 1)))
                .toList()) {
            Double4 before = linear(CUBE, corner[0], corner[1], corner[2]);
            corner[axis]++;
            sum = sum.plus(
                    linear(CUBE, corner[0], corner[1], corner[2]).minus(before).times(place[axis] % 1));
        }
        return sum;
    }
}
