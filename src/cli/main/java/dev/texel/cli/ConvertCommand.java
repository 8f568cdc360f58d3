package dev.texel.cli;

import dev.texel.data.Alpha;
import dev.texel.data.Component;
import dev.texel.data.Double4;
import dev.texel.data.Format;
import dev.texel.io.Picture;
import dev.texel.ops.Colours;
import dev.texel.ops.Scaling;
import java.util.Objects;
import java.util.function.Consumer;
import java.util.function.DoublePredicate;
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
    static final String TYPES = "uint8, int8, uint16, int16, uint32, int32, int64, float16, float32 or float64";

    @Option(names = "--type", paramLabel = "NAME", order = 1, description = TYPES + ".")
    @Nullable
    Component type;

    @Option(
            names = "--keep-values",
            order = 2,
            description = "Keep all numbers in the new type; integers of 32 and 64 bits always keep all but alpha's. "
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
        UsageException.require(
                channels == null || (channels >= 1 && channels <= 4), "--channels runs from 1 to 4, not " + channels);
    }

    @Override
    Picture prepare(Picture input) {
        if (input.alpha() != Alpha.NONE && channels != null && channels % 2 == 1) {
            Double4 white = Double4.all(input.image().format().component().scale());
            Transparency.flatten(input, fill == null ? white : fill.colourFor(input));
        }
        return input;
    }

    @Override
    OperationFactory operationFactory(CommandContext context) {
        return input -> {
            Format from = input.image().format();
            Format to = new Format(
                    Objects.requireNonNullElse(type, from.component()),
                    Objects.requireNonNullElse(channels, from.channels()));
            return Colours.convert(input.image(), to, scaling(), scaledAlpha(input));
        };
    }

    @Override
    Picture finish(Picture result, Picture input, Consumer<String> warnings) {
        Format from = input.image().format();
        Format to = result.image().format();
        ComponentRange range = new ComponentRange(to.component());
        if (clipsValues(input, range) || (to.channels() % 2 == 0 && clipsOpacity(input, range))) {
            boolean scaled = scaling().gain(from.component(), to.component()) != 1;
            warnings.accept("some values do not fit %s, and are clipped%s"
                    .formatted(range, scaled ? ": --keep-values would leave them unscaled" : ""));
        }
        if (keepValues
                && result.alpha() != Alpha.NONE
                && from.component().opaque() != to.component().opaque()) {
            warnings.accept("alpha keeps its numbers too, so it no longer means opacity");
            return result.withAlpha(Alpha.NONE);
        }
        return from.channels() % 2 == 1 && to.channels() % 2 == 0 ? result.withAlpha(Alpha.STRAIGHT) : result;
    }

    private boolean clipsValues(Picture input, ComponentRange to) {
        ComponentRange from = new ComponentRange(input.image().format().component());
        double gain = scaling().gain(from.type(), to.type());
        DoublePredicate lost = value -> !to.holds(value * gain);
        boolean possible =
                (from.type().isFloat() && !to.type().isFloat()) || lost.test(from.min()) || lost.test(from.max());
        return possible && HostPixels.anyValue(input.image(), scaledAlpha(input), lost);
    }

    private boolean clipsOpacity(Picture input, ComponentRange to) {
        return input.image().format().component().isFloat()
                && !to.type().isFloat()
                && HostPixels.anyOpacity(
                        input.image(),
                        scaledAlpha(input),
                        opacity -> !to.holds(opacity * to.type().opaque()));
    }

    /** Returns the alpha to rescale as opacity. There is none where every channel keeps its numbers. */
    private Alpha scaledAlpha(Picture input) {
        return keepValues ? Alpha.NONE : input.alpha();
    }

    private Scaling scaling() {
        return keepValues ? Scaling.KEEP_VALUES : Scaling.KEEP_WHITE;
    }
}
