package dev.texel.ops.colour;

import dev.texel.data.Alpha;
import dev.texel.data.Calibration;
import dev.texel.data.Component;
import dev.texel.data.Double4;
import dev.texel.data.Format;
import dev.texel.data.Header;
import dev.texel.kernel.Kernel;
import dev.texel.ops.Scaling;
import dev.texel.ops.filter.Precision;
import dev.texel.ops.filter.Rounding;

/** Changes of the type and the channels of pixels, and of the scale of their numbers. */
public final class FormatConversion {
    /** ITU-R BT.601's shares of red and blue in grey, which OpenCV uses too. */
    private static final int RED_SHARE = 299;

    private static final int BLUE_SHARE = 114;
    private static final int WHOLE = 1000;

    private FormatConversion() {}

    /** Returns a conversion. A new type gets values, and so has no calibration. Opaque stays opaque. */
    public static Recolouring of(Header source, Format format, Scaling scaling) {
        Format from = source.format();
        Header result = source.withFormat(format);
        Component type = format.component();
        if (scaling == Scaling.KEEP_VALUES
                && result.white().isPresent()
                && type.white().isPresent()) {
            result = result.withWhite(type.white().getAsDouble());
        }
        if (from.equals(format)) {
            return Recolouring.none(result);
        }
        if (from.channels() % 2 == 1 && format.channels() % 2 == 0) {
            result = result.withAlpha(Alpha.STRAIGHT);
        }
        if (type == from.component()) {
            return linear(source, result, Calibration.NONE);
        }
        Calibration line = source.calibration();
        return line.equals(Calibration.NONE)
                ? linear(source, result, new Calibration(scaling.gain(source, type), 0))
                : linear(source, result.withCalibration(Calibration.NONE).withoutWhite(), line);
    }

    /** Returns the conversion to another type that keeps the values. */
    public static Recolouring keepingValues(Header source, Component type) {
        return of(source, new Format(type, source.format().channels()), Scaling.KEEP_VALUES);
    }

    /** Returns the conversion to values, in the least float that is as precise as the source and as another type. */
    public static Recolouring toFloats(Header source, Component other) {
        boolean single = Precision.of(source.format().component()) == Precision.SINGLE
                && Precision.of(other) == Precision.SINGLE;
        Format floats = new Format(
                single ? Component.FLOAT32 : Component.FLOAT64, source.format().channels());
        return source.calibration().equals(Calibration.NONE)
                ? of(source, floats, Scaling.KEEP_VALUES)
                : linear(
                        source,
                        source.withFormat(floats)
                                .withCalibration(Calibration.NONE)
                                .withoutWhite(),
                        source.calibration());
    }

    /** Returns the conversion that takes the source's white, which it must have, to its type's. */
    public static Recolouring stretching(Header source) {
        int white = source.format().component().scale();
        return linear(
                source,
                source.withWhite(white),
                new Calibration(white / source.white().orElseThrow(), 0));
    }

    /** Returns the conversion that swaps black and white. Measurements have neither, so their range is reversed. */
    public static Recolouring inverting(Header source) {
        Component type = source.format().component();
        double white = source.white().orElse(type.isFloat() ? 0 : type.isSigned() ? -1 : type.opaque());
        return linear(source, source.withInverted(false), new Calibration(-1, white));
    }

    private static Recolouring linear(Header source, Header result, Calibration line) {
        Format from = source.format();
        Format to = result.format();
        Calibration ofLast = source.alpha() == Alpha.NONE
                ? line
                : new Calibration(to.component().opaque() / from.component().opaque(), 0);
        boolean mixes = from.channels() >= 3 && to.channels() < 3;
        Line colours = Line.of(line, from.component(), mixes ? Component.FLOAT64 : to.component());
        Line last = from.channels() % 2 == 0
                ? Line.of(ofLast, from.component(), to.component())
                : _ -> to.component().opaque();
        boolean keepsNumbers = to.component() == from.component() && line.equals(Calibration.NONE);
        Grey grey = keepsNumbers && from.component().bytes() <= 2
                ? from.component().isScaled() ? FormatConversion::roundedGrey : FormatConversion::greyInFloats
                : FormatConversion::grey;
        return new Recolouring("convert", result, pixel -> {
            Double4 values = new Double4(colours.at(pixel.x()), colours.at(pixel.y()), colours.at(pixel.z()), 0);
            return rearranged(values, last.at(pixel.get(from.channels() - 1)), from, to, grey);
        });
    }

    private interface Grey extends Kernel {
        double of(Double4 colour);
    }

    private static Double4 rearranged(Double4 pixel, double alpha, Format from, Format to, Grey grey) {
        boolean wasGrey = from.channels() < 3;
        if (to.channels() < 3) {
            return new Double4(wasGrey ? pixel.x() : grey.of(pixel), alpha, 0, 0);
        }
        return new Double4(pixel.x(), wasGrey ? pixel.x() : pixel.y(), wasGrey ? pixel.x() : pixel.z(), alpha);
    }

    private static double grey(Double4 colour) {
        double red = (double) RED_SHARE / WHOLE;
        double blue = (double) BLUE_SHARE / WHOLE;
        return red * colour.x() + (1 - red - blue) * colour.y() + blue * colour.z();
    }

    private static double greyInFloats(Double4 colour) {
        float sum = RED_SHARE * (float) colour.x()
                + (WHOLE - RED_SHARE - BLUE_SHARE) * (float) colour.y()
                + BLUE_SHARE * (float) colour.z();
        return sum / WHOLE;
    }

    private static double roundedGrey(Double4 colour) {
        int sum = RED_SHARE * (int) colour.x()
                + (WHOLE - RED_SHARE - BLUE_SHARE) * (int) colour.y()
                + BLUE_SHARE * (int) colour.z();
        return (float) Rounding.quotient(sum, WHOLE);
    }
}
