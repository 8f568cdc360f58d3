package dev.texel.cli;

import dev.texel.ops.Warp;
import picocli.CommandLine.Command;

@Command(name = "transpose", header = "Swaps x and y.", footer = "  texel transpose in.npy out.npy")
final class TransposeCommand extends EachImageCommand {
    @Override
    OperationFactory operationFactory(CommandContext context) {
        return input -> Warp.transpose(input.image());
    }
}
