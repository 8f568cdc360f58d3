package dev.texel.ops;

import dev.texel.data.Double4;
import dev.texel.data.Source;
import dev.texel.ops.chunk.RunTallies;
import dev.texel.ops.chunk.RunTallies.Tally;
import dev.texel.ops.filter.Precision;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;

/**
 * The stored numbers that one channel of a dataset has, over all of its frames.
 *
 * {@snippet :
 * Image stack = Image.of(Format.GREY16, 512, 512, 100);
 * double brightest = ValueRange.of(stack, ChunkExecutor.onHost()).getFirst().max();
 * }
 *
 * @param min the least that is finite; infinity if none is
 * @param max the largest that is finite; negative infinity if none is
 * @param nans how many are NaN
 * @param infinities how many are infinite
 */
public record ValueRange(double min, double max, long nans, long infinities) {
    private static final Double4 NOTHING = new Double4(Double.POSITIVE_INFINITY, Double.NEGATIVE_INFINITY, 0, 0);

    /** Measures each channel of a source's format. */
    public static List<ValueRange> of(Source source, ChunkExecutor executor) {
        Double4[] all = new Double4[source.header().format().channels()];
        Arrays.fill(all, NOTHING);
        RunTallies.run(
                "range",
                source,
                all.length,
                source.header().format().component().isScaled()
                        ? () -> new OfIntegers(Integer.MAX_VALUE, Integer.MIN_VALUE)
                        : () -> new OfAny(NOTHING),
                executor,
                (tally, channel) -> all[channel] = merged(all[channel], tally));
        return Stream.of(all)
                .map(it -> new ValueRange(it.x(), it.y(), (long) it.z(), (long) it.w()))
                .toList();
    }

    private record OfAny(Double4 numbers) implements Tally {
        @Override
        public Tally plus(Double4 pixel, int channel) {
            return new OfAny(merged(numbers, tally(pixel.get(channel))));
        }
    }

    /** Integers of 8 and 16 bits need no doubles, which are slow on most GPUs. */
    private record OfIntegers(int min, int max) implements Tally {
        @Override
        public Tally plus(Double4 pixel, int channel) {
            int value = Precision.asInts(pixel).get(channel);
            return new OfIntegers(Math.min(min, value), Math.max(max, value));
        }

        @Override
        public Double4 numbers() {
            return new Double4(min, max, 0, 0);
        }
    }

    private static Double4 tally(double value) {
        boolean finite = Math.abs(value) <= Double.MAX_VALUE;
        return new Double4(
                finite ? value : Double.POSITIVE_INFINITY,
                finite ? value : Double.NEGATIVE_INFINITY,
                Double.isNaN(value) ? 1 : 0,
                Math.abs(value) > Double.MAX_VALUE ? 1 : 0);
    }

    private static Double4 merged(Double4 a, Double4 b) {
        return new Double4(Math.min(a.x(), b.x()), Math.max(a.y(), b.y()), a.z() + b.z(), a.w() + b.w());
    }
}
