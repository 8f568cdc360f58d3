package dev.texel.ops.filter;

import dev.texel.data.Double4;
import dev.texel.data.Float4;
import dev.texel.kernel.Kernel;
import dev.texel.texture.filter.Stencil;

/**
 * Finds the stencil at a coordinate.
 *
 * @param <T> the four channels in the precision of the blend
 */
@FunctionalInterface
interface Stencils<T> extends Kernel {
    Stencils<Float4> SINGLE = place -> Stencil.OfFloat.of(place.cell(), (float) place.fraction());
    Stencils<Double4> DOUBLE = place -> Stencil.OfDouble.of(place.cell(), place.fraction());

    Stencil<T> at(Coordinate coordinate);

    /** A pixel's stored numbers, as a stencil takes them. */
    record Numbers(Double4 doubles) implements Stencil.Texel {
        @Override
        public Float4 dividends() {
            return Precision.narrowed(doubles);
        }
    }
}
