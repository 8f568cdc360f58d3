package dev.texel.io;

import dev.texel.data.Buffer;
import dev.texel.data.DenseMatrix;
import dev.texel.data.Doubles;
import dev.texel.data.Floats;
import dev.texel.data.Format;
import dev.texel.data.Matrix;
import java.io.IOException;
import java.nio.ByteOrder;
import java.nio.file.Path;
import java.util.List;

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
        return Input.read(file, options, input -> {
            if (input.startsWith(NpyHeader.MAGIC)) {
                return flatten(npy(input), input);
            }
            boolean market =
                    MatrixMarket.recognizes(input) || Output.extension(file).equals("mtx");
            return market ? flatten(MatrixMarket.read(input), input) : VectorText.read(input);
        });
    }

    private static Matrix npy(Input input) throws IOException {
        NpyHeader header = NpyHeader.read(input);
        if (header.shape().stream().filter(length -> length > 1).count() > 1) {
            throw header.wrongShape(input, "a vector has one row or one column");
        }
        int length = header.shape().stream().reduce(1, Math::max);
        return new DenseMatrix(1, length, NpyNumbers.read(input, header, 1, length));
    }

    /** Takes the matrix over. */
    private static Doubles flatten(Matrix matrix, Input input) throws BadFileException {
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
     * Writes {@link Doubles} or {@link Floats}: as {@code .npy}, as a column in {@code .mtx}, or under any other name as
     * text with a number on each line. Text has the digits to read back exactly.
     */
    public static void write(Buffer vector, Path file) throws BadFileException {
        if (!(vector instanceof Doubles || vector instanceof Floats)) {
            throw new IllegalArgumentException("a vector holds Doubles or Floats, not " + vector);
        }
        checkWritable(file);
        Output.write(file, FileOptions.defaults(), output -> {
            if (output.extension().equals("npy")) {
                Format format = vector instanceof Floats ? Format.FLOAT : Format.DOUBLE;
                NpyHeader.write(output, format.component(), List.of(vector.length()));
                Pixels.lend(vector::read, format, pixels -> pixels.writeTo(output, ByteOrder.LITTLE_ENDIAN));
                return;
            }
            if (output.extension().equals("mtx")) {
                output.print("%%MatrixMarket matrix array real general\n" + vector.length() + " 1\n");
            }
            VectorText.write(vector, output);
        });
    }

    /** Throws, before any work is done, if a vector could not be written here. */
    public static void checkWritable(Path file) throws BadFileException {
        String extension = Output.extension(file);
        if (!extension.equals("npy") && ImageKind.allExtensions().contains(extension)) {
            throw new BadFileException(
                    file, "a .%s file cannot hold a vector: write .npy, .mtx or .txt".formatted(extension));
        }
        Output.check(file);
    }
}
