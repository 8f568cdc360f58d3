package dev.texel.ops;

import dev.texel.data.Alpha;
import dev.texel.data.ColourTable;
import dev.texel.data.Double4;
import dev.texel.data.Format;
import dev.texel.data.Image;
import dev.texel.kernel.Kernel;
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
    /** ITU-R BT.601's shares of red and blue in grey, which OpenCV uses too. */
    private static final double RED_SHARE = 0.299;

    private static final double BLUE_SHARE = 0.114;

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
        return new SimpleOperation("lut", format, source.size(), tile -> {
            Image pixels = tile.cut(source);
            Grade grade = Grade.of(table, interpolation, format.component(), tile);
            return (x, y, z) -> grade.apply(pixels.getDouble4(x, y, z));
        });
    }

    /**
     * Changes the format. Grey is repeated to make colour, and colour is weighted as in BT.601 to make grey. A new alpha
     * is opaque. Dropping alpha leaves the colours as they are, hidden ones too. All channels are scaled alike.
     */
    public static Operation convert(Image source, Format format, Scaling scaling) {
        return convert(source, format, scaling, Alpha.NONE);
    }

    /** Changes the format of a source whose last channel has this meaning. If it is opacity, opaque stays opaque. */
    public static Operation convert(Image source, Format format, Scaling scaling, Alpha alpha) {
        Objects.requireNonNull(scaling, "scaling");
        Objects.requireNonNull(alpha, "alpha");
        return new SimpleOperation(
                "convert", format, source.size(), tile -> conversion(tile.cut(source), format, scaling, alpha));
    }

    private static Kernel.Pixel3D conversion(Image pixels, Format format, Scaling scaling, Alpha alpha) {
        if (pixels.format().equals(format)) {
            return (x, y, z) -> pixels.getBits4(x, y, z);
        }
        Format from = pixels.format();
        double opaque = format.component().opaque();
        double gain = scaling.gain(from.component(), format.component());
        double lastGain = alpha == Alpha.NONE ? gain : opaque / from.component().opaque();
        return (x, y, z) -> {
            Double4 pixel = pixels.getDouble4(x, y, z);
            double last = from.channels() % 2 == 0 ? pixel.get(from.channels() - 1) * lastGain : opaque;
            return rearranged(pixel.times(gain), last, from, format);
        };
    }

    private static Double4 rearranged(Double4 pixel, double alpha, Format from, Format to) {
        boolean wasGrey = from.channels() < 3;
        if (to.channels() < 3) {
            return new Double4(wasGrey ? pixel.x() : grey(pixel), alpha, 0, 0);
        }
        return new Double4(pixel.x(), wasGrey ? pixel.x() : pixel.y(), wasGrey ? pixel.x() : pixel.z(), alpha);
    }

    private static double grey(Double4 colour) {
        return RED_SHARE * colour.x() + (1 - RED_SHARE - BLUE_SHARE) * colour.y() + BLUE_SHARE * colour.z();
    }
}
