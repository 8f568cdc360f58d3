package dev.texel.io;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_16;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.texel.data.ColourTable;
import dev.texel.data.Doubles;
import dev.texel.data.Float4;
import dev.texel.data.Matrix;
import java.io.IOException;
import java.nio.charset.Charset;
import java.nio.file.Path;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Text is UTF-8 unless it has a byte-order mark. Other encodings give the right numbers, or an error with the fix. */
class TextEncodingsTest extends TestFiles {
    private static final String CUBE = "# caf\u00e9\nTITLE \"\u00c9t\u00e9\"\nLUT_1D_SIZE 2\n0 0 0 # \u00e9\n1 2 3\n";
    private static final String MATRIX = "%%MatrixMarket matrix array real general\n% caf\u00e9\n1 2\n4\n5\n";
    private static final String VECTOR = "# caf\u00e9\n\u00b0C\n6\n7\n";

    private Path saved(String name, String text, String encoding) throws IOException {
        return file(name, text.getBytes(Charset.forName(encoding)));
    }

    private void assertReads(String mark, String encoding) throws IOException {
        try (ColourTable table = ColourTables.read(saved("a.cube", mark + CUBE, encoding), options);
                Matrix matrix = Matrices.read(saved("a.mtx", mark + MATRIX, encoding), options);
                Doubles vector = Vectors.read(saved("a.txt", mark + VECTOR, encoding), options)) {
            assertThat(table.curves().orElseThrow().entries().get4(1, 0)).isEqualTo(new Float4(1, 2, 3, 0));
            assertThat(new double[] {matrix.get(0, 0), matrix.get(0, 1)}).containsExactly(4, 5);
            assertThat(vector.toArray()).containsExactly(6, 7);
        }
        assertThat(warnings).singleElement().asString().contains("a.txt", "taken for a heading");
    }

    private static void assertFails(ThrowingCallable reading, String... words) {
        assertThatThrownBy(reading).isInstanceOf(BadFileException.class).hasMessageContainingAll(words);
    }

    @ParameterizedTest
    @ValueSource(strings = {"UTF-8", "UTF-16LE", "UTF-16BE", "UTF-32LE", "UTF-32BE"})
    void aByteOrderMarkGivesTheEncoding(String encoding) throws IOException {
        assertReads("\ufeff", encoding);
    }

    @ParameterizedTest
    @ValueSource(strings = {"UTF-8", "ISO-8859-1"})
    void accentsInCommentsAndTitlesDoNoHarm(String encoding) throws IOException {
        assertReads("", encoding);
    }

    @ParameterizedTest
    @ValueSource(strings = {"UTF-16LE", "UTF-16BE", "UTF-32LE", "UTF-32BE"})
    void wideTextWithNoMarkIsRefusedWithTheFix(String encoding) {
        String fix = "with no byte-order mark, save it as UTF-8";
        assertFails(() -> ColourTables.read(saved("a.cube", CUBE, encoding)), "a.cube", fix);
        assertFails(() -> Matrices.read(saved("a.mtx", MATRIX, encoding)), "a.mtx", fix);
        assertFails(() -> Vectors.read(saved("a.txt", VECTOR, encoding)), "a.txt", fix);
        assertFails(() -> Vectors.read(saved("a.txt", "1", encoding)), "a.txt", fix);
        assertFails(() -> Vectors.read(saved("a.txt", "\u0421\u0438\u043b\u0430\n1\n", encoding)), "a.txt", fix);
    }

    /** In Windows-1252 these are a dash for a minus sign, and no-break spaces. */
    @ParameterizedTest
    @ValueSource(strings = {"\2261\n2\n", "\2401\n2\n", "1\2402\n"})
    void anUndecodableByteAmongTheNumbersIsRefusedWithTheFix(String text) {
        assertFails(
                () -> Vectors.read(file("a.txt", text.getBytes(ISO_8859_1))),
                "a.txt, line 1",
                "not UTF-8: save the file as UTF-8");
    }

    @Test
    void pnmIsBytesSoOnlyItsCommentsMayHaveAccents() throws IOException {
        String pnm = "P2\n# caf\u00e9\n2 1 255\n8 9\n";
        assertThat(values(Images.read(file("a.pgm", pnm.getBytes(ISO_8859_1))))).containsExactly(8, 9);
        assertRefused("a.pgm", pnm.getBytes(UTF_16), "PNM text must be saved as ASCII or UTF-8");
    }

    @Test
    void faultsThatTheEncodingDidNotCauseGetNoAdviceOnIt() {
        assertThatThrownBy(() -> Images.read(saved("a.pgm", "P7\nWIDTH 1\n", "UTF-8")))
                .isInstanceOf(BadFileException.class)
                .hasNoCause()
                .hasMessageNotContaining("UTF-8");
        String lateTitle = "LUT_1D_SIZE 2\n0 0 0\n1 1 1\nTITLE \"\u00c9t\u00e9\"\n";
        assertThatThrownBy(() -> ColourTables.read(saved("a.cube", lateTitle, "ISO-8859-1")))
                .isInstanceOf(BadFileException.class)
                .hasMessageNotContaining("UTF-8");
    }
}
