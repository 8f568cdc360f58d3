package dev.texel.cli;

import dev.texel.ops.Border;
import dev.texel.ops.Convolution;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
        name = "blur",
        header = "Smooths with a Gaussian.",
        footer = {
            "  texel blur photo.png soft.png --sigma 2",
            "  texel blur embryo.ome.tif smooth.ome.tif --sigma 0.5um"
        })
final class BlurCommand extends EachImageCommand {
    @Option(
            names = "--sigma",
            paramLabel = "S|SX,SY[,SZ]",
            required = true,
            order = 1,
            converter = Lengths.Converter.class,
            description = "The standard deviation, in pixels unless a unit follows. One number serves x, y and z; "
                    + "two leave z alone.")
    Lengths sigma;

    @Option(
            names = "--border",
            paramLabel = "NAME",
            order = 2,
            description = "What lies outside: constant (0), clamp, wrap or mirror. Default: mirror.")
    Border border = Border.MIRROR;

    @Mixin
    TypeOption type = new TypeOption();

    @Override
    OperationFactory operationFactory(CommandContext context) {
        double[] s = sigma.xyz(0);
        return (input, file) -> {
            Convolution bell = sigma.unit().isEmpty()
                    ? Convolution.gaussian(input, s[0], s[1], s[2])
                    : Convolution.gaussian(input, s[0], s[1], s[2], sigma.unit());
            Convolution blur = bell.withBorder(border);
            return type.apply(blur, blur::withComponent, input.header(), 1, file);
        };
    }
}
