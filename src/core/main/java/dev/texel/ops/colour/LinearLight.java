package dev.texel.ops.colour;

import dev.texel.data.Alpha;
import dev.texel.data.Component;
import dev.texel.data.Header;
import dev.texel.kernel.Maths;
import dev.texel.ops.filter.AlphaChannel;

/** The sRGB curve, between a picture's numbers and the light that they stand for. Alpha is always linear. */
public final class LinearLight {
    private LinearLight() {}

    /** Returns the change to floats of light, in which white and opaque are 1, and alpha is straight. */
    public static Recolouring decoding(Header source) {
        double white = source.white()
                .orElseThrow(() -> new IllegalArgumentException(
                        "linear light is for pictures, but these values of %s are measurements with no white"
                                .formatted(source.format())));
        Recolouring straight =
                Compositing.withAlpha(source, source.alpha() == Alpha.NONE ? Alpha.NONE : Alpha.STRAIGHT);
        Header floats =
                FormatConversion.toFloats(straight.header(), Component.FLOAT32).header();
        AlphaChannel alpha = AlphaChannel.stored(source.format(), source.alpha());
        double opaque = source.format().component().opaque();
        ColourTransform first = straight.transform();
        return new Recolouring(
                "linear light",
                floats,
                pixel -> alpha.mapped(first.apply(pixel), code -> light(code / white), opacity -> opacity / opaque));
    }

    /** Returns the way back, to the numbers of the header that was decoded. */
    public static Recolouring encoding(Header light, Header original) {
        double white = original.white().orElseThrow();
        AlphaChannel alpha = AlphaChannel.stored(original.format(), original.alpha());
        double opaque = original.format().component().opaque();
        return new Recolouring(
                "sRGB",
                light.withFormat(original.format()).withWhite(white),
                pixel -> alpha.mapped(pixel, value -> white * code(value), opacity -> opacity * opaque));
    }

    /** Both are from 0 to 1. */
    public static double light(double code) {
        return code <= 0.04045 ? code / 12.92 : Maths.pow((float) ((code + 0.055) / 1.055), 2.4f);
    }

    public static double code(double light) {
        return light <= 0.0031308 ? 12.92 * light : 1.055 * Maths.pow((float) light, 1 / 2.4f) - 0.055;
    }
}
