package dev.texel.ops;

import dev.texel.data.Alpha;
import dev.texel.data.Calibration;
import dev.texel.data.ColourTable;
import dev.texel.data.Component;
import dev.texel.data.Double4;
import dev.texel.data.Format;
import dev.texel.data.Header;
import dev.texel.data.Source;
import dev.texel.ops.colour.ColourTransform;
import dev.texel.ops.colour.Compositing;
import dev.texel.ops.colour.FormatConversion;
import dev.texel.ops.colour.PaletteLookUp;
import dev.texel.ops.colour.Recolouring;
import java.util.Objects;

/**
 * Operations that change each pixel's colour and leave it in its place. One to four channels are grey, grey and alpha,
 * RGB, and RGBA. In a chain they are fused, so they cost no memory and no further pass.
 *
 * {@snippet :
 * Image photo = Image.of(Format.RGB8, 640, 480);
 * Operation grey = Colours.convert(photo, Format.FLOAT, Scaling.KEEP_WHITE);
 * }
 */
public final class Colours {
    private Colours() {}

    /**
     * Passes red, green and blue through a table, and keeps the format and the opacity. The table sees white as 1, and
     * a colour outside its domain as the nearest one inside. Premultiplied alpha becomes straight.
     *
     * @throws IllegalArgumentException if the source is grey
     */
    public static Operation lookUp(Source source, ColourTable table, Interpolation interpolation) {
        Source colours = PaletteLookUp.blendable(source);
        if (colours.header().format().channels() < 3) {
            throw new IllegalArgumentException(
                    "a colour table needs red, green and blue, but %s is grey: convert it to 3 or 4 channels first"
                            .formatted(source));
        }
        Objects.requireNonNull(interpolation, "interpolation");
        Source straight =
                colours.header().alpha() == Alpha.PREMULTIPLIED ? withAlpha(colours, Alpha.STRAIGHT) : colours;
        return Operation.of("lut", straight.header(), chunk -> {
            Chunk.Reader pixels = chunk.pixels(straight);
            ColourTransform transform = ColourTransform.of(table, interpolation, straight.header(), chunk);
            return (x, y, z) -> transform.apply(pixels.getDouble4(x, y, z));
        });
    }

    /**
     * Changes the format. Grey is repeated to make colour, or takes its display table's in 8 bits; colour is weighted as in BT.601 to
     * make grey. A new alpha is opaque, and opaque stays opaque. Dropping alpha leaves the colours as they are, hidden
     * ones too. Indices become their colours, unless the values and the number of channels are kept.
     */
    public static Operation convert(Source source, Format format, Scaling scaling) {
        return convert(source, format, scaling, source.header().alpha());
    }

    /** Changes the format of a source whose last channel has this meaning, whatever its header says. */
    public static Operation convert(Source source, Format format, Scaling scaling, Alpha alpha) {
        Objects.requireNonNull(scaling, "scaling");
        Objects.requireNonNull(alpha, "alpha");
        Header header = source.header();
        int channels = header.format().channels();
        boolean keepsIndices = scaling == Scaling.KEEP_VALUES && format.channels() == channels;
        boolean gainsColour = channels < 3 && format.channels() >= 3;
        // A table's colours have 8 bits, which must cost the numbers nothing that the result could hold.
        boolean takesTable = !header.palettes().isEmpty()
                && scaling == Scaling.KEEP_WHITE
                && (header.format().component() == Component.UINT8 || format.component() == Component.UINT8);
        if ((header.isIndexed() && !keepsIndices) || (gainsColour && takesTable)) {
            return convert(applyPalette(source), format, scaling);
        }
        if (gainsColour && header.isInverted()) {
            return convert(applyInversion(source), format, scaling, alpha);
        }
        return FormatConversion.of(header.withAlpha(channels % 2 == 0 ? alpha : Alpha.NONE), format, scaling)
                .then(source);
    }

    /** Lays a picture over a colour, given in its stored numbers, and drops its alpha. One with no alpha stays as it is. */
    public static Operation over(Source source, Double4 background) {
        Source colours = PaletteLookUp.blendable(source);
        Header header = colours.header();
        return (header.alpha() == Alpha.NONE ? Recolouring.none(header) : Compositing.over(header, background))
                .then(colours);
    }

    /** Multiplies the colours by their opacity, or divides them by it. To or from {@link Alpha#NONE}, no number changes. */
    public static Operation withAlpha(Source source, Alpha alpha) {
        return Compositing.storedWithAlpha(source.header(), alpha).then(source);
    }

    /** Gives the 8-bit colours in which a palette or a display table shows the numbers. Without one, they stay. */
    public static Operation applyPalette(Source source) {
        return source.header().palettes().isEmpty() ? unchanged(source) : PaletteLookUp.of(source);
    }

    /** Gives the values of calibrated numbers, as float32, or as float64 if they are wider than 16 bits and no floats. */
    public static Operation applyCalibration(Source source) {
        Header header = source.header();
        return header.calibration().equals(Calibration.NONE)
                ? unchanged(source)
                : FormatConversion.toFloats(header, Component.FLOAT32).then(source);
    }

    /** Turns a picture in which 0 is white into one that looks the same, and in which 0 is black. */
    public static Operation applyInversion(Source source) {
        Header header = source.header();
        return header.isInverted() ? FormatConversion.inverting(header).then(source) : unchanged(source);
    }

    /** Stretches the numbers so that the header's white, such as 4,095, becomes the type's. */
    public static Operation applyWhite(Source source) {
        Header header = source.header();
        return header.white().isPresent() && header.format().component().white().isPresent()
                ? FormatConversion.stretching(header).then(source)
                : unchanged(source);
    }

    private static Operation unchanged(Source source) {
        return Recolouring.none(source.header()).then(source);
    }
}
