package dev.texel.ct.fbp;

import dev.texel.data.Floats;
import java.util.function.IntToDoubleFunction;
import java.util.stream.IntStream;

/**
 * What lies beyond a row's ends, if the object is wider than the detector. A step to 0 would give it a bright rim. Towards
 * a round object's outline, the square of its thickness falls in a straight line, so a row goes on in that way, at the
 * slope that it ends with.
 *
 * <p>That part's share of the filtered row is the last value times a curve, so it takes no room in the transform.
 *
 * @param curves for the left end, at the columns from {@code -reach} to {@code width + reach}. There is one for each of
 *     some lengths, which grow as squares do
 */
public record Continuation(Floats curves, int width, int reach) {
    /** The longest, in widths of the row. A row that does not fall gets this. */
    private static final float LONGEST = 0.375f;

    /** The slope is taken over one of so many parts of the row. */
    private static final int PARTS = 16;

    private static final int LENGTHS = 9;

    /** One end of a row, as the weights of the curve that starts at an index and of the next. */
    record End(int start, float shorter, float longer) {}

    static Continuation of(IntToDoubleFunction kernel, int width, int reach) {
        int columns = width + 2 * reach;
        double[] taps =
                IntStream.rangeClosed(0, 2 * width + reach).mapToDouble(kernel).toArray();
        float[] curves = new float[LENGTHS * columns];
        for (int curve = 0; curve < LENGTHS; curve++) {
            double length = (double) LONGEST * width * curve * curve / ((LENGTHS - 1) * (LENGTHS - 1));
            double[] values = IntStream.rangeClosed(1, (int) length)
                    .mapToDouble(step -> Math.sqrt(1 - step / length))
                    .toArray();
            for (int i = 0; i < columns; i++) {
                double sum = 0;
                for (int step = 1; step <= values.length; step++) {
                    sum += values[step - 1] * taps[Math.abs(i - reach + step)];
                }
                curves[curve * columns + i] = (float) sum;
            }
        }
        return new Continuation(Floats.of(curves), width, reach);
    }

    /** Returns the number of columns over which the slope is taken. */
    int baseline() {
        return (width + PARTS - 2) / PARTS;
    }

    /** @param inner the value that is a {@link #baseline} before the last */
    End end(float last, float inner) {
        float ratio = inner / last;
        float rise = Math.fma(ratio, ratio, -1);
        float least = baseline() / (LONGEST * width);
        float place = (LENGTHS - 1) * (rise > least ? (float) Math.sqrt(least / rise) : 1);
        int curve = Math.min(Math.max((int) place, 0), LENGTHS - 2);
        float longer = last * (place - curve);
        return new End(curve * (width + 2 * reach), last - longer, longer);
    }

    /** Returns what both ends add to a column of the filtered row. */
    float at(End left, End right, int column) {
        return from(left, column) + from(right, width - 1 - column);
    }

    private float from(End end, int distance) {
        int index = end.start() + reach + distance;
        return Math.fma(end.shorter(), curves.get(index), end.longer() * curves.get(index + width + 2 * reach));
    }
}
