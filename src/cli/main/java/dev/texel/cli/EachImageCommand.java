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
    int jobs = Workers.DEFAULT_COUNT;

    /** What the command does to one picture. */
    interface Recipe {
        Operation operation(Picture input);
    }

    /** Returns the recipe, with whatever it needs for every input read once. */
    abstract Recipe recipe(Session session) throws IOException;

    /** Returns an input as the recipe wants it. Its pixels may be changed in place. */
    Picture prepare(Picture input) {
        return input;
    }

    /** Mends what the result, which has its input's alpha and colour profile, says of itself, and warns of what it lost. */
    Picture finish(Picture result, Picture input, Consumer<String> warnings) {
        return result;
    }

    @Override
    final void run(Session session) throws IOException {
        UsageException.require(jobs >= 1, "--jobs must be at least 1");
        List<FileJob> plan = FileJob.plan(operands.inputs(), operands.output(), ending());
        Recipe recipe = recipe(session);
        try (Workers workers = new Workers(jobs)) {
            List<CompletableFuture<FileJob>> results = workers.start(plan, job -> perform(job, recipe, session));
            var _ = session.device(); // With no device every job fails, and once is enough to say so.
            awaitAll(plan, results, session.terminal());
        }
    }

    private FileJob perform(FileJob job, Recipe recipe, Session session) throws IOException {
        Computation computation = session.compute();
        Picture result;
        try (Picture input = prepare(read(session, job.in()))) {
            result = input.withImage(computation.resultFor(job.out(), recipe.operation(input)));
            result = finish(result, input, warning -> session.terminal().warn(job.out() + ": " + warning));
        }
        try (Picture finished = result) {
            computation.save(finished, job.out());
        }
        return job;
    }

    private static void awaitAll(List<FileJob> plan, List<CompletableFuture<FileJob>> results, Terminal terminal) {
        int failures = 0;
        for (int i = 0; i < plan.size(); i++) {
            terminal.progress(i, plan.size());
            try {
                Workers.await(results.get(i));
            } catch (RuntimeException | OutOfMemoryError failure) {
                // A file's own failure names it already.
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
