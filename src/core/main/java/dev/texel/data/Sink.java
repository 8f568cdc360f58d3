package dev.texel.data;

import java.util.List;

/**
 * Takes the chunks of a dataset. Each comes once, in any order, and several threads may bring them at once.
 *
 * {@snippet :
 * Image whole = Image.of(Format.GREY8, 640, 480);
 * Sink sink = (frame, region, pixels) -> whole.paste(pixels, region.x(), region.y(), region.z());
 * }
 */
@FunctionalInterface
public interface Sink {
    /** Takes a region of one frame. The image is lent for the length of the call, and must not be changed. */
    void write(int frame, Region region, Image pixels);

    /**
     * Returns the size of the blocks that it stores whole. A chunk is made of whole blocks, unless one block is too
     * large to compute: one thread then brings that block's pieces.
     */
    default Size storedBlockSize() {
        return Size.of(1);
    }

    /** Returns the parts of a chunk that it does not have yet. They are made of whole blocks, and no other is computed. */
    default List<Region> missing(int frame, Region chunk) {
        return List.of(chunk);
    }
}
