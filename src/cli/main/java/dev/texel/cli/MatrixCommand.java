package dev.texel.cli;

import dev.texel.data.Buffer;
import dev.texel.data.Doubles;
import dev.texel.data.Matrix;
import dev.texel.io.FileOptions;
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

    /** A vector, and a few words for the user on how it was computed. */
    record Result(Buffer vector, String summary) {}

    abstract Result compute(Matrix matrix, CommandContext context, GraphRunner runner) throws IOException;

    @Override
    final Plan plan(Terminal terminal) throws IOException {
        device.requireOne();
        if (Destination.isSamePlace(out, in)) {
            throw new CommandFailedException(out + ": the result cannot replace the matrix: give it another name");
        }
        destination.checkVector(out);
        return this::run;
    }

    /** Reads a vector. A warning tells that its file holds more than the numbers, so the result may not replace it. */
    final Doubles readVector(Path file, CommandContext context) throws IOException {
        FileOptions options = context.files();
        if (Destination.isSamePlace(out, file)) {
            options = options.withWarnings(warning -> {
                throw new CommandFailedException(warning + ", so the result cannot replace it: give it another name");
            });
        }
        return Vectors.read(file, options);
    }

    private void run(CommandContext context) throws IOException {
        try (Matrix matrix = Matrices.read(in, context.files())) {
            GraphRunner runner = context.newRunner();
            Result result = compute(matrix, context, runner);
            try (Buffer vector = result.vector()) {
                Vectors.write(vector, out, context.files());
                runner.report("%s: %,d elements, %s".formatted(out, vector.length(), result.summary()));
            }
        }
    }
}
