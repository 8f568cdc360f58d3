package dev.texel.cli;

import dev.texel.ops.Axis;
import dev.texel.ops.Warp;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
        name = "deskew",
        header = "Straightens a stage-scanned light-sheet stack, from its voxel size.",
        description = "The voxel size along z is the step of the stage.",
        footer = {
            "  texel deskew raw.ome.tif straight.ome.tif --angle 32.45",
            "  texel deskew raw.tif upright.tif --angle 30 --coverslip --voxel-size 0.104,0.104,0.4um --memory 1G"
        })
final class DeskewCommand extends WarpCommand {
    @Option(
            names = "--angle",
            paramLabel = "DEGREES",
            required = true,
            order = 1,
            converter = OptionValues.Finite.class,
            description = "Between the slices and the coverslip; negative for a scan in the other direction.")
    double angle;

    @Option(names = "--coverslip", order = 2, description = "Also turn the result, so that its slices lie flat.")
    boolean coverslip;

    @Option(names = "--along", paramLabel = "y|x", order = 3, description = "The tilted axis of a slice. Default: y.")
    Axis along = Axis.Y;

    @Mixin
    MatrixReport report = new MatrixReport();

    @Override
    void checkOptions() {
        super.checkOptions();
        UsageException.require(angle != 0 && Math.abs(angle) < 180, "--angle lies between -180 and 180, and is not 0");
        UsageException.require(along != Axis.Z, "--along must be y or x");
    }

    @Override
    WarpFactory warpFactory(CommandContext context) {
        return (source, file) -> {
            Warp sheared = Warp.deskew(source, angle, along);
            return report.of(coverslip ? sheared.toCoverslip() : sheared, file);
        };
    }
}
