package dev.texel.ops;

import dev.texel.data.Pixel;
import dev.texel.kernel.Kernel;

/** Gives a source's value at any place. */
@FunctionalInterface
interface Lookup extends Kernel {
    Pixel at(Point point);
}
