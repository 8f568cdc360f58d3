package dev.texel.cli;

import dev.texel.data.Image;
import dev.texel.data.Size;
import dev.texel.ops.Warp;
import java.util.Objects;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(
        name = "resize",
        header = "Stretches or shrinks a picture or a volume.",
        footer = {
            "  texel resize photos/ small/ --scale 0.25 --format png",
            "  texel resize volume.npy cube.npy --size 128x128x128"
        })
final class ResizeCommand extends WarpCommand {
    @Option(
            names = "--size",
            paramLabel = "WxH[xD]",
            order = 1,
            converter = OptionValues.ImageSize.class,
            description = "The result's size. With no D, a volume keeps its depth.")
    @Nullable
    Size size;

    @Option(
            names = "--scale",
            paramLabel = "FACTOR",
            order = 2,
            converter = OptionValues.Finite.class,
            description = "A factor for every axis, instead of --size.")
    @Nullable
    Double scale;

    @Override
    void checkOptions() {
        super.checkOptions();
        UsageException.require((size == null) != (scale == null), "give either --size or --scale");
        UsageException.require(scale == null || scale > 0, "--scale must be above 0, not " + scale);
    }

    @Override
    Function<Image, Warp> warpFactory(CommandContext context) {
        return source -> scale != null ? Warp.scale(source, scale) : Warp.resize(source, Objects.requireNonNull(size));
    }
}
