package dev.texel.ops.filter;

import dev.texel.texture.filter.Stencil;
import java.util.function.IntFunction;

/** An interpolating filter along one axis. Its formula is the samplers' own. */
public enum FilterFunction {
    LINEAR(2),
    CATMULL_ROM(4);

    /** How many pixels it blends. */
    final int taps;

    FilterFunction(int taps) {
        this.taps = taps;
    }

    /** Returns the index of the first pixel that is blended. */
    int first(Stencil<?> stencil) {
        return stencil.cell() - (taps / 2 - 1);
    }

    /** Blends the values of consecutive pixels, which are counted from the {@linkplain #first first}. */
    <T> T blend(Stencil<T> stencil, IntFunction<T> tap) {
        return this == LINEAR
                ? stencil.linear(tap.apply(0), tap.apply(1))
                : stencil.cubic(tap.apply(0), tap.apply(1), tap.apply(2), tap.apply(3));
    }
}
