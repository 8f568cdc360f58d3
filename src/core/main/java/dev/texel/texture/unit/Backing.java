package dev.texel.texture.unit;

/** The kind of GPU memory behind a texture. */
public enum Backing {
    /** The device chooses. Only for shapes whose results do not depend on it. */
    ANY,
    /** A CUDA array. */
    ARRAY,
    /** A mipmapped CUDA array, whose arithmetic differs from a plain one's even with a single level. */
    MIPMAPPED_ARRAY,
    /** Pitched or linear memory. */
    POINTER
}
