package dev.texel.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.texel.data.Alpha;
import dev.texel.data.Component;
import dev.texel.data.Format;
import dev.texel.data.Size;
import dev.texel.io.Picture;
import dev.texel.testing.Samples;
import java.awt.color.ColorSpace;
import java.awt.color.ICC_Profile;
import java.io.IOException;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class ColourCommandsTest extends CommandTest {
    private static final Size ONE = Size.of(1, 1);
    private static final Size TWO = Size.of(2, 1);
    private static final String NEGATIVE = "LUT_1D_SIZE 2\n1 1 1\n0 0 0\n";

    /** The input is an opaque red pixel, and then a green one that is hidden. */
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            resize --size 1x1                                     | 200 0 0 128
            resize --size 1x1 --alpha none                        | 100 50 0 128
            affine --matrix=1,0,1,0,1,0                           | 0 0 0 0  200 0 0 255
            affine --matrix=1,0,1,0,1,0 --fill 9                  | 9 9 9 255  200 0 0 255
            affine --matrix=1,0,1,0,1,0 --fill 1,2,3              | 1 2 3 255  200 0 0 255
            affine --matrix=1,0,1,0,1,0 --fill 1,2,3,4            | 1 2 3 4  200 0 0 255
            affine --matrix=1,0,1,0,1,0 --fill 9 --alpha none     | 9 9 9 9  200 0 0 255
            convert                                               | 200 0 0 255  0 100 0 0
            convert --channels 3                                  | 200 0 0  255 255 255
            convert --channels 3 --fill 1,2,3                     | 200 0 0  1 2 3
            convert --channels 3 --alpha none                     | 200 0 0  0 100 0
            convert --type uint16                                 | 51400 0 0 65535  0 25700 0 0
            convert --type float32 --keep-values --alpha none     | 200 0 0 255  0 100 0 0
            convert --type int32                                  | 200 0 0 2147483647  0 100 0 0
            stack ~in.png --type uint16                           | 200 0 0 65535  0 0 0 0
            stack ~in.png --type uint16 --sum                     | 400 0 0 65535  0 0 0 0
            stack ~in.png --type uint16 --sum --alpha none        | 400 0 0 510  0 200 0 0
            lut --cube ~negative.cube                             | 55 255 255 255  255 155 255 0
            """)
    void alphaIsOpacityUnlessSaidOtherwise(String line, String expected) throws IOException {
        write("in.png", Format.RGBA8, TWO, 200, 0, 0, 255, 0, 100, 0, 0);
        writeText("negative.cube", NEGATIVE);
        run(line + " ~in.png ~out.tif").succeeded();
        assertThat(values("out.tif")).containsExactly(OptionValues.numbers(expected));
    }

    @ParameterizedTest
    @ValueSource(strings = {"uint16", "int16", "uint32", "int32", "int64", "float32"})
    void opacitySurvivesATripThroughAnotherType(String type) throws IOException {
        write("in.png", Format.RGBA8, TWO, 100, 50, 20, 255, 0, 0, 0, 51);
        run("convert ~in.png ~wide.tif --type " + type).succeeded();
        run("convert ~wide.tif ~back.png --type uint8").succeeded();
        assertThat(values("back.png")).isEqualTo(values("in.png"));
        run("convert ~wide.tif ~flat.png --type uint8 --channels 3 --fill 0").succeeded();
        assertThat(values("flat.png")).containsExactly(100, 50, 20, 0, 0, 0);
    }

    @Test
    void anAlphaThatKeepsItsNumbersBecomesData() throws IOException {
        write("in.png", Format.RGBA8, ONE, 100, 50, 20, 255);
        assertThat(run("convert ~in.png ~out.tif --type float32 --keep-values").endedWith(0))
                .contains("no longer means opacity");
        assertThat(values("out.tif")).containsExactly(100, 50, 20, 255);
        assertThat(read("out.tif").alpha()).isEqualTo(Alpha.NONE);
    }

    @Test
    void anOpacityPastOpaqueCountsAsOpaque() throws IOException {
        write("in.tif", new Format(Component.FLOAT32, 2), ONE, 0.5, 255);
        run("convert ~in.tif ~flat.tif --channels 1").succeeded();
        assertThat(values("flat.tif")).containsExactly(0.5);
        run("stack ~in.tif ~in.tif ~sum.tif --sum").succeeded();
        assertThat(values("sum.tif")).containsExactly(1, 1);
        assertThat(run("convert ~in.tif ~out.png --type uint8").endedWith(0)).contains("are clipped", "--keep-values");
    }

    @Test
    void premultipliedColoursAreDividedForATableAndNotAgainMultipliedForABackground() throws IOException {
        write("in.tif", Picture.of(image(Format.RGBA8, ONE, 51, 0, 20, 51)).withAlpha(Alpha.PREMULTIPLIED));
        writeText("negative.cube", NEGATIVE);
        texel("lut ~in.tif ~graded.png --cube ~negative.cube").succeeded();
        assertThat(values("graded.png")).containsExactly(0, 255, 155, 51);
        run("convert ~in.tif ~flat.png --channels 3").succeeded();
        assertThat(values("flat.png")).containsExactly(255, 204, 224);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            1.001 | convert --type uint8               |
            200   | convert --type uint8               | uint8 (0 to 255), and are clipped: --keep-values
            200   | convert --type uint8 --keep-values |
            -1    | convert --type uint16              | uint16 (0 to 65,535)
            NaN   | convert --type int32               | int32, and are clipped
            NaN   | convert --type float16             |
            70000 | convert --type float16             | float16
            300   | blur --sigma 0.1 --type uint8      | uint8 (0 to 255)
            200   | blur --sigma 0.1 --type uint8      |
            300   | project --max --axis x --type uint8 | uint8 (0 to 255)
            300   | project --mean --axis x --type uint8 |
            -200  | stack --type int8                  | int8 (-128 to 127)
            """)
    void clippingIsNeverSilent(double value, String line, @Nullable String warning) throws IOException {
        write("in.npy", Format.FLOAT, TWO, 0, value);
        Outcome outcome = run(line + " ~in.npy ~out.npy");
        if (warning == null) {
            outcome.succeeded();
        } else {
            assertThat(outcome.endedWith(0)).contains("warning", "out.npy", warning);
        }
    }

    @Test
    void aNewAlphaIsOpaque() throws IOException {
        write("in.png", Format.RGB8, ONE, 1, 2, 3);
        run("convert ~in.png ~out.tif --channels 4").succeeded();
        assertThat(read("out.tif").alpha()).isEqualTo(Alpha.STRAIGHT);
        assertThat(values("out.tif")).containsExactly(1, 2, 3, 255);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "rotate --angle 30 ~in.png ~out.jpg",
                "convert ~in.png ~out.tif",
                "stack ~in.png ~in.png ~out.png"
            })
    void theColourProfileSurvives(String line) throws IOException {
        byte[] profile = writeWithProfile();
        texel(line).succeeded();
        assertThat(read(line.substring(line.lastIndexOf('~') + 1)).profile()).contains(profile);
    }

    @Test
    void greyLeavesAColourProfileOutAndSaysSo() throws IOException {
        writeWithProfile();
        assertThat(run("convert ~in.png ~out.png --channels 1").endedWith(0))
                .contains("warning", "leaves out the colour profile");
        assertThat(read("out.png").profile()).isEmpty();
    }

    @Test
    void aFilmTableVerifiesEitherWay() throws IOException {
        Object[] files = {
            Samples.path("cube/fuji_velvia_50.cube"), Samples.path("png/basn2c16.png"), folder.resolve("out.png")
        };
        assertThat(texel("lut --verify --exact --cube", files).succeeded()).contains("uint16x3; identical bits");
        double[] trilinear = values("out.png");
        assertThat(texel("lut --verify --exact --overwrite --interpolation tetrahedral --cube", files)
                        .succeeded())
                .contains("identical bits");
        assertThat(values("out.png")).isNotEqualTo(trilinear);
    }

    @Test
    void stackTakesTheMeanOrTheSum() throws IOException {
        write("frames/a.png", Format.GREY8, TWO, 10, 200);
        write("frames/b.png", Format.GREY8, TWO, 20, 100);
        run("stack ~frames ~mean.png").succeeded();
        assertThat(values("mean.png")).containsExactly(15, 150);
        run("stack ~frames ~wide.png --sum --type uint16").succeeded();
        assertThat(values("wide.png")).containsExactly(30, 300);
        assertThat(run("stack ~frames ~narrow.png --sum").endedWith(0)).contains("reach the limit of uint8", "--type");
        assertThat(values("narrow.png")).containsExactly(30, 255);
    }

    @Test
    void aStackAndADifferencePastTheBudgetGiveTheSameNumbers() throws IOException {
        for (int i = 0; i < 3; i++) {
            int frame = i;
            write(
                    "frames/" + i + ".png",
                    Format.GREY8,
                    Size.of(16, 8),
                    IntStream.range(0, 128).mapToDouble(x -> x + frame).toArray());
        }
        run("stack ~frames ~mean.tif --memory 400").succeeded();

        assertThat(run("diff ~mean.tif ~frames/1.png --memory 1K").succeeded()).contains("0 of 128 pixels differ");
    }

    @Test
    void aStackOfManyPicturesPastTheBudgetGivesTheSameNumbers() throws IOException {
        for (int i = 0; i < 70; i++) {
            write("frames/" + i + ".png", Format.GREY8, Size.of(3, 2), i, 1, 2, 3, 4, 5);
        }
        run("stack ~frames ~sum.tif --sum --type uint16 --memory 400").succeeded();

        assertThat(values("sum.tif")).containsExactly(69 * 35, 70, 140, 210, 280, 350);
    }

    @Test
    void stackLeavesItsOwnResultOutOfAFolder() throws IOException {
        write("frames/f1.png", Format.GREY8, TWO, 10, 20);
        write("frames/f2.png", Format.GREY8, TWO, 1, 2);
        run("stack ~frames ~frames/total.png --sum").succeeded();
        run("stack ~frames/. ~frames/total.png --sum --overwrite").succeeded();
        assertThat(values("frames/total.png")).containsExactly(11, 22);
        assertThat(run("stack ~frames ~frames/f2.png").endedWith(1)).contains("the output exists");
    }

    @Test
    void stackRefusesToAddItsResultToItself() throws IOException {
        write("a.png", Format.GREY8, TWO, 10, 20);
        write("b.png", Format.GREY8, TWO, 1, 2);
        run("stack ~a.png ~b.png ~sum.png --sum --overwrite").succeeded();

        for (String rest : List.of("~sum.png --sum --overwrite", "~./sum.png --overwrite", "~sum.png")) {
            assertThat(run("stack ~a.png ~b.png ~sum.png " + rest).endedWith(1)).contains("cannot replace its input");
        }
        assertThat(values("sum.png")).containsExactly(11, 22);
    }

    @Test
    void stackNamesTheFileThatDoesNotMatch() throws IOException {
        writeSix("a.png");
        write("b.png", Format.GREY8, TWO, 1, 2);
        assertThat(run("stack ~a.png ~a.png ~b.png ~out.png").endedWith(1)).contains("b.png (2 x 1", "a.png (3 x 2");
    }

    @Test
    void diffCountsMeasuresAndDraws() throws IOException {
        writeSix("a.png");
        write("b.npy", Format.GREY8, Size.of(3, 2), 1, 2, 3, 4, 8, 3);
        assertThat(texel("diff ~a.png ~b.npy ~out.png --verify").succeeded())
                .contains("2 of 6 pixels differ; largest 3, mean 1, root mean square 1.73205; identical bits");
        assertThat(values("out.png")).containsExactly(0, 0, 0, 0, 3, 3);
        texel("diff ~a.png ~b.npy --tolerance 3").succeeded();
        assertThat(texel("diff ~a.png ~b.npy --tolerance 2.5").endedWith(1)).contains("3, is above the tolerance 2.5");
    }

    @Test
    void theDifferenceOfTransparentPicturesCanBeSeen() throws IOException {
        Format greyAndAlpha = new Format(Component.UINT8, 2);
        write("a.png", greyAndAlpha, TWO, 10, 255, 10, 255);
        write("b.png", greyAndAlpha, TWO, 14, 255, 10, 250);
        texel("diff ~a.png ~b.png ~out.png").succeeded();
        assertThat(values("out.png")).containsExactly(4, 255, 5, 255);
    }

    private byte[] writeWithProfile() throws IOException {
        byte[] profile = ICC_Profile.getInstance(ColorSpace.CS_LINEAR_RGB).getData();
        write("in.png", Picture.of(image(Format.RGB8, TWO, 1, 2, 3, 4, 5, 6)).withProfile(profile));
        return profile;
    }
}
