package dev.texel.io;

import dev.texel.data.DenseMatrix;
import dev.texel.data.Matrix;
import dev.texel.data.SparseMatrix;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;

/**
 * Reads real matrices from Matrix Market and {@code .npy}. The kind of file comes from its contents.
 *
 * {@snippet :
 * try (Matrix matrix = Matrices.read(Path.of("stiffness.mtx"))) {
 *     double corner = matrix.get(0, 0);
 * }
 * }
 */
public final class Matrices {
    private Matrices() {}

    /**
     * Returns a {@link SparseMatrix} for a list of coordinates, and a {@link DenseMatrix} for an array. Symmetry is
     * written out in full. The values are doubles, unless an {@code .npy} file has float32 or float16.
     */
    public static Matrix read(Path file) throws BadFileException {
        return read(file, FileOptions.defaults());
    }

    /** Returns a file's matrix, as {@link #read(Path)} does. */
    public static Matrix read(Path file, FileOptions options) throws BadFileException {
        return Input.read(
                file, options, input -> input.startsWith(NpyHeader.MAGIC) ? npy(input) : MatrixMarket.read(input));
    }

    private static Matrix npy(Input input) throws IOException {
        NpyHeader header = NpyHeader.read(input);
        List<Integer> shape = header.shape();
        if (shape.size() != 2) {
            throw header.wrongShape(input, "a matrix has two axes");
        }
        int rows = shape.get(0);
        int columns = shape.get(1);
        return new DenseMatrix(rows, columns, NpyNumbers.read(input, header, rows, columns));
    }
}
