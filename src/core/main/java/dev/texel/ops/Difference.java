package dev.texel.ops;

import dev.texel.data.Bits4;
import dev.texel.data.Component;
import dev.texel.data.Double4;
import dev.texel.data.Format;
import dev.texel.data.Image;
import dev.texel.data.Region;
import dev.texel.data.Size;
import dev.texel.device.Device;
import dev.texel.device.Limits;
import dev.texel.kernel.Graph;
import dev.texel.kernel.Task;
import dev.texel.ops.chunk.Chunk;
import dev.texel.ops.chunk.Dimensionality;
import java.util.function.Consumer;

/**
 * How far apart the stored numbers of two images are. Its result is their absolute difference, in their format, or in
 * float64 if their types differ. NaN equals NaN, and is infinitely far from any number.
 *
 * {@snippet :
 * Difference difference = Difference.between(Image.of(Format.RGB8, 640, 480), Image.of(Format.RGB8, 640, 480));
 * try (Device device = Device.best()) {
 *     boolean same = difference.summarize(device).differing() == 0;
 * }
 * }
 */
public final class Difference extends Operation {
    /**
     * The device tallies runs of this many pixels of a row, and the host adds the tallies in a fixed order, so chunks
     * change no bit.
     */
    private static final int RUN = 256;

    private static final Format TALLY = new Format(Component.FLOAT64, 4);

    private final Pair pair;

    /**
     * The differences in four numbers. The last three are taken over all channels of all pixels.
     *
     * {@snippet :
     * double peakSignalToNoise = 20 * Math.log10(255 / new Difference.Summary(10, 3, 0.5, 0.9).rootMeanSquare());
     * }
     *
     * @param differing how many pixels differ in any channel
     * @param largest the largest absolute difference
     * @param mean the mean absolute difference
     * @param rootMeanSquare the root of the mean squared difference
     */
    public record Summary(long differing, double largest, double mean, double rootMeanSquare) {}

    private Difference(Pair pair, Format format) {
        super("diff", format, pair.first().size());
        this.pair = pair;
    }

    /**
     * Returns the difference of two images.
     *
     * @throws IllegalArgumentException unless they have the same size and number of channels
     */
    public static Difference between(Image first, Image second) {
        Format format = first.format();
        if (!first.size().equals(second.size())
                || format.channels() != second.format().channels()) {
            throw new IllegalArgumentException(
                    "cannot compare %s with %s: resize or convert one, so that they have the same size and channels"
                            .formatted(first, second));
        }
        return new Difference(
                new Pair(first, second),
                format.equals(second.format()) ? format : new Format(Component.FLOAT64, format.channels()));
    }

    /** Measures the differences, in chunks if the device cannot hold both images. */
    public Summary summarize(Device device) {
        return summarize(device.limits(), device::run);
    }

    /** Measures the differences in as many chunks as the limits demand; see {@link #run(Image, Limits, Consumer)}. */
    public Summary summarize(Limits limits, Consumer<Graph> runner) {
        Operation tallying = tallying();
        try (Image tallies = tallying.newImage()) {
            tallying.run(tallies, limits, runner);
            Double4 all = Double4.ZERO;
            for (int z = 0; z < tallies.depth(); z++) {
                for (int y = 0; y < tallies.height(); y++) {
                    for (int x = 0; x < tallies.width(); x++) {
                        all = merge(all, tallies.getDouble4(x, y, z));
                    }
                }
            }
            double values = (double) size().count() * format().channels();
            return new Summary((long) all.x(), all.y(), all.z() / values, Math.sqrt(all.w() / values));
        }
    }

    @Override
    Task task(Chunk chunk, Image target) {
        Pair parts = pair.cut(chunk, chunk.region());
        return Dimensionality.fill(target, (x, y, z) -> parts.distance(x, y, z));
    }

    private Operation tallying() {
        Size size = size();
        Size runs = Dimensionality.sizeLike(size, Math.ceilDiv(size.width(), RUN), size.height(), size.depth());
        return new SimpleOperation(toString(), TALLY, runs, chunk -> {
            Region region = chunk.region();
            int start = Math.toIntExact(region.x() * RUN);
            int width = (int) Math.min(region.width() * RUN, size.width() - start);
            Pair parts =
                    pair.cut(chunk, new Region(start, region.y(), region.z(), width, region.height(), region.depth()));
            return (run, y, z) -> {
                Double4 tally = Double4.ZERO;
                int first = run * RUN;
                int end = first + Math.min(RUN, width - first);
                for (int x = first; x < end; x++) {
                    tally = merge(tally, tally(parts.distance(x, y, z)));
                }
                return tally;
            };
        });
    }

    /** A tally is a count of pixels that differ, the largest difference, their sum, and the sum of their squares. */
    private static Double4 tally(Double4 distance) {
        double largest = Math.max(Math.max(distance.x(), distance.y()), Math.max(distance.z(), distance.w()));
        return new Double4(largest > 0 ? 1 : 0, largest, total(distance), total(distance.times(distance)));
    }

    private static Double4 merge(Double4 a, Double4 b) {
        return new Double4(a.x() + b.x(), Math.max(a.y(), b.y()), a.z() + b.z(), a.w() + b.w());
    }

    private static double total(Double4 values) {
        return values.x() + values.y() + values.z() + values.w();
    }

    private record Pair(Image first, Image second) {
        Pair cut(Chunk chunk, Region region) {
            return new Pair(chunk.cut(first, region), chunk.cut(second, region));
        }

        Double4 distance(int x, int y, int z) {
            if (first.format().component() == Component.INT64 && second.format().component() == Component.INT64) {
                Bits4 a = first.getBits4(x, y, z);
                Bits4 b = second.getBits4(x, y, z);
                return new Double4(apart(a.x(), b.x()), apart(a.y(), b.y()), apart(a.z(), b.z()), apart(a.w(), b.w()));
            }
            Double4 a = first.getDouble4(x, y, z);
            Double4 b = second.getDouble4(x, y, z);
            return new Double4(apart(a.x(), b.x()), apart(a.y(), b.y()), apart(a.z(), b.z()), apart(a.w(), b.w()));
        }

        /**
         * Subtracts the high and the low 32 bits separately, since large longs that differ can round to the same
         * double.
         */
        private static double apart(long a, long b) {
            double high = (double) ((a >> 32) - (b >> 32));
            return Math.abs(high * 0x1p32 + (double) ((a & 0xffffffffL) - (b & 0xffffffffL)));
        }

        private static double apart(double a, double b) {
            if (a == b || (Double.isNaN(a) && Double.isNaN(b))) {
                return 0;
            }
            return Double.isNaN(a - b) ? Double.POSITIVE_INFINITY : Math.abs(a - b);
        }
    }
}
