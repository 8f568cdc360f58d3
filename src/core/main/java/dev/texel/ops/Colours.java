package dev.texel.ops;

import dev.texel.data.Alpha;
import dev.texel.data.ColourTable;
import dev.texel.data.Format;
import dev.texel.data.Image;
import dev.texel.ops.colour.ColourTransform;
import dev.texel.ops.colour.FormatConversion;
import java.util.Objects;

/**
 * Operations that change each pixel's colour and leave it in its place. One to four channels are grey, grey and alpha,
 * RGB, and RGBA.
 *
 * {@snippet :
 * Image photo = Image.of(Format.RGB8, 640, 480);
 * Operation grey = Colours.convert(photo, Format.FLOAT, Scaling.KEEP_WHITE);
 * }
 */
public final class Colours {
    private Colours() {}

    /**
     * Passes red, green and blue through a table, and keeps the format and the alpha. The table sees 8- and 16-bit
     * integers scaled to 0..1, and a colour outside its domain as the nearest one inside.
     *
     * @throws IllegalArgumentException if the source has fewer than three channels
     */
    public static Operation lookUp(Image source, ColourTable table, Interpolation interpolation) {
        Format format = source.format();
        if (format.channels() < 3) {
            throw new IllegalArgumentException(
                    "a colour table needs red, green and blue, but %s is grey: convert it to 3 or 4 channels first"
                            .formatted(source));
        }
        Objects.requireNonNull(interpolation, "interpolation");
        return new SimpleOperation("lut", format, source.size(), chunk -> {
            Image pixels = chunk.cut(source);
            ColourTransform transform = ColourTransform.of(table, interpolation, format.component(), chunk);
            return (x, y, z) -> transform.apply(pixels.getDouble4(x, y, z));
        });
    }

    /**
     * Changes the format. Grey is repeated to make colour, and colour is weighted as in BT.601 to make grey. A new
     * alpha is opaque. Dropping alpha leaves the colours as they are, hidden ones too. All channels are scaled alike.
     */
    public static Operation convert(Image source, Format format, Scaling scaling) {
        return convert(source, format, scaling, Alpha.NONE);
    }

    /** Changes the format of a source whose last channel has this meaning. If it is opacity, opaque stays opaque. */
    public static Operation convert(Image source, Format format, Scaling scaling, Alpha alpha) {
        Objects.requireNonNull(scaling, "scaling");
        Objects.requireNonNull(alpha, "alpha");
        return new SimpleOperation(
                "convert",
                format,
                source.size(),
                chunk -> FormatConversion.kernel(chunk.cut(source), format, scaling, alpha));
    }
}
