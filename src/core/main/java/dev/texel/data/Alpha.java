package dev.texel.data;

/**
 * What the last of a picture's two or four channels means.
 *
 * {@snippet :
 * boolean hidesColour = Images.readPicture(Path.of("logo.png")).alpha() == Alpha.STRAIGHT;
 * }
 */
public enum Alpha {
    /** It is data like the others. Pictures of one or three channels always have this. */
    NONE,
    /** It is opacity, and the colour is independent of it. Weight colours by it when filtering them. */
    STRAIGHT,
    /** It is opacity, by which the colour has been multiplied, so that all channels can be filtered alike. */
    PREMULTIPLIED
}
