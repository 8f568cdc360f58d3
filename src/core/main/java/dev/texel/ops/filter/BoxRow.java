package dev.texel.ops.filter;

import java.math.BigInteger;
import java.util.Optional;
import java.util.stream.IntStream;

/**
 * The boxes that a shrink averages along one axis, where their edges are fractions with a small denominator, as in any
 * resize. Lengths count in {@code unit}s to the pixel, so each pixel's weight is a whole number.
 *
 * @param step from one box to the next
 * @param length that of each box, which is the sum of its weights
 * @param start where box 0 starts, counted from the near edge of pixel 0. It may have overflowed.
 * @param taps the most pixels that a box touches
 * @param slope the step in pixels, with {@link #FRACTION_BITS} after the point and rounded up, to spare a division
 * @param intercept the same for the start
 */
public record BoxRow(int unit, int step, int length, int start, int taps, long slope, long intercept) {
    private static final int FRACTION_BITS = 40;

    /** With these limits, the slope's rounding never adds up to a unit, and nothing overflows a long. */
    private static final int LARGEST_UNIT = 1 << 17;

    private static final int FARTHEST = 1 << 22;

    /** A few of a double's roundings, relative to the numbers from which a matrix was computed. */
    private static final double ROUNDING = 0x1p-50;

    /** Returns the boxes around {@code step * i + offset}, unless their edges are no such fractions, or lie far away. */
    public static Optional<BoxRow> of(double step, double offset, int count, int sourceLength) {
        double length = Math.max(Math.abs(step), 1);
        double start = offset + 0.5 - length / 2;
        double reach = Math.abs(start) + length * count;
        if (!(reach < FARTHEST)) {
            return Optional.empty();
        }
        long ofStep = denominator(step, ROUNDING * length);
        long unit = ofStep * denominator(start * ofStep, ROUNDING * (sourceLength + Math.abs(start)) * ofStep);
        return unit <= LARGEST_UNIT && length * unit < 1 << 30
                ? Optional.of(inUnits((int) unit, (int) Math.round(step * unit), Math.round(start * unit)))
                : Optional.empty();
    }

    /** Expands a number as a continued fraction until that is near enough, or its denominator is too large. */
    private static long denominator(double number, double tolerance) {
        long before = 0;
        long denominator = 1;
        double rest = number - Math.floor(number);
        while (denominator <= LARGEST_UNIT
                && Math.abs(Math.fma(number, (double) denominator, -Math.rint(number * denominator)))
                        > tolerance * denominator) {
            long next = ((long) Math.min(1 / rest, LARGEST_UNIT + 1)) * denominator + before;
            rest = 1 / rest % 1;
            before = denominator;
            denominator = next;
        }
        return Math.min(denominator, LARGEST_UNIT + 1);
    }

    private static BoxRow inUnits(int unit, int step, long start) {
        int length = Math.max(Math.abs(step), unit);
        int grid = BigInteger.valueOf(step).gcd(BigInteger.valueOf(unit)).intValue();
        int latestPhase = unit - grid + Math.floorMod(start, grid);
        int taps = Math.ceilDiv(latestPhase + length, unit);
        return new BoxRow(unit, step, length, (int) start, taps, inPixels(step, unit), inPixels(start, unit));
    }

    private static long inPixels(long units, int unit) {
        return (Math.floorDiv(units, unit) << FRACTION_BITS)
                + Math.ceilDiv((long) Math.floorMod(units, unit) << FRACTION_BITS, unit);
    }

    /** Tells whether the first so many boxes lie in a source, or next to it. */
    boolean staysNear(int sourceLength, int count) {
        return IntStream.of(0, count - 1)
                .map(index -> box(index).first())
                .allMatch(first -> first >= -taps && first <= sourceLength);
    }

    /** Tells whether the boxes are single pixels or pairs of them, side by side. */
    boolean keepsOrHalves() {
        return unit == 1 && (step == 1 || step == 2);
    }

    Box box(int index) {
        int first = (int) ((index * slope + intercept) >> FRACTION_BITS);
        return new Box(first, index * step + start - first * unit, length, unit);
    }

    /**
     * One box of the row.
     *
     * @param first its first pixel
     * @param phase how far into that it starts
     */
    record Box(int first, int phase, int length, int unit) {
        /** Returns how much of the box is covered by a pixel, which is counted from the first. */
        int weight(int tap) {
            return tap == 0 ? unit - phase : laterWeight(tap);
        }

        int laterWeight(int tap) {
            return Math.max(Math.min(phase + length - tap * unit, unit), 0);
        }
    }
}
