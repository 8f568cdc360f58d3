package dev.texel.ops;

import static dev.texel.ops.TestImages.firstChannel;
import static dev.texel.ops.TestImages.image;
import static dev.texel.ops.TestImages.row;
import static dev.texel.ops.TestImages.run;
import static java.lang.Double.NaN;
import static java.lang.Double.POSITIVE_INFINITY;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import dev.texel.data.Bits4;
import dev.texel.data.Component;
import dev.texel.data.Format;
import dev.texel.data.Image;
import dev.texel.data.Int4;
import dev.texel.data.Size;
import dev.texel.testing.TestDevices;
import org.junit.jupiter.api.Test;

class DifferenceTest {
    @Test
    void countsPixelsAndMeasuresChannels() {
        Size size = Size.of(600, 2, 2);
        Image first = image(Format.RGB8, size, (_, _, _) -> Int4.all(10));
        Image second = image(Format.RGB8, size, (_, _, _) -> Int4.all(10));
        second.set(0, 0, 0, new Int4(13, 6, 10, 0));
        second.set(599, 1, 1, new Int4(10, 10, 22, 0));
        Difference difference = Difference.between(first, second);

        assertThat(summary(difference)).isEqualTo(new Difference.Summary(2, 12, 19 / 7200.0, Math.sqrt(169 / 7200.0)));
        assertThat(run(difference).getInt4(0, 0, 0)).isEqualTo(new Int4(3, 4, 0, 0));
    }

    @Test
    void nanEqualsOnlyNan() {
        Difference difference = Difference.between(
                row(Format.FLOAT, NaN, POSITIVE_INFINITY, 0, NaN, 1),
                row(Format.FLOAT, NaN, POSITIVE_INFINITY, -0.0, 1, 3));
        assertThat(firstChannel(run(difference))).containsExactly(0, 0, 0, POSITIVE_INFINITY, 2);
        assertThat(summary(difference).differing()).isEqualTo(2);
    }

    @Test
    void seesLongsThatAreTheSameDouble() {
        assertThat(summary(Difference.between(oneLong(Long.MAX_VALUE), oneLong(Long.MAX_VALUE - 1)))
                        .largest())
                .isEqualTo(1);
        assertThat(summary(Difference.between(oneLong(Long.MIN_VALUE), oneLong(Long.MAX_VALUE)))
                        .largest())
                .isEqualTo(0x1p64);
    }

    @Test
    void comparesTypesByTheirNumbers() {
        Image result = run(Difference.between(row(Format.GREY8, 3, 200), row(Format.FLOAT, 3, 0.5)));
        assertThat(result.format()).isEqualTo(Format.DOUBLE);
        assertThat(firstChannel(result)).containsExactly(0, 199.5);
    }

    @Test
    void refusesImagesThatDoNotMatch() {
        assertThatIllegalArgumentException()
                .isThrownBy(() -> Difference.between(row(Format.GREY8, 1), row(Format.RGB8, 1)))
                .withMessageContaining("same size and channels");
    }

    private static Difference.Summary summary(Difference difference) {
        return difference.summarize(TestDevices.shared("reference"));
    }

    private static Image oneLong(long value) {
        return image(new Format(Component.INT64, 1), Size.of(1, 1), (_, _, _) -> new Bits4(value, 0, 0, 0));
    }
}
