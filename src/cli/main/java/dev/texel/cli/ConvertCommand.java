package dev.texel.cli;

import dev.texel.data.Alpha;
import dev.texel.data.Component;
import dev.texel.data.Double4;
import dev.texel.data.Format;
import dev.texel.data.Header;
import dev.texel.data.Source;
import dev.texel.io.Images;
import dev.texel.ops.Colours;
import dev.texel.ops.Operation;
import dev.texel.ops.Scaling;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(
        name = "convert",
        header = "Changes the kind of file, and the type or the channels if asked.",
        footer = {
            "  texel convert stack.tif stack.npy",
            "  texel convert counts.tif counts.npy --type float32 --keep-values",
            "  texel convert logo.png logo.jpg --type uint8 --channels 3"
        })
final class ConvertCommand extends EachImageCommand {
    @Option(names = "--type", paramLabel = "NAME", order = 1, description = TypeOption.NAMES + ".")
    @Nullable
    Component type;

    @Option(
            names = "--keep-values",
            order = 2,
            description = "Keep all numbers in the new type, as signed, calibrated and wide integers always do. "
                    + "Otherwise white stays white: 255, 65535, or 1 in a float.")
    boolean keepValues;

    @Option(names = "--channels", paramLabel = "1..4", order = 3, description = "Grey, grey and alpha, RGB, or RGBA.")
    @Nullable
    Integer channels;

    @Option(
            names = "--fill",
            paramLabel = "V[,V...]",
            order = 4,
            converter = FillColour.Converter.class,
            description = "What shows through when alpha is dropped, in the input's stored numbers. Default: white.")
    @Nullable
    FillColour fill;

    @Override
    void checkOptions() {
        super.checkOptions();
        UsageException.require(
                channels == null || (channels >= 1 && channels <= 4), "--channels runs from 1 to 4, not " + channels);
    }

    @Override
    OperationFactory operationFactory(CommandContext context) {
        return (input, file) -> converted(flattened(coloured(input)), file);
    }

    /** Indices stay only if their numbers and their channels do. */
    private Source coloured(Source input) {
        Header header = input.header();
        boolean changes = keepValues
                ? channels != null && channels != header.format().channels()
                : type != null || channels != null;
        return header.isIndexed() && changes ? Colours.applyPalette(input) : input;
    }

    /** Dropping alpha would reveal the colours of transparent pixels. */
    private Source flattened(Source source) {
        Header header = source.header();
        if (header.alpha() == Alpha.NONE || channels == null || channels % 2 == 0) {
            return source;
        }
        double white = header.white().orElse(header.format().component().scale());
        return Colours.over(
                source, fill == null ? Double4.all(header.isInverted() ? 0 : white) : fill.colourFor(header));
    }

    private Source converted(Source source, ResultFile file) {
        Header header = source.header();
        Format from = header.format();
        Format to = new Format(
                Objects.requireNonNullElse(type, from.component()),
                Objects.requireNonNullElse(channels, from.channels()));
        boolean areIndices = header.isIndexed()
                || (reading.palette == InputOptions.PaletteUse.INDICES
                        && !header.palettes().isEmpty());
        Scaling scaling = keepValues || areIndices ? Scaling.KEEP_VALUES : Scaling.KEEP_WHITE;

        Source numbers = source;
        if (keepValues
                && header.alpha() != Alpha.NONE
                && from.component().opaque() != to.component().opaque()) {
            file.warn("alpha keeps its numbers too, so it no longer means opacity");
            numbers = Colours.withAlpha(source, Alpha.NONE);
        }
        if (to.component() != from.component()) {
            file.check(ClippingCheck.ofConversion(numbers, to.component(), scaling.gain(header, to.component())));
        }
        Operation conversion = Colours.convert(numbers, to, scaling);
        boolean needsKernel = !to.equals(from) || debug.verify || debug.printKernel;
        Source result = needsKernel ? conversion : Images.withHeader(source, conversion.header());
        if (type == null || !file.appliesCalibration(result)) {
            return result;
        }
        // Through float32, a value just under a half could round up.
        Format doubles = new Format(Component.FLOAT64, to.channels());
        return file.narrow(Colours.convert(result, doubles, Scaling.KEEP_VALUES), to.component());
    }
}
