package dev.texel.texture;

/**
 * The kind of GPU memory behind a 2D texture. Results do not depend on it.
 *
 * {@snippet :
 * Texture2D texture = Texture2D.of(Image.of(Format.FLOAT, 64, 64), Sampler.linear(), Storage.ARRAY);
 * }
 */
public enum Storage {
    /** The device chooses. */
    AUTO,
    /** A CUDA array: a little faster to read, but a copy, made again after each change of the image. */
    ARRAY,
    /** The image's own memory, with no copy. It cannot be gathered from. */
    PITCHED
}
