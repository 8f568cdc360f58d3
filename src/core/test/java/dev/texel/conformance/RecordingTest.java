package dev.texel.conformance;

import static java.nio.charset.StandardCharsets.US_ASCII;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIOException;

import dev.texel.testing.TestDevices;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;
import java.util.zip.GZIPOutputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

public class RecordingTest {
    /** Two floats, 1 and 3, read at the first centre and halfway to the second. */
    public static final String SMALL = """
            # a comment
            case ramp
            shape 2d
            size 2 1 1
            levels 0
            format f32
            channels 1
            read_normalized 0
            srgb 0
            normalized 0
            linear 1
            address clamp clamp clamp
            border 00000000 00000000 00000000 00000000
            op tex
            mip_linear 0
            trilinear_opt 0
            seamless 0
            bias 00000000
            min_lod 00000000
            max_lod 00000000
            texels 2 2
            3f800000 40400000
            probes 2 x y
            3f000000 3f000000 -> 3f800000
            3f800000 3f000000 -> 40000000
            """;

    @Test
    void aWrongProbeIsCountedAndNamed() throws IOException {
        assertThat(replay(SMALL.getBytes(US_ASCII))).isEqualTo(new Tally(2, 0, List.of()));

        Tally tally = replay(gzip(SMALL.replace("-> 40000000", "-> 40000001")));

        assertThat(tally).hasToString("2 probes, 1 wrong");
        assertThat(tally.examples()).singleElement().asString().startsWith("small:25: case ramp gave 40000000 ");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            shape 2d          | shape 4d            | small:3: expected one of 1d
            shape 2d          | shape cube          | small:4: expected square faces
            size 2 1 1        | size 2 1 2          | small:4: expected a number from 1 to 1, but found "2"
            levels 0          | levels 3            | small:5: expected a number from 0 to 2
            channels 1        | channels 3          | small:7: expected one of 1 2 4
            read_normalized 0 | read_normalized 1   | small:8: only 8- and 16-bit integers
            format f32        | format u8           | small:11: integers in element read mode cannot be filtered
            srgb 0            | rgb 0               | small:9: expected "srgb" and 1 value, but found "rgb 0"
            size 2 1 1        | size 900000 90000 1 | small:21: this texture holds 81000000000 values, not 2
            40400000          | 4040000g            | small:22: expected up to 8 hex digits
            probes 2 x y      | probes 9000000 x y  | small:26: the file ends where a probe should be
            probes 2 x y      | probes 1 x y        | small:25: expected "case" and a name
            -> 3f800000       | -> 3f800000 0       | small:24: expected 2 inputs, "->" and 1 results
            """)
    void aFaultIsNamedWithItsLine(String good, String bad, String message) {
        assertThatIOException()
                .isThrownBy(() -> replay(SMALL.replace(good, bad).getBytes(US_ASCII)))
                .withMessageStartingWith(message);
    }

    @Test
    void emptyAndCutOffFilesAreRefused() throws IOException {
        byte[] zipped = gzip(SMALL);
        for (int length = 0; length < zipped.length; length++) {
            byte[] cut = Arrays.copyOf(zipped, length);
            assertThatIOException().isThrownBy(() -> replay(cut)).withMessageMatching("small:\\d+: .+");
        }
    }

    @Test
    void aMutatedFileIsReplayedOrRefusedByLine() {
        String[] words =
                "0 1 2 4 6 -1 99999999999 ffffffff 1d 3d cube linear pitch2d lod gather3 f16 wrap border z layer ->"
                        .split(" ", -1);
        SplittableRandom random = new SplittableRandom(8);
        int replayed = 0;
        int refused = 0;
        for (int round = 0; round < 3000; round++) {
            String[] tokens = SMALL.splitWithDelimiters("\\s", -1);
            tokens[random.nextInt(tokens.length)] = words[random.nextInt(words.length)];
            byte[] bytes = String.join("", tokens).getBytes(US_ASCII);
            if (round % 3 == 0) {
                bytes[random.nextInt(bytes.length)] = (byte) random.nextInt();
            }
            try {
                assertThat(replay(bytes).probes()).isPositive();
                replayed++;
            } catch (IOException clear) {
                assertThat(clear).hasMessageMatching("small:\\d+: .+");
                refused++;
            }
        }
        assertThat(List.of(replayed, refused)).allMatch(count -> count > 50);
    }

    private static Tally replay(byte[] file) throws IOException {
        return Recording.read("small", new ByteArrayInputStream(file)).replay(TestDevices.shared("reference"));
    }

    private static byte[] gzip(String text) throws IOException {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try (OutputStream out = new GZIPOutputStream(bytes)) {
            out.write(text.getBytes(US_ASCII));
        }
        return bytes.toByteArray();
    }
}
