package dev.texel.io.jpeg;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import dev.texel.data.Image;
import dev.texel.io.Images;
import dev.texel.io.TestFiles;
import java.io.IOException;
import org.junit.jupiter.api.Test;

class JpegFormatTest extends TestFiles {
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
}
