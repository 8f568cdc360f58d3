package dev.texel.io.jpeg;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.texel.data.Component;
import dev.texel.data.Format;
import dev.texel.data.Image;
import dev.texel.data.Int4;
import dev.texel.data.Size;
import dev.texel.io.Images;
import dev.texel.io.PictureFiles;
import java.io.IOException;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class JpegFormatTest extends PictureFiles {
    @Test
    void aColourJpegMayStillBeMarkedAsCmyk() throws IOException {
        String jpeg = new String(fixture("baseline.jpg"), ISO_8859_1);
        String marked = "\377\330\377\356\0\016Adobe\0d\0\0\0\0\2" + jpeg.substring(jpeg.indexOf("\377\333"));
        assertThat(values(Images.read(file("marked.jpg", marked.getBytes(ISO_8859_1)))))
                .isEqualTo(values(Images.read(file("a.jpg", fixture("baseline.jpg")))));
    }

    @Test
    void jpegMayHavePaddingAndATrailer() throws IOException {
        String jpeg = new String(fixture("baseline.jpg"), ISO_8859_1);
        String padded = jpeg.replaceFirst("\377\333", "xy$0").replace("\377\331", "\0".repeat(40) + "\377\331video");
        Image read = Images.readPicture(file("padded.jpg", padded.getBytes(ISO_8859_1)), options)
                .image();
        assertThat(values(read)).isEqualTo(values(Images.read(file("a.jpg", fixture("baseline.jpg")))));
    }

    @Test
    void aCutJpegIsRefusedEvenWithItsEndMarker() throws IOException {
        String jpeg = new String(fixture("baseline.jpg"), ISO_8859_1).replaceFirst("\377\333", "xy$0");
        String cut = jpeg.substring(0, jpeg.length() - 60) + "\377\331";
        assertRefused("a.jpg", cut.getBytes(ISO_8859_1), "cut off or corrupt");
    }

    @Test
    void componentsThatAreNumberedFromZeroAreYCbCr() throws IOException {
        assertThat(values(stored(picture("pink.jpg")))).containsOnly(-1);
    }

    /** The file's numbers are 255, 128 and 128, which are white as YCbCr. */
    @ParameterizedTest
    @CsvSource({"RGB, '', 128", "RGB, J, 255", "RGB, 1, 255", "abc, '', 255", "abc, 0, 128", "abc, J0, 255"})
    void theColourSpaceIsTheOneThatLibjpegFinds(String names, String markers, int green) throws IOException {
        char[] id = names.toCharArray();
        String jfif = markers.contains("J") ? "\377\340\0\20JFIF\0\1\1\0\0\1\0\1\0\0" : "";
        String adobe = markers.matches(".*[01]")
                ? "\377\356\0\016Adobe\0d\0\0\0\0" + (markers.endsWith("0") ? "\0" : "\1")
                : "";
        String rest = text(picture("pink.jpg"))
                .substring(2)
                .replace("\3\0\21\0\1\21\1\2\21\1", "\3%c\21\0%c\21\1%c\21\1".formatted(id[0], id[1], id[2]))
                .replace("\14\3\0\0\1\21\2\21", "\14\3%c\0%c\21%c\21".formatted(id[0], id[1], id[2]));
        assertThat(stored(binary("a.jpg", "\377\330" + jfif + adobe + rest)).getInt4(0, 0))
                .isEqualTo(new Int4(255, green, green, 0));
    }

    @ParameterizedTest
    @CsvSource({"exif.jpg, 1, 1", "camera.jpg, 2, 1", "scan.jpg, 2, 2", "scan.png, 2, 2"})
    void theInputsChromaSubsamplingIsKept(String name, int across, int down) throws IOException {
        String jpeg = text(written(stored(picture(name)), "a.jpg"));
        assertThat((int) jpeg.charAt(jpeg.indexOf("\377\300\0\21") + 11)).isEqualTo(across << 4 | down);
    }

    /** The picture is higher than a strip of rows, and no multiple of one. */
    @ParameterizedTest
    @CsvSource({"1, 5", "1, 6", "3, 6", "3, 7", "3, 8"})
    void aTurnedPictureHasEveryPixelInItsPlace(int channels, int code) throws IOException {
        Path plain = written(noise(new Format(Component.UINT8, channels), Size.of(9, 70)), "a.jpg");
        String exif = "\377\341\0\42Exif\0\0MM\0*\0\0\0\10\0\1\1\22\0\3\0\0\0\1\0" + (char) code + "\0".repeat(6);
        Image turned = stored(binary("b.jpg", "\377\330" + exif + text(plain).substring(2)));
        Image expected = stored(plain);
        for (int y = 0; y < 70; y++) {
            for (int x = 0; x < 9; x++) {
                assertThat(turned.getInt4(code == 6 || code == 7 ? 69 - y : y, code >= 7 ? 8 - x : x))
                        .isEqualTo(expected.getInt4(x, y));
            }
        }
    }

    @Test
    void anAppendedVideoKeepsTheFileFromBeingReplaced() throws IOException {
        Image still = stored(binary("a.jpg", text(picture("scan.jpg")) + "\0\0\0\30ftypmp42"));
        assertThatThrownBy(() -> written(still, "a.jpg")).hasMessageContainingAll("cannot replace", "video");
    }

    @Test
    void eitherPictureOfAStereoPairCanBePicked() throws IOException {
        Path pair = picture("stereo.jpg");
        Image second = stored(binary("second.jpg", text(pair).substring(735)));
        assertThat(values(Images.readPicture(pair, options.withImage(1)).image()))
                .isEqualTo(values(second))
                .isNotEqualTo(values(stored(pair)));
        assertThatThrownBy(() -> Images.open(pair, options.withImage(2))).hasMessageContaining("no picture 2");
    }
}
