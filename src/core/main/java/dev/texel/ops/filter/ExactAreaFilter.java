package dev.texel.ops.filter;

import static dev.texel.ops.filter.Rounding.shifted;

import dev.texel.data.Component;
import dev.texel.data.Format;
import dev.texel.data.Image;
import dev.texel.data.Int4;
import dev.texel.data.Region;
import dev.texel.data.Size;
import dev.texel.kernel.Kernel;
import dev.texel.ops.Border;
import dev.texel.ops.Chunk;
import dev.texel.ops.chunk.Dimensionality;

/**
 * The {@linkplain AreaFilter area filter} for integers of 8 and 16 bits, where {@linkplain BoxRow the weights are whole
 * numbers} too. The sums are exact and are rounded once, so the order of their terms changes no bit.
 */
public record ExactAreaFilter(BorderedImage input, BoxRow x, BoxRow y, BoxRow z, AlphaChannel alphaChannel) {
    /** Boxes that are this many bytes wide and rows high are {@linkplain #byColumns summed by columns}. */
    private static final int WIDE = 64;

    private static final int HIGH = 16;

    /** The pixels of a box along x. Only the first and the last two can be covered in part. */
    private record Run(int first, int wholeEnd, int ofFirst, int ofSecondLast, int ofLast) {
        static Run of(BoxRow row, int index) {
            BoxRow.Box box = row.box(index);
            int end = Math.max(row.taps() - 2, 1);
            return new Run(box.first(), end, box.weight(0), box.laterWeight(end), box.laterWeight(end + 1));
        }
    }

    /**
     * Tells whether the filter serves the format and the border, and no sum can overflow. Unlike {@link AreaFilter}, it
     * visits each pixel of the border, so the boxes must be neither huge nor far into a clamped one.
     */
    public boolean serves(Size result) {
        return input.image().format().component().isScaled()
                && (input.x().border() == Border.CONSTANT || (input.x().border() == Border.CLAMP && staysNear(result)))
                && (double) x.taps() * y.taps() * z.taps() <= PartialSums.MOST_TERMS
                && (halves() || x.length() * largestTerm() <= Integer.MAX_VALUE)
                && x.length() * columnWeight() * largestTerm() < 0x1p60;
    }

    private boolean halves() {
        return x.keepsOrHalves() && y.keepsOrHalves() && z.keepsOrHalves();
    }

    private boolean staysNear(Size result) {
        return x.staysNear(input.x().length(), result.width())
                && y.staysNear(input.y().length(), result.height())
                && z.staysNear(input.z().length(), result.depth());
    }

    /** Returns the kernel of a chunk of a result. */
    public Kernel.Pixel3D kernel(Chunk chunk, Size result) {
        Region corner = chunk.region();
        int left = corner.x();
        int top = corner.y();
        int front = corner.z();
        long weight = (long) x.length() * y.length() * z.length();
        if (halves()) {
            return largestTerm() <= Integer.MAX_VALUE
                    ? (i, j, k) -> halved(left + i, top + j, front + k)
                    : (i, j, k) -> halvedInLongs(left + i, top + j, front + k);
        }
        if (x.taps() * input.image().format().pixelBytes() >= WIDE
                && y.taps() * z.taps() >= HIGH
                && staysNear(result)
                && columnWeight() * largestTerm() <= Integer.MAX_VALUE) {
            return byColumns(chunk, weight);
        }
        return (i, j, k) -> at(Run.of(x, left + i), y.box(top + j), z.box(front + k), weight);
    }

    private Int4 at(Run across, BoxRow.Box down, BoxRow.Box back, long weight) {
        boolean isFill = input.x().isFillBetween(across.first, across.first + x.taps())
                || input.y().isFillBetween(down.first(), down.first() + y.taps())
                || input.z().isFillBetween(back.first(), back.first() + z.taps());
        return isFill ? fill() : alphaChannel.mean(sum(across, down, back), weight);
    }

    /**
     * Halving has so few terms that weights and loops would take longer than its loads. Along an axis that keeps its
     * length, it takes the same pixel twice.
     */
    private Int4 halved(int i, int j, int k) {
        int axes = input.dimensionality() == Dimensionality.PLANE ? 2 : 3;
        Int4 sum = Int4.ZERO;
        for (int corner = 0; corner < 1 << axes; corner++) {
            sum = add(sum, 1, alphaChannel.premultiply(ofBox(i, j, k, corner)));
        }
        return alphaChannel == AlphaChannel.NONE
                ? new Int4(
                        shifted(sum.x(), axes), shifted(sum.y(), axes), shifted(sum.z(), axes), shifted(sum.w(), axes))
                : alphaChannel.mean(LongSum.of(sum), 1 << axes);
    }

    /** Does the same with an opacity of 16 bits, whose products are too large for ints. */
    private Int4 halvedInLongs(int i, int j, int k) {
        int corners = input.dimensionality() == Dimensionality.PLANE ? 4 : 8;
        LongSum sum = LongSum.ZERO;
        for (int corner = 0; corner < corners; corner++) {
            sum = sum.plus(1, LongSum.premultiplied(ofBox(i, j, k, corner), alphaChannel));
        }
        return alphaChannel.mean(sum, corners);
    }

    private Int4 ofBox(int i, int j, int k, int corner) {
        return input.readInts(ofPair(x, i, corner & 1), ofPair(y, j, corner >> 1 & 1), ofPair(z, k, corner >> 2));
    }

    private static int ofPair(BoxRow row, int index, int which) {
        return index * row.step() + row.start() + which * (row.step() - 1);
    }

    private LongSum sum(Run across, BoxRow.Box down, BoxRow.Box back) {
        if (input.dimensionality() == Dimensionality.PLANE) {
            return slice(across, down, 0);
        }
        LongSum sum = LongSum.ZERO;
        for (int tap = 0; tap < z.taps(); tap++) {
            sum = sum.plus(back.weight(tap), slice(across, down, back.first() + tap));
        }
        return sum;
    }

    private LongSum slice(Run across, BoxRow.Box down, int atZ) {
        LongSum sum = LongSum.ZERO;
        for (int tap = 0; tap < y.taps(); tap++) {
            sum = sum.plus(down.weight(tap), LongSum.of(row(across, down.first() + tap, atZ)));
        }
        return sum;
    }

    private Int4 row(Run run, int atY, int atZ) {
        Int4 parts = add(Int4.ZERO, run.ofFirst, term(run.first, atY, atZ));
        parts = add(parts, run.ofSecondLast, term(run.first + run.wholeEnd, atY, atZ));
        parts = add(parts, run.ofLast, term(run.first + run.wholeEnd + 1, atY, atZ));
        Int4 whole = Int4.ZERO;
        for (int tap = 1; tap < run.wholeEnd; tap++) {
            whole = add(whole, 1, term(run.first + tap, atY, atZ));
        }
        return add(parts, x.unit(), whole);
    }

    /**
     * Has a pass sum each column of each box. With an index for each wide box, there would be few indices, and
     * neighbouring ones would read far apart.
     */
    private Kernel.Pixel3D byColumns(Chunk chunk, long weight) {
        Region region = chunk.region();
        int one = x.box(region.x()).first();
        int other = x.box(region.x() + region.width() - 1).first();
        int first = Math.min(one, other);
        Image columns = chunk.scratch(
                new Format(Component.INT32, input.image().format().channels()),
                Dimensionality.sizeLike(
                        input.image().size(), Math.abs(other - one) + x.taps(), region.height(), region.depth()));
        chunk.runFirst(Dimensionality.fill(
                columns, (i, j, k) -> column(first + i, y.box(region.y() + j), z.box(region.z() + k))));
        return (i, j, k) -> {
            BoxRow.Box box = x.box(region.x() + i);
            LongSum sum = LongSum.ZERO;
            for (int tap = 0; tap < x.taps(); tap++) {
                sum = sum.plus(box.weight(tap), LongSum.of(columns.getInt4(box.first() - first + tap, j, k)));
            }
            return alphaChannel.mean(sum, weight);
        };
    }

    private Int4 column(int atX, BoxRow.Box down, BoxRow.Box back) {
        boolean plane = input.dimensionality() == Dimensionality.PLANE;
        Int4 sum = Int4.ZERO;
        for (int slice = 0; slice < (plane ? 1 : z.taps()); slice++) {
            int share = plane ? 1 : back.weight(slice);
            for (int row = 0; row < y.taps(); row++) {
                sum = add(sum, share * down.weight(row), term(atX, down.first() + row, back.first() + slice));
            }
        }
        return sum;
    }

    private Int4 term(int atX, int atY, int atZ) {
        return alphaChannel.premultiply(input.readInts(atX, atY, atZ));
    }

    private Int4 fill() {
        Int4 fill = input.fill().ints();
        int opacity = alphaChannel == AlphaChannel.SECOND ? fill.y() : fill.w();
        return alphaChannel == AlphaChannel.NONE || opacity > 0 ? fill : Int4.ZERO;
    }

    private double columnWeight() {
        return (double) y.length() * z.length();
    }

    private double largestTerm() {
        return alphaChannel.largestProduct(input.image().format().component());
    }

    private static Int4 add(Int4 sum, int weight, Int4 term) {
        return new Int4(
                sum.x() + weight * term.x(),
                sum.y() + weight * term.y(),
                sum.z() + weight * term.z(),
                sum.w() + weight * term.w());
    }
}
