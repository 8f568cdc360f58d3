package dev.texel.io;

import static java.nio.charset.StandardCharsets.UTF_16;
import static java.nio.charset.StandardCharsets.UTF_16LE;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.texel.data.Component;
import dev.texel.data.DenseMatrix;
import dev.texel.data.Doubles;
import dev.texel.data.Floats;
import dev.texel.data.Format;
import dev.texel.data.Image;
import dev.texel.data.Matrix;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class MatricesTest extends TestFiles {
    static final String SYMMETRIC = """
            %%MatrixMarket matrix coordinate real symmetric
            % a comment
            3 3 3
            1 1 4
            3 1 -1.5
            3 1 -0.5
            """;

    private double[] elements(Path path) throws IOException {
        try (Matrix matrix = Matrices.read(path, options)) {
            return IntStream.range(0, matrix.rows() * matrix.columns())
                    .mapToDouble(i -> matrix.get(i / matrix.columns(), i % matrix.columns()))
                    .toArray();
        }
    }

    private double[] elements(String kind, String lines) throws IOException {
        return elements(file("a.mtx", "%%MatrixMarket matrix " + kind + "\n" + lines.replace('/', '\n')));
    }

    @Test
    void onlyWhatIsOffTheDiagonalIsMirrored() throws IOException {
        assertThat(elements("coordinate pattern symmetric", "2 2 2/1 1/2 1")).containsExactly(1, 1, 1, 0);
        assertThat(elements("coordinate integer skew-symmetric", "2 2 1/2 1 7")).containsExactly(0, -7, 7, 0);
        assertThat(elements("coordinate real general", "1 2 0")).containsExactly(0, 0);
        assertThat(warnings).isEmpty();
        assertThat(elements("coordinate real symmetric", "2 2 2/1 2 3/2 1 3")).containsExactly(0, 6, 6, 0);
        assertThat(warnings).singleElement().asString().contains("both triangles");
    }

    @Test
    void arraysRunDownTheColumns() throws IOException {
        assertThat(elements("array real general", "2 3/1/2/3 4 5/6")).containsExactly(1, 3, 5, 2, 4, 6);
        assertThat(elements("array real symmetric", "2 2/1/2/3")).containsExactly(1, 2, 2, 3);
        assertThat(elements("array real skew-symmetric", "3 3/1/2/3")).containsExactly(0, -1, -2, 1, 0, -3, 2, 3, 0);
    }

    @Test
    void textAsPeopleSaveItReadsLikeCleanText() throws IOException {
        for (byte[] saved : List.of(
                SYMMETRIC.getBytes(UTF_8),
                ("\ufeff" + SYMMETRIC.replace("\n", "\r\n")).getBytes(UTF_8),
                SYMMETRIC.replace("\n", "\r").strip().getBytes(UTF_8),
                ("\n" + SYMMETRIC.replace("\n", " \n\n  ") + "\032").getBytes(UTF_8),
                SYMMETRIC.toUpperCase(Locale.ROOT).replace(" ", "\t").getBytes(UTF_8),
                SYMMETRIC.replace(' ', '\u00a0').replace('-', '\u2212').getBytes(UTF_8),
                SYMMETRIC.getBytes(UTF_16),
                ("\ufeff" + SYMMETRIC).getBytes(UTF_16LE))) {
            assertThat(elements(file("a.mtx", saved))).containsExactly(4, 0, -2, 0, 0, 0, -2, 0, 0);
        }
    }

    @ParameterizedTest
    @CsvSource({
        "+.5, 0.5",
        "5., 5",
        "1E+02, 100",
        "1.5D-01, 0.15",
        "1d2, 100",
        "2.0Q+01, 20",
        "0.1-100, 1e-101",
        "0.25E 01, 2.5",
        "0x1.8p+1, 3",
        "-0X10, -16",
        "INF, Infinity",
        "-Infinity, -Infinity",
        "-nan(ind), NaN",
        "1.#INF00, Infinity"
    })
    void anySpellingOfCOrFortran(String spelling, double value) throws IOException {
        assertThat(elements("coordinate real general", "1 1 1/1 1 " + spelling)).containsExactly(value);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            real     | complex                 | line 1: the banner's field is 'complex', but must be one of: real
            Market   | Mall                    | expected a first line such as '%%MatrixMarket
            3 3 3    | 3 3 4                   | line 6: the file is cut off: it ends after 3 of its 4 entries
            3 3 3    | 3 3 2                   | line 6: there are more entries than the 2
            3 3 3    | 3 4 3                   | line 3: a symmetric or skew matrix must be square
            3 3 3    | 3 3 1000000000          | cannot hold 1,000,000,000 entries
            3 3 3    | 1000000000 1000000000 3 | but the size limit is
            1 1 4    | 0 1 4                   | line 4: the row is '0', but must be a whole number from 1 to 3
            1 1 4    | 1 1                     | line 4: expected a row, a column and a value, but found '1 1'
            -1.5     | x                       | line 5: 'x' is not a number
            """)
    void anErrorGivesTheFileTheLineAndTheCause(String right, String wrong, String message) throws IOException {
        Path path = file("a.mtx", SYMMETRIC.replace(right, wrong).replace("\n", "\r\n"));
        assertThatThrownBy(() -> Matrices.read(path)).hasMessageContainingAll(path.toString(), message);
    }

    @ParameterizedTest
    @CsvSource({"FLOAT16, true", "FLOAT32, true", "FLOAT64, false", "INT64, false", "UINT8, false"})
    void npyKeepsSinglePrecision(Component type, boolean single) throws IOException {
        Image image = Image.of(new Format(type, 1), 3, 2);
        image.setDouble(2, 0, 7);
        Path path = folder.resolve("a.npy");
        Images.write(image, path);
        assertThat(elements(path)).containsExactly(0, 0, 7, 0, 0, 0);
        assertThat(((DenseMatrix) Matrices.read(path)).values()).isInstanceOf(single ? Floats.class : Doubles.class);
    }
}
