package dev.texel.io;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.texel.data.Doubles;
import dev.texel.data.Floats;
import java.io.IOException;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class VectorsTest extends TestFiles {
    @ParameterizedTest
    @ValueSource(strings = {"a.npy", "a.mtx", "a.txt"})
    void whatIsWrittenReadsBackExactly(String name) throws IOException {
        double[] values = {0.1, -0.0, Double.MIN_VALUE, -Double.MAX_VALUE, Double.NaN, Double.NEGATIVE_INFINITY};
        Vectors.write(Doubles.of(values), folder.resolve(name));
        assertThat(Vectors.read(folder.resolve(name)).toArray()).containsExactly(values);
        Vectors.write(Floats.of(0.1f, 3), folder.resolve(name));
        assertThat(Vectors.read(folder.resolve(name)).toArray()).containsExactly(0.1f, 3);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "1\n0\n25\n",
                "# load\r\n1.0 0.0\r\n2.5D1",
                "1,0,25",
                "[1, 0,\n 25]",
                "load\n\"1\";\n\"0\";\n;\n\"25\";\n",
                "%%MatrixMarket matrix array real general\n1 3\n1\n0\n25\n",
                "%%MatrixMarket matrix coordinate real general\n3 1 2\n3 1 25\n1 1 1\n",
                "%%MatrixMarket vector array real general\n3\n1\n0\n25\n"
            })
    void rowsAndColumnsInAnyLayout(String text) throws IOException {
        assertThat(Vectors.read(file("a.txt", text), options).toArray()).containsExactly(1, 0, 25);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            1/2,5/3   | line 2: a comma here could be inside a number
            1,5;2,5   | line 1: a comma here could be inside a number
            1,234.5/2 | line 1: a comma here could be inside a number
            i,a/0,-1.5/1,0 | the table has 2 columns
            1.0,,2.0  | line 1: a value is missing
            1/two/3   | line 2: 'two' is not a number
            /# none   | has no numbers
            %%MatrixMarket matrix array real general/2 2/1 2 3 4 | a vector has one row or one column
            """)
    void whatIsUnclearIsRefused(String lines, String message) throws IOException {
        Path path = file("a.txt", lines.replace('/', '\n'));
        assertThatThrownBy(() -> Vectors.read(path)).hasMessageContainingAll(path.toString(), message);
    }

    @Test
    void aVectorIsNoPicture() throws IOException {
        Path volume = file("a.npy", fixture("volume.npy"));
        assertThatThrownBy(() -> Vectors.read(volume)).hasMessageContaining("the shape is (2, 3, 5)");
        assertThatThrownBy(() -> Vectors.write(Doubles.of(1), folder.resolve("a.png")))
                .hasMessageContaining("cannot hold");
    }
}
