package dev.texel.cli;

import dev.texel.ct.FlatField;
import dev.texel.ct.Scan;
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
import java.nio.file.Path;
import java.util.Arrays;
import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.OptionalDouble;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The dark and flat fields that take a detector's counts to line integrals. */
final class FieldOptions {
    /** No detector measures a line integral as large as this. */
    private static final double OPAQUE = 20;

    /** The beam may drift, but not by this factor. */
    private static final double BRIGHTER = 1.5;

    /** An edge of the detector is in the object's shadow if it has this part of the largest line integral. */
    private static final double SHADED = 0.25;

    /** A line integral up to this may be noise. */
    private static final double FAINT = 0.02;

    /** An axis within this part of the width from the middle is meant to be there. */
    private static final double CENTRED = 0.05;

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

    /** Returns the files and folders that the fields are read from. */
    List<Path> paths() {
        return Stream.concat(Stream.ofNullable(flat), Stream.ofNullable(dark))
                .filter(argument -> !isNumber(argument))
                .map(WorkingFolder::resolve)
                .toList();
    }

    /** Gives the line integrals of some projections, and warns if the fields do not seem to suit them. */
    interface LineIntegrals {
        Source of(Source projections, ResultFile file, ChunkExecutor executor);
    }

    /** Opens the fields, which all inputs share. */
    LineIntegrals open(CommandContext context) throws IOException {
        if (flat == null) {
            return (integrals, _, _) -> integrals;
        }
        Function<Size, Source> open = field(flat, context);
        Function<Size, Source> closed = dark == null ? constant(0) : field(dark, context);
        return (counts, file, executor) -> {
            Size size = counts.header().size();
            Source beam = open.apply(size);
            Source integrals = FlatField.lineIntegrals(counts, beam, closed.apply(size));
            double seen = brightLevel(counts, executor);
            double expected = brightLevel(beam, executor);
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
     * Warns unless line integrals fall to about 0 in the open beam at the detector's edges. Counts are highest there, and
     * give a sharp picture too, but a negative one with wrong values.
     */
    void checkEdges(Source integrals, Scan scan, ResultFile file, ChunkExecutor executor) {
        double[] columns = profile(integrals, executor);
        if (columns.length == 0) {
            return;
        }
        DoubleSummaryStatistics all = Arrays.stream(columns).summaryStatistics();
        double first = columns[0];
        double last = columns[columns.length - 1];
        double low = Math.min(first, last);
        double high = Math.max(first, last);
        boolean dips = low > all.getMax() / 2 && low - all.getMin() > all.getMax() - high;
        // An axis is put off centre so that the object may pass the nearer edge.
        double axis = (scan.project(0, 0, 0, 0)[0] + 0.5) / scan.columns();
        double edge = axis < 0.5 - CENTRED ? last : axis > 0.5 + CENTRED ? first : high;
        if (flat == null && (dips || low > OPAQUE)) {
            file.warn("the input was taken for line integrals, but is bright at its edges, as counts are: "
                    + "give --flat a file, or a number such as "
                    + rounded(high));
        } else if (edge > Math.max(SHADED * all.getMax(), FAINT)) {
            file.warn("the views do not reach the open beam at the detector's edge, so the values are only rough: "
                    + "the object is wider than the field of view, or the flat field is too bright"
                    + (flat == null ? "" : ", or the input is line integrals and needs no --flat"));
        }
    }

    /** Returns what the brighter columns have, leaving out a few that may be hot. */
    private static double brightLevel(Source pictures, ChunkExecutor executor) {
        double[] sorted = Arrays.stream(profile(pictures, executor)).sorted().toArray();
        return sorted.length == 0 ? Double.NaN : sorted[(int) (0.9 * (sorted.length - 1))];
    }

    /** Returns the mean of each column of the first picture that has finite values. */
    private static double[] profile(Source pictures, ChunkExecutor executor) {
        Size size = pictures.header().size();
        Region picture = new Region(0, 0, 0, size.width(), size.height(), 1);
        try (Image first = executor.compute(Operation.ofPart(Colours.applyCalibration(pictures), 0, picture))) {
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
