package dev.texel.cli;

import dev.texel.data.Buffer;
import dev.texel.data.DenseMatrix;
import dev.texel.data.Doubles;
import dev.texel.data.Floats;
import dev.texel.data.Matrix;
import dev.texel.kernel.Graph;
import dev.texel.ops.MatrixProduct;
import dev.texel.ops.VectorAccess;
import java.io.IOException;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(
        name = "multiply",
        header = "Multiplies a matrix by a vector.",
        footer = "  texel multiply stiffness.mtx forces.npy --vector displacements.txt")
final class MultiplyCommand extends MatrixCommand {
    enum NumberType {
        FLOAT32,
        FLOAT64
    }

    @Option(names = "--vector", paramLabel = "FILE", required = true, order = 1, description = ".npy, .mtx or text.")
    Path vector;

    @Option(
            names = "--type",
            paramLabel = "NAME",
            order = 2,
            description = "float32 or float64, for the arithmetic and the result. Default: the matrix's.")
    @Nullable
    NumberType type;

    @Option(
            names = "--access",
            paramLabel = "NAME",
            order = 3,
            description = "How the vector is read: texture or loads. Default: whichever measures faster.")
    @Nullable
    VectorAccess access;

    @Override
    Result compute(Matrix matrix, CommandContext context, GraphRunner runner) throws IOException {
        boolean holdsFloats = matrix instanceof DenseMatrix dense && dense.values() instanceof Floats;
        boolean single = type == null ? holdsFloats : type == NumberType.FLOAT32;
        try (Doubles x = readVector(vector, context)) {
            return single
                    ? multiply(
                            MatrixProduct.ofFloats(matrix, context.device()),
                            rounded(x),
                            Floats.allocate(matrix.rows()),
                            context,
                            runner)
                    : multiply(
                            MatrixProduct.ofDoubles(matrix, context.device()),
                            x,
                            Doubles.allocate(matrix.rows()),
                            context,
                            runner);
        }
    }

    private <V extends Buffer> Result multiply(
            MatrixProduct<V> product, V x, V y, CommandContext context, GraphRunner runner) {
        try (product) {
            VectorAccess way = access != null ? access : product.fasterAccess(context.device(), x, y);
            runner.accept(Graph.of(product.task(x, y, way)));
            return new Result(
                    y,
                    (y instanceof Floats ? "float32" : "float64")
                            + (way == VectorAccess.TEXTURE ? ", read through a texture" : ", read with plain loads"));
        }
    }

    private static Floats rounded(Doubles values) {
        Floats floats = Floats.allocate(values.length());
        for (long i = 0; i < values.length(); i++) {
            floats.set(i, (float) values.get(i));
        }
        return floats;
    }
}
