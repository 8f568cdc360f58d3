package dev.texel.cli;

import dev.texel.ct.FlatField;
import dev.texel.data.Format;
import dev.texel.data.Image;
import dev.texel.data.Region;
import dev.texel.data.Size;
import dev.texel.data.Source;
import dev.texel.ops.ChunkExecutor;
import dev.texel.ops.Colours;
import dev.texel.ops.Operation;
import java.io.IOException;
import java.nio.file.Files;
import java.util.Arrays;
import java.util.DoubleSummaryStatistics;
import java.util.OptionalDouble;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The dark and flat fields that take a detector's counts to line integrals. */
final class FieldOptions {
    /** No detector measures a line integral as large as this. */
    private static final double OPAQUE = 20;

    /** The beam may drift, but not by this factor. */
    private static final double BRIGHTER = 1.5;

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
    BiFunction<Source, ResultFile, Source> open(CommandContext context) throws IOException {
        if (flat == null) {
            return FieldOptions::warnOfCounts;
        }
        Function<Size, Source> open = field(flat, context);
        Function<Size, Source> closed = dark == null ? constant(0) : field(dark, context);
        return (counts, file) -> {
            Size size = counts.header().size();
            Source beam = open.apply(size);
            Source integrals = FlatField.lineIntegrals(counts, beam, closed.apply(size));
            double seen = brightLevel(counts);
            double expected = brightLevel(beam);
            if (seen > BRIGHTER * expected) {
                file.warn("the views have counts of %s, but the flat field only %s, so the values are too low: %s"
                        .formatted(rounded(seen), rounded(expected), "--flat is the counts with no object"));
            }
            return integrals;
        };
    }

    private static boolean isNumber(String argument) {
        return OptionValues.isDecimal(argument) && !Files.exists(WorkingFolder.resolve(argument));
    }

    /** Returns what gives a field for projections of a size. */
    private static Function<Size, Source> field(String argument, CommandContext context) throws IOException {
        if (isNumber(argument)) {
            return constant(Double.parseDouble(argument));
        }
        Source file = ViewStack.of(context.openShared(WorkingFolder.resolve(argument)));
        return _ -> file;
    }

    private static Function<Size, Source> constant(double count) {
        return size -> {
            Image field = Image.of(Format.FLOAT, size.width(), size.height());
            for (int y = 0; y < size.height(); y++) {
                for (int x = 0; x < size.width(); x++) {
                    field.set(x, y, (float) count);
                }
            }
            return field;
        };
    }

    /**
     * Counts give a sharp picture too, but a negative one with wrong values. Line integrals are near 0 in the open beam at
     * the detector's edges and higher within, and counts are the reverse.
     */
    private static Source warnOfCounts(Source projections, ResultFile file) {
        double[] columns = profile(projections);
        if (columns.length == 0) {
            return projections;
        }
        DoubleSummaryStatistics all = Arrays.stream(columns).summaryStatistics();
        double low = Math.min(columns[0], columns[columns.length - 1]);
        double high = Math.max(columns[0], columns[columns.length - 1]);
        boolean dips = low > all.getMax() / 2 && low - all.getMin() > all.getMax() - high;
        if (dips || low > OPAQUE) {
            file.warn("the input was taken for line integrals, but is bright at its edges, as counts are: "
                    + "give --flat a file, or a number such as "
                    + rounded(high));
        }
        return projections;
    }

    /** Returns what the brighter columns have, leaving out a few that may be hot. */
    private static double brightLevel(Source pictures) {
        double[] sorted = Arrays.stream(profile(pictures)).sorted().toArray();
        return sorted.length == 0 ? Double.NaN : sorted[(int) (0.9 * (sorted.length - 1))];
    }

    /** Returns the mean of each column of the first picture that has finite values. */
    private static double[] profile(Source pictures) {
        Size size = pictures.header().size();
        Region picture = new Region(0, 0, 0, size.width(), size.height(), 1);
        try (Image first =
                ChunkExecutor.onHost().compute(Operation.ofPart(Colours.applyCalibration(pictures), 0, picture))) {
            return IntStream.range(0, size.width())
                    .mapToObj(x -> IntStream.range(0, size.height())
                            .mapToDouble(y -> first.getDouble(x, y))
                            .filter(Double::isFinite)
                            .average())
                    .flatMapToDouble(OptionalDouble::stream)
                    .toArray();
        }
    }

    private static String rounded(double count) {
        return OptionValues.brief(count > 100 ? Math.rint(count) : count);
    }
}
