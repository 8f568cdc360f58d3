package dev.texel.io.spi;

import dev.texel.data.Metadata;

/** Metadata that only says how the input was stored, such as its compression. Leaving it out needs no warning. */
public interface WritingHint extends Metadata {
    @Override
    default Role role() {
        return Role.HINT;
    }
}
