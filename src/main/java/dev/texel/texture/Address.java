package dev.texel.texture;

/**
 * What a texture returns outside its image, along one axis. For the texels {@code a b c}:
 *
 * {@snippet :
 * Sampler tiled = Sampler.linear().withCoordinates(Coordinates.NORMALIZED).withAddress(Address.WRAP);
 * }
 */
public enum Address {
    /** {@code a a | a b c | c c}. */
    CLAMP,
    /** The sampler's border colour. */
    BORDER,
    /** {@code b c | a b c | a b}. Needs normalized coordinates. */
    WRAP,
    /** {@code b a | a b c | c b}. Needs normalized coordinates. */
    MIRROR
}
