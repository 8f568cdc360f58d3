package dev.texel.io.spi;

import dev.texel.data.Metadata;

/** A format's own note on the colour space, such as PNG's gamma. It goes when the user sets another profile. */
public interface ColourHint extends Metadata {
    @Override
    default Role role() {
        return Role.COLOUR_SPACE;
    }
}
