package dev.texel.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatNoException;

import dev.texel.device.Availability;
import dev.texel.device.Device;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.io.Writer;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;

class UsageTest extends CommandTest {
    static Set<String> commands() {
        return Texel.parser().getSubcommands().keySet();
    }

    @ParameterizedTest
    @MethodSource("commands")
    void helpHasExamplesThatParse(String command) {
        List<String> examples = texel(command + " --help")
                .succeeded()
                .lines()
                .filter(line -> line.startsWith("  ") && line.contains("texel " + command))
                .toList();
        assertThat(examples).isNotEmpty();
        for (String example : examples) {
            String[] args = example.replaceAll(".*texel |\\)$", "").split(" ");
            assertThatNoException().as(example).isThrownBy(() -> Texel.parser().parseArgs(args));
        }
    }

    @Test
    void aSynopsisMarksTheOperandsThatRepeat() {
        assertThat(texel("info --help").succeeded()).contains("texel info FILE... [OPTIONS]");
        assertThat(texel("conformance --help").succeeded()).contains("texel conformance [FILE...] [OPTIONS]");
        assertThat(texel("flip --help").succeeded()).contains("texel flip IN... OUT [OPTIONS]");
    }

    @Test
    void helpIsAlsoAWord() {
        assertThat(texel("help rotate").succeeded())
                .isEqualTo(texel("rotate --help").out());
        assertThat(texel("help").succeeded()).contains(commands());
    }

    @Test
    void noCommandListsThemAll() {
        Outcome outcome = texel("");
        assertThat(outcome.status()).isEqualTo(2);
        assertThat(outcome.err()).contains(commands());
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            rotat ~in.png ~out.png                                     | did you mean rotate?
            rotate ~in.png ~out.png                                    | --angle
            rotate ~in.png --angle 1                                   | OUT is missing
            rotate ~in.png ~out.png --angle nan                        | 'nan' is not a finite number
            rotate ~in.png ~out.png --angle 30d                        | '30d' is not a number
            rotate ~in.png ~out.png --angle 1 --filter best            | --filter must be one of nearest, linear, precise, cubic, area, lanczos, not 'best'
            rotate ~in.png ~out.png --angle 1 --filter lanczos         | --filter lanczos is for scaling
            rotate ~in.png ~out.png --angle 1 --device gpu             | no device is named "gpu"
            rotate ~in.png ~out.png --angle 1 --fill 1 --border wrap   | --fill is for --border constant
            rotate ~in.png ~out.png --angle 1 --fill 1,2,3,4,5         | 1 to 4 numbers
            rotate ~in.png --angle 1 --fill 9 0 0 ~out/                | join the numbers with commas
            rotate ~in.png ~out.png --angle 1 --expand --size 2x2      | --expand
            rotate ~in.png ~out.jpg --angle 1 --quality 101            | from 1 to 100, not 101
            rotate ~in.png ~out.png --angle 1 --max-size lots          | such as 500M
            rotate ~in.png ~out.png --angle 1 --jobs 0                 | --jobs
            rotate ~in.png ~out.png --angle 1 --format tif             | --format is for an output folder
            rotate ~in.png ~out/ --angle 1 --format gif                | not gif
            affine ~in.png ~out.png --matrix=1,0,0,1                   | 6 numbers for a picture or 12 for a volume, not 4
            affine ~in.png ~out.png --matrix=1,0,,0,1,0                | '' is not a number
            perspective ~in.png ~out.png --matrix=1,0,0,0,1,0          | 9 numbers, not 6
            undistort ~in.png ~out.png --camera=1,1,0,0 --distortion=1 | not 1
            resize ~in.png ~out.png                                    | either --size or --scale
            resize ~in.png ~out.png --scale 0                          | above 0
            resize ~in.png ~out.png --size 0x4                         | at least 1 long
            resize ~in.png ~out.png --scale 2 --fit 4x4                | either --size or --scale or --fit
            undistort ~in.png ~out.png --camera=1,1,0,0 --distortion=0,0,0,0,0 --fisheye | 4 coefficients
            deskew ~in.png ~out.tif --angle 0                          | is not 0
            deskew ~in.png ~out.tif --angle 30 --along z               | y or x
            resample ~in.png ~out.tif                                  | give --like, --spacing, --matrix or --field
            resample ~in.png ~out.tif --like ~in.png --spacing 1       | either --like or --spacing
            resample ~in.png ~out.tif --spacing 1,0,1                  | above 0
            resample ~in.png ~out.tif --spacing 1 --inverse            | --inverse is for --matrix
            resample ~in.png ~out.tif --spacing 1 --lps                | --lps is for --matrix
            resample ~in.png ~out.tif --matrix=1,0,0                   | 12 or 16 numbers
            resample ~in.png ~out.tif --matrix=1,0,0,0,0,1,0,0,0,0,1,0,5,0,0,1 | the last row
            resample ~in.png ~out.tif --field ~in.png --print-matrix   | no matrix
            project ~in.png ~out.png                                   | give one of --max
            project ~in.png ~out.png --max --sum                       | give one of --max
            project ~in.png ~out.png --max --axis q                    | x, y, z, t, c, p
            crop ~in.png ~out.png                                      | give --origin
            crop ~in.png ~out.png --origin 1.5,0                       | a pixel such as
            crop ~in.png ~out.png --time 3:3                           | stops before
            blur ~in.png ~out.png --sigma 1parsec                      | 'parsec' is not a unit of length
            blur ~in.png ~out.png --sigma 1um,1mm                      | in one unit
            blur ~in.png ~out.png --sigma=-1                           | 1 to 3 lengths
            flip ~in.png ~out.png --axes QYX                           | axes are X and
            flip ~in.png ~out.png --image=-1                           | counted from 0
            flip ~in.png ~out.png --memory 0                           | --memory
            flip ~in.png ~out.png --palette greys                      | colours, indices
            flip ~in.png ~out.tif --compress --compression none        | either --compress
            flip ~in.png ~out/ --sequence                              | OUT is a file
            flip ~in.png ~. ~out.tif --sequence                        | not both
            convert ~in.png ~out.png --device gpu                      | no device is named "gpu"
            info                                                       | FILE
            convert ~in.png ~out.png --channels 5                      | from 1 to 4, not 5
            stack ~in.png ~out.png --sum --mean                        | either --mean or --sum
            solve ~in.mtx ~out.npy --tolerance 0                       | must be positive
            """)
    void wrongUsageIsOneLineAndWritesNothing(String line, String cause) throws IOException {
        writeSix("in.png");
        assertThat(texel(line).endedWith(2)).contains(cause);
        assertThat(folder).isDirectoryNotContaining("glob:**/out*");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            flip ~absent.png ~out.png                           | absent.png: there is no such file
            flip ~notes.png ~out.png                            | notes.png: the contents are not PNG
            flip ~in.png ~out.gif                               | out.gif: the name must end in
            flip ~in.png ~nowhere/out.png                       | there is no folder
            flip ~in.png ~notes.png/results/                    | results: the folder cannot be made
            flip ~in.png ~out.png --max-size 5                  | raise it with --max-size
            resize ~in.png ~out.png --scale 1000 --max-size 1M  | would take 6,000,000 bytes
            affine ~in.png ~out.png --matrix=1,1,0,1,1,0        | singular
            rotate ~in.png ~out.png --angle 1 --fill 1,2,3      | --fill has 3 numbers, but the pixels are uint8
            rotate ~in.png ~out.png --angle 1 --fill 256        | uint8 (0 to 255) cannot store 256
            rotate ~in.png ~out.png --angle 1 --fill 0.5        | cannot store 0.5
            rotate ~in.png ~out.png --angle 1 --fill nan        | cannot store NaN
            convert ~in.png ~out.png --type float32             | cannot hold
            crop ~in.png ~out.png --origin 2,0 --size 2x2       | does not fit in 3 x 2
            crop ~in.png ~out.png --time 1                      | the axis T runs from 0 to 0
            project ~in.png ~out.png --max                      | no axis Z
            resample ~in.png ~out.png --spacing 2               | --voxel-size
            resample ~in.png ~out.png --matrix=~absent.txt      | absent.txt: there is no such file
            resample ~in.png ~out.png --matrix=~notes.png       | notes.png: 'not' is not a number
            blur ~in.png ~out.png --sigma 1mm                   | --voxel-size
            lut ~in.png ~out.png --cube ~absent.cube            | absent.cube: there is no such file
            """)
    void aFailureIsOneLineAndLeavesTheOutputAlone(String line, String cause) throws IOException {
        writeSix("in.png");
        writeText("notes.png", "not a picture");
        writeText("out.png", "earlier");
        assertThat(texel(line, "--overwrite").endedWith(1)).contains(cause);
        assertThat(folder.resolve("out.png")).hasContent("earlier");
    }

    @Test
    void anEmptyArgumentIsNotTheCurrentFolder() {
        assertThat(texel("flip ~in.png", "").endedWith(2)).contains("an argument is empty");
    }

    @Test
    void theSizeLimitCanBeRaised() throws IOException {
        writeSix("in.png");
        texel("flip ~in.png ~out.png --max-size 1K").succeeded();
        assertThat(new OptionValues.ByteCount().convert("1.5GiB")).isEqualTo(3L << 29);
    }

    @Test
    void aStackTraceIsShownOnRequest() {
        Outcome outcome = texel("flip ~absent.png ~out.png --stack-trace");
        assertThat(outcome.status()).isOne();
        assertThat(outcome.err()).contains("\tat dev.texel.io.");
    }

    @Test
    void devicesGivesLimitsOrTheReason() {
        String listing = texel("devices").succeeded();
        for (Availability device : Device.list()) {
            assertThat(listing)
                    .contains(
                            device.name(),
                            switch (device) {
                                case Availability.Present present ->
                                    present.limits().toString();
                                case Availability.Missing missing -> "missing: " + missing.reason();
                            });
        }
    }

    @Test
    void autoSaysWhereItRanAndWhyNowhereFaster() throws IOException {
        writeSix("in.png");
        String report = texel("flip ~in.png ~out.png").succeeded();
        try (Device best = Device.best()) {
            assertThat(report).startsWith("device: " + best);
            assertThat(best.passedOver())
                    .allMatch(faster -> report.contains("not " + faster.name() + ": " + faster.reason()));
        }
    }

    @Test
    void aMissingDeviceFailsOnceAndIsNotReplaced() throws IOException {
        writeSix("a.png");
        writeSix("b.png");
        assertThat(texel("flip ~a.png ~b.png ~out/ --device cpu:9").endedWith(1))
                .contains("cpu:9 is not available");
        assertThat(folder.resolve("out")).isEmptyDirectory();
    }

    @Test
    void theTrainingRunUsesTheCommandsRightly() throws IOException {
        StringWriter complaints = new StringWriter();
        PrintWriter nowhere = new PrintWriter(Writer.nullWriter());
        TrainingRun.perform(folder, new Terminal(nowhere, new PrintWriter(complaints), Terminal.Audience.LOG));
        assertThat(complaints.toString()).isEmpty();
        assertThat(folder.resolve("coarse.nii.gz")).isRegularFile();
    }

    @Test
    void completionKnowsCommandsAndOptions() {
        assertThat(texel("completion").succeeded()).contains(commands()).contains("--print-kernel", "reference");
    }
}
