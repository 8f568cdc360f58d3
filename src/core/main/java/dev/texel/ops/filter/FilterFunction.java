package dev.texel.ops.filter;

import dev.texel.texture.filter.Stencil;
import java.util.function.IntFunction;

/** An interpolating filter along one axis. Its formula is the samplers' own. */
public enum FilterFunction {
    /** For an axis on which every point is a pixel's centre. Any other would give the same bits, from more loads. */
    CENTRE(1),
    LINEAR(2),
    CATMULL_ROM(4);

    /** How many pixels it blends. */
    final int taps;

    FilterFunction(int taps) {
        this.taps = taps;
    }

    /** Returns the index of the first pixel that is blended, for a place in a {@linkplain Coordinate#cell cell}. */
    int first(int cell) {
        return cell - (taps - 1) / 2;
    }

    /** Blends the values of consecutive pixels, which are counted from the {@linkplain #first first}. */
    <T> T blend(Stencil<T> stencil, IntFunction<T> tap) {
        return switch (this) {
            case CENTRE -> tap.apply(0);
            case LINEAR -> stencil.linear(tap.apply(0), tap.apply(1));
            case CATMULL_ROM -> stencil.cubic(tap.apply(0), tap.apply(1), tap.apply(2), tap.apply(3));
        };
    }

    /** Returns the weights of those pixels, at a fraction of the way through the cell. */
    float[] weights(float fraction) {
        Stencil.OfFloat spline = Stencil.OfFloat.of(0, fraction);
        return switch (this) {
            case CENTRE -> new float[] {1};
            case LINEAR -> new float[] {1 - fraction, fraction};
            case CATMULL_ROM ->
                new float[] {
                    spline.forA(), 1 - (spline.forA() + spline.forD()) - spline.forC(), spline.forC(), spline.forD()
                };
        };
    }

    /** Returns how many pixels it reads to each side of the nearest. */
    public int reach() {
        return taps / 2;
    }

    /** The function along each axis. */
    public record PerAxis(FilterFunction x, FilterFunction y, FilterFunction z) {}
}
