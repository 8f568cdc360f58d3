package dev.texel.cli;

import dev.texel.data.Size;
import dev.texel.data.Source;
import dev.texel.ops.Warp;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
        name = "resize",
        header = "Stretches or shrinks a picture or a volume.",
        footer = {
            "  texel resize photos/ small/ --scale 0.25 --format png",
            "  texel resize photo.jpg thumbnail.jpg --fit 256x256 --filter lanczos --linear-light",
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
            description = "A factor for x, y and z.")
    @Nullable
    Double scale;

    @Option(
            names = "--fit",
            paramLabel = "WxH",
            order = 3,
            converter = OptionValues.ImageSize.class,
            description = "A box that the result just fits in, with its proportions kept.")
    @Nullable
    Size fit;

    @Option(names = "--linear-light", order = 4, description = "Blend light instead of sRGB's numbers.")
    boolean linearLight;

    @Mixin
    MatrixReport report = new MatrixReport();

    @Override
    void checkOptions() {
        super.checkOptions();
        UsageException.require(
                Stream.of(size, scale, fit).filter(Objects::nonNull).count() == 1,
                "give either --size or --scale or --fit");
        UsageException.require(scale == null || scale > 0, "--scale must be above 0, not " + scale);
    }

    @Override
    WarpFactory warpFactory(CommandContext context) {
        return (source, file) -> report.of(linearLight ? resized(source).inLinearLight() : resized(source), file);
    }

    private Warp resized(Source source) {
        if (scale != null) {
            return Warp.scale(source, scale);
        }
        return fit != null ? Warp.fit(source, fit) : Warp.resize(source, Objects.requireNonNull(size));
    }
}
