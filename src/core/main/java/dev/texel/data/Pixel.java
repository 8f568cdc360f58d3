package dev.texel.data;

/**
 * A value that can be stored in an image of any format. Channels that the image lacks are dropped, and stores to
 * integers round to the nearest (ties to even) and saturate, with NaN as 0.
 *
 * {@snippet :
 * Image image = Image.of(Format.GREY8, 2, 1);
 * image.set(0, 0, Float4.all(1)); // 255: a Float4 is scaled, as a texture's results are
 * image.set(1, 0, Int4.all(300)); // 255: an Int4 or a Double4 is not
 * }
 */
public sealed interface Pixel permits Float4, Int4, Double4, Bits4 {}
