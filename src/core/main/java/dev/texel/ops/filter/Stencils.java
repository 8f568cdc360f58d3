package dev.texel.ops.filter;

import dev.texel.data.Double4;
import dev.texel.data.Float4;
import dev.texel.kernel.Kernel;
import dev.texel.texture.filter.Stencil;

/**
 * Finds the stencil at a coordinate, with pixel centres on integers. The coordinate is a double, whatever the
 * precision of the blend, so that a long image loses nothing.
 *
 * @param <T> the four channels in that precision
 */
@FunctionalInterface
interface Stencils<T> extends Kernel {
    Stencils<Float4> SINGLE = (cell, fraction, onCentre) -> Stencil.OfFloat.of(cell, onCentre ? 0 : (float) fraction);
    Stencils<Double4> DOUBLE = (cell, fraction, onCentre) -> Stencil.OfDouble.of(cell, onCentre ? 0 : fraction);

    Stencil<T> of(int cell, double fraction, boolean onCentre);

    default Stencil<T> at(double coordinate) {
        double limited = Point.limited(coordinate);
        double cell = Math.floor(limited + Point.SNAP);
        return of((int) cell, limited - cell, limited - cell < Point.SNAP);
    }

    /** A pixel's stored numbers, as a stencil takes them. */
    record Numbers(Double4 doubles) implements Stencil.Texel {
        @Override
        public Float4 dividends() {
            return new Float4((float) doubles.x(), (float) doubles.y(), (float) doubles.z(), (float) doubles.w());
        }
    }
}
