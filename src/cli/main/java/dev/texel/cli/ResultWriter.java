package dev.texel.cli;

import dev.texel.data.Header;
import dev.texel.data.Source;
import dev.texel.device.DeviceGroup;
import dev.texel.io.FileOptions;
import dev.texel.ops.ValueRange;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.function.DoubleConsumer;
import picocli.CommandLine.ParseResult;

/** Computes the images that a command makes: in this process, on a {@link Cluster}, or as one of that one's workers. */
interface ResultWriter {
    /** A pass over one result's data, which reports its own progress from 0 to 1. */
    record Pass(
            GraphRunner runner,
            Terminal terminal,
            List<InputPaths> inputs,
            Path file,
            FileOptions options,
            MemoryBudget.Share share,
            DoubleConsumer progress) {}

    /** What was written, and a remark for the end of its line, which may be empty. */
    record Written(Header header, String remark) {}

    /** Sees the command before it runs, and throws {@link UsageException} if it cannot serve it. */
    default void admit(Subcommand command, ParseResult parsed) {}

    /** Returns a worker's one result, whose inputs the driver has found and whose output it has checked. */
    default Optional<Replay> assignment() {
        return Optional.empty();
    }

    /** Opens the devices of this process. */
    DeviceGroup open(DeviceOptions choice, Terminal terminal);

    /** Measures what is to be written. It first checks the output, so that a wrong name costs no pass. */
    List<ValueRange> measure(Source numbers, Pass pass) throws IOException;

    Written write(Source result, Pass pass) throws IOException;
}
