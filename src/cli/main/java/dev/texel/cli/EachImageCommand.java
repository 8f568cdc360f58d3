package dev.texel.cli;

import dev.texel.io.Images;
import dev.texel.io.Picture;
import dev.texel.ops.Operation;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** A command that makes one image of each input. */
abstract class EachImageCommand extends ImageCommand {
    @Mixin
    FileOperands operands = new FileOperands();

    @Option(
            names = "--format",
            paramLabel = "ENDING",
            order = 62,
            description = "The kind of the files in an output folder, such as png. Default: each input's own.")
    @Nullable
    String format;

    @Option(
            names = "--jobs",
            paramLabel = "N",
            order = 63,
            description = "How many files are worked on, and held in memory, at once. Default: the cores, from 2 to 8.")
    int jobs = FileThreadPool.DEFAULT_COUNT;

    /** Makes the operation that the command applies to one picture. */
    interface OperationFactory {
        Operation create(Picture input);
    }

    /** Returns the factory. What all inputs share, such as a colour table, is read here, once. */
    abstract OperationFactory operationFactory(CommandContext context) throws IOException;

    /** Returns an input as the operation needs it. Its pixels may be changed in place. */
    Picture prepare(Picture input) {
        return input;
    }

    /** Corrects the alpha and colour profile that the result took from its input, and warns of what was lost. */
    Picture finish(Picture result, Picture input, Consumer<String> warnings) {
        return result;
    }

    @Override
    final void run(CommandContext context) throws IOException {
        UsageException.require(jobs >= 1, "--jobs must be at least 1");
        List<FileJob> plan = FileJob.plan(operands.inputs(), operands.output(), ending());
        OperationFactory factory = operationFactory(context);
        try (FileThreadPool threads = new FileThreadPool(jobs)) {
            List<CompletableFuture<FileJob>> results = threads.start(plan, job -> perform(job, factory, context));
            var _ = context.device(); // A missing device is reported here once, rather than for each file.
            awaitAll(plan, results, context.terminal());
        }
    }

    private FileJob perform(FileJob job, OperationFactory factory, CommandContext context) throws IOException {
        GraphRunner runner = context.newRunner();
        Picture result;
        try (Picture input = prepare(read(context, job.in()))) {
            result = input.withImage(runner.resultFor(job.out(), factory.create(input)));
            result = finish(result, input, warning -> context.terminal().warn(job.out() + ": " + warning));
        }
        try (Picture finished = result) {
            runner.save(finished, job.out());
        }
        return job;
    }

    private static void awaitAll(List<FileJob> plan, List<CompletableFuture<FileJob>> results, Terminal terminal) {
        int failures = 0;
        for (int i = 0; i < plan.size(); i++) {
            terminal.progress(i, plan.size());
            try {
                FileThreadPool.await(results.get(i));
            } catch (RuntimeException | OutOfMemoryError failure) {
                // The message of a failure to read or write names the file already.
                terminal.fail(
                        failure instanceof UncheckedIOException
                                ? ""
                                : plan.get(i).in() + ": ",
                        failure);
                failures++;
            }
        }
        terminal.progress(plan.size(), plan.size());
        if (failures > 0 && plan.size() > 1) {
            terminal.complain("%d of %d files failed".formatted(failures, plan.size()));
        }
    }

    private @Nullable String ending() {
        if (format == null) {
            return null;
        }
        String ending = format.replaceFirst("^\\.", "");
        UsageException.require(
                Images.extensions().contains(ending.toLowerCase(Locale.ROOT)),
                "--format must be one of %s, not %s".formatted(String.join(", ", Images.extensions()), format));
        return ending;
    }
}
