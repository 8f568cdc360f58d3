package dev.texel.cli;

import dev.texel.ops.Axis;
import dev.texel.ops.Warp;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
        name = "flip",
        header = "Reverses the order of the pixels along an axis.",
        footer = "  texel flip in.png upside-down.png --axis y")
final class FlipCommand extends EachImageCommand {
    @Option(
            names = "--axis",
            paramLabel = "x|y|z",
            order = 1,
            description = "x swaps left and right, y top and bottom, z a volume's first and last slices. Default: x.")
    Axis axis = Axis.X;

    @Mixin
    MatrixReport report = new MatrixReport();

    @Override
    OperationFactory operationFactory(CommandContext context) {
        return (input, file) -> report.of(Warp.flip(input, axis), file);
    }
}
