package dev.texel.cli;

import dev.texel.ops.Warp;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

@Command(name = "transpose", header = "Swaps x and y.", footer = "  texel transpose in.npy out.npy")
final class TransposeCommand extends EachImageCommand {
    @Mixin
    MatrixReport report = new MatrixReport();

    @Override
    OperationFactory operationFactory(CommandContext context) {
        return (input, file) -> report.of(Warp.transpose(input), file);
    }
}
