package dev.texel.cli;

import dev.texel.data.Dimension;
import dev.texel.data.Header;
import dev.texel.data.Region;
import dev.texel.data.Size;
import dev.texel.data.Source;
import dev.texel.ops.Warp;
import java.util.Arrays;
import java.util.Objects;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
        name = "crop",
        header = "Cuts out a region, and picks channels, time points or positions.",
        description = "All are counted from 0. FIRST:END stops before END, and either may be left out.",
        footer = {
            "  texel crop photo.png face.png --origin 120,40 --size 256x256",
            "  texel crop embryo.ome.tif start.ome.tif --channel 1 --time 0:10"
        })
final class CropCommand extends EachImageCommand {
    @Option(
            names = "--origin",
            paramLabel = "X,Y[,Z]",
            order = 1,
            converter = Corner.Converter.class,
            description = "The region's first pixel. Default: 0,0,0.")
    @Nullable
    Corner origin;

    @Option(
            names = "--size",
            paramLabel = "WxH[xD]",
            order = 2,
            converter = OptionValues.ImageSize.class,
            description = "The region's size. Default, also for D: up to the input's end.")
    @Nullable
    Size size;

    @Option(
            names = "--channel",
            paramLabel = "N|FIRST:END",
            order = 3,
            converter = Run.Converter.class,
            description = "The channels to keep.")
    @Nullable
    Run channel;

    @Option(
            names = "--time",
            paramLabel = "N|FIRST:END",
            order = 4,
            converter = Run.Converter.class,
            description = "The time points to keep.")
    @Nullable
    Run time;

    @Option(
            names = "--position",
            paramLabel = "N|FIRST:END",
            order = 5,
            converter = Run.Converter.class,
            description = "The positions to keep.")
    @Nullable
    Run position;

    @Mixin
    MatrixReport report = new MatrixReport();

    /** A pixel's indices. */
    record Corner(int x, int y, int z) {
        static final class Converter extends OptionValues.Converter<Corner> {
            @Override
            Corner parse(String text) {
                double[] at = OptionValues.numbers(text);
                if (at.length < 2 || at.length > 3 || !Arrays.stream(at).allMatch(it -> it >= 0 && it == (int) it)) {
                    throw OptionValues.refusal(text, "a pixel such as 120,40 or 120,40,8");
                }
                return new Corner((int) at[0], (int) at[1], at.length == 3 ? (int) at[2] : 0);
            }
        }
    }

    /** Some points of a dimension, up to its last if there is no end. */
    record Run(int first, Optional<Integer> end) {
        static final class Converter extends OptionValues.Converter<Run> {
            private static final Pattern RANGE = Pattern.compile("(\\d{0,9}):(\\d{1,9})?");

            @Override
            Run parse(String text) {
                if (text.matches("\\d{1,9}")) {
                    return new Run(Integer.parseInt(text), Optional.of(Integer.parseInt(text) + 1));
                }
                Matcher range = RANGE.matcher(text);
                if (range.matches()) {
                    Run run = new Run(
                            Integer.parseInt("0" + range.group(1)),
                            Optional.ofNullable(range.group(2)).map(Integer::valueOf));
                    if (run.first() < run.end().orElse(Integer.MAX_VALUE)) {
                        return run;
                    }
                }
                throw OptionValues.refusal(text, "a number such as 2, or a range such as 0:10, which stops before 10");
            }
        }
    }

    @Override
    void checkOptions() {
        super.checkOptions();
        UsageException.require(
                Stream.of(origin, size, channel, time, position).anyMatch(Objects::nonNull),
                "give --origin, --size, --channel, --time or --position");
    }

    @Override
    OperationFactory operationFactory(CommandContext context) {
        return (input, file) -> {
            Source frames = pick(input, Dimension.CHANNEL, channel);
            frames = pick(frames, Dimension.TIME, time);
            frames = pick(frames, Dimension.POSITION, position);
            return report.of(Warp.crop(frames, region(input.header().size())), file);
        };
    }

    private Region region(Size whole) {
        Corner at = Objects.requireNonNullElse(origin, new Corner(0, 0, 0));
        return new Region(
                at.x(),
                at.y(),
                at.z(),
                size != null ? size.width() : rest(whole.width(), at.x()),
                size != null ? size.height() : rest(whole.height(), at.y()),
                size != null && size.dimensions() == 3 ? size.depth() : rest(whole.depth(), at.z()));
    }

    private static Source pick(Source source, Dimension dimension, @Nullable Run run) {
        if (run == null) {
            return source;
        }
        Header header = source.header();
        if (dimension == Dimension.CHANNEL
                && !header.has(dimension)
                && header.format().channels() > 1) {
            throw new CommandFailedException(
                    "--channel picks along the axis C, but the axes are %s, and the channels share a pixel"
                            .formatted(header.axes()));
        }
        return Warp.crop(source, dimension, run.first(), rest(run.end().orElse(header.length(dimension)), run.first()));
    }

    /** At least 1, so that a start past the end is refused for what it is. */
    private static int rest(int end, int start) {
        return Math.max(end - start, 1);
    }
}
