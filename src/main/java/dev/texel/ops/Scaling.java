package dev.texel.ops;

/**
 * What a change of component type does to the numbers.
 *
 * {@snippet :
 * Operation counts = Colours.convert(Image.of(Format.GREY16, 640, 480), Format.FLOAT, Scaling.KEEP_VALUES);
 * }
 */
public enum Scaling {
    /** White stays white: it is the largest value of an 8- or 16-bit integer, and 1 in any other type. */
    KEEP_WHITE,
    /** The numbers stay as they are, but for rounding and saturation. */
    KEEP_VALUES
}
