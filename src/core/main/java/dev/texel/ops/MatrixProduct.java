package dev.texel.ops;

import dev.texel.data.Buffer;
import dev.texel.data.Doubles;
import dev.texel.data.Floats;
import dev.texel.data.Matrix;
import dev.texel.device.Device;
import dev.texel.kernel.Graph;
import dev.texel.kernel.Task;
import dev.texel.ops.linalg.Multiplier;
import dev.texel.ops.linalg.RealType;
import dev.texel.ops.linalg.SparseLayout;
import java.time.Duration;
import java.util.Collections;
import java.util.stream.Stream;

/**
 * A matrix, prepared for products with vectors. The order of addition depends on the matrix alone, so every device
 * gives the same bits. Any number of threads may make tasks from it.
 *
 * <p>Preparing copies a sparse matrix into a layout that suits the device that is named, or else a GPU, so prepare once
 * and multiply often. A dense matrix whose values have the vectors' type is used where it lies, and must stay open.
 * Prepare again after changing any other matrix. Closing frees the copy, and leaves the matrix open.
 *
 * {@snippet :
 * Matrix matrix = SparseMatrix.builder(2, 2).add(0, 0, 4).add(0, 1, -1).add(1, 1, 3).build();
 * Doubles y = Doubles.allocate(2);
 * try (Device device = Device.best();
 *         MatrixProduct<Doubles> product = MatrixProduct.ofDoubles(matrix, device)) {
 *     device.run(product.task(Doubles.of(1, 2), y)); // 2, 6
 * }
 * }
 *
 * @param <V> the type of the vectors, which is also the precision of the arithmetic
 */
public final class MatrixProduct<V extends Buffer> implements AutoCloseable {
    private static final int TIMED_RUNS = 5;

    private final int rows;
    private final int columns;
    private final Multiplier<?, V> multiplier;

    private MatrixProduct(Matrix matrix, RealType<?, V> real, SparseLayout layout) {
        this.rows = matrix.rows();
        this.columns = matrix.columns();
        this.multiplier = Multiplier.of(matrix, real, layout);
    }

    /** Prepares a matrix for products in double precision. */
    public static MatrixProduct<Doubles> ofDoubles(Matrix matrix) {
        return new MatrixProduct<>(matrix, new RealType.OfDouble(), SparseLayout.GPU);
    }

    /** Does the same, in the layout that is fastest on a device. The tasks still run on any other. */
    public static MatrixProduct<Doubles> ofDoubles(Matrix matrix, Device device) {
        return new MatrixProduct<>(matrix, new RealType.OfDouble(), SparseLayout.of(device));
    }

    /** Prepares a matrix for products in single precision, rounding its values to floats. */
    public static MatrixProduct<Floats> ofFloats(Matrix matrix) {
        return new MatrixProduct<>(matrix, new RealType.OfFloat(), SparseLayout.GPU);
    }

    /** Does the same, in the layout that is fastest on a device. The tasks still run on any other. */
    public static MatrixProduct<Floats> ofFloats(Matrix matrix, Device device) {
        return new MatrixProduct<>(matrix, new RealType.OfFloat(), SparseLayout.of(device));
    }

    /**
     * Returns the task that sets y to the product of the matrix and x, which it reads with plain loads.
     *
     * @throws IllegalArgumentException if a length does not fit the matrix, or x and y are one buffer
     */
    public Task task(V x, V y) {
        return task(x, y, VectorAccess.LOADS);
    }

    /** Returns the task of {@link #task(Buffer, Buffer)}, with a choice of how it reads x. */
    public Task task(V x, V y, VectorAccess access) {
        requireLength("vector", x, columns, "columns");
        requireLength("result", y, rows, "rows");
        if (x.equals(y)) {
            throw new IllegalArgumentException("a product cannot overwrite its own vector: give y a buffer of its own");
        }
        return Task.sequence("multiply", multiplier.passes(x, y, access));
    }

    /** Runs the product a few times each way, and returns the way that was faster. It leaves the product in y. */
    public VectorAccess fasterAccess(Device device, V x, V y) {
        Duration loads = bestTime(device, task(x, y, VectorAccess.LOADS));
        boolean fits = x.length() <= device.limits().bufferTexture();
        return fits && bestTime(device, task(x, y, VectorAccess.TEXTURE)).compareTo(loads) < 0
                ? VectorAccess.TEXTURE
                : VectorAccess.LOADS;
    }

    /** Frees the prepared copy. Tasks that use it can no longer run. */
    @Override
    public void close() {
        multiplier.close();
    }

    private static Duration bestTime(Device device, Task task) {
        Graph graph = Graph.of(task);
        return Collections.min(
                Stream.generate(() -> device.time(graph)).limit(TIMED_RUNS).toList());
    }

    static void requireLength(String role, Buffer vector, int length, String axis) {
        if (vector.length() != length) {
            throw new IllegalArgumentException(
                    "the %s has %d elements, but the matrix has %d %s".formatted(role, vector.length(), length, axis));
        }
    }
}
