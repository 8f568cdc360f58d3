package dev.texel.cli;

import dev.texel.data.Source;
import java.io.IOException;
import java.io.Serializable;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Consumer;

/**
 * How a worker of a {@link Cluster} gets a source: by running the same command for one result, up to the pass that would
 * read it. Paths are not serializable, so whoever sends this must see to them.
 *
 * @param folder where the command was started
 * @param inputs as the driver found them. A folder may hold more by now, such as the results
 */
public record Replay(List<String> args, Path folder, List<InputPaths> inputs, Path output, Stop stop)
        implements Serializable {
    /** The passes over a result. */
    public enum Stop {
        MEASURING,
        WRITING
    }

    /** A command that has been halted, with its inputs open. Closing it ends the command. */
    public interface Halted extends AutoCloseable {
        Source source();

        @Override
        void close();
    }

    /** Runs the command until it has the source, or throws what it complained of. Its inputs may warn later too. */
    public Halted run(Consumer<String> warnings) throws IOException {
        return new ReplayWriter(this).start(warnings);
    }
}
