package dev.texel.io;

import dev.texel.data.Buffer;
import dev.texel.data.DenseMatrix;
import dev.texel.data.Doubles;
import dev.texel.data.Floats;
import dev.texel.data.Matrix;
import dev.texel.io.matrixmarket.MatrixMarket;
import dev.texel.io.npy.NpyMatrices;
import dev.texel.io.spi.InputFile;
import dev.texel.io.spi.NumberColumn;
import dev.texel.io.text.VectorText;
import java.io.IOException;
import java.nio.file.Path;

/**
 * Reads and writes vectors as {@code .npy}, Matrix Market or plain text. An input's kind comes from its contents, and
 * an output's from its name. An output appears whole or not at all.
 *
 * {@snippet :
 * try (Doubles load = Vectors.read(Path.of("load.txt"))) {
 *     Vectors.write(load, Path.of("load.npy"));
 * }
 * }
 */
public final class Vectors {
    private Vectors() {}

    /** Returns a file's one row or column. */
    public static Doubles read(Path file) throws BadFileException {
        return read(file, FileOptions.defaults());
    }

    /** Returns a file's one row or column. */
    public static Doubles read(Path file, FileOptions options) throws BadFileException {
        return FileAccess.read(file, options, input -> {
            if (NpyMatrices.recognizes(input)) {
                return flatten(NpyMatrices.readVector(input), input);
            }
            boolean market =
                    MatrixMarket.recognizes(input) || FileAccess.extension(file).equals("mtx");
            return market ? flatten(MatrixMarket.read(input), input) : VectorText.read(input);
        });
    }

    /** Returns the values of a matrix with one row or column. The matrix is closed, unless its buffer is returned. */
    private static Doubles flatten(Matrix matrix, InputFile input) throws IOException {
        int length = Math.max(matrix.rows(), matrix.columns());
        if (matrix instanceof DenseMatrix dense
                && dense.values() instanceof Doubles values
                && values.length() == length) {
            return values;
        }
        try (matrix) {
            if (matrix.rows() > 1 && matrix.columns() > 1) {
                throw input.bad("the matrix is %d x %d, but a vector has one row or one column"
                        .formatted(matrix.rows(), matrix.columns()));
            }
            input.requireWithinLimit("%,d values".formatted(length), (double) length * Double.BYTES);
            Doubles values = Doubles.allocate(length);
            for (int i = 0; i < length; i++) {
                values.set(i, matrix.rows() == 1 ? matrix.get(0, i) : matrix.get(i, 0));
            }
            return values;
        }
    }

    /**
     * Writes {@link Doubles} or {@link Floats}: as {@code .npy}, as a column in {@code .mtx}, or under any other name
     * as text with a number on each line. Text has the digits to read back exactly.
     */
    public static void write(Buffer vector, Path file) throws BadFileException {
        write(vector, file, FileOptions.defaults());
    }

    /** Writes a vector, as {@link #write(Buffer, Path)} does. */
    public static void write(Buffer vector, Path file, FileOptions options) throws BadFileException {
        if (!(vector instanceof Doubles || vector instanceof Floats)) {
            throw new IllegalArgumentException("a vector holds Doubles or Floats, not " + vector);
        }
        checkWritable(file, options);
        FileAccess.write(file, options, output -> {
            switch (FileAccess.extension(file)) {
                case "npy" -> NpyMatrices.writeVector(vector, output);
                case "mtx" -> MatrixMarket.writeVector(vector, output);
                default -> NumberColumn.write(vector, output);
            }
        });
    }

    /** Throws, before any work is done, if a vector could not be written here. */
    public static void checkWritable(Path file) throws BadFileException {
        checkWritable(file, FileOptions.defaults());
    }

    /** Throws, before any work is done, if a vector could not be written here. */
    public static void checkWritable(Path file, FileOptions options) throws BadFileException {
        String extension = FileAccess.extension(file);
        if (!extension.equals("npy") && FileFormats.writtenExtensions().contains(extension)) {
            throw new BadFileException(
                    file, "a .%s file cannot hold a vector: write .npy, .mtx or .txt".formatted(extension));
        }
        FileAccess.checkWritable(file, options);
    }
}
