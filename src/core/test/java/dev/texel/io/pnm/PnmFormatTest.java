package dev.texel.io.pnm;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.texel.data.Image;
import dev.texel.io.Images;
import dev.texel.io.PictureFiles;
import java.io.IOException;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class PnmFormatTest extends PictureFiles {
    @ParameterizedTest
    @ValueSource(
            strings = {
                "P2\n3 1\n255\n0 255 0\n",
                "\357\273\277P2\r\n# by hand\r\n3\t1 # size\r\n15\r\n0 15\r\n\r\n0",
                "P5 3 1 255\n\0\377\0",
                "P5\r\n3 1\r\n255\r\n\0\377\0",
                "P1 3 1 101",
                "P4 3 1\n\240"
            })
    void pnmInEverySpelling(String contents) throws IOException {
        assertThat(values(Images.read(file("a.pnm", contents.getBytes(ISO_8859_1)))))
                .containsExactly(0, -1, 0);
    }

    @Test
    void theMaximumIsWhiteAndIsWrittenAgain() throws IOException {
        Image counts = stored(picture("counts.pgm"));
        assertThat(IntStream.range(0, 3).map(x -> counts.getInt(x, 0))).containsExactly(1, 100, 4095);
        assertThat(counts.header().white()).hasValue(4095);
        assertThat(text(written(counts, "a.pgm"))).isEqualTo("P5\n3 1\n4095\n\0\1\0\144\17\377");
        assertThat(warnings).isEmpty();
    }

    @Test
    void commentsSurviveAndNoValueIsWrittenOverTheMaximum() throws IOException {
        Image image = stored(file("in.pgm", "P2 # by hand\n2 1 15 3 4"));
        image.setInt(1, 0, 16);
        assertThat(text(written(image, "a.pgm"))).isEqualTo("P5\n# by hand\n2 1\n15\n\3\17");
        assertThat(warnings).singleElement().asString().contains("values above white");
    }

    @ParameterizedTest
    @ValueSource(strings = {"P5 1 1 255\naP5 1 1 255\nb", "P2 1 1 255 97\nP2 1 1 255 98"})
    void aFileOfSeveralPicturesIsNotReplaced(String contents) throws IOException {
        Image first = stored(file("a.pgm", contents));
        assertThat(values(first)).containsExactly(97);
        assertThatThrownBy(() -> written(first, "a.pgm")).hasMessageContaining("cannot replace");
    }
}
