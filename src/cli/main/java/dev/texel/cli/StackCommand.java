package dev.texel.cli;

import dev.texel.data.Image;
import dev.texel.data.Source;
import dev.texel.ops.ImageStack;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
        name = "stack",
        header = "Takes the mean or the sum of images of one size and format.",
        footer = {"  texel stack frames/ mean.tif", "  texel stack a.png b.png c.png total.tif --sum --type uint32"})
final class StackCommand extends ImageCommand {
    @Mixin
    FileOperands operands = new FileOperands();

    @Option(names = "--mean", order = 1, description = "Take the mean. This is the default.")
    boolean mean;

    @Option(names = "--sum", order = 2, description = "Take the sum, which saturates in an integer type.")
    boolean sum;

    @Mixin
    TypeOption type = new TypeOption();

    @Override
    void checkOptions() {
        super.checkOptions();
        UsageException.require(!(mean && sum), "give either --mean or --sum");
    }

    @Override
    void run(CommandContext context) throws IOException {
        Path out = Path.of(operands.output());
        List<InputPaths> frames = frames(operands.inputs(), out, context.terminal());
        FileOperands.refuseToReplaceAFrame(
                frames.stream().flatMap(it -> it.paths().stream()).toList(), out);
        List<OpenInput> inputs = new ArrayList<>();
        for (InputPaths frame : frames) {
            inputs.add(reading.open(frame, context.files(), Optional.of(out)));
            context.keep(inputs.getLast().file());
        }
        List<Source> sources = inputs.stream().map(OpenInput::source).toList();
        ImageStack stack = stack(sources); // This names a file that does not match, before any is decoded.

        double bytes = sources.stream()
                .mapToDouble(it -> MemoryBudget.bytesOf(it.header()))
                .sum();
        boolean fits = bytes <= memory / 2.0;
        if (fits) {
            stack = stack(readAll(sources, context));
        }
        ResultFile file = new ResultFile(context, out);
        Source result =
                type.apply(stack, stack::withComponent, sources.getFirst().header(), sum ? sources.size() : 1, file);
        try (Progress progress = new Progress(context.terminal(), 1);
                MemoryBudget.Share share = new MemoryBudget(fits ? memory - (long) bytes : memory, 1).all()) {
            file.write(inputs.getFirst().restore(result), share, progress.of(0));
        }
    }

    private ImageStack stack(List<? extends Source> sources) {
        return sum ? ImageStack.sum(sources) : ImageStack.mean(sources);
    }

    /** A folder may hold the result of an earlier run, which is skipped unless it is also given as an input. */
    private List<InputPaths> frames(List<Path> inputs, Path out, Terminal terminal) {
        List<InputPaths> frames = reading.find(inputs, terminal).stream()
                .filter(frame -> !isSameFile(frame.name(), out) || inputs.contains(frame.name()))
                .toList();
        UsageException.require(!frames.isEmpty(), "the folder holds no image but OUT");
        return frames;
    }

    private static boolean isSameFile(Path file, Path other) {
        try {
            return Files.isSameFile(file, other);
        } catch (IOException _) {
            return false; // one does not exist, or will fail when it is used
        }
    }

    /** Where the budget has room for all frames, each is decoded once, and on all cores. */
    private List<Image> readAll(List<Source> sources, CommandContext context) {
        MemoryBudget budget = new MemoryBudget(Math.max(memory / 2, 1), FileThreadPool.DEFAULT_COUNT);
        try (Progress progress = new Progress(context.terminal(), sources.size());
                FileThreadPool threads = new FileThreadPool(FileThreadPool.DEFAULT_COUNT)) {
            var images =
                    threads.start(IntStream.range(0, sources.size()).boxed().toList(), i -> {
                        Source source = sources.get(i);
                        try (MemoryBudget.Share share = budget.admit(source.header(), source.header())) {
                            return context.newRunner()
                                    .executor(share, progress.of(i))
                                    .compute(source);
                        } finally {
                            progress.finish(i);
                        }
                    });
            return images.stream().map(FileThreadPool::await).toList();
        }
    }
}
