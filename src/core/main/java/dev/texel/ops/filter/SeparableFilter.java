package dev.texel.ops.filter;

import dev.texel.data.Double4;
import dev.texel.ops.chunk.Dimensionality;
import dev.texel.texture.filter.Stencil;

/**
 * The precise and cubic filters, for every format and border. It blends along x, then y, then z.
 *
 * @param <T> the four channels in the precision of the blend
 */
public record SeparableFilter<T>(
        BorderedImage input,
        FilterFunction.PerAxis functions,
        Stencils<T> stencils,
        Precision precision,
        AlphaChannel alphaChannel,
        SliceShift shift)
        implements Resampler {

    public static SeparableFilter<?> of(
            BorderedImage input, FilterFunction.PerAxis functions, AlphaChannel alphaChannel, SliceShift shift) {
        Precision precision = Precision.of(input.image().format().component());
        return precision == Precision.SINGLE
                ? new SeparableFilter<>(input, functions, Stencils.SINGLE, precision, alphaChannel, shift)
                : new SeparableFilter<>(input, functions, Stencils.DOUBLE, precision, alphaChannel, shift);
    }

    @Override
    public Double4 at(Point point) {
        return alphaChannel.restore(premultiplied(point), precision);
    }

    /** Returns the blend before its colour is divided by its opacity. */
    Double4 premultiplied(Point point) {
        Stencil<T> back = stencils.at(point.z());
        if (input.dimensionality() == Dimensionality.PLANE) {
            return back.widened(slice(point, 0));
        }
        FilterFunction function = functions.z();
        int[] slices = positions(input.z(), function, back);
        return back.widened(function.blend(back, k -> slice(shift.in(function.first(back) + k, point), slices[k])));
    }

    private T slice(Point point, int z) {
        Stencil<T> across = stencils.at(point.x());
        Stencil<T> down = stencils.at(point.y());
        int[] columns = positions(input.x(), functions.x(), across);
        int[] rows = positions(input.y(), functions.y(), down);
        return functions
                .y()
                .blend(down, j -> functions.x().blend(across, i -> across.value(pixel(columns[i], rows[j], z))));
    }

    private Stencil.Texel pixel(int x, int y, int z) {
        return new Stencils.Numbers(alphaChannel.premultiply(input.read(x, y, z, precision), precision));
    }

    private static int[] positions(BorderedAxis axis, FilterFunction function, Stencil<?> stencil) {
        int[] positions = new int[function.taps];
        positions[0] = axis.position(function.first(stencil));
        for (int i = 1; i < function.taps; i++) {
            positions[i] = axis.next(positions[i - 1]);
        }
        return positions;
    }
}
