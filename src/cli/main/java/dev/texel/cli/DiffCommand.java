package dev.texel.cli;

import dev.texel.data.Header;
import dev.texel.data.Source;
import dev.texel.ops.Difference;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "diff",
        header = "Prints how many pixels of two images differ, and by how much.",
        description = "It compares values, and NaN equals NaN. Differences alone are no failure: see --tolerance.",
        footer = {"  texel diff a.png b.png", "  texel diff expected.tif actual.tif where.tif --tolerance 1"})
final class DiffCommand extends ImageCommand {
    @Parameters(index = "0", paramLabel = "A", description = "An image.")
    Path a;

    @Parameters(index = "1", paramLabel = "B", description = "An image of the same size and channels.")
    Path b;

    @Parameters(
            index = "2",
            paramLabel = "OUT",
            arity = "0..1",
            description = "Where to write the absolute differences.")
    @Nullable
    Path out;

    @Option(
            names = "--tolerance",
            paramLabel = "T",
            order = 1,
            converter = OptionValues.Finite.class,
            description = "Exit with 1 if any difference is above this.")
    double tolerance = Double.POSITIVE_INFINITY;

    @Override
    void checkOptions() {
        super.checkOptions();
        UsageException.require(tolerance >= 0, "--tolerance cannot be negative");
    }

    @Override
    Plan plan(Terminal terminal) throws IOException {
        if (out != null) {
            destination.checkImage(out);
        }
        return this::run;
    }

    private void run(CommandContext context) throws IOException {
        Difference difference = Difference.between(open(a, context), open(b, context));
        Header header = difference.header();
        if (out != null) {
            context.checkOutput(out, header);
        }
        int passes = out == null ? 1 : 2;
        try (Progress progress = new Progress(context.terminal(), 1);
                MemoryBudget.Share share = new MemoryBudget(memory, 1).all()) {
            GraphRunner measuring = context.newRunner();
            Difference.Summary found =
                    difference.summarize(measuring.executor(share, Progress.pass(progress.of(0), 0, passes)));
            measuring.report("%,d of %,d pixels differ; largest %s, mean %s, root mean square %s"
                    .formatted(
                            found.differing(),
                            header.size().count() * header.frames(),
                            OptionValues.brief(found.largest()),
                            OptionValues.brief(found.mean()),
                            OptionValues.brief(found.rootMeanSquare())));
            if (out != null) {
                new ResultFile(
                                context,
                                out,
                                List.of(InputPaths.of(a), InputPaths.of(b)),
                                Progress.pass(progress.of(0), 1, passes))
                        .write(difference.picture(), share);
            }
            if (found.largest() > tolerance) {
                throw new CommandFailedException("the largest difference, %s, is above the tolerance %s"
                        .formatted(OptionValues.brief(found.largest()), OptionValues.brief(tolerance)));
            }
        }
    }

    private Source open(Path path, CommandContext context) throws IOException {
        InputPaths paths = new InputPaths(List.of(path), reading.sequence && FolderScan.isFolder(path));
        OpenInput input = reading.open(paths, context.files(), Optional.ofNullable(out));
        context.keep(input.file());
        return input.source();
    }
}
