package dev.texel.ops.filter;

import dev.texel.data.Double4;
import dev.texel.data.Float4;
import dev.texel.ops.chunk.Dimensionality;
import java.util.function.IntFunction;

/**
 * Interpolates integers of 8 and 16 bits as a plain weighted sum, in half the instructions of {@link SeparableFilter}.
 * They have no NaNs, and rounding the result to an integer makes centres and flat regions exact.
 */
record IntegerFilter(BorderedImage input, FilterFunction.PerAxis functions, AlphaChannel alphaChannel)
        implements Interpolator {
    @Override
    public Precision precision() {
        return Precision.SINGLE;
    }

    @Override
    public Double4 premultiplied(Place place) {
        Neighbourhood around = new Neighbourhood(input, functions, Precision.SINGLE, place);
        return Precision.widened(around.blend(
                patches -> input.dimensionality() == Dimensionality.PLANE
                        ? slice(place, 0, patches.apply(0))
                        : blend(functions.z(), place.z(), k -> slice(place, around.slice(k), patches.apply(k))),
                this::weighted));
    }

    /** Divides all colours by way of one reciprocal, since a GPU takes ten instructions for a division. */
    @Override
    public Double4 at(Place place) {
        Double4 blend = premultiplied(place);
        float opacity = (float) alphaChannel.opacity(blend);
        // A GPU leaves the reciprocal of 0 to a slow subroutine.
        float reciprocal = 1 / (opacity > 0 ? opacity : 1);
        Double4 visible =
                alphaChannel.mapped(blend, colour -> quotient((float) colour, opacity, reciprocal), same -> same);
        return alphaChannel == AlphaChannel.NONE ? blend : Precision.SINGLE.choose(opacity > 0, visible, Double4.ZERO);
    }

    /** One step of Newton's method makes a quotient exact where a float can hold it, as at a tie. */
    private static float quotient(float dividend, float divisor, float reciprocal) {
        float estimate = dividend * reciprocal;
        return Math.fma(Math.fma(-estimate, divisor, dividend), reciprocal, estimate);
    }

    private Float4 slice(Place place, int slice, Neighbourhood.Patch patch) {
        float[] across = functions.x().weights((float) place.x(slice).fraction());
        return blend(functions.y(), place.y(slice), j -> sum(across, i -> weighted(patch.at(i, j))));
    }

    private static Float4 blend(FilterFunction function, Coordinate coordinate, IntFunction<Float4> tap) {
        return sum(function.weights((float) coordinate.fraction()), tap);
    }

    private static Float4 sum(float[] weights, IntFunction<Float4> tap) {
        Float4 sum = tap.apply(0).times(weights[0]);
        for (int i = 1; i < weights.length; i++) {
            sum = add(sum, weights[i], tap.apply(i));
        }
        return sum;
    }

    private Float4 weighted(Double4 pixel) {
        return alphaChannel.premultiply(Precision.narrowed(pixel));
    }

    private static Float4 add(Float4 sum, float weight, Float4 term) {
        return new Float4(
                Math.fma(weight, term.x(), sum.x()),
                Math.fma(weight, term.y(), sum.y()),
                Math.fma(weight, term.z(), sum.z()),
                Math.fma(weight, term.w(), sum.w()));
    }
}
