package dev.texel.cli;

import dev.texel.data.Source;
import dev.texel.io.BadFileException;
import dev.texel.io.FileOptions;
import dev.texel.io.Images;
import dev.texel.ops.ImageStack;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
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
    Plan plan(Terminal terminal) throws IOException {
        Optional<Replay> assigned = writer.assignment();
        if (assigned.isPresent()) {
            return context -> run(assigned.get().inputs(), assigned.get().output(), context);
        }
        List<Path> inputs = operands.inputs();
        Path out = WorkingFolder.resolve(operands.output());
        if (inputs.stream().anyMatch(input -> Destination.isSamePlace(out, input))) {
            // A wildcard names the result of an earlier run too, which would be counted again.
            throw new CommandFailedException(out + ": a stack cannot replace its input: "
                    + "name another output, or leave this file out of the inputs");
        }
        destination.checkImage(out);
        return context -> run(frames(inputs, out, context), out, context);
    }

    private void run(List<InputPaths> frames, Path out, CommandContext context) throws IOException {
        // Each file is opened twice, and its warnings are given once.
        Set<String> said = ConcurrentHashMap.newKeySet();
        FileOptions options = context.files().withWarnings(warning -> {
            if (said.add(warning)) {
                context.terminal().warn(warning);
            }
        });
        StackFrames inputs =
                StackFrames.open(frames, frame -> reading.open(frame, options, Optional.of(out)), out, memory, context);

        List<? extends Source> sources = inputs.sources();
        ImageStack stack = sum ? ImageStack.sum(sources) : ImageStack.mean(sources);
        try (Progress progress = new Progress(context.terminal(), 1);
                MemoryBudget.Share share = new MemoryBudget(memory - inputs.heldBytes(), 1).all()) {
            ResultFile file = new ResultFile(context, out, frames, progress.of(0));
            Source result = type.apply(
                    stack, stack::withComponent, sources.getFirst().header(), sum ? sources.size() : 1, file);
            file.write(inputs.first().restore(result), share);
        }
    }

    /** A folder may hold the result of an earlier run, which is skipped. */
    private List<InputPaths> frames(List<Path> inputs, Path out, CommandContext context) {
        List<InputPaths> found = reading.find(inputs, context.terminal());
        List<InputPaths> frames = found.stream()
                .filter(frame -> !Destination.isSamePlace(out, frame.name()))
                .toList();
        UsageException.require(!frames.isEmpty(), "the folder holds no image but OUT");
        if (frames.size() < found.size()) {
            protect(out, context);
        }
        return frames;
    }

    /** What is skipped may be no earlier result, but one of the folder's images with more pages. */
    private static void protect(Path skipped, CommandContext context) {
        try {
            // It is closed at once, since some systems cannot replace a file that is open.
            context.keep(Images.open(skipped, context.files().withWarnings(_ -> {})))
                    .close();
        } catch (BadFileException _) {
            // An empty or broken file has no pages to lose.
        }
    }
}
