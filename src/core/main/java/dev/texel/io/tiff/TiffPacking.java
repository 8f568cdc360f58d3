package dev.texel.io.tiff;

import dev.texel.io.spi.WritingHint;

/** Says that the input was compressed. */
record TiffPacking() implements WritingHint {
    @Override
    public String name() {
        return "the compression";
    }
}
