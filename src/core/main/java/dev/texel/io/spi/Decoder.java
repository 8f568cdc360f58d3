package dev.texel.io.spi;

import dev.texel.data.Header;
import dev.texel.data.Region;
import dev.texel.data.Size;
import java.io.IOException;
import java.util.Map;

/** An open image file. What it must close, it gives to {@link InputFile#closeLater}. */
public interface Decoder {
    Header header();

    /**
     * Stores every pixel of a region of one frame, in a target of the region's size that holds anything before. The
     * region is within the frame. Several threads may call this at once.
     */
    void read(int frame, Region region, PackedPixels target) throws IOException;

    /** Returns the size of the blocks that must be decoded whole. */
    default Size blockSize() {
        return Size.of(1);
    }

    /** Returns facts about its levels and chunks. */
    default Map<String, Object> storage() {
        return Map.of();
    }
}
