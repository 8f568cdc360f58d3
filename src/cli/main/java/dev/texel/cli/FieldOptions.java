package dev.texel.cli;

import dev.texel.ct.FlatField;
import dev.texel.data.Component;
import dev.texel.data.Double4;
import dev.texel.data.Format;
import dev.texel.data.Header;
import dev.texel.data.Image;
import dev.texel.data.Region;
import dev.texel.data.Size;
import dev.texel.data.Source;
import dev.texel.ops.Axis;
import dev.texel.ops.ChunkExecutor;
import dev.texel.ops.Operation;
import dev.texel.ops.Projection;
import java.io.IOException;
import java.nio.file.Files;
import java.util.function.BiFunction;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The dark and flat fields that take a detector's counts to line integrals. */
final class FieldOptions {
    /** A view whose edges are this many times as bright as its mean is taken for counts. */
    private static final double BRIGHT_EDGES = 1.05;

    @Option(
            names = "--flat",
            paramLabel = "F",
            order = 10,
            description = "The counts with no object: a picture, a stack or a folder that is averaged, or one number. "
                    + "Without it, the input is line integrals.")
    @Nullable
    String flat;

    @Option(names = "--dark", paramLabel = "F", order = 11, description = "The same with no beam. Default: 0.")
    @Nullable
    String dark;

    void check() {
        UsageException.require(dark == null || flat != null, "--dark needs --flat");
        if (flat != null && isNumber(flat) && (dark == null || isNumber(dark))) {
            UsageException.require(
                    Double.parseDouble(flat) > (dark == null ? 0 : Double.parseDouble(dark)),
                    "--flat must be above the dark field");
        }
    }

    /** Opens the fields, and returns what gives the line integrals of some projections. */
    BiFunction<Source, ResultFile, Source> open(CommandContext context, ChunkExecutor executor) throws IOException {
        if (flat == null) {
            return FieldOptions::warnOfCounts;
        }
        Function<Size, Source> open = field(flat, context, executor);
        Function<Size, Source> closed = dark == null ? constant(0) : field(dark, context, executor);
        return (counts, _) -> FlatField.lineIntegrals(
                counts,
                open.apply(counts.header().size()),
                closed.apply(counts.header().size()));
    }

    private static boolean isNumber(String argument) {
        return OptionValues.isDecimal(argument) && !Files.exists(WorkingFolder.resolve(argument));
    }

    /** Returns what gives a field for projections of a size. */
    private static Function<Size, Source> field(String argument, CommandContext context, ChunkExecutor executor)
            throws IOException {
        if (isNumber(argument)) {
            return constant(Double.parseDouble(argument));
        }
        Source file = ViewStack.of(context.openShared(WorkingFolder.resolve(argument)));
        // A stack would otherwise be read again for each batch of views.
        Source mean = file.header().size().depth() > 1
                ? executor.compute(Projection.MEAN.along(file, Axis.Z, Component.FLOAT32))
                : file;
        return _ -> mean;
    }

    private static Function<Size, Source> constant(double count) {
        return size -> Operation.of(
                "constant",
                Header.of(Format.FLOAT, Size.of(size.width(), size.height())),
                _ -> (_, _, _) -> Double4.all(count));
    }

    /** Counts give a sharp picture too, but a negative one with wrong values. An object darkens their middle. */
    private static Source warnOfCounts(Source projections, ResultFile file) {
        Header header = projections.header();
        Size size = header.size();
        Region first = new Region(0, 0, 0, size.width(), size.depth() == 1 ? 1 : size.height(), 1);
        double edges = 0;
        double mean = 0;
        try (Image view = Image.of(header.format(), first.width(), first.height())) {
            projections.read(0, first, view);
            for (int y = 0; y < view.height(); y++) {
                edges += Math.min(view.getDouble(0, y), view.getDouble(view.width() - 1, y)) / view.height();
                for (int x = 0; x < view.width(); x++) {
                    mean += view.getDouble(x, y) / (double) first.count();
                }
            }
        }
        edges = header.calibration().value(edges);
        mean = header.calibration().value(mean);
        if (mean > 0 && edges > BRIGHT_EDGES * mean) {
            file.warn("the input was taken for line integrals, but is brightest at its edges, as counts are: "
                    + "give --flat a file, or a number such as "
                    + OptionValues.brief(edges > 100 ? Math.rint(edges) : edges));
        }
        return projections;
    }
}
