package dev.texel.cli;

import dev.texel.data.Source;
import dev.texel.device.DeviceException;
import dev.texel.io.Images;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.function.DoubleConsumer;
import java.util.stream.IntStream;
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
            description = "The most files that are worked on at once, where --memory allows. Default: the cores.")
    int jobs = FileThreadPool.DEFAULT_COUNT;

    /** Makes the result of one input. It computes only what cannot wait until that is written. */
    interface OperationFactory {
        Source create(Source input, ResultFile file);
    }

    /** Returns the factory. What all inputs share, such as a colour table, is read here, once. */
    abstract OperationFactory operationFactory(CommandContext context) throws IOException;

    @Override
    void checkOptions() {
        super.checkOptions();
        UsageException.require(jobs >= 1, "--jobs must be at least 1");
    }

    /** Throws {@link UsageException} if it is not clear what the operands stand for. A cluster's workers are told. */
    void checkInputs() throws IOException {}

    @Override
    final Plan plan(Terminal terminal) throws IOException {
        Optional<FileJob> assigned =
                writer.assignment().map(replay -> new FileJob(replay.inputs().getFirst(), replay.output()));
        if (assigned.isPresent()) {
            return context -> run(List.of(assigned.get()), context);
        }
        checkInputs();
        List<FileJob> plan = FileJob.plan(operands, reading, destination, ending(), terminal);
        return context -> run(plan, context);
    }

    private void run(List<FileJob> plan, CommandContext context) throws IOException {
        OperationFactory factory = operationFactory(context);
        int atOnce = Math.clamp(plan.size(), 1, jobs);
        MemoryBudget budget = new MemoryBudget(memory, atOnce);
        try (Progress progress = new Progress(context.terminal(), plan.size());
                FileThreadPool threads = new FileThreadPool(atOnce)) {
            var results = threads.start(IntStream.range(0, plan.size()).boxed().toList(), i -> {
                try {
                    perform(plan.get(i), factory, context, budget, progress.of(i));
                    return i;
                } finally {
                    progress.finish(i);
                }
            });
            var _ = context.device(); // A missing device is reported here once, rather than for each file.
            awaitAll(plan, results, context.terminal());
        }
    }

    private void perform(
            FileJob job, OperationFactory factory, CommandContext context, MemoryBudget budget, DoubleConsumer progress)
            throws IOException {
        context.checkInterruption();
        try (OpenInput input = reading.open(job.in(), context.files(), Optional.of(job.out()))) {
            ResultFile file = new ResultFile(context, job.out(), List.of(job.in()), progress);
            Source result = input.restore(factory.create(input.source(), file));
            input.file().checkReplaceableBy(job.out(), result.header());
            try (MemoryBudget.Share share = budget.admit(input.source().header(), result.header())) {
                file.write(result, share);
            }
        }
    }

    private static void awaitAll(List<FileJob> plan, List<CompletableFuture<Integer>> results, Terminal terminal) {
        int failures = 0;
        DeviceException loss = null;
        for (int i = 0; i < plan.size(); i++) {
            try {
                FileThreadPool.await(results.get(i));
            } catch (RuntimeException | OutOfMemoryError failure) {
                failures++;
                if (failure instanceof DeviceException fault && fault.isFatal()) {
                    loss = fault;
                } else {
                    // The message of a failure to read or write names the file already.
                    String name = failure instanceof UncheckedIOException
                            ? ""
                            : plan.get(i).in().name() + ": ";
                    terminal.fail(name, failure);
                }
            }
        }
        if (loss != null) {
            // It is thrown, so that a failure to close the lost device is not reported as well.
            String count = "stopped with %d of %d files not written: ".formatted(failures, plan.size());
            throw plan.size() == 1 ? loss : new CommandFailedException(count + loss.getMessage(), loss);
        }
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
