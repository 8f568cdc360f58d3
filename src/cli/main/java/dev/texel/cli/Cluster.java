package dev.texel.cli;

import dev.texel.data.Header;
import dev.texel.data.Source;
import dev.texel.device.Filtering;
import dev.texel.io.FileOptions;
import dev.texel.ops.ValueRange;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.OptionalLong;
import java.util.function.Consumer;
import java.util.function.DoubleConsumer;

/**
 * Other processes that compute a command's results. Each gets a result's source from a {@link Replay}. This is for
 * {@code texel-spark}, and is no part of the library's API.
 */
public interface Cluster {
    /**
     * One pass over one result, and the options that say how to compute it.
     *
     * @param memory the budget, if the user gave one
     */
    record Order(
            Replay replay,
            String device,
            Filtering filtering,
            OptionalLong memory,
            boolean verify,
            DoubleConsumer progress,
            Consumer<String> warnings) {}

    /** What was written, and a few words on who computed it. */
    record Outcome(Header header, String remark) {}

    /** Throws an {@link IllegalArgumentException} if a worker could not be told to open this. It starts nothing. */
    void checkDevice(String name);

    /** Returns the ranges of the channels of the order's source, whose header this is. */
    List<ValueRange> measure(Order order, Header header) throws IOException;

    /** Writes the order's source, which this process has made too, as a store. */
    Outcome write(Order order, Source source, Path store, FileOptions options) throws IOException;

    /** Runs the command with this cluster, and returns its exit status. */
    default int run(String... args) {
        return Texel.run(Terminal.system(), new ClusterWriter(this, List.of(args)), args);
    }
}
