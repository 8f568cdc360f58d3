package dev.texel.texture;

/**
 * How a texture combines the texels around a point. Each has a factory in {@link Sampler}.
 *
 * {@snippet :
 * Sampler sampler = Sampler.of(Filter.valueOf("CUBIC"));
 * }
 */
public enum Filter {
    /** The texel that the point lies in. */
    POINT,
    /** The hardware's linear interpolation, whose weights have 8 bits. */
    LINEAR,
    /** Linear interpolation with full floating-point weights. */
    PRECISE,
    /** Catmull-Rom interpolation of four texels an axis. It can overshoot their range. */
    CUBIC
}
