package dev.texel.ops.filter;

import dev.texel.ops.Border;
import dev.texel.ops.chunk.Span;

/**
 * One axis of a source, extended without end by its border. A <em>position</em> is an index along that axis, reduced to
 * the first period if the border repeats.
 *
 * @param length the length of the whole source
 * @param held the part of it that the chunk has
 */
public record BorderedAxis(Border border, int length, Span held, Modulus modulus) {
    public BorderedAxis(Border border, int length, Span held) {
        this(border, length, held, Modulus.of(border == Border.MIRROR ? 2 * length : length));
    }

    int position(int index) {
        return repeats() ? modulus.reduce(index) : index;
    }

    /** Returns the position after another, without the division that {@link #position} costs. */
    int next(int position) {
        return repeats() && position + 1 == period() ? 0 : position + 1;
    }

    /** Returns the positions of some consecutive indices. */
    int[] positions(int first, int count) {
        int[] positions = new int[count];
        positions[0] = position(first);
        for (int i = 1; i < count; i++) {
            positions[i] = next(positions[i - 1]);
        }
        return positions;
    }

    /** Returns the position that has an index's pixel once a border that repeats is {@link #clamped}. */
    int unfolded(int index) {
        return repeats() ? index(position(index)) + held.start() : index;
    }

    /** Kernels call this, so it keeps the modulus, which it does not need, rather than divide for another. */
    BorderedAxis clamped() {
        return new BorderedAxis(Border.CLAMP, length, held, modulus);
    }

    /** Returns a negative number where the pixel is fill, so that one test of the sign serves all the axes. */
    int fillSign(int position) {
        return border == Border.CONSTANT ? position | (length - 1 - position) : 0;
    }

    /** Does the same where all of some consecutive pixels are fill. */
    int fillSign(int first, int count) {
        return border == Border.CONSTANT ? (first + count - 1) | (length - 1 - first) : 0;
    }

    /** Tells whether some consecutive pixels lie side by side in the chunk's part of the source, with no border. */
    boolean holdsRun(int first, int count) {
        return runStart(first, count) == first - held.start() && held.length() >= count;
    }

    /** Returns the index of the first such pixel. The host can bound it, and so spares the loads their checks. */
    int runStart(int first, int count) {
        return Math.max(Math.min(first - held.start(), held.length() - count), 0);
    }

    boolean isFillAround(double coordinate, double distance) {
        return border == Border.CONSTANT && (coordinate < -distance || coordinate > length + distance);
    }

    boolean isFillBetween(int first, int last) {
        return border == Border.CONSTANT && (last < 0 || first >= length);
    }

    /** Returns the index in the chunk's part of the source. It is always in range, so a load needs no check. */
    int index(int position) {
        int fromStart =
                (border == Border.MIRROR ? Math.min(position, period() - 1 - position) : position) - held.start();
        int index = border == Border.WRAP && fromStart < 0 ? fromStart + length : fromStart;
        return Math.max(Math.min(index, held.length() - 1), 0);
    }

    /** Returns the part of the source that the indices from first to last read. All of the axis must be held. */
    public Span covering(int first, int last) {
        if (border == Border.WRAP) {
            return last - first < length ? new Span(position(first), last - first + 1) : held;
        }
        int low = Math.min(index(position(first)), index(position(last)));
        int high = Math.max(index(position(first)), index(position(last)));
        if (border == Border.MIRROR) {
            low = passes(first, last, 0) ? 0 : low;
            high = passes(first, last, length) ? length - 1 : high;
        }
        return new Span(low, high - low + 1);
    }

    /** Tells whether any index from first to last has this position. */
    private boolean passes(int first, int last, int position) {
        return Math.floorMod((long) position - first, period()) <= last - first;
    }

    boolean repeats() {
        return border == Border.WRAP || border == Border.MIRROR;
    }

    int period() {
        return modulus.divisor();
    }
}
