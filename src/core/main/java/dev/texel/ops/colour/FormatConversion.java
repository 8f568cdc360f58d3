package dev.texel.ops.colour;

import dev.texel.data.Alpha;
import dev.texel.data.Double4;
import dev.texel.data.Format;
import dev.texel.data.Image;
import dev.texel.kernel.Kernel;
import dev.texel.ops.Scaling;

/** The kernel that changes the type and the channels of pixels. */
public final class FormatConversion {
    /** ITU-R BT.601's shares of red and blue in grey, which OpenCV uses too. */
    private static final double RED_SHARE = 0.299;

    private static final double BLUE_SHARE = 0.114;

    private FormatConversion() {}

    public static Kernel.Pixel3D kernel(Image pixels, Format format, Scaling scaling, Alpha alpha) {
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
