package dev.texel.ops.filter;

import dev.texel.data.Alpha;
import dev.texel.data.Bits4;
import dev.texel.data.Component;
import dev.texel.data.Double4;
import dev.texel.data.Float4;
import dev.texel.data.Format;
import dev.texel.data.Header;
import dev.texel.data.Image;
import dev.texel.data.Lineage;
import dev.texel.kernel.Kernel;
import dev.texel.ops.Chunk;
import dev.texel.ops.Projection;
import dev.texel.ops.chunk.Dimensionality;
import java.util.Arrays;
import java.util.function.IntFunction;

/**
 * How many pixels become one, in a stack or a projection. Stored numbers are taken in order, in double
 * precision. Those of up to 16 bits are taken in integers, or in compensated floats.
 *
 * @param weight the channel by which colours are multiplied before they are added or compared, if any
 * @param opacity the channel that holds opacity, if any
 * @param ceiling the limit of opacity, in each term and in the sum
 * @param floatCeiling the same as a float, since a kernel does not narrow what it captures by itself
 * @param gain the factor that takes an opacity to the result's type
 */
public record Accumulation(
        Projection kind,
        Totals totals,
        Ending ending,
        AlphaChannel weight,
        AlphaChannel opacity,
        double ceiling,
        float floatCeiling,
        int divisor,
        double gain) {
    /** A kernel takes a fixed number of inputs, so that a new count needs no new compilation. */
    private static final int INPUTS_PER_PASS = 8;

    /** The type of the totals. Doubles are slow on most GPUs, so they are the last choice. */
    public enum Totals {
        INTS(Component.INT32),
        LONGS(Component.INT64),
        PAIRS_OF_FLOATS(Component.INT64),
        DOUBLES(Component.FLOAT64);

        private final Component component;

        Totals(Component component) {
            this.component = component;
        }

        /** Returns the narrowest that holds whole numbers up to a size, and leaves room to round a quotient. */
        static Totals holding(double largest) {
            return largest <= Integer.MAX_VALUE ? INTS : largest < 0x1p60 ? LONGS : DOUBLES;
        }
    }

    /** The arithmetic in which a total that is not in doubles becomes the result. */
    public enum Ending {
        LIKE_THE_TOTAL,
        IN_DOUBLES
    }

    /** Returns the accumulation of this many pixels of one type into a format. */
    public static Accumulation of(Projection kind, int count, Component from, Format to, Alpha alpha) {
        boolean adds = kind == Projection.SUM || kind == Projection.MEAN;
        AlphaChannel weight = AlphaChannel.of(to, alpha);
        Totals totals = from.isScaled()
                ? Totals.holding(weight.largestProduct(from) * (adds ? count : 1))
                : from == Component.FLOAT16 ? Totals.PAIRS_OF_FLOATS : Totals.DOUBLES;
        boolean holdsTotal = totals == Totals.INTS
                ? to.component().isSigned() || !from.isSigned()
                : totals == Totals.PAIRS_OF_FLOATS && (to.component() == from || to.component() == Component.FLOAT32);
        boolean plainSum = kind == Projection.SUM && alpha == Alpha.NONE && holdsTotal;
        boolean keepsType = kind != Projection.SUM && to.component() == from;
        double ceiling = kind == Projection.SUM && count > 1 ? from.opaque() : Double.POSITIVE_INFINITY;
        return new Accumulation(
                kind,
                totals,
                keepsType || plainSum ? Ending.LIKE_THE_TOTAL : Ending.IN_DOUBLES,
                weight,
                AlphaChannel.stored(to, alpha),
                ceiling,
                (float) ceiling,
                kind == Projection.MEAN ? count : 1,
                to.component().opaque() / from.opaque());
    }

    /** Returns the header of a result in a type. Its numbers are not scaled, and a sum may pass its input's white. */
    public static Header header(Projection kind, Header input, Component type) {
        Header result = input.withFormat(new Format(type, input.format().channels()));
        if (kind != Projection.SUM) {
            return result;
        }
        boolean hasWhite = result.white().isPresent() && type.white().isPresent();
        return Lineage.withNewRange(hasWhite ? result.withWhite(type.white().getAsDouble()) : result);
    }

    public RunningTotal start() {
        Double4 nothing = switch (kind) {
            case MAX -> Double4.all(Double.NEGATIVE_INFINITY);
            case MIN -> Double4.all(Double.POSITIVE_INFINITY);
            case MEAN, SUM -> Precision.emptySum();
        };
        return switch (totals) {
            case INTS -> new RunningTotal.OfInts(this, Precision.asInts(nothing));
            case LONGS -> new RunningTotal.OfLongs(this, LongSum.all((long) nothing.x()));
            case PAIRS_OF_FLOATS -> new RunningTotal.OfFloats(this, FloatSum.of(Precision.narrowed(nothing)));
            case DOUBLES -> new RunningTotal.OfDoubles(this, nothing);
        };
    }

    /** Goes on from a total's {@linkplain RunningTotal#numbers numbers}, as an image has stored them. */
    public RunningTotal resume(Bits4 total) {
        return switch (totals) {
            case INTS -> new RunningTotal.OfInts(this, RunningTotal.OfInts.decode(total));
            case LONGS -> new RunningTotal.OfLongs(this, LongSum.of(total));
            case PAIRS_OF_FLOATS -> new RunningTotal.OfFloats(this, FloatSum.of(total));
            case DOUBLES -> new RunningTotal.OfDoubles(this, RunningTotal.OfDoubles.decode(total));
        };
    }

    /** Returns the format in which totals wait between two passes. */
    public Format format(int channels) {
        return new Format(totals.component, channels);
    }

    Double4 add(Double4 total, Double4 pixel) {
        return merge(total, weight.premultiply(capped(pixel), Precision.DOUBLE));
    }

    /** Returns what a pixel of float16 adds to a total. A float holds the product of two such numbers exactly. */
    Float4 termInFloats(Double4 pixel) {
        Double4 capped = opacity.changed(pixel, alpha -> Math.min((float) alpha, floatCeiling));
        return Precision.narrowed(weight.premultiply(capped, Precision.SINGLE));
    }

    /** Joins two totals. */
    public Double4 merge(Double4 total, Double4 term) {
        return new Double4(
                add(total.x(), term.x()), add(total.y(), term.y()), add(total.z(), term.z()), add(total.w(), term.w()));
    }

    private double add(double total, double term) {
        return switch (kind) {
            case MAX -> Math.max(total, term);
            case MIN -> Math.min(total, term);
            case MEAN, SUM -> total + term;
        };
    }

    public Double4 result(Double4 total) {
        return opacity.changed(weight.mean(capped(total), divisor), alpha -> alpha * gain);
    }

    private Double4 capped(Double4 pixel) {
        return opacity.changed(pixel, alpha -> Math.min(alpha, ceiling));
    }

    /**
     * Returns the kernel that takes one pixel from each input, none of them fused. All but the last few are added up in
     * passes before it.
     *
     * @param input asks the chunk for the input with an index
     * @param held how many inputs are in memory at once, which changes no bit
     */
    public Kernel.Pixel3D across(int count, IntFunction<Chunk.Reader> input, int held, Chunk chunk, Header result) {
        if (count <= Math.min(held, INPUTS_PER_PASS)) {
            return finishing(plus((_, _, _) -> start(), input, 0, count));
        }
        Image partial =
                chunk.scratch(format(result.format().channels()), chunk.region().sizeIn(result.size()));
        int lastBatch = (count - 1) / held * held;
        for (int from = 0; from < lastBatch; from += held) {
            int first = from;
            chunk.batch(() -> store(passes(input, first, first + held, partial, chunk), partial, chunk));
        }
        return finishing(passes(input, lastBatch, count, partial, chunk));
    }

    /** Adds a run of the inputs to the total of those before it. The last pass is returned, and has not been stored. */
    private Pass passes(IntFunction<Chunk.Reader> input, int first, int end, Image partial, Chunk chunk) {
        Pass stored = (x, y, z) -> resume(partial.getBits4(x, y, z));
        Pass total = plus(first == 0 ? (_, _, _) -> start() : stored, input, first, end);
        for (int from = first + INPUTS_PER_PASS; from < end; from += INPUTS_PER_PASS) {
            store(total, partial, chunk);
            total = plus(stored, input, from, end);
        }
        return total;
    }

    private static void store(Pass total, Image partial, Chunk chunk) {
        chunk.runFirst(
                Dimensionality.fill(partial, (x, y, z) -> total.at(x, y, z).numbers()));
    }

    private static Kernel.Pixel3D finishing(Pass total) {
        return (x, y, z) -> total.at(x, y, z).result();
    }

    private interface Pass extends Kernel {
        RunningTotal at(int x, int y, int z);
    }

    private Pass plus(Pass before, IntFunction<Chunk.Reader> input, int from, int end) {
        int count = Math.min(end - from, INPUTS_PER_PASS);
        Chunk.Reader[] pass = new Chunk.Reader[INPUTS_PER_PASS];
        Arrays.setAll(pass, i -> i < count ? input.apply(from + i) : pass[count - 1]);
        return (x, y, z) -> {
            RunningTotal total = before.at(x, y, z);
            for (int i = 0; i < INPUTS_PER_PASS; i++) {
                if (i < count) {
                    total = total.plus(pass[i].getDouble4(x, y, z));
                }
            }
            return total;
        };
    }
}
