package dev.texel.compiler;

import dev.texel.compiler.ir.Expression.Fetch;
import dev.texel.texture.unit.View;

/** What the front end needs to know of a device's texture unit. The passes that follow are its {@link Pipeline}'s. */
@FunctionalInterface
public interface Target {
    /** A device on which the model serves every fetch. */
    Target MODEL = (_, _) -> false;

    /** A device on which every fetch is an instruction. */
    Target HARDWARE = (_, _) -> true;

    /**
     * Tells whether the texture unit serves this fetch; if not, the model is compiled in its place. It may be asked
     * before each launch, so it must be quick and allocate nothing. A view with another answer needs another program.
     */
    boolean hasHardwareFor(View view, Fetch.Kind kind);

    /**
     * Tells whether the hardware's result may be NaN or infinite where the model's is not, so that the model must make
     * such a fetch again. It is asked as {@link #hasHardwareFor} is.
     */
    default boolean spreadsNaN(View view) {
        return false;
    }

    /**
     * Tells whether a view's memory is likely to start where no texture can, and should be read {@linkplain
     * View#hasMargin past a margin} rather than copied. It is asked as {@link #hasHardwareFor} is.
     */
    default boolean readsPastMargin(View view) {
        return false;
    }

    /** Returns how many textures one kernel may read through the hardware. Past that, the model serves them all. */
    default int textureLimit() {
        return Integer.MAX_VALUE;
    }
}
