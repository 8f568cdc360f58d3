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
        if (input.dimensionality() == Dimensionality.PLANE) {
            return back.widened(slice(place, 0, 0));
        }
        FilterFunction function = functions.z();
        int first = function.first(back.cell());
        int[] slices = input.z().positions(first, function.taps);
        return back.widened(function.blend(back, k -> slice(place, first + k, slices[k])));
    }

    private T slice(Place place, int slice, int z) {
        Stencil<T> across = stencils.at(place.x(slice));
        Stencil<T> down = stencils.at(place.y(slice));
        int[] columns = input.x().positions(functions.x().first(across.cell()), functions.x().taps);
        int[] rows = input.y().positions(functions.y().first(down.cell()), functions.y().taps);
        return functions
                .y()
                .blend(down, j -> functions.x().blend(across, i -> across.value(pixel(columns[i], rows[j], z))));
    }

    private Stencil.Texel pixel(int x, int y, int z) {
        return new Stencils.Numbers(alphaChannel.premultiply(input.read(x, y, z, precision), precision));
    }
}
