package dev.texel.ops;

/**
 * A direction in an image.
 *
 * {@snippet :
 * Warp upsideDown = Warp.flip(Image.of(Format.RGB8, 640, 480), Axis.Y);
 * }
 */
public enum Axis {
    /** From left to right. */
    X,
    /** From top to bottom. */
    Y,
    /** From a volume's first slice to its last. */
    Z
}
