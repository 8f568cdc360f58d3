package dev.texel.cli;

import dev.texel.data.Source;
import dev.texel.ops.Warp;
import java.io.IOException;
import java.nio.file.Path;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(
        name = "remap",
        header = "Takes each pixel from the place that two maps give.",
        description = "As in OpenCV, pixel centres lie on integers. The result has the maps' size.",
        footer = "  texel remap in.png out.png --map-x x.npy --map-y y.npy --border clamp")
final class RemapCommand extends WarpCommand {
    @Option(
            names = "--map-x",
            paramLabel = "FILE",
            required = true,
            order = 1,
            description = "An image of each pixel's x in the input.")
    Path mapX;

    @Option(
            names = "--map-y",
            paramLabel = "FILE",
            required = true,
            order = 2,
            description = "An image of each pixel's y in the input.")
    Path mapY;

    @Override
    WarpFactory warpFactory(CommandContext context) throws IOException {
        Source x = context.openShared(mapX);
        Source y = context.openShared(mapY);
        return (source, _) -> Warp.remap(source, x, y);
    }
}
