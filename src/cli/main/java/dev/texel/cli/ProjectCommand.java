package dev.texel.cli;

import dev.texel.data.Component;
import dev.texel.data.Dimension;
import dev.texel.data.Header;
import dev.texel.data.Source;
import dev.texel.ops.Axis;
import dev.texel.ops.Projection;
import java.util.function.Function;
import java.util.stream.Stream;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
        name = "project",
        header = "Takes all pixels along an axis to one.",
        footer = {
            "  texel project embryo.ome.tif overview.tif --max",
            "  texel project movie.tif background.tif --mean --axis t --type float32"
        })
final class ProjectCommand extends EachImageCommand {
    /** The letters of the axes. */
    enum Letter {
        X,
        Y,
        Z,
        T,
        C,
        P
    }

    @Option(names = "--max", order = 1, description = "Take the largest value.")
    boolean max;

    @Option(names = "--min", order = 2, description = "Take the least value.")
    boolean min;

    @Option(names = "--mean", order = 3, description = "Take the mean.")
    boolean mean;

    @Option(names = "--sum", order = 4, description = "Take the sum, by default in a type that is wide enough.")
    boolean sum;

    @Option(
            names = "--axis",
            paramLabel = "LETTER",
            order = 5,
            description = "x, y, z, t (time), c (channels) or p (positions). Default: z.")
    Letter axis = Letter.Z;

    @Mixin
    TypeOption type = new TypeOption();

    @Override
    void checkOptions() {
        super.checkOptions();
        UsageException.require(
                Stream.of(max, min, mean, sum).filter(given -> given).count() == 1,
                "give one of --max, --min, --mean and --sum");
    }

    @Override
    OperationFactory operationFactory(CommandContext context) {
        Projection kind = max ? Projection.MAX : min ? Projection.MIN : mean ? Projection.MEAN : Projection.SUM;
        return (input, file) -> switch (axis) {
            case X -> along(kind, input, Axis.X, file);
            case Y -> along(kind, input, Axis.Y, file);
            case Z -> along(kind, input, Axis.Z, file);
            case T -> along(kind, input, Dimension.TIME, file);
            case C -> along(kind, input, Dimension.CHANNEL, file);
            case P -> along(kind, input, Dimension.POSITION, file);
        };
    }

    private Source along(Projection kind, Source input, Axis direction, ResultFile file) {
        return typed(kind.along(input, direction), it -> kind.along(input, direction, it), input.header(), file);
    }

    private Source along(Projection kind, Source input, Dimension dimension, ResultFile file) {
        return typed(kind.along(input, dimension), it -> kind.along(input, dimension, it), input.header(), file);
    }

    private Source typed(Source usual, Function<Component, Source> inType, Header input, ResultFile file) {
        long terms = sum ? (long) Math.ceil(values(input) / values(usual.header())) : 1;
        return type.isGiven() ? type.apply(usual, inType, input, terms, file) : usual;
    }

    private static double values(Header header) {
        return header.bytes() / header.format().component().bytes();
    }
}
