package dev.texel.io.pnm;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import dev.texel.io.Images;
import dev.texel.io.TestFiles;
import java.io.IOException;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class PnmFormatTest extends TestFiles {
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
}
