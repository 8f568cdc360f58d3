package dev.texel.cli;

import dev.texel.data.Header;
import dev.texel.data.Image;
import dev.texel.data.Region;
import dev.texel.data.Size;
import dev.texel.data.Source;
import dev.texel.io.BadFileException;
import dev.texel.ops.ImageStack;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;

/**
 * The inputs of a stack. Where half of the budget holds them all, each is decoded once, on all cores, and closed.
 * Otherwise they are read when the stack asks for them.
 *
 * @param heldBytes how much of the budget they take
 * @param first says how the result is to be marked; its file may be closed
 */
record StackFrames(List<? extends Source> sources, long heldBytes, OpenInput first) {
    /** A process may have as few as 256 files open. */
    private static final int MOST_OPEN_PICTURES = 64;

    /** A picture that is open only while it is read. Volumes stay open, since opening some means unpacking them. */
    private record Reopened(InputPaths paths, Opener opener, Header header, Size blockSize) implements Source {
        @Override
        public void read(int frame, Region region, Image target) {
            try (OpenInput input = opener.open(paths)) {
                input.source().read(frame, region, target);
            } catch (BadFileException e) {
                throw new UncheckedIOException(e.getMessage(), e);
            }
        }
    }

    /** Opens one of the inputs. */
    interface Opener {
        OpenInput open(InputPaths paths) throws BadFileException;
    }

    static StackFrames open(List<InputPaths> paths, Opener opener, Path out, long memory, CommandContext context)
            throws BadFileException {
        List<OpenInput> seen = new ArrayList<>();
        for (InputPaths frame : paths) {
            try (OpenInput input = opener.open(frame)) {
                seen.add(input);
            }
        }
        List<Source> closed = seen.stream().map(OpenInput::source).toList();
        Header result =
                ImageStack.sum(closed).header(); // This names a file that does not match, before any is decoded.
        for (OpenInput input : seen) {
            input.file().checkReplaceableBy(out, result);
        }

        double bytes = closed.stream().mapToDouble(it -> it.header().bytes()).sum();
        if (bytes <= memory / 2.0) {
            return new StackFrames(readAll(paths, opener, memory / 2, context), (long) bytes, seen.getFirst());
        }
        List<Source> sources = new ArrayList<>();
        for (int i = 0; i < paths.size(); i++) {
            Source known = closed.get(i);
            if (paths.size() > MOST_OPEN_PICTURES
                    && known.header().stackedSize().depth() == 1) {
                sources.add(new Reopened(paths.get(i), opener, known.header(), known.blockSize()));
            } else {
                OpenInput input = opener.open(paths.get(i));
                context.keep(input.file());
                sources.add(input.source());
            }
        }
        return new StackFrames(sources, 0, seen.getFirst());
    }

    private static List<Image> readAll(List<InputPaths> paths, Opener opener, long memory, CommandContext context) {
        MemoryBudget budget = new MemoryBudget(memory, FileThreadPool.DEFAULT_COUNT);
        try (Progress progress = new Progress(context.terminal(), paths.size());
                FileThreadPool threads = new FileThreadPool(FileThreadPool.DEFAULT_COUNT)) {
            var images = threads.start(IntStream.range(0, paths.size()).boxed().toList(), i -> {
                try (OpenInput input = opener.open(paths.get(i));
                        MemoryBudget.Share share = budget.admit(
                                input.file().header(), input.source().header())) {
                    return context.newRunner().executor(share, progress.of(i)).compute(input.source());
                } finally {
                    progress.finish(i);
                }
            });
            return images.stream().map(FileThreadPool::await).toList();
        }
    }
}
