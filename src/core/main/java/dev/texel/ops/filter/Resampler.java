package dev.texel.ops.filter;

import dev.texel.data.Pixel;
import dev.texel.kernel.Kernel;

/** Gives a source's value at any place. */
@FunctionalInterface
public interface Resampler extends Kernel {
    Pixel at(Point point);
}
