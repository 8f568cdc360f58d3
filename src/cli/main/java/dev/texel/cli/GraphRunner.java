package dev.texel.cli;

import dev.texel.data.Format;
import dev.texel.data.Image;
import dev.texel.data.Size;
import dev.texel.device.Verification;
import dev.texel.io.BadFileException;
import dev.texel.io.Images;
import dev.texel.io.Picture;
import dev.texel.kernel.Graph;
import dev.texel.ops.Operation;
import java.nio.file.Path;
import java.util.Collections;
import java.util.Set;
import java.util.WeakHashMap;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Runs the graphs that make one result, such as a picture's chunks, and verifies and prints them if that was asked. */
final class GraphRunner implements Consumer<Graph> {
    private final CommandContext context;
    private final DebugOptions debug;
    private final Set<Graph> seen = Collections.newSetFromMap(new WeakHashMap<>());
    private long compared;
    private @Nullable Verification worst;

    GraphRunner(CommandContext context, DebugOptions debug) {
        this.context = context;
        this.debug = debug;
    }

    @Override
    public void accept(Graph graph) {
        if (debug.printKernel && seen.add(graph)) {
            context.print(graph);
        }
        if (debug.verify) {
            recordOrFail(context.device().verify(graph));
        } else {
            context.device().run(graph);
        }
    }

    private void recordOrFail(Verification verification) {
        if (!verification.isWithinBound()) {
            throw new CommandFailedException(verification.toString());
        }
        compared += verification.compared();
        if (!verification.isIdentical()
                && (worst == null || verification.largestDifference() > worst.largestDifference())) {
            worst = verification;
        }
    }

    /** Returns an operation's result, once it is known that the file could hold it. */
    Image resultFor(Path file, Operation operation) throws BadFileException {
        Images.checkWritable(file, operation.format(), operation.size());
        requireWithinLimit(operation.size(), operation.format());
        Image result = operation.newImage();
        try {
            operation.run(result, context.device().limits(), this);
            return result;
        } catch (RuntimeException e) {
            result.close();
            throw e;
        }
    }

    /** A typing error in a scale or a matrix must not take all of the machine's memory. */
    private void requireWithinLimit(Size size, Format format) {
        double bytes = (double) size.width() * size.height() * size.depth() * format.pixelBytes();
        long limit = context.files().maxBytes();
        if (bytes > limit) {
            throw new CommandFailedException(
                    "a result of %s would take %,.0f bytes, but the size limit is %,d: raise it with --max-size"
                            .formatted(size, bytes, limit));
        }
    }

    /** Writes the result, and reports it. */
    void save(Picture result, Path file) throws BadFileException {
        Images.write(result, file, context.files());
        report("%s: %s, %s"
                .formatted(file, result.image().size(), result.image().format()));
    }

    /** Prints what was made, with the outcome of verifying it. */
    void report(String result) {
        context.terminal().say(debug.verify ? result + "; " + verdict() : result);
    }

    private String verdict() {
        return worst != null
                ? worst.toString()
                : "identical bits: %,d elements on %s match the reference"
                        .formatted(compared, context.device().name());
    }
}
