package dev.texel.compiler;

import dev.texel.compiler.ir.Expression.Fetch;
import dev.texel.texture.unit.View;

/** What the compiler needs to know of a device. */
@FunctionalInterface
public interface Target {
    /** A device on which the model serves every fetch. */
    Target MODEL = (_, _) -> false;

    /**
     * Tells whether the texture unit serves this fetch; if not, the model is compiled in its place. It is asked again
     * before each launch, so it must be quick and allocate nothing, and a new answer compiles the kernel again.
     */
    boolean hasHardwareFor(View view, Fetch.Kind kind);
}
