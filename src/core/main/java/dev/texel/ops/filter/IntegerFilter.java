package dev.texel.ops.filter;

import dev.texel.data.Double4;
import dev.texel.data.Float4;
import dev.texel.data.Int4;
import dev.texel.ops.Border;
import dev.texel.ops.chunk.Dimensionality;
import java.util.function.IntFunction;

/**
 * Interpolates integers of 8 and 16 bits as a plain weighted sum, in half the instructions of {@link SeparableFilter}.
 * They have no NaNs, so a pixel that is fill just loses its weight to the fill. Rounding the result to an integer
 * makes centres and flat regions exact.
 */
record IntegerFilter(BorderedImage input, FilterFunction.PerAxis functions, AlphaChannel alphaChannel)
        implements Interpolator {

    /**
     * The pixels that are blended along one axis.
     *
     * @param outside the weight that the fill has taken from them
     */
    @SuppressWarnings("ArrayRecordComponent") // it lives in a kernel's registers, and is never compared
    private record Taps(int[] positions, float[] weights, float outside) {
        static Taps of(BorderedAxis axis, FilterFunction function, Coordinate coordinate) {
            int[] positions = axis.positions(function.first(coordinate.cell()), function.taps);
            float[] weights = function.weights((float) coordinate.fraction());
            float outside = 0;
            for (int i = 0; i < positions.length; i++) {
                boolean isFill = axis.isFill(positions[i]);
                outside = isFill ? outside + weights[i] : outside;
                weights[i] = isFill ? 0 : weights[i];
            }
            return new Taps(positions, weights, outside);
        }

        Float4 blend(IntFunction<Float4> tap) {
            Float4 sum = tap.apply(0).times(weights[0]);
            for (int i = 1; i < weights.length; i++) {
                sum = add(sum, weights[i], tap.apply(i));
            }
            return sum;
        }
    }

    @Override
    public Precision precision() {
        return Precision.SINGLE;
    }

    @Override
    public Double4 premultiplied(Place place) {
        return Precision.widened(input.dimensionality() == Dimensionality.PLANE ? slice(place, 0, 0) : volume(place));
    }

    /** Divides all colours by way of one reciprocal, since a GPU takes ten instructions for a division. */
    @Override
    public Double4 at(Place place) {
        Double4 blend = premultiplied(place);
        float opacity = (float) (alphaChannel == AlphaChannel.SECOND ? blend.y() : blend.w());
        Double4 visible = alphaChannel.mapped(blend, colour -> quotient((float) colour, opacity), same -> same);
        return alphaChannel == AlphaChannel.NONE ? blend : Precision.SINGLE.choose(opacity > 0, visible, Double4.ZERO);
    }

    /** One step of Newton's method makes a quotient exact where a float can hold it, as at a tie. */
    private static float quotient(float dividend, float divisor) {
        float reciprocal = 1 / divisor;
        float estimate = dividend * reciprocal;
        return Math.fma(Math.fma(-estimate, divisor, dividend), reciprocal, estimate);
    }

    private Float4 volume(Place place) {
        Taps back = Taps.of(input.z(), functions.z(), place.z());
        int first = functions.z().first(place.z().cell());
        return withFill(back.blend(k -> slice(place, first + k, back.positions[k])), back.outside);
    }

    private Float4 slice(Place place, int slice, int z) {
        Taps across = Taps.of(input.x(), functions.x(), place.x(slice));
        Taps down = Taps.of(input.y(), functions.y(), place.y(slice));
        Float4 sum =
                down.blend(j -> across.blend(i -> weighted(input.heldInts(across.positions[i], down.positions[j], z))));
        return withFill(sum, Math.fma(1 - across.outside, down.outside, across.outside));
    }

    private Float4 withFill(Float4 sum, float weight) {
        return input.x().border() == Border.CONSTANT
                ? add(sum, weight, weighted(input.fill().ints()))
                : sum;
    }

    private Float4 weighted(Int4 pixel) {
        Float4 floats = new Float4((float) pixel.x(), (float) pixel.y(), (float) pixel.z(), (float) pixel.w());
        return switch (alphaChannel) {
            case NONE -> floats;
            case SECOND -> new Float4(floats.x() * floats.y(), floats.y(), 0, 0);
            case FOURTH ->
                new Float4(floats.x() * floats.w(), floats.y() * floats.w(), floats.z() * floats.w(), floats.w());
        };
    }

    private static Float4 add(Float4 sum, float weight, Float4 term) {
        return new Float4(
                Math.fma(weight, term.x(), sum.x()),
                Math.fma(weight, term.y(), sum.y()),
                Math.fma(weight, term.z(), sum.z()),
                Math.fma(weight, term.w(), sum.w()));
    }
}
