package dev.texel.texture;

/**
 * How a texture reads 8- and 16-bit integers. Other components are read as they are.
 *
 * {@snippet :
 * Sampler labels = Sampler.point().withReadMode(ReadMode.ELEMENT);
 * }
 */
public enum ReadMode {
    /** As floats from 0 (or -1) to 1: CUDA's normalized-float mode. */
    SCALED,
    /** As the stored numbers, through the methods that return ints, doubles or a codec's type. */
    ELEMENT,
    /** As {@link #SCALED}, after decoding unsigned bytes from sRGB to linear light. Alpha is not decoded. */
    SRGB
}
