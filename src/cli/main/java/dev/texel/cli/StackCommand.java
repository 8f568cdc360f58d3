package dev.texel.cli;

import dev.texel.data.Component;
import dev.texel.data.Image;
import dev.texel.io.Picture;
import dev.texel.ops.ImageStack;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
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

    @Option(
            names = "--type",
            paramLabel = "NAME",
            order = 3,
            description =
                    "The result's type, with the numbers unscaled: " + ConvertCommand.TYPES + ". Default: the inputs'.")
    @Nullable
    Component type;

    @Override
    void checkOptions() {
        UsageException.require(!(mean && sum), "give either --mean or --sum");
    }

    @Override
    void run(CommandContext context) throws IOException {
        Path out = Path.of(operands.output());
        List<Path> frames = frames(operands.inputs(), out);
        refuseToReplaceAFrame(frames, out);
        List<Picture> pictures = readAll(context, frames);
        Picture first = pictures.getFirst();
        List<Image> images = pictures.stream().map(Picture::image).toList();
        ImageStack stack = (sum ? ImageStack.sum(images) : ImageStack.mean(images)).withAlpha(first.alpha());

        GraphRunner runner = context.newRunner();
        Image result = runner.resultFor(out, type == null ? stack : stack.withComponent(type));
        ComponentRange range = new ComponentRange(result.format().component());
        if ((sum || type != null) && HostPixels.anyValue(result, first.alpha(), range::isAtLimit)) {
            context.terminal()
                    .warn("%s: some values reach the limit of %s: ask for a wider --type".formatted(out, range));
        }
        runner.save(first.withImage(result), out);
    }

    /** A folder may hold the result of an earlier run, which is skipped unless it is also given as an input. */
    private static List<Path> frames(List<Path> inputs, Path out) {
        List<Path> frames = FileJob.files(inputs).stream()
                .filter(file -> inputs.contains(file) || !isSameFile(file, out))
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

    /** With OUT forgotten, {@code stack frame*.tif} would write over the last frame. */
    private static void refuseToReplaceAFrame(List<Path> inputs, Path out) {
        boolean continuesTheSeries = !inputs.contains(out)
                && inputs.stream().map(StackCommand::unnumbered).anyMatch(unnumbered(out)::equals);
        UsageException.require(
                !(continuesTheSeries && Files.exists(out)),
                "OUT seems to be missing, since %s is named like the frames: add OUT, or delete that file first"
                        .formatted(out));
    }

    private static String unnumbered(Path file) {
        return file.toString().replaceAll("\\d+", "0");
    }

    private List<Picture> readAll(CommandContext context, List<Path> files) {
        List<Picture> pictures = new ArrayList<>();
        try (FileThreadPool threads = new FileThreadPool(FileThreadPool.DEFAULT_COUNT)) {
            for (var reading : threads.start(files, file -> read(context, file))) {
                context.terminal().progress(pictures.size(), files.size());
                Path file = files.get(pictures.size());
                pictures.add(FileThreadPool.await(reading));
                requireAlike(file, pictures.getLast(), files.getFirst(), pictures.getFirst());
            }
        } finally {
            context.terminal().progress(files.size(), files.size());
        }
        return pictures;
    }

    private static void requireAlike(Path file, Picture picture, Path firstFile, Picture first) {
        if (!describe(picture).equals(describe(first))) {
            throw new CommandFailedException("%s is %s, but %s is %s: convert or resize it to match"
                    .formatted(file, describe(picture), firstFile, describe(first)));
        }
    }

    private static String describe(Picture picture) {
        return picture.image().size() + ", " + picture.image().format();
    }
}
