package dev.texel.cli;

import dev.texel.data.ColourTable;
import dev.texel.io.ColourTables;
import dev.texel.ops.Colours;
import dev.texel.ops.Interpolation;
import java.io.IOException;
import java.nio.file.Path;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(
        name = "lut",
        header = "Passes colours through a .cube table: 1D, 3D, or a shaper and 3D.",
        footer = "  texel lut photo.jpg graded.jpg --cube film.cube --interpolation tetrahedral")
final class LutCommand extends EachImageCommand {
    @Option(names = "--cube", paramLabel = "FILE", required = true, order = 1, description = "The table.")
    Path cube;

    @Option(
            names = {"--interpolation", "--filter"},
            paramLabel = "NAME",
            order = 2,
            description = "trilinear or tetrahedral. Default: trilinear.")
    Interpolation interpolation = Interpolation.TRILINEAR;

    @Override
    OperationFactory operationFactory(CommandContext context) throws IOException {
        ColourTable table = ColourTables.read(cube, context.files());
        return (input, _) -> Colours.lookUp(Colours.applyPalette(input), table, interpolation);
    }
}
