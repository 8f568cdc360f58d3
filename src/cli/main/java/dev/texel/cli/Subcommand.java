package dev.texel.cli;

import java.io.IOException;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Option;

/** What all commands share: their help's layout, and how they fail. */
@Command(
        sortOptions = false,
        footerHeading = "%nExamples:%n",
        parameterListHeading = "%n",
        synopsisHeading = "%nUsage: ",
        descriptionHeading = "%n")
abstract class Subcommand {
    @Option(names = "--stack-trace", order = 98, description = "Show where a failure arose.")
    boolean stackTrace;

    @Option(
            names = {"-h", "--help"},
            usageHelp = true,
            order = 99,
            description = "Show this help.")
    boolean help;

    ResultWriter writer = new LocalWriter();

    /** Does the work. It fails by throwing, or by calling {@link Terminal#fail} if it can carry on. */
    abstract void run(Terminal terminal) throws IOException;

    final int execute(Terminal terminal) {
        if (stackTrace) {
            terminal.showStackTraces();
        }
        try {
            run(terminal);
        } catch (UsageException wrong) {
            throw wrong;
        } catch (IOException | RuntimeException | Error failure) {
            terminal.fail("", failure);
        }
        return terminal.hasFailed() ? ExitCode.SOFTWARE : ExitCode.OK;
    }
}
