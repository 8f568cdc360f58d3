package dev.texel.texture;

/**
 * How a mipmapped texture reads between its levels.
 *
 * {@snippet :
 * Sampler bilinear = Sampler.linear().withMipFilter(MipFilter.POINT);
 * }
 */
public enum MipFilter {
    /** From the nearest level. */
    POINT,
    /** From the two nearest levels, blended. */
    LINEAR
}
