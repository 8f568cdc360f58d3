package dev.texel.io;

import dev.texel.data.DenseMatrix;
import dev.texel.data.Matrix;
import dev.texel.data.SparseMatrix;
import dev.texel.io.matrixmarket.MatrixMarket;
import dev.texel.io.npy.NpyMatrices;
import java.nio.file.Path;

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
        return FileAccess.read(
                file,
                options,
                input -> NpyMatrices.recognizes(input) ? NpyMatrices.readMatrix(input) : MatrixMarket.read(input));
    }
}
