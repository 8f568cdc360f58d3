package dev.texel.cli;

import dev.texel.data.Doubles;
import dev.texel.data.Matrix;
import dev.texel.ops.ConjugateGradients;
import dev.texel.ops.ConjugateGradients.Goal;
import java.io.IOException;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(
        name = "solve",
        header = "Solves Ax = b for a symmetric, definite matrix, by conjugate gradients.",
        footer = "  texel solve stiffness.mtx displacements.npy --rhs forces.txt --tolerance 1e-10")
final class SolveCommand extends MatrixCommand {
    @Option(
            names = "--rhs",
            paramLabel = "FILE",
            order = 1,
            description = "b, as .npy, .mtx or text. Default: all ones.")
    @Nullable
    Path rhs;

    @Option(
            names = "--tolerance",
            paramLabel = "T",
            order = 2,
            converter = OptionValues.Finite.class,
            description = "The relative residual to reach, |b - Ax| / |b|. Default: ${DEFAULT-VALUE}.")
    double tolerance = Goal.DEFAULT.tolerance();

    @Option(names = "--max-iterations", paramLabel = "N", order = 3, description = "Default: ${DEFAULT-VALUE}.")
    int maxIterations = Goal.DEFAULT.maxIterations();

    @Override
    void checkOptions() {
        var _ = goal();
    }

    @Override
    Result compute(Matrix matrix, CommandContext context, GraphRunner runner) throws IOException {
        Doubles x = Doubles.allocate(matrix.columns());
        try (Doubles b = rhs == null ? ones(matrix.rows()) : readVector(rhs, context);
                var solver = ConjugateGradients.of(matrix, b, x, goal(), context.device())) {
            ConjugateGradients.Result end = solver.solve(runner);
            return new Result(
                    x,
                    "relative residual %.2e after %d iterations".formatted(end.relativeResidual(), end.iterations()));
        }
    }

    private Goal goal() {
        return UsageException.check(() -> new Goal(tolerance, maxIterations));
    }

    private static Doubles ones(int length) {
        Doubles ones = Doubles.allocate(length);
        for (int i = 0; i < length; i++) {
            ones.set(i, 1);
        }
        return ones;
    }
}
