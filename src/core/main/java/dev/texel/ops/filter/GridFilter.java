package dev.texel.ops.filter;

import static dev.texel.ops.filter.Coordinate.Fixed.unitsOf;

import dev.texel.data.Double4;
import dev.texel.data.Float4;
import dev.texel.kernel.Kernel;
import dev.texel.ops.chunk.Dimensionality;
import java.util.function.Function;

/**
 * The {@link SupersamplingFilter} of an affine matrix, for types of up to 16 bits. All pixels have the same grid of
 * samples, so it is laid out once, in fixed point. No sum has more than 64 terms, so floats serve.
 *
 * @param reach more than the distance from a pixel's centre to all that its samples read
 */
public record GridFilter(Interpolator linear, Centres centres, Steps across, Steps down, Steps back, int reach)
        implements Supersampler {
    /** Takes a pixel of the result to the source. */
    public interface Centres extends Kernel {
        Place.Fixed at(int x, int y, int z);
    }

    /** The samples along one axis of the result, which lie evenly around the pixel's centre. */
    private record Steps(int count, Place.Fixed first, Place.Fixed step) {
        static Steps along(Point side, int most) {
            int count = SupersamplingFilter.steps(side.length(), most);
            return new Steps(count, part(side, 0.5 / count - 0.5), part(side, 1.0 / count));
        }

        private static Place.Fixed part(Point side, double share) {
            return new Place.Fixed(unitsOf(side.x() * share), unitsOf(side.y() * share), unitsOf(side.z() * share));
        }

        Float4 sum(Place.Fixed centre, Function<Place.Fixed, Float4> sample) {
            return add(centre, 0, count, Float4.all(-0f), sample);
        }

        Float4 add(Place.Fixed centre, int from, int end, Float4 before, Function<Place.Fixed, Float4> sample) {
            Place.Fixed place = centre.plus(first).plus(step.times(from));
            Float4 sum = before;
            for (int i = from; i < end; i++) {
                sum = sum.plus(sample.apply(place));
                place = place.plus(step);
            }
            return sum;
        }
    }

    /** Returns the filter for pixels whose sides are these vectors in the source. */
    public static GridFilter of(Interpolator linear, Centres centres, Point across, Point down, Point back) {
        int most = SupersamplingFilter.mostSteps(linear.input());
        return new GridFilter(
                linear,
                centres,
                Steps.along(across, most),
                Steps.along(down, most),
                Steps.along(back, most),
                (int) (across.length() + down.length() + back.length()) + 2);
    }

    @Override
    public Precision precision() {
        return Precision.SINGLE;
    }

    @Override
    public Cells cells() {
        return new Cells(across.count, down.count, back.count);
    }

    @Override
    public Double4 add(int x, int y, int z, int first, int end, Double4 before) {
        Place.Fixed centre = centres.at(x, y, z);
        return Precision.widened(isFillAround(centre) ? Float4.ZERO : add(centre, first, end, before));
    }

    @Override
    public Double4 mean(int x, int y, int z, int first, Double4 before) {
        Place.Fixed centre = centres.at(x, y, z);
        boolean isFill = isFillAround(centre);
        Float4 sum = isFill ? sample(centre) : add(centre, first, back.count, before);
        return linear.alphaChannel().mean(sum, (float) (isFill ? 1 : across.count * down.count * back.count));
    }

    private boolean isFillAround(Place.Fixed centre) {
        return linear.input().isFillAround(centre, reach);
    }

    private Float4 add(Place.Fixed centre, int first, int end, Double4 before) {
        return linear.input().dimensionality() == Dimensionality.PLANE
                ? slice(centre)
                : back.add(centre, first, end, Precision.narrowed(before), this::slice);
    }

    private Float4 slice(Place.Fixed centre) {
        return down.sum(centre, row -> across.sum(row, this::sample));
    }

    private Float4 sample(Place.Fixed place) {
        return Precision.narrowed(linear.premultiplied(place));
    }
}
