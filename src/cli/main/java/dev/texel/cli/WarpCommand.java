package dev.texel.cli;

import dev.texel.data.Header;
import dev.texel.data.Source;
import dev.texel.ops.Border;
import dev.texel.ops.Colours;
import dev.texel.ops.Resampling;
import dev.texel.ops.Warp;
import java.io.IOException;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** A command that resamples an image, with a filter and a border. */
abstract class WarpCommand extends EachImageCommand {
    @Option(
            names = "--filter",
            paramLabel = "NAME",
            order = 20,
            description =
                    "nearest, linear (the texture unit's), precise (linear, in full precision), cubic, area, or lanczos "
                            + "(for scaling). Default: linear; area where resize shrinks, or a matrix does by more than 2; "
                            + "precise for deskew and resample; nearest for labels.")
    @Nullable
    Resampling filter;

    @Option(
            names = "--border",
            paramLabel = "NAME",
            order = 21,
            description =
                    "What lies outside: constant, clamp, wrap or mirror. Default: constant, but clamp for resize and --spacing.")
    @Nullable
    Border border;

    @Option(
            names = "--fill",
            paramLabel = "V[,V...]",
            order = 22,
            converter = FillColour.Converter.class,
            description =
                    "The constant border, as in 255 or 255,128,0: stored numbers, or a value if they are calibrated; "
                            + "opaque unless alpha is given. "
                            + "Default: 0, and transparent where there is alpha.")
    @Nullable
    FillColour fill;

    /** Makes the warp of one input. */
    interface WarpFactory {
        Warp create(Source source, ResultFile file);
    }

    /** Returns the factory. What all inputs share, such as a map, is opened here, once. */
    abstract WarpFactory warpFactory(CommandContext context) throws IOException;

    /** Returns the result of a warp that has its filter and its border. */
    Source finish(Warp warp, Source input, ResultFile file) {
        return warp;
    }

    /** Returns the header whose numbers the fill is in. */
    Header resultHeader(Warp warp) {
        return warp.header();
    }

    @Override
    void checkOptions() {
        super.checkOptions();
        UsageException.require(
                fill == null || border == null || border == Border.CONSTANT, "--fill is for --border constant alone");
    }

    @Override
    final OperationFactory operationFactory(CommandContext context) throws IOException {
        WarpFactory factory = warpFactory(context);
        return (input, file) -> {
            // A fill of red, green and blue may be none of a palette's colours.
            boolean needsColours = fill != null
                    && fill.isColour()
                    && !input.header().palettes().isEmpty();
            Source source = needsColours ? Colours.applyPalette(input) : input;
            return finish(sampled(factory.create(source, file)), source, file);
        };
    }

    private Warp sampled(Warp moved) {
        Warp warp = filter == null ? moved : moved.withFilter(filter);
        if (fill != null) {
            return warp.withFill(fill.colourFor(resultHeader(warp)));
        }
        return border == null ? warp : warp.withBorder(border);
    }
}
