package dev.texel.cli;

import dev.texel.io.FileOptions;
import java.io.IOException;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

/** A command that reads files, runs kernels on them, and writes the results. */
abstract class KernelCommand extends Subcommand {
    @Spec
    CommandSpec spec = CommandSpec.create();

    @Mixin
    DeviceOptions device = new DeviceOptions();

    @Mixin
    DebugOptions debug = new DebugOptions();

    @Mixin
    Destination destination = new Destination();

    @Option(
            names = "--max-size",
            paramLabel = "BYTES",
            order = 70,
            converter = OptionValues.ByteCount.class,
            description = "The most that an input or a result may take if it must be held whole, as a PNG must. "
                    + "Default: 16G.")
    long maxBytes = FileOptions.defaults().maxBytes();

    /** What is left to do once the outputs are known to be free. */
    interface Plan {
        void run(CommandContext context) throws IOException;
    }

    /** Finds the outputs, and checks them with {@link #destination}. No pixel has been read, and no device opened. */
    abstract Plan plan(Terminal terminal) throws IOException;

    /** Throws {@link UsageException} if the options do not go together. Nothing has been opened yet. */
    void checkOptions() {}

    FileOptions fileOptions() {
        return destination.applyTo(FileOptions.defaults().withMaxBytes(maxBytes));
    }

    @Override
    final void run(Terminal terminal) throws IOException {
        checkOptions();
        FileOptions files = UsageException.check(this::fileOptions).withWarnings(terminal::warn);
        Plan plan = plan(terminal);
        try (CommandContext context =
                new CommandContext(terminal, writer, device, debug, files, JobDescription.of(spec))) {
            plan.run(context);
        }
    }
}
