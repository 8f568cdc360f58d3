package dev.texel.ops;

import dev.texel.data.Component;
import dev.texel.data.Header;
import java.util.OptionalDouble;

/**
 * What a change of component type does to the numbers.
 *
 * {@snippet :
 * Operation counts = Colours.convert(Image.of(Format.GREY16, 640, 480), Format.FLOAT, Scaling.KEEP_VALUES);
 * }
 */
public enum Scaling {
    /**
     * White stays white: it is the header's, or else the largest value of uint8 or uint16, and 1 in a float. Signed and
     * wider integers, calibrated values and other measurements have no white, so a change to or from those keeps the
     * values.
     */
    KEEP_WHITE,
    /** The numbers stay as they are, but for rounding and saturation. */
    KEEP_VALUES;

    /** Returns the factor by which stored numbers are multiplied on the way from one type to another. */
    public double gain(Component from, Component to) {
        return gain(from.white(), to);
    }

    /** Returns the factor by which a source's values are multiplied on the way to a type. */
    public double gain(Header from, Component to) {
        return from.format().component() == to ? 1 : gain(from.white(), to);
    }

    private double gain(OptionalDouble white, Component to) {
        return this == KEEP_WHITE && white.isPresent() && to.white().isPresent()
                ? to.white().getAsDouble() / white.getAsDouble()
                : 1;
    }
}
