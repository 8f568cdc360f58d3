package dev.texel.ops.filter;

import dev.texel.data.Alpha;
import dev.texel.data.Component;
import dev.texel.data.Double4;
import dev.texel.data.Format;
import dev.texel.data.Header;
import dev.texel.data.Image;
import dev.texel.kernel.Kernel;
import dev.texel.ops.Chunk;
import dev.texel.ops.Projection;
import dev.texel.ops.chunk.Dimensionality;
import java.util.Arrays;
import java.util.List;

/**
 * How many pixels become one, in a stack or a projection. Stored numbers are taken in order, in double precision, or in ints where that is exact.
 *
 * @param weight the channel by which colours are multiplied before they are added or compared, if any
 * @param opacity the channel that holds opacity, if any
 * @param ceiling the limit of opacity, in each term and in the sum
 * @param gain the factor that takes an opacity to the result's type
 */
public record Accumulation(
        Projection kind,
        Integers integers,
        AlphaChannel weight,
        AlphaChannel opacity,
        double ceiling,
        int divisor,
        double gain) {
    /** A kernel takes a fixed number of inputs, so that a new count needs no new compilation. */
    private static final int INPUTS_PER_PASS = 8;

    /** Where ints take the place of doubles, which are slow on most GPUs. */
    public enum Integers {
        NOWHERE,
        IN_THE_TOTAL,
        THROUGHOUT
    }

    /** Returns the accumulation of this many pixels of one type into a format. */
    public static Accumulation of(Projection kind, int count, Component from, Format to, Alpha alpha) {
        boolean adds = kind == Projection.SUM || kind == Projection.MEAN;
        AlphaChannel weight = AlphaChannel.of(to, alpha);
        boolean fits = from.isScaled() && weight.largestProduct(from) * (adds ? count : 1) <= Integer.MAX_VALUE;
        boolean plainSum =
                kind == Projection.SUM && alpha == Alpha.NONE && (to.component().isSigned() || !from.isSigned());
        boolean keepsType = kind != Projection.SUM && to.component() == from;
        return new Accumulation(
                kind,
                !fits ? Integers.NOWHERE : plainSum || keepsType ? Integers.THROUGHOUT : Integers.IN_THE_TOTAL,
                weight,
                AlphaChannel.stored(to, alpha),
                kind == Projection.SUM && count > 1 ? from.opaque() : Double.POSITIVE_INFINITY,
                kind == Projection.MEAN ? count : 1,
                to.component().opaque() / from.opaque());
    }

    /** Returns the header of a result in a type. Its numbers are not scaled, and a sum may pass its input's white. */
    public static Header header(Projection kind, Header input, Component type) {
        Header result = input.withFormat(new Format(type, input.format().channels()));
        return kind == Projection.SUM
                        && result.white().isPresent()
                        && type.white().isPresent()
                ? result.withWhite(type.white().getAsDouble())
                : result;
    }

    public RunningTotal start() {
        Double4 nothing = switch (kind) {
            case MAX -> Double4.all(Double.NEGATIVE_INFINITY);
            case MIN -> Double4.all(Double.POSITIVE_INFINITY);
            case MEAN, SUM -> Precision.emptySum();
        };
        return resume(nothing);
    }

    /** Goes on from a total's numbers. */
    public RunningTotal resume(Double4 total) {
        return integers == Integers.NOWHERE
                ? new RunningTotal.OfDoubles(this, total)
                : new RunningTotal.OfInts(this, Precision.asInts(total));
    }

    /** Returns the format in which totals wait between two passes. */
    public Format totals(Format result) {
        return new Format(integers == Integers.NOWHERE ? Component.FLOAT64 : Component.INT32, result.channels());
    }

    Double4 add(Double4 total, Double4 pixel) {
        return merge(total, weight.premultiply(capped(pixel), Precision.DOUBLE));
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

    /** Returns the kernel that takes one pixel from each input, none of them fused. All but the last few are added up in passes before it. */
    public Kernel.Pixel3D across(List<Chunk.Reader> inputs, Chunk chunk, Header result) {
        Pass total = plus((_, _, _) -> start(), inputs, 0);
        if (inputs.size() > INPUTS_PER_PASS) {
            Image partial =
                    chunk.scratch(totals(result.format()), chunk.region().sizeIn(result.size()));
            for (int from = INPUTS_PER_PASS; from < inputs.size(); from += INPUTS_PER_PASS) {
                Pass earlier = total;
                chunk.runFirst(Dimensionality.fill(
                        partial, (x, y, z) -> earlier.at(x, y, z).numbers()));
                total = plus((x, y, z) -> resume(partial.getDouble4(x, y, z)), inputs, from);
            }
        }
        Pass all = total;
        return (x, y, z) -> all.at(x, y, z).result();
    }

    private interface Pass extends Kernel {
        RunningTotal at(int x, int y, int z);
    }

    private Pass plus(Pass before, List<Chunk.Reader> inputs, int from) {
        int count = Math.min(inputs.size() - from, INPUTS_PER_PASS);
        Chunk.Reader[] pass = new Chunk.Reader[INPUTS_PER_PASS];
        Arrays.setAll(pass, i -> inputs.get(from + Math.min(i, count - 1)));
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
