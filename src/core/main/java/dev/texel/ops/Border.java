package dev.texel.ops;

/**
 * What lies outside an image. Each constant shows it for the pixels {@code a b c}.
 *
 * {@snippet :
 * Warp turn = Warp.rotate(Image.of(Format.RGB8, 640, 480), 30).withBorder(Border.MIRROR);
 * }
 */
public enum Border {
    /** {@code f f | a b c | f f}, where f is the fill. Filters blend it with the pixels at the edge. */
    CONSTANT,
    /** {@code a a | a b c | c c}. */
    CLAMP,
    /** {@code b c | a b c | a b}. */
    WRAP,
    /** {@code b a | a b c | c b}. */
    MIRROR
}
