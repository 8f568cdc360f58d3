package dev.texel.ops.filter;

import dev.texel.data.Double4;
import dev.texel.ops.chunk.Dimensionality;
import java.util.function.Function;
import java.util.function.IntFunction;

/**
 * The pixels that an {@link Interpolator} blends at one place. A border costs more than the blend itself, and few places
 * are near an edge. So those that lie wholly inside the source, or wholly in its fill, each get code of their own.
 */
record Neighbourhood(BorderedImage input, FilterFunction.PerAxis functions, Precision precision, Place place) {
    /** Those in one slice, counted from the first that is blended. */
    interface Patch {
        Double4 at(int i, int j);
    }

    /**
     * Returns what a filter makes of the patches, which is the same whichever code reads them.
     *
     * @param flat gives the filter's result where all pixels have one value
     */
    <T> T blend(Function<IntFunction<Patch>, T> filter, Function<Double4, T> flat) {
        if (place.isAligned()) {
            // Branches would keep neighbours from sharing their work, and from loading at the same time.
            return filter.apply(this::bordered);
        }
        if (isInside()) {
            return filter.apply(this::inside);
        }
        return isFill() ? flat.apply(input.fillNumbers()) : filter.apply(this::bordered);
    }

    /** Returns the index of the slice that a patch lies in. */
    int slice(int patch) {
        return isPlane() ? 0 : functions.z().first(place.z().cell()) + patch;
    }

    private int left(int patch) {
        return functions.x().first(place.x(slice(patch)).cell());
    }

    private int top(int patch) {
        return functions.y().first(place.y(slice(patch)).cell());
    }

    private int patches() {
        return isPlane() ? 1 : functions.z().taps;
    }

    private boolean isPlane() {
        return input.dimensionality() == Dimensionality.PLANE;
    }

    private boolean isInside() {
        boolean inside = isPlane() || input.z().holdsRun(slice(0), patches());
        for (int patch = 0; patch < patches(); patch++) {
            inside &= input.x().holdsRun(left(patch), functions.x().taps);
            inside &= input.y().holdsRun(top(patch), functions.y().taps);
        }
        return inside;
    }

    private boolean isFill() {
        int sign = -1;
        for (int patch = 0; patch < patches(); patch++) {
            sign &= input.x().fillSign(left(patch), functions.x().taps)
                    | input.y().fillSign(top(patch), functions.y().taps);
        }
        return (sign | (isPlane() ? 0 : input.z().fillSign(slice(0), patches()))) < 0;
    }

    private Patch inside(int patch) {
        int x = input.x().runStart(left(patch), functions.x().taps);
        int y = input.y().runStart(top(patch), functions.y().taps);
        int z = isPlane() ? 0 : input.z().runStart(slice(0), patches()) + patch;
        return (i, j) -> input.image().getDouble4(x + i, y + j, z);
    }

    private Patch bordered(int patch) {
        int[] columns = input.x().positions(left(patch), functions.x().taps);
        int[] rows = input.y().positions(top(patch), functions.y().taps);
        int z = input.z().positions(slice(0), patches())[patch];
        return (i, j) -> input.read(columns[i], rows[j], z, precision);
    }
}
