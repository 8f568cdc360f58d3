package dev.texel.cli;

import dev.texel.data.Component;
import dev.texel.data.Format;
import dev.texel.data.Geometry;
import dev.texel.data.Header;
import dev.texel.data.Source;
import dev.texel.io.BadFileException;
import dev.texel.io.FileOptions;
import dev.texel.io.Images;
import dev.texel.ops.ChunkExecutor;
import dev.texel.ops.Colours;
import dev.texel.ops.Scaling;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.function.DoubleConsumer;
import java.util.stream.Collectors;

/** One image that a command writes, with what is to be said of it once it is there. */
final class ResultFile {
    private final CommandContext context;
    private final Path file;
    private final List<InputPaths> inputs;
    private final DoubleConsumer progress;
    private final GraphRunner runner;
    private final List<String> notes = new ArrayList<>();
    private final List<String> warnings = new ArrayList<>();
    private Optional<ClippingCheck> clipping = Optional.empty();

    /** @param inputs the operands that this result is made from */
    ResultFile(CommandContext context, Path file, List<InputPaths> inputs, DoubleConsumer progress) {
        this.progress = progress;
        this.runner = context.newRunner();
        this.inputs = inputs;
        this.context = context;
        this.file = file;
    }

    Path path() {
        return file;
    }

    /** Says something before the work, so that the user can stop it. */
    void announce(String text) {
        var _ = context.device(); // It is named before any result is.
        context.terminal().say(file + ": " + text);
    }

    void note(String note) {
        notes.add(note);
    }

    void warn(String warning) {
        warnings.add(warning);
    }

    /** Has values measured before they are written. That is a further pass, so it is left out if none can clip. */
    void check(ClippingCheck check) {
        clipping = Optional.of(check).filter(ClippingCheck::isPossible);
    }

    /** Tells whether this file would turn a result's calibrated numbers into floats. */
    boolean appliesCalibration(Source result) {
        try {
            return Images.appliesCalibration(file, result.header());
        } catch (BadFileException e) {
            throw new UncheckedIOException(e.getMessage(), e);
        }
    }

    /** Returns values in a type that the user chose, and has them checked for clipping. */
    Source narrow(Source values, Component type) {
        check(ClippingCheck.ofConversion(values, type, 1));
        return Colours.convert(values, new Format(type, values.header().format().channels()), Scaling.KEEP_VALUES);
    }

    /** Throws if a result could not be written, so that long work before {@link #write} is not in vain. */
    void checkWritable(Header result) {
        try {
            if (Images.isStore(file)) {
                Images.checkWritable(file, context.files());
            } else {
                Images.checkWritable(file, result.format(), result.stackedSize());
            }
        } catch (BadFileException e) {
            throw new UncheckedIOException(e.getMessage(), e);
        }
    }

    /** Returns an executor for what must be computed before {@link #write}. Its verdict and its progress are the result's. */
    ChunkExecutor executor(long memory) {
        return runner.executor(new MemoryBudget(memory, 1).all(), progress);
    }

    /** Computes the result, writes it, and reports it. */
    void write(Source result, MemoryBudget.Share share) throws IOException {
        context.checkOutput(file, result.header());
        FileOptions options = context.filesFor(
                file, inputs.stream().flatMap(input -> input.paths().stream()).toList());
        if (clipping.isPresent()) {
            var measuring = new ResultWriter.Pass(
                    runner, context.terminal(), inputs, file, options, share, Progress.pass(progress, 0, 2));
            clipping.get()
                    .warning(context.writer().measure(clipping.get().numbers(), measuring))
                    .ifPresent(warnings::add);
        }
        DoubleConsumer writing = clipping.isPresent() ? Progress.pass(progress, 1, 2) : progress;
        var pass = new ResultWriter.Pass(runner, context.terminal(), inputs, file, options, share, writing);
        ResultWriter.Written written = context.writer().write(result, pass);

        warnings.forEach(warning -> context.terminal().warn(file + ": " + warning));
        var _ = context.device(); // It is named before any result is.
        String remark = written.remark().isEmpty() ? "" : "; " + written.remark();
        context.terminal().say(file + ": " + written.header() + voxelSize(written.header()) + remark);
        notes.forEach(note -> context.terminal().say(file + ": " + note));
    }

    private static String voxelSize(Header header) {
        boolean guessesZ = header.geometry().filter(Geometry::guessesZ).isPresent();
        int axes = guessesZ ? 2 : Math.max(header.size().dimensions(), 2);
        return header.geometry()
                .filter(VoxelSize::isMeasured)
                .map(geometry -> Arrays.stream(geometry.spacing(), 0, axes)
                        .mapToObj(OptionValues::brief)
                        .collect(Collectors.joining(" x ", ", voxel size ", " " + geometry.unit())))
                .orElse("");
    }
}
