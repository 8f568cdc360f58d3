package dev.texel.ops;

import dev.texel.data.Component;

/**
 * What a change of component type does to the numbers.
 *
 * {@snippet :
 * Operation counts = Colours.convert(Image.of(Format.GREY16, 640, 480), Format.FLOAT, Scaling.KEEP_VALUES);
 * }
 */
public enum Scaling {
    /**
     * White stays white: it is the largest value of an 8- or 16-bit integer, and 1 in a float. Wider integers are
     * counts with no white, so a change to or from one keeps the values.
     */
    KEEP_WHITE,
    /** The numbers stay as they are, but for rounding and saturation. */
    KEEP_VALUES;

    /** Returns the factor by which stored numbers are multiplied on the way from one type to another. */
    public double gain(Component from, Component to) {
        return this == KEEP_WHITE && hasWhite(from) && hasWhite(to) ? (double) to.scale() / from.scale() : 1;
    }

    private static boolean hasWhite(Component type) {
        return type.isScaled() || type.isFloat();
    }
}
