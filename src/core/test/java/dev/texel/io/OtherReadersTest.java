package dev.texel.io;

import static org.assertj.core.api.Assertions.assertThat;

import dev.texel.data.ColourTable;
import dev.texel.data.Image;
import dev.texel.data.Matrix;
import dev.texel.testing.Samples;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Path;
import java.util.stream.Stream;
import java.util.zip.CRC32;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvFileSource;

/** Every value is what NumPy, SciPy, Pillow, libpng or tifffile finds. {@code make-fixtures.py} took the checksums. */
class OtherReadersTest extends TestFiles {
    @ParameterizedTest
    @CsvFileSource(resources = "fixtures.csv")
    void agreesOnWhatOtherProgramsWrite(String name, String size, String format, String checksum) throws IOException {
        assertThat(describeImage(file(name, fixture(name)))).containsExactly(size, format, checksum);
    }

    @ParameterizedTest
    @CsvFileSource(resources = "samples.csv")
    void agreesOnThePublicSamples(String name, String size, String format, String checksum) throws IOException {
        Path path = Samples.path(name);
        Stream<String> found = switch (FileAccess.extension(path)) {
            case "mtx" -> describeMatrix(path);
            case "cube" -> describeTable(path);
            default -> describeImage(path);
        };
        assertThat(found).containsExactly(size, format, checksum);
        assertThat(warnings).isEmpty();
    }

    private Stream<String> describeImage(Path path) throws IOException {
        try (Image image = Images.readPicture(path, options).image()) {
            CRC32 crc = new CRC32();
            crc.update(values(image));
            return description(image.size().toString(), image.format().toString(), crc);
        }
    }

    private Stream<String> describeMatrix(Path path) throws IOException {
        try (Matrix matrix = Matrices.read(path, options)) {
            CRC32 crc = new CRC32();
            ByteBuffer line =
                    ByteBuffer.allocate(matrix.columns() * Double.BYTES).order(ByteOrder.LITTLE_ENDIAN);
            for (int row = 0; row < matrix.rows(); row++) {
                for (int column = 0; column < matrix.columns(); column++) {
                    line.putDouble(column * Double.BYTES, matrix.get(row, column) + 0.0);
                }
                crc.update(line.array());
            }
            return description(matrix.columns() + " x " + matrix.rows(), "float64", crc);
        }
    }

    private Stream<String> describeTable(Path path) throws IOException {
        try (ColourTable table = ColourTables.read(path, options)) {
            CRC32 crc = new CRC32();
            int entries = 0;
            for (var stage : Stream.concat(table.curves().stream(), table.cube().stream())
                    .toList()) {
                byte[] values = values(stage.entries());
                for (int at = 0; at < values.length; at += 4 * Float.BYTES, entries++) {
                    crc.update(values, at, 3 * Float.BYTES);
                }
            }
            return description(String.valueOf(entries), "float32x3", crc);
        }
    }

    private static Stream<String> description(String size, String format, CRC32 crc) {
        return Stream.of(size, format, "%08x".formatted(crc.getValue()));
    }
}
