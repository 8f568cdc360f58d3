package dev.texel.io.jpeg;

import dev.texel.io.spi.WritingHint;

/** How many pixels across and down share a sample of colour: 1 and 1 in 4:4:4, 2 and 2 in 4:2:0. */
record ChromaSubsampling(int across, int down) implements WritingHint {
    static final ChromaSubsampling USUAL = new ChromaSubsampling(2, 2);

    @Override
    public String name() {
        return "the chroma subsampling";
    }
}
