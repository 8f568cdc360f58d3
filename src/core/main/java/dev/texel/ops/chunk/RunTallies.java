package dev.texel.ops.chunk;

import dev.texel.data.Component;
import dev.texel.data.Double4;
import dev.texel.data.Format;
import dev.texel.data.Header;
import dev.texel.data.Size;
import dev.texel.data.Source;
import dev.texel.kernel.Kernel;
import dev.texel.ops.Axis;
import dev.texel.ops.Chunk;
import dev.texel.ops.ChunkExecutor;
import dev.texel.ops.Operation;

/**
 * Sums up a source on the device, in runs of pixels along x. The runs lie where they do whatever the chunks are, and
 * the host merges their tallies in a way that no order changes.
 */
public final class RunTallies {
    private static final int RUN = 256;
    private static final Format TALLY = new Format(Component.FLOAT64, 4);

    /** What has been learnt from some pixels. */
    public interface Tally {
        /** Adds a pixel, where this is the tally with a given number among those of a run. */
        Tally plus(Double4 pixel, int which);

        Double4 numbers();
    }

    /** Gives the tally of no pixels. */
    public interface Start extends Kernel {
        Tally tally();
    }

    /** Takes the tallies on the host, one at a time. */
    public interface Merger {
        void add(Double4 tally, int which);
    }

    private RunTallies() {}

    /** Makes {@code count} tallies of each run, and gives them all to the merger. */
    public static void run(String name, Source source, int count, Start start, ChunkExecutor executor, Merger merger) {
        Header header = source.header();
        Size size = header.size();
        Size runs = Dimensionality.sizeLike(size, Math.ceilDiv(size.width(), RUN) * count, size.height(), size.depth());
        Operation tallies = Operation.of(name, header.withFormat(TALLY).withSize(runs), chunk -> {
            Span wanted = Span.of(chunk.region(), Axis.X);
            int left = wanted.start() / count * RUN;
            int width = (int) Math.min((wanted.last() / count + 1L) * RUN, size.width()) - left;
            int skipped = wanted.start() % count;
            Chunk.Reader pixels = chunk.pixels(source, chunk.frame(), new Span(left, width).in(chunk.region(), Axis.X));
            return (index, y, z) -> {
                int first = (index + skipped) / count * RUN;
                int which = (index + skipped) % count;
                int end = first + Math.min(RUN, width - first);
                Tally tally = start.tally();
                for (int x = first; x < end; x++) {
                    tally = tally.plus(pixels.getDouble4(x, y, z), which);
                }
                return tally.numbers();
            };
        });
        executor.run(tallies, (_, region, chunk) -> {
            synchronized (tallies) {
                for (int z = 0; z < region.depth(); z++) {
                    for (int y = 0; y < region.height(); y++) {
                        for (int x = 0; x < region.width(); x++) {
                            merger.add(chunk.getDouble4(x, y, z), (region.x() + x) % count);
                        }
                    }
                }
            }
        });
    }
}
