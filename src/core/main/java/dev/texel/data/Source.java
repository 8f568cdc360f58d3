package dev.texel.data;

/**
 * A dataset: a header, and a way to read any part of it. Images, open files and operations are sources, and a class of
 * yours can be one. Several threads may read a source at once.
 *
 * {@snippet :
 * Source source = Image.of(Format.GREY16, 512, 512, 100);
 * Image slice = Image.of(Format.GREY16, 512, 512);
 * source.read(0, new Region(0, 0, 50, 512, 512, 1), slice);
 * }
 */
public interface Source {
    /** Returns what the dataset is. It is the same at every call. */
    Header header();

    /**
     * Replaces every pixel of an image with a region of one frame.
     *
     * @param frame counted as {@link Header#frames()} says
     * @param target has the header's format, and the region's width, height and depth
     * @throws java.io.UncheckedIOException if a file fails; its cause says why
     */
    void read(int frame, Region region, Image target);

    /** Returns the size of the blocks that must be decoded whole, such as a file's tiles. Chunks try to follow it. */
    default Size blockSize() {
        return Size.of(1);
    }
}
