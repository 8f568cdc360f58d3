package dev.texel.ops.filter;

import dev.texel.data.Double4;
import dev.texel.ops.chunk.Dimensionality;
import dev.texel.texture.filter.Stencil;

/**
 * Interpolates with the samplers' own formulas, which keep centres and flat regions exact, and NaNs in their place.
 *
 * @param <T> the four channels in the precision of the blend
 */
record SeparableFilter<T>(
        BorderedImage input,
        FilterFunction.PerAxis functions,
        Stencils<T> stencils,
        Precision precision,
        AlphaChannel alphaChannel)
        implements Interpolator {

    @Override
    public Double4 premultiplied(Place place) {
        Stencil<T> back = stencils.at(place.z());
        Neighbourhood around = new Neighbourhood(input, functions, precision, place);
        return back.widened(around.blend(
                patches -> input.dimensionality() == Dimensionality.PLANE
                        ? slice(place, 0, patches.apply(0))
                        : functions.z().blend(back, k -> slice(place, around.slice(k), patches.apply(k))),
                fill -> back.value(weighted(fill))));
    }

    private T slice(Place place, int slice, Neighbourhood.Patch patch) {
        Stencil<T> across = stencils.at(place.x(slice));
        Stencil<T> down = stencils.at(place.y(slice));
        return functions.y().blend(down, j -> functions.x().blend(across, i -> across.value(weighted(patch.at(i, j)))));
    }

    private Stencil.Texel weighted(Double4 pixel) {
        return new Stencils.Numbers(alphaChannel.premultiply(pixel, precision));
    }
}
