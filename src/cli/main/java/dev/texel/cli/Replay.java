package dev.texel.cli;

import dev.texel.data.Source;
import java.io.IOException;
import java.io.Serializable;
import java.nio.file.Path;
import java.util.List;

/**
 * How a worker of a {@link Cluster} gets a source: by running the same command, up to the pass that would read it.
 *
 * @param folder where the command was started. It is not serializable, so whoever sends this must see to it
 * @param output the name of the one result that is wanted, without its folder
 */
public record Replay(List<String> args, Path folder, String output, Stop stop) implements Serializable {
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

    /** Runs the command until it has the source, or throws what it complained of. */
    public Halted run() throws IOException {
        return new ReplayWriter(this).start();
    }
}
