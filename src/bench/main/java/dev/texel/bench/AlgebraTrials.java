package dev.texel.bench;

import dev.texel.data.DenseMatrix;
import dev.texel.data.Doubles;
import dev.texel.data.Matrix;
import dev.texel.device.Device;
import dev.texel.kernel.Graph;
import dev.texel.kernel.Task;
import dev.texel.ops.ConjugateGradients;
import dev.texel.ops.MatrixProduct;
import dev.texel.ops.VectorAccess;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;

/** The trials of linear algebra, in float64. Preparing a matrix is not timed, for Texel or for its peers. */
record AlgebraTrials(Device device) {
    private static final int ITERATIONS = 100;

    Trial product(Matrix matrix, VectorAccess access) {
        Doubles x = Noise.doubles(device, matrix.columns());
        return Trial.of(
                device, MatrixProduct.ofDoubles(matrix, device).task(x, Doubles.allocate(matrix.rows()), access));
    }

    Trial denseProduct(int side, VectorAccess access) {
        return product(new DenseMatrix(side, side, Noise.doubles(device, side * side)), access);
    }

    /**
     * Times one iteration of conjugate gradients, as the mean of a run that starts from zero and stops well before it
     * converges.
     */
    Trial iteration(int side) {
        Doubles x = Doubles.allocate(side * (long) side);
        ConjugateGradients solver =
                ConjugateGradients.of(SampleMatrices.poisson(side), Noise.doubles(device, side * side), x);
        Task iteration = solver.iteration();
        List<Task> tasks = new ArrayList<>(List.of(Task.fill(x, _ -> 0), solver.start()));
        tasks.addAll(Collections.nCopies(ITERATIONS, iteration));
        Graph graph = Graph.of(tasks);
        return new Trial(
                        () -> Trial.milliseconds(device.time(graph)),
                        Trial.of(device, iteration).check())
                .repeating(ITERATIONS);
    }
}
