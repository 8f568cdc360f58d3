package dev.texel.ops.filter;

import dev.texel.data.Format;
import dev.texel.data.Header;
import dev.texel.data.Image;
import dev.texel.data.Region;
import dev.texel.data.Size;
import dev.texel.data.Source;
import dev.texel.kernel.Kernel;
import dev.texel.ops.Axis;
import dev.texel.ops.Border;
import dev.texel.ops.chunk.Interrupts;
import dev.texel.ops.chunk.Span;
import java.util.Arrays;
import java.util.function.IntFunction;

/**
 * A filter along one axis, as a table of weights. The result's pixel i blends {@code taps} pixels of the source, from
 * {@code first.of(i)} on.
 *
 * @param length that of the result along the axis
 * @param rows 1 if all pixels have the same weights, and else the length
 * @param averages whether the weights add up to 1
 * @param row gives the weights of a pixel
 */
public record AxisWeights(
        Axis axis,
        int length,
        double step,
        First first,
        int taps,
        int rows,
        boolean averages,
        IntFunction<double[]> row) {
    private static final int LOBES = 3;

    /** Gives the first pixel of the source that a pixel of the result blends. */
    public interface First extends Kernel {
        int of(int i);
    }

    /** Returns the convolution with a kernel of an odd length, whose middle lies on the pixel. */
    public static AxisWeights convolving(Axis axis, int length, double[] kernel, Border border) {
        double[] reversed = new double[kernel.length];
        Arrays.setAll(reversed, i -> kernel[kernel.length - 1 - i]);
        int radius = kernel.length / 2;
        boolean folds = kernel.length > PartialSums.MOST_TERMS && radius > length;
        double[] weights = folds ? folded(reversed, length, border) : reversed;
        boolean averages = Math.abs(Arrays.stream(kernel).sum() - 1) < 1e-14;
        int reach = folds ? length : radius;
        return new AxisWeights(axis, length, 1, i -> i - reach, weights.length, 1, averages, _ -> weights);
    }

    /** Returns the convolution that changes nothing. */
    public static AxisWeights identity(Axis axis, int length) {
        return convolving(axis, length, new double[] {1}, Border.CLAMP);
    }

    /** Tells whether a convolution is that one. */
    boolean isIdentity() {
        return Arrays.equals(row.apply(0), new double[] {1});
    }

    /** Adds up the weights that fall on equal pixels past the edges, so that none reaches further than the length. */
    private static double[] folded(double[] weights, int length, Border border) {
        boolean repeats = border == Border.WRAP || border == Border.MIRROR;
        double[] folded = new double[repeats ? 2 * length : 2 * length + 1];
        for (int i = 0; i < weights.length; i++) {
            int tap = i - weights.length / 2 + length;
            folded[repeats ? Math.floorMod(tap, 2 * length) : Math.clamp(tap, 0, 2 * length)] += weights[i];
        }
        return folded;
    }

    /** Returns Lanczos's filter at {@code step * i + offset}. Where that shrinks, the filter is widened to match. */
    public static AxisWeights lanczos(Axis axis, int length, double step, double offset) {
        double width = Math.max(Math.abs(step), 1);
        double start = offset - LOBES * width + 1;
        int taps = (int) Math.min(Math.ceil(2 * LOBES * width), Point.FAR);
        First first = i -> (int) Math.floor(Point.limited(Math.fma(step, i, start)));
        return new AxisWeights(axis, length, step, first, taps, length, true, i -> {
            double from = first.of(i) - Point.limited(Math.fma(step, i, offset));
            double[] weights = new double[taps];
            Arrays.setAll(weights, tap -> lanczos((from + tap) / width));
            // The sum is 0 only so far outside that the coordinates were limited.
            double sum = Arrays.stream(weights).sum();
            return Arrays.stream(weights)
                    .map(weight -> sum == 0 ? 1.0 / taps : weight / sum)
                    .toArray();
        });
    }

    private static double lanczos(double x) {
        if (Math.abs(x - Math.rint(x)) < Point.SNAP || Math.abs(x) > LOBES) {
            return Math.rint(x) == 0 ? 1 : 0;
        }
        double angle = Math.PI * x;
        return LOBES * StrictMath.sin(angle) * StrictMath.sin(angle / LOBES) / (angle * angle);
    }

    /** Returns the part of a source of some length that a span of the result reads. */
    Span needed(Span span, int sourceLength, Border border) {
        int one = first.of(span.start());
        int other = first.of(span.last());
        return new BorderedAxis(border, sourceLength, new Span(0, sourceLength))
                .covering(Math.min(one, other), Math.max(one, other) + taps - 1);
    }

    /** Returns the table as a picture, with a row for each pixel. A chunk computes only the rows that it reads. */
    Source table(Format format) {
        Header header = Header.of(format, Size.of(taps, rows));
        return new Source() {
            @Override
            public Header header() {
                return header;
            }

            @Override
            public void read(int frame, Region region, Image target) {
                for (int y = 0; y < region.height(); y++) {
                    Interrupts.check();
                    double[] weights = row.apply(region.y() + y);
                    for (int x = 0; x < region.width(); x++) {
                        target.setDouble(x, y, weights[region.x() + x]);
                    }
                }
            }
        };
    }
}
