package dev.texel.texture;

/**
 * The unit of a texture's coordinates.
 *
 * {@snippet :
 * Sampler sampler = Sampler.linear().withCoordinates(Coordinates.NORMALIZED);
 * }
 */
public enum Coordinates {
    /** Texel {@code i} runs from {@code i} to {@code i + 1}, and its centre is at {@code i + 0.5}. */
    PIXEL,
    /** Each axis runs from 0 to 1, whatever its size. */
    NORMALIZED
}
