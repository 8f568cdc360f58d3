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
    /** {@code b c | a b c | a b}. The hardware's filters need normalized coordinates for it. */
    WRAP,
    /** {@code b a | a b c | c b}. The hardware's filters need normalized coordinates for it. */
    MIRROR
}
