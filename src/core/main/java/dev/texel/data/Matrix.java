package dev.texel.data;

/**
 * A real matrix in buffers. Closing it closes them.
 *
 * {@snippet :
 * Matrix matrix = new DenseMatrix(2, 2, Doubles.of(1, 2, 3, 4));
 * long stored = switch (matrix) {
 *     case DenseMatrix dense -> dense.values().length();
 *     case SparseMatrix sparse -> sparse.values().length();
 * };
 * }
 */
public sealed interface Matrix extends AutoCloseable permits DenseMatrix, SparseMatrix {
    /** Returns the number of rows. */
    int rows();

    /** Returns the number of columns. */
    int columns();

    /** Returns the element in this row and column, counted from 0. */
    double get(int row, int column);

    @Override
    void close();
}
