package dev.texel.texture;

/**
 * What a cubemap's filter reads past the edge of a face.
 *
 * {@snippet :
 * Sampler separate = Sampler.linear().withCubeEdges(CubeEdges.PER_FACE);
 * }
 */
public enum CubeEdges {
    /** The neighbouring face. */
    SEAMLESS,
    /** What the address modes give within the same face. */
    PER_FACE
}
