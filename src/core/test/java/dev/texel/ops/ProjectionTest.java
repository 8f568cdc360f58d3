package dev.texel.ops;

import static dev.texel.ops.TestImages.firstChannel;
import static dev.texel.ops.TestImages.image;
import static dev.texel.ops.TestImages.row;
import static dev.texel.ops.TestImages.run;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.texel.data.Alpha;
import dev.texel.data.Calibration;
import dev.texel.data.Component;
import dev.texel.data.Dimension;
import dev.texel.data.Double4;
import dev.texel.data.Format;
import dev.texel.data.Header;
import dev.texel.data.Image;
import dev.texel.data.Int4;
import dev.texel.data.Size;
import dev.texel.data.Source;
import dev.texel.testing.TestDevices;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class ProjectionTest {
    private static final Header HYPERSTACK = Header.of(Format.GREY16, Size.of(2, 3, 4))
            .withLength(Dimension.CHANNEL, 2)
            .withLength(Dimension.TIME, 10)
            .withOrder("TZC")
            .withNames(Dimension.CHANNEL, List.of("actin", "nuclei"));

    /** Each digit of a pixel is one of its indices: t, c, z, y and x. */
    private final Image digits = image(
                    Format.GREY16,
                    HYPERSTACK.stackedSize(),
                    (x, y, plane) ->
                            Int4.all(plane / 8 % 5 * 10_000 + plane % 2 * 1000 + plane / 2 % 4 * 100 + y * 10 + x))
            .withHeader(HYPERSTACK);

    @Test
    void anAxisGoesAndTheOthersKeepTheirOrder() {
        Source one = Warp.crop(Warp.crop(digits, Dimension.TIME, 2, 1), Dimension.CHANNEL, 1, 1);
        assertThat(one.header().names(Dimension.CHANNEL)).containsExactly("nuclei");
        assertThat(firstChannel(run(Projection.MAX.along(one, Axis.Z))))
                .containsExactly(21_300, 21_301, 21_310, 21_311, 21_320, 21_321);
        assertThat(firstChannel(run(Projection.MEAN.along(one, Axis.Y))))
                .startsWith(21_010, 21_011, 21_110)
                .hasSize(8);
        assertThat(firstChannel(run(Projection.MIN.along(one, Axis.X))))
                .startsWith(21_000, 21_010, 21_020, 21_100)
                .hasSize(12);
    }

    @ParameterizedTest
    @EnumSource
    void aLongRowGivesWhatAColumnDoes(Projection kind) {
        for (Format format : List.of(Format.RGBA8, new Format(Component.INT32, 2))) {
            Image noise = TestImages.noise(format, Size.of(139, 3, 2));
            Image rows =
                    noise.withHeader(noise.header().withAlpha(format.channels() == 4 ? Alpha.STRAIGHT : Alpha.NONE));
            TestImages.assertSameBits(
                    run(kind.along(rows, Axis.X)), run(kind.along(run(Warp.transpose(rows)), Axis.Y)), format);
        }
    }

    @ParameterizedTest
    @EnumSource(names = {"UINT8", "UINT16", "FLOAT32"})
    void coloursCountByTheirOpacity(Component type) {
        double opaque = type.opaque();
        Double4 hidden = new Double4(200, 0, 0, 0);
        Double4 faint = new Double4(200, type.isFloat() ? 0.25 : opaque / 5, 0, 0);
        Double4 dark = new Double4(10, opaque, 0, 0);

        for (Projection kind : List.of(Projection.MAX, Projection.SUM)) {
            assertThat(projected(kind, type, hidden, dark)).isEqualTo(dark);
        }
        assertThat(projected(Projection.MEAN, type, hidden, dark).x()).isEqualTo(10);
        assertThat(projected(Projection.MIN, type, hidden, dark)).isEqualTo(Double4.ZERO);
        assertThat(projected(Projection.MAX, type, faint, dark))
                .isEqualTo(new Double4(type.isFloat() ? 50 : 40, opaque, 0, 0));
        assertThat(projected(Projection.MIN, type, faint, dark))
                .isEqualTo(new Double4(type.isFloat() ? 40 : 50, faint.y(), 0, 0));
    }

    private static Double4 projected(Projection kind, Component type, Double4 front, Double4 back) {
        Image two = image(new Format(type, 2), Size.of(1, 1, 2), (_, _, z) -> z == 0 ? front : back);
        Source straight = two.withHeader(two.header().withAlpha(Alpha.STRAIGHT));
        return run(kind.along(straight, Axis.Z, type)).getDouble4(0, 0, 0);
    }

    @Test
    void otherDimensionsAreKeptApart() {
        Image flat = run(Projection.MAX.along(digits, Axis.Z));
        assertThat(flat.header().axes()).isEqualTo("TCYX");
        assertThat(flat.getInt(0, 0, 3)).isEqualTo(11_300);
        Image total = run(Projection.SUM.along(digits, Dimension.TIME));
        assertThat(total.header().axes()).isEqualTo("ZCYX");
        assertThat(total.getInt(1, 2, 7)).as("a sum does not saturate").isEqualTo(200_000 + 10 * 1321);
        assertThat(run(Projection.MEAN.along(digits, Dimension.CHANNEL)).getInt(0, 0, 5))
                .isEqualTo(10_600);
    }

    @Test
    void theChannelsOfAPixelCountWhereNoFramesAre() {
        Image colour = image(Format.RGB8, Size.of(1, 1), (_, _, _) -> new Int4(3, 200, 100, 0));
        assertThat(firstChannel(run(Projection.SUM.along(colour, Dimension.CHANNEL))))
                .containsExactly(303);
    }

    @Test
    void calibratedNumbersAreTakenAsValues() {
        Image stored = row(Format.GREY8, 1, 2, 3);
        Image falling = stored.withHeader(stored.header().withCalibration(new Calibration(-2, 100)));
        assertThat(firstChannel(run(Projection.MAX.along(falling, Axis.X)))).containsExactly(98);
        assertThat(firstChannel(run(Projection.SUM.along(falling, Axis.X)))).containsExactly(288);
    }

    @Test
    void aRangeLeavesOutWhatIsNotFinite() {
        Image wide = image(
                new Format(Component.FLOAT32, 2),
                Size.of(600, 2),
                (x, y, _) -> new Double4(x - y, y / (double) x, 0, 0));
        ChunkExecutor executor =
                ChunkExecutor.on(TestDevices.shared("reference")).withChunkSize(Size.of(3, 1));
        assertThat(ValueRange.of(wide, executor))
                .containsExactly(new ValueRange(-1, 599, 0, 0), new ValueRange(0, 1, 1, 1));
    }

    @Test
    void aMissingAxisIsNamed() {
        assertThatThrownBy(() -> Projection.MAX.along(Image.of(Format.GREY8, 2, 2), Axis.Z))
                .hasMessageContaining("no axis Z");
        assertThatThrownBy(() -> Projection.MAX.along(digits, Dimension.POSITION))
                .hasMessageContaining("TZCYX");
    }
}
