package dev.texel.ops;

import static dev.texel.ops.TestImages.WARP_FILTERS;
import static dev.texel.ops.TestImages.assertSameBits;
import static dev.texel.ops.TestImages.awkwardBits;
import static dev.texel.ops.TestImages.firstChannel;
import static dev.texel.ops.TestImages.image;
import static dev.texel.ops.TestImages.noise;
import static dev.texel.ops.TestImages.row;
import static dev.texel.ops.TestImages.run;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import dev.texel.data.Alpha;
import dev.texel.data.Component;
import dev.texel.data.Double4;
import dev.texel.data.Format;
import dev.texel.data.Image;
import dev.texel.data.Int4;
import dev.texel.data.Pixel;
import dev.texel.data.Region;
import dev.texel.data.Size;
import dev.texel.ops.TestImages.Field;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.FieldSource;

/** The rules of warps that hold exactly, with no bound for rounding. */
class WarpRulesTest {
    private static final String ALL_FORMATS = "dev.texel.ops.TestImages#ALL_FORMATS";
    private static final String FILTERS = "dev.texel.ops.TestImages#WARP_FILTERS";
    private static final List<Size> ODD_AND_EVEN =
            List.of(Size.of(5, 3), Size.of(4, 7), Size.of(6, 2), Size.of(1, 1), Size.of(3, 4, 2));

    @ParameterizedTest
    @FieldSource("dev.texel.ops.TestImages#MANY_FORMATS")
    void anIdentityKeepsEveryBit(Format format) {
        Image picture = awkwardBits(format, Size.of(9, 6));
        Image volume = awkwardBits(format, Size.of(4, 3, 5));
        Image mapX = image(Format.FLOAT, picture.size(), (x, _, _) -> Double4.all(x));
        Image mapY = image(Format.FLOAT, picture.size(), (_, y, _) -> Double4.all(y));
        List<Warp> ofPicture = List.of(
                Warp.rotate(picture, -720),
                Warp.transform(picture, Transform.affine(1, 0, 0, 0, 1, 0)),
                Warp.transform(picture, Transform.perspective(0.3, 0, 0, 0, 0.3, 0, 0, 0, 0.3)),
                Warp.remap(picture, mapX, mapY),
                Warp.undistort(
                        picture, Camera.of(7.1, 0, 4.3, 0, 6.9, 2.2, 0, 0, 1).withDistortion(0, 0, 0, 0)),
                Warp.scale(picture, 1));
        for (Resampling filter : WARP_FILTERS) {
            for (Alpha alpha : List.of(Alpha.NONE, Alpha.STRAIGHT)) {
                for (Warp warp : ofPicture) {
                    assertSameBits(
                            run(warp.withFilter(filter).withAlpha(alpha)), picture, List.of(warp, filter, alpha));
                }
            }
            Transform identity = Transform.affine(1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0);
            assertSameBits(run(Warp.transform(volume, identity).withFilter(filter)), volume, filter);
        }
        assertSameBits(run(Warp.scale(volume, 1).withFilter(Resampling.AREA)), volume, "area");
    }

    @ParameterizedTest
    @FieldSource(ALL_FORMATS)
    void quarterTurnsTranspositionsAndFlipsArePermutations(Format format) {
        for (Size size : ODD_AND_EVEN) {
            Image source = awkwardBits(format, size);
            Size upright =
                    new Size(size.dimensions(), /* width= */ size.height(), /* height= */ size.width(), size.depth());
            int right = size.width() - 1;
            int bottom = size.height() - 1;
            int back = size.depth() - 1;
            assertMoves(Warp.rotate(source, 90).expanded(), upright, (x, y, z) -> source.getBits4(right - y, x, z));
            assertMoves(
                    Warp.rotate(source, 540).expanded(), size, (x, y, z) -> source.getBits4(right - x, bottom - y, z));
            assertMoves(Warp.rotate(source, -90).expanded(), upright, (x, y, z) -> source.getBits4(y, bottom - x, z));
            assertMoves(Warp.transpose(source), upright, (x, y, z) -> source.getBits4(y, x, z));
            assertMoves(Warp.flip(source, Axis.X), size, (x, y, z) -> source.getBits4(right - x, y, z));
            assertMoves(Warp.flip(source, Axis.Y), size, (x, y, z) -> source.getBits4(x, bottom - y, z));
            assertMoves(Warp.flip(source, Axis.Z), size, (x, y, z) -> source.getBits4(x, y, back - z));
        }
    }

    @Test
    void aQuarterTurnWithRoundingErrorInItsMatrixIsStillAPermutation() {
        Image source = awkwardBits(Format.DOUBLE, Size.of(5, 4));
        double cos = Math.cos(Math.PI / 2);
        Warp warp = Warp.transform(source, Transform.affine(cos, 1, 0.3, -1, cos, 7.7));
        assertMoves(warp.expanded(), Size.of(4, 5), (x, y, _) -> source.getBits4(4 - y, x));
    }

    @Test
    void aStackShearedByWholePixelsKeepsEveryVoxel() {
        Image stack = noise(Format.GREY16, Size.of(5, 2, 4));
        Warp shear = Warp.transform(stack, Transform.affine(1, 0, 2, 0, 0, 1, 0, 0, 0, 0, 1, 0));
        assertMoves(
                shear.expanded().withFill(Double4.all(9)),
                Size.of(11, 2, 4),
                (x, y, z) -> x >= 2 * z && x < 2 * z + 5 ? stack.getBits4(x - 2 * z, y, z) : Int4.all(9));
    }

    @Test
    void expandingUndoesAnyShift() {
        Image source = noise(Format.FLOAT, Size.of(5, 4));
        Warp shift = Warp.transform(source, Transform.affine(1, 0, 1e18, 0, 1, 0.1));
        assertSameBits(run(shift.expanded()), source, "shifted");
    }

    @Test
    void anExpandedResultHoldsTheCornersOfTheSource() {
        Image picture = Image.of(Format.GREY8, 100, 50);
        Image volume = Image.of(Format.GREY8, 10, 20, 30);
        assertThat(Warp.rotate(picture, 30).expanded().size()).isEqualTo(Size.of(112, 94));
        assertThat(expanded(picture, Transform.affine(2, 0, -77.3, 0, 0.5, 9))).isEqualTo(Size.of(200, 25));
        assertThat(expanded(volume, Transform.affine(1, 0, 0.75, 0, 0, 1, 0, 0, 0, 0, 0.1, 0)))
                .isEqualTo(Size.of(33, 20, 3));
        // x runs from -0.5 / 0.995 to 99.5 / 1.995, and y from -0.5 / 0.995 to 49.5 / 0.995.
        assertThat(expanded(picture, Transform.perspective(1, 0, 0, 0, 1, 0, 0.01, 0, 1)))
                .isEqualTo(Size.of(51, 51));
    }

    @Test
    void nearestTakesTheHigherIndexAtATie() {
        Image source = row(Format.GREY8, 1, 2, 3, 4);
        assertThat(firstChannel(run(Warp.transform(source, Transform.affine(1, 0, -0.5, 0, 1, 0))
                        .withFilter(Resampling.NEAREST))))
                .containsExactly(2, 3, 4, 0);
        for (int from = 1; from <= 24; from++) {
            Image ramp = image(Format.GREY8, Size.of(from, 1), (x, _, _) -> Int4.all(x));
            for (int to = 1; to <= 24; to++) {
                Size size = Size.of(to, 1);
                Image expected = image(
                        Format.GREY8, size, (x, _, _) -> Int4.all((2 * x + 1) * ramp.width() / (2 * size.width())));
                assertSameBits(
                        run(Warp.resize(ramp, size).withFilter(Resampling.NEAREST)), expected, from + " to " + to);
            }
        }
    }

    @ParameterizedTest
    @EnumSource(names = {"FLOAT16", "FLOAT32", "FLOAT64"})
    void nanReachesOnlyThePixelsThatGiveItWeight(Component component) {
        Image source = image(
                new Format(component, 1), Size.of(9, 9), (x, y, _) -> Double4.all(x == 4 && y == 4 ? Double.NaN : 1));
        Warp halfRight = Warp.transform(source, Transform.affine(1, 0, 0.5, 0, 1, 0));
        Warp tripled = Warp.scale(source, 3);
        for (Border border : Border.values()) {
            assertThat(nans(halfRight.withBorder(border).withFilter(Resampling.NEAREST)))
                    .isEqualTo(1);
            assertThat(nans(halfRight.withBorder(border).withFilter(Resampling.LINEAR)))
                    .isEqualTo(2);
            assertThat(nans(halfRight.withBorder(border).withFilter(Resampling.PRECISE)))
                    .isEqualTo(2);
            assertThat(nans(halfRight.withBorder(border).withFilter(Resampling.CUBIC)))
                    .isEqualTo(4);
        }
        assertThat(nans(tripled)).isEqualTo(5 * 5);
        assertThat(nans(tripled.withFilter(Resampling.PRECISE))).isEqualTo(5 * 5);
        // On each axis 11 results are within 2 pixels of the NaN, but 2 lie on other centres and give it no weight.
        assertThat(nans(tripled.withFilter(Resampling.CUBIC))).isEqualTo(9 * 9);
        assertThat(nans(Warp.resize(source, Size.of(3, 3)))).isEqualTo(1);
    }

    @ParameterizedTest
    @EnumSource(names = {"LINEAR", "PRECISE"})
    void anInfinityStaysOne(Resampling filter) {
        Warp warp = Warp.transform(
                row(Format.FLOAT, 0, Double.POSITIVE_INFINITY, 0, 0), Transform.affine(1, 0, 0.5, 0, 1, 0));
        assertThat(firstChannel(run(warp.withFilter(filter))))
                .containsExactly(0, Double.POSITIVE_INFINITY, Double.POSITIVE_INFINITY, 0);
    }

    @ParameterizedTest
    @FieldSource(FILTERS)
    void aMapThatPointsNowhereGivesTheFill(Resampling filter) {
        Image source = row(Format.FLOAT, 1, 2);
        Image mapX = row(Format.FLOAT, Double.NaN, Double.POSITIVE_INFINITY, -1e30, 1);
        Warp warp =
                Warp.remap(source, mapX, Image.like(mapX)).withFilter(filter).withFill(Double4.all(7));
        assertThat(firstChannel(run(warp))).containsExactly(7, 7, 7, 2);
        assertThat(firstChannel(run(warp.withBorder(Border.CLAMP)))).containsExactly(1, 2, 1, 2);
    }

    @ParameterizedTest
    @EnumSource
    void aShiftPastTheRangeOfAnIntGivesTheFill(Resampling filter) {
        Warp warp = Warp.transform(row(Format.FLOAT, 1, 2), Transform.affine(0.5, 0, 1e15, 0, 1, 0));
        assertThat(firstChannel(run(warp.withFilter(filter).withFill(Double4.all(7)))))
                .containsExactly(7, 7);
    }

    @ParameterizedTest
    @EnumSource
    void hiddenColourNeverShowsAndFaintColourSurvives(Resampling filter) {
        for (Format format : List.of(Format.RGBA8, new Format(Component.UINT16, 2))) {
            int last = format.channels() - 1;
            Image source = image(format, Size.of(12, 12), (x, y, _) -> {
                int alpha = x < 3 || y < 3 ? 0 : y < 8 ? 1 : 250;
                int colour = alpha == 0 ? 255 : 37;
                return new Int4(colour, last == 1 ? alpha : colour, colour, alpha);
            });
            Warp warp = filter == Resampling.AREA || filter == Resampling.LANCZOS
                    ? Warp.scale(source, 0.6)
                    : Warp.rotate(source, 20).expanded();
            Image result = run(warp.withFilter(filter).withAlpha(Alpha.STRAIGHT).withFill(new Double4(255, 0, 0, 0)));
            List<Integer> visible = new ArrayList<>();
            TestImages.forEach(result.size(), (x, y, _) -> {
                if (result.getInt4(x, y).get(last) > 0) {
                    visible.add(result.getInt(x, y));
                }
            });
            assertThat(visible).hasSizeGreaterThan(20).containsOnly(37);
        }
    }

    @ParameterizedTest
    @FieldSource(FILTERS)
    void theExtremesOfATypeSurviveFiltering(Resampling filter) {
        for (Component component : Component.values()) {
            for (double extreme : component.isFloat() ? new double[] {-1024} : new double[] {-1e30, 1e30}) {
                Image flat = image(new Format(component, 1), Size.of(4, 4), (_, _, _) -> Double4.all(extreme));
                Warp warp = Warp.transform(flat, Transform.affine(1, 0, 0.5, 0, 1, 0.25))
                        .withFill(Double4.all(extreme));
                assertSameBits(run(warp.withFilter(filter)), flat, filter);
            }
        }
    }

    @Test
    void scalingRoundsAndNeverGivesNothing() {
        assertThat(Warp.scale(Image.of(Format.FLOAT, 5, 100), 0.5).size()).isEqualTo(Size.of(3, 50));
        assertThat(Warp.scale(Image.of(Format.FLOAT, 5, 100, 30), 0.05).size()).isEqualTo(Size.of(1, 5, 2));
        assertThat(Warp.resize(Image.of(Format.FLOAT, 5, 4, 3), Size.of(2, 2)).size())
                .isEqualTo(Size.of(2, 2, 3));
    }

    @Test
    void wrongUseIsExplained() {
        Image picture = Image.of(Format.GREY8, 8, 6);
        Image volume = Image.of(Format.GREY8, 4, 4, 4);
        Transform flat = Transform.affine(0.1, 0.3, 0, 0.2, 0.6000000000000001, 0);
        Transform horizon = Transform.perspective(1, 0, 0, 0, 1, 0, -0.2, 0, 1);
        assertRefused(() -> Warp.rotate(picture, Double.NaN), "finite, not NaN");
        assertRefused(() -> Transform.affine(1, 2, 3), "6 numbers for a picture or 12 for a volume, not 3");
        assertRefused(() -> Transform.perspective(1, 0, 0, 0, 1, 0), "9 numbers, not 6");
        assertRefused(() -> Transform.affine(1, 0, 0, 0, 1, Double.NaN), "must be finite");
        assertRefused(() -> Warp.transform(picture, flat), "singular");
        assertRefused(() -> Warp.transform(picture, flat.inverse()).expanded(), "singular");
        assertRefused(() -> Warp.transform(picture, horizon).expanded(), "horizon");
        assertRefused(() -> Warp.transform(volume, flat), "a volume takes an affine matrix of 12");
        assertRefused(() -> Warp.remap(volume, picture, picture), "is a volume");
        assertRefused(() -> Warp.remap(picture, picture, Image.of(Format.FLOAT, 2, 2)), "the same size");
        assertRefused(() -> Warp.remap(picture, picture, picture).expanded(), "cannot expand");
        assertRefused(() -> Warp.remap(picture, picture, picture).withSize(Size.of(2, 2)), "that of its maps");
        assertRefused(() -> Camera.of(0, 0, 1, 0, 1, 1, 0, 0, 1), "fx and fy not 0");
        assertRefused(() -> Camera.of(1, 0, 1, 0, 1, 1, 0, 0, 1).withDistortion(1, 2, 3), "4, 5, 8, 12 or 14");
        assertRefused(() -> Warp.resize(picture, Size.of(2, 2, 2)), "leave out the depth");
        assertRefused(() -> Warp.scale(picture, 0), "above 0");
        assertRefused(() -> Warp.scale(picture, 1e9), "past the limit");
        assertRefused(() -> Warp.rotate(picture, 10).withFilter(Resampling.LANCZOS), "scaling alone");
        assertRefused(() -> Warp.remap(picture, picture, picture).withFilter(Resampling.AREA), "matrices alone");
        assertRefused(() -> Warp.flip(picture, Axis.X).toCoverslip(), "for a deskew");
        assertRefused(() -> Warp.deskew(volume, 30), "no voxel size");
        assertRefused(() -> Warp.crop(picture, new Region(4, 0, 0, 5, 1, 1)), "does not fit");
        assertRefused(() -> Warp.transpose(picture).into(Image.like(picture)), "gives 6 x 8 of uint8");
        assertRefused(() -> Warp.flip(picture, Axis.X).into(picture), "its own source");
    }

    private static Size expanded(Image source, Transform transform) {
        return Warp.transform(source, transform).expanded().size();
    }

    private static long nans(Warp warp) {
        return Arrays.stream(firstChannel(run(warp))).filter(Double::isNaN).count();
    }

    private static void assertMoves(Warp warp, Size size, Field<Pixel> expected) {
        assertSameBits(run(warp), image(warp.format(), size, expected), warp);
    }

    private static void assertRefused(ThrowingCallable call, String reason) {
        assertThatIllegalArgumentException().isThrownBy(call).withMessageContaining(reason);
    }
}
