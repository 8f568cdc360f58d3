package dev.texel.cli;

import dev.texel.data.Image;
import dev.texel.io.Picture;
import dev.texel.ops.Border;
import dev.texel.ops.Resampling;
import dev.texel.ops.Warp;
import java.io.IOException;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** A command that resamples an image, with a filter and a border. */
abstract class WarpCommand extends EachImageCommand {
    @Option(
            names = "--filter",
            paramLabel = "NAME",
            order = 20,
            description = "nearest, linear (the texture unit's), precise (linear, in full precision), cubic, or area "
                    + "(for scaling). Default: linear, but area where resize shrinks.")
    @Nullable
    Resampling filter;

    @Option(
            names = "--border",
            paramLabel = "NAME",
            order = 21,
            description =
                    "What lies outside: constant, clamp, wrap or mirror. Default: constant, but clamp for resize.")
    @Nullable
    Border border;

    @Option(
            names = "--fill",
            paramLabel = "V[,V...]",
            order = 22,
            converter = FillColour.Converter.class,
            description =
                    "The constant border in stored numbers, as in 255 or 255,128,0; opaque unless alpha is given. "
                            + "Default: black, and transparent where there is alpha.")
    @Nullable
    FillColour fill;

    /** Returns what makes each image's warp. What all inputs share, such as a map, is read here, once. */
    abstract Function<Image, Warp> warpFactory(CommandContext context) throws IOException;

    @Override
    void checkOptions() {
        UsageException.require(
                fill == null || border == null || border == Border.CONSTANT, "--fill is for --border constant alone");
    }

    @Override
    final OperationFactory operationFactory(CommandContext context) throws IOException {
        Function<Image, Warp> factory = warpFactory(context);
        return input -> sampled(factory.apply(input.image()), input);
    }

    private Warp sampled(Warp moved, Picture input) {
        Warp warp = moved.withAlpha(input.alpha());
        if (filter != null) {
            warp = warp.withFilter(filter);
        }
        if (fill != null) {
            return warp.withBorder(Border.CONSTANT).withFill(fill.colourFor(input));
        }
        return border == null ? warp : warp.withBorder(border);
    }
}
