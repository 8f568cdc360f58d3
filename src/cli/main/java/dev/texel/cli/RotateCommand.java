package dev.texel.cli;

import dev.texel.data.Source;
import dev.texel.ops.Resampling;
import dev.texel.ops.Warp;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(
        name = "rotate",
        header = "Turns a picture, or each slice of a volume, about its centre.",
        footer = {
            "  texel rotate photo.jpg turned.png --angle 30 --verify",
            "  texel rotate scan.png scan.png --angle -1.5 --filter cubic --fill 255 --overwrite",
            "  texel rotate *.jpg upright/ --angle 90 --expand"
        })
final class RotateCommand extends MatrixWarpCommand {
    @Option(
            names = "--angle",
            paramLabel = "DEGREES",
            required = true,
            order = 1,
            converter = OptionValues.Finite.class,
            description = "Positive is counter-clockwise.")
    double angle;

    @Override
    void checkOptions() {
        super.checkOptions();
        UsageException.require(
                filter != Resampling.LANCZOS,
                "--filter lanczos is for scaling: use nearest, linear, precise, cubic or area");
    }

    @Override
    Warp warp(Source source) {
        return Warp.rotate(source, angle);
    }
}
