package dev.texel.data;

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
}
