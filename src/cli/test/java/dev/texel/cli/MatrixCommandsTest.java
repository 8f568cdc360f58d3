package dev.texel.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.texel.data.Format;
import dev.texel.data.Size;
import dev.texel.io.Vectors;
import dev.texel.testing.Samples;
import java.io.IOException;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class MatrixCommandsTest extends CommandTest {
    @BeforeEach
    void writeInputs() throws IOException {
        writeText("sparse.mtx", "%%MatrixMarket matrix coordinate real symmetric\n2 2 3\n1 1 4\n2 1 1\n2 2 3\n");
        write("dense.npy", Format.FLOAT, Size.of(2, 2), 4, 1, 1, 3);
        writeText("x.txt", "1\n2\n");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            ~sparse.mtx                                 | float64
            ~sparse.mtx --type float32 --access texture | float32, read through a texture
            ~dense.npy --access loads                   | float32, read with plain loads
            ~dense.npy --type float64                   | float64
            """)
    void multiply(String line, String report) throws IOException {
        assertThat(texel("multiply " + line + " ~y.npy --vector ~x.txt --verify")
                        .succeeded())
                .contains("y.npy: 2 elements, " + report, "identical bits");
        assertThat(vector("y.npy")).containsExactly(6, 7);
    }

    /** The least eigenvalue is above 2, so the error is at most half of the residual, 1e-9 |b|, and |b| is below 10. */
    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {"--rhs ~b.txt | 1 | 2", "--verify | 0.181818181818 | 0.272727272727"})
    void solve(String options, double first, double second) throws IOException {
        writeText("b.txt", "6\n7\n");
        assertThat(texel("solve --device reference ~sparse.mtx ~out.mtx " + options)
                        .succeeded())
                .contains("relative residual", "2 iterations");
        assertThat(vector("out.mtx")).containsExactly(new double[] {first, second}, within(5e-9));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            multiply ~sparse.mtx ~out.txt --vector ~three.txt | has 3 elements, but the matrix has 2 columns
            multiply ~sparse.mtx ~out.png --vector ~x.txt     | cannot hold a vector
            solve ~lopsided.npy ~out.txt                      | not symmetric
            solve ~sparse.mtx ~out.txt --max-iterations 1     | no convergence
            """)
    void aFailureSaysWhy(String line, String cause) throws IOException {
        writeText("three.txt", "1\n2\n3\n");
        write("lopsided.npy", Format.DOUBLE, Size.of(2, 2), 2, 1, 0, 2);
        assertThat(texel(line + " --device reference").endedWith(1)).contains(cause);
        assertThat(folder).isDirectoryNotContaining("glob:**/out*");
    }

    @Test
    void aPowerNetworkReachesTheDefaultTolerance() {
        assertThat(texel("solve --device reference", Samples.path("mtx/1138_bus.mtx"), folder.resolve("x.npy"))
                        .succeeded())
                .containsPattern("1,138 elements, relative residual (\\d\\.\\d\\de-1\\d|1\\.00e-09)");
    }

    private double[] vector(String name) throws IOException {
        return Vectors.read(folder.resolve(name)).toArray();
    }
}
