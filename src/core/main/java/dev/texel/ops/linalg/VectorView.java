package dev.texel.ops.linalg;

import dev.texel.kernel.Kernel;

/** A vector that a kernel reads by index. Its elements may be loaded, fetched from a texture or computed. */
@FunctionalInterface
public interface VectorView<T> extends Kernel {
    T at(int index);
}
