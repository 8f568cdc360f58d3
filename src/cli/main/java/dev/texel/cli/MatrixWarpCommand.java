package dev.texel.cli;

import dev.texel.data.Size;
import dev.texel.data.Source;
import dev.texel.ops.Warp;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** A warp that a matrix describes, so that the result can have any size. */
abstract class MatrixWarpCommand extends WarpCommand {
    @Option(names = "--expand", order = 10, description = "Size the result to hold all of the input.")
    boolean expand;

    @Option(
            names = "--size",
            paramLabel = "WxH[xD]",
            order = 11,
            converter = OptionValues.ImageSize.class,
            description = "Cut off or continue the result at the right and the bottom. Default: the input's size.")
    @Nullable
    Size size;

    @Mixin
    MatrixReport report = new MatrixReport();

    abstract Warp warp(Source source);

    @Override
    void checkOptions() {
        super.checkOptions();
        UsageException.require(!expand || size == null, "--expand chooses the size: leave out one of it and --size");
    }

    @Override
    final WarpFactory warpFactory(CommandContext context) {
        return (source, file) -> report.of(sized(warp(source)), file);
    }

    private Warp sized(Warp warp) {
        if (expand) {
            return warp.expanded();
        }
        return size == null ? warp : warp.withSize(size);
    }
}
