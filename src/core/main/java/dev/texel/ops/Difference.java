package dev.texel.ops;

import dev.texel.data.Alpha;
import dev.texel.data.Bits4;
import dev.texel.data.Component;
import dev.texel.data.Double4;
import dev.texel.data.Format;
import dev.texel.data.Header;
import dev.texel.data.Image;
import dev.texel.data.Int4;
import dev.texel.data.Source;
import dev.texel.device.Device;
import dev.texel.device.Limits;
import dev.texel.kernel.Graph;
import dev.texel.kernel.Kernel;
import dev.texel.ops.chunk.ExactSum;
import dev.texel.ops.chunk.RunTallies;
import dev.texel.ops.chunk.RunTallies.Tally;
import dev.texel.ops.colour.ColourTransform;
import dev.texel.ops.colour.CommonScale;
import dev.texel.ops.colour.Recolouring;
import dev.texel.ops.filter.AlphaChannel;
import dev.texel.ops.filter.Precision;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.Stream;

/**
 * How far apart the values of two sources are. Its result is their absolute difference, in their format, or in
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
    private final Source first;
    private final Source second;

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

    private Difference(Source first, Source second, Header header) {
        super("diff", header);
        this.first = first;
        this.second = second;
    }

    /**
     * Returns the difference of two sources. Indices count as their colours, and calibrated numbers as their values.
     *
     * @throws IllegalArgumentException unless they have the same size, dimensions and number of channels
     */
    public static Difference between(Source first, Source second) {
        List<Source> both = CommonScale.values(List.of(first, second));
        Header one = CommonScale.header(both);
        Header other = both.getLast().header();
        Format format = one.format();
        if (!CommonScale.haveOneShape(one, other)
                || format.channels() != other.format().channels()) {
            throw new IllegalArgumentException(
                    "cannot compare %s with %s: resize or convert one, so that they have the same size and channels"
                            .formatted(first, second));
        }
        Format result = format.equals(other.format()) ? format : new Format(Component.FLOAT64, format.channels());
        // Differences keep their places, but no longer mean what the numbers did.
        Header header = one.withFormat(result)
                .withAlpha(Alpha.NONE)
                .withPalettes(List.of())
                .withInverted(false)
                .withoutProfile()
                .withMetadata(List.of());
        return new Difference(both.getFirst(), both.getLast(), header);
    }

    /** Returns the differences to be looked at. A picture with alpha is made opaque, with alpha's difference in the colours. */
    public Operation picture() {
        if (first.header().alpha() == Alpha.NONE) {
            return this;
        }
        AlphaChannel alpha = AlphaChannel.stored(format(), Alpha.STRAIGHT);
        Precision precision = Precision.of(format().component());
        Precision.Held opaque = precision.hold(Double4.all(format().component().opaque()));
        ColourTransform visible = pixel -> alpha.mapped(
                pixel,
                colour ->
                        precision.choose(precision.isLess(colour, alpha.opacity(pixel)), alpha.opacity(pixel), colour),
                _ -> opaque.get().x());
        return new Recolouring(toString(), header().withAlpha(Alpha.STRAIGHT), visible).then(this);
    }

    /** Measures the differences, in chunks if the device cannot hold both sources. */
    public Summary summarize(Device device) {
        return summarize(ChunkExecutor.on(device));
    }

    /** Measures the differences on this thread; see {@link #run(Image, Limits, Consumer)}. */
    public Summary summarize(Limits limits, Consumer<Graph> runner) {
        return summarize(ChunkExecutor.on(() -> limits, runner).withThreads(1));
    }

    /** Measures the differences. Chunks change no bit of the result. */
    public Summary summarize(ChunkExecutor executor) {
        Component type = hasSmallIntegers() ? Component.INT32 : Component.FLOAT64;
        Source unrounded = new Difference(first, second, header().withFormat(new Format(type, format().channels())));
        Totals totals = new Totals();
        RunTallies.Start start =
                hasSmallIntegers() ? () -> new ExactTally(0, 0, 0, 0) : () -> new AnyTally(Double4.ZERO);
        RunTallies.run(toString(), unrounded, 1, start, executor, totals);
        double values = (double) header().size().count() * header().frames() * format().channels();
        return new Summary(
                totals.differing,
                totals.largest,
                totals.sum.value() / values,
                Math.sqrt(totals.squares.value() / values));
    }

    @Override
    Kernel.Pixel3D kernel(Chunk chunk) {
        Chunk.Reader one = chunk.pixels(first);
        Chunk.Reader other = chunk.pixels(second);
        if (Stream.of(first, second).allMatch(it -> it.header().format().component() == Component.INT64)) {
            return (x, y, z) -> apart(one.at(x, y, z), other.at(x, y, z));
        }
        if (hasSmallIntegers()) {
            return (x, y, z) -> inInts(one.getDouble4(x, y, z), other.getDouble4(x, y, z));
        }
        return (x, y, z) -> apart(one.getDouble4(x, y, z), other.getDouble4(x, y, z));
    }

    private static final class Totals implements RunTallies.Merger {
        final ExactSum sum = new ExactSum();
        final ExactSum squares = new ExactSum();
        long differing;
        double largest;

        @Override
        public void add(Double4 tally, int which) {
            differing += (long) tally.x();
            largest = Math.max(largest, tally.y());
            sum.add(tally.z());
            squares.add(tally.w());
        }
    }

    /** A tally is a count of pixels that differ, the largest difference, their sum, and the sum of their squares. */
    private record AnyTally(Double4 numbers) implements Tally {
        @Override
        public Tally plus(Double4 distance, int which) {
            double largest = Math.max(Math.max(distance.x(), distance.y()), Math.max(distance.z(), distance.w()));
            return new AnyTally(new Double4(
                    numbers.x() + (largest > 0 ? 1 : 0),
                    Math.max(numbers.y(), largest),
                    numbers.z() + total(distance),
                    numbers.w() + total(distance.times(distance))));
        }
    }

    /** The same for small integers. */
    private record ExactTally(int differing, int largest, int sum, long squares) implements Tally {
        @Override
        public Tally plus(Double4 distance, int which) {
            Int4 d = Precision.asInts(distance);
            int most = Math.max(Math.max(d.x(), d.y()), Math.max(d.z(), d.w()));
            return new ExactTally(
                    differing + Math.min(most, 1),
                    Math.max(largest, most),
                    sum + d.x() + d.y() + d.z() + d.w(),
                    squares + square(d.x()) + square(d.y()) + square(d.z()) + square(d.w()));
        }

        private static long square(int value) {
            return (long) value * value;
        }

        @Override
        public Double4 numbers() {
            return new Double4(differing, largest, sum, (double) squares);
        }
    }

    /** Integers of 8 and 16 bits need no doubles, which are slow on most GPUs. */
    private boolean hasSmallIntegers() {
        return Stream.of(first, second)
                .allMatch(it -> it.header().format().component().isScaled());
    }

    private static double total(Double4 values) {
        return values.x() + values.y() + values.z() + values.w();
    }

    private static Int4 inInts(Double4 a, Double4 b) {
        return new Int4(
                Math.abs((int) a.x() - (int) b.x()),
                Math.abs((int) a.y() - (int) b.y()),
                Math.abs((int) a.z() - (int) b.z()),
                Math.abs((int) a.w() - (int) b.w()));
    }

    private static Double4 apart(Bits4 a, Bits4 b) {
        return new Double4(apart(a.x(), b.x()), apart(a.y(), b.y()), apart(a.z(), b.z()), apart(a.w(), b.w()));
    }

    private static Double4 apart(Double4 a, Double4 b) {
        return new Double4(apart(a.x(), b.x()), apart(a.y(), b.y()), apart(a.z(), b.z()), apart(a.w(), b.w()));
    }

    /** Subtracts the high and the low 32 bits separately, since large longs that differ can round to the same double. */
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
