package dev.texel.cli;

import dev.texel.data.Buffer;
import dev.texel.data.Matrix;
import dev.texel.io.Matrices;
import dev.texel.io.Vectors;
import java.io.IOException;
import java.nio.file.Path;
import picocli.CommandLine.Parameters;

/** A command that makes a vector from a matrix. */
abstract class MatrixCommand extends KernelCommand {
    @Parameters(index = "0", paramLabel = "MATRIX", description = "Matrix Market, sparse or dense, or .npy.")
    Path in;

    @Parameters(index = "1", paramLabel = "OUT", description = "The vector: .npy, .mtx, or text under any other name.")
    Path out;

    /** A vector, and a few words on how it came about. */
    record Result(Buffer vector, String account) {}

    abstract Result compute(Matrix matrix, Session session, Computation computation) throws IOException;

    @Override
    final void run(Session session) throws IOException {
        Vectors.checkWritable(out);
        try (Matrix matrix = Matrices.read(in, session.files())) {
            Computation computation = session.compute();
            Result result = compute(matrix, session, computation);
            try (Buffer vector = result.vector()) {
                Vectors.write(vector, out);
                computation.report("%s: %,d elements, %s".formatted(out, vector.length(), result.account()));
            }
        }
    }
}
