package dev.texel.ops.linalg;

import dev.texel.data.Buffer;
import dev.texel.data.DenseMatrix;
import dev.texel.data.Matrix;
import dev.texel.data.SparseMatrix;
import dev.texel.kernel.Task;
import dev.texel.ops.VectorAccess;
import java.util.List;
import java.util.Optional;

/** A matrix laid out for products with vectors. Its order of addition depends on the matrix alone. */
public sealed interface Multiplier<T, V extends Buffer> permits DenseMultiplier, PanelMultiplier, SparseMultiplier {
    static <T, V extends Buffer> Multiplier<T, V> of(Matrix matrix, RealType<T, V> real, SparseLayout layout) {
        return switch (matrix) {
            case DenseMatrix dense -> DenseMultiplier.of(dense, real);
            case SparseMatrix sparse -> SparseMultiplier.of(sparse, real, layout);
        };
    }

    /** Returns the passes that set y to the product with x. */
    List<Task> passes(V x, V y, VectorAccess access);

    /** Returns the product row by row, for use inside another kernel, if one index can compute a whole row. */
    default Optional<VectorView<T>> rowByRow(V x) {
        return Optional.empty();
    }

    /** Frees what this has copied. */
    void close();
}
