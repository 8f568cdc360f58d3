package dev.texel.cli;

import dev.texel.data.Alpha;
import dev.texel.data.Image;
import dev.texel.io.Picture;
import dev.texel.ops.Difference;
import java.io.IOException;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "diff",
        header = "Prints how many pixels of two images differ, and by how much.",
        description =
                "It compares stored numbers, and NaN equals NaN. Differences alone are no failure: see --tolerance.",
        footer = {"  texel diff a.png b.png", "  texel diff expected.tif actual.tif where.tif --tolerance 1"})
final class DiffCommand extends ImageCommand {
    @Parameters(index = "0", paramLabel = "A", description = "An image.")
    Path a;

    @Parameters(index = "1", paramLabel = "B", description = "An image of the same size and channels.")
    Path b;

    @Parameters(
            index = "2",
            paramLabel = "OUT",
            arity = "0..1",
            description = "Where to write the absolute differences.")
    @Nullable
    Path out;

    @Option(
            names = "--tolerance",
            paramLabel = "T",
            order = 1,
            converter = OptionValues.Finite.class,
            description = "Exit with 1 if any difference is above this.")
    double tolerance = Double.POSITIVE_INFINITY;

    @Override
    void checkOptions() {
        UsageException.require(tolerance >= 0, "--tolerance cannot be negative");
    }

    @Override
    void run(CommandContext context) throws IOException {
        try (Picture first = read(context, a);
                Picture second = read(context, b)) {
            Difference difference = Difference.between(first.image(), second.image());
            GraphRunner measuring = context.newRunner();
            Difference.Summary found = difference.summarize(context.device().limits(), measuring);
            measuring.report("%,d of %,d pixels differ; largest %s, mean %s, root mean square %s"
                    .formatted(
                            found.differing(),
                            difference.size().count(),
                            OptionValues.brief(found.largest()),
                            OptionValues.brief(found.mean()),
                            OptionValues.brief(found.rootMeanSquare())));
            if (out != null) {
                GraphRunner drawing = context.newRunner();
                try (Image distances = drawing.resultFor(out, difference)) {
                    drawing.save(first.alpha() == Alpha.NONE ? Picture.of(distances) : visible(distances), out);
                }
            }
            if (found.largest() > tolerance) {
                throw new CommandFailedException("the largest difference, %s, is above the tolerance %s"
                        .formatted(OptionValues.brief(found.largest()), OptionValues.brief(tolerance)));
            }
        }
    }

    /** Makes the picture opaque, since equal alphas would hide it. A difference in alpha shows in the colours. */
    private static Picture visible(Image distances) {
        int alpha = distances.format().channels() - 1;
        double opaque = distances.format().component().opaque();
        HostPixels.replace(
                distances,
                (pixel, channel) -> channel == alpha ? opaque : Math.max(pixel.get(channel), pixel.get(alpha)));
        return Picture.of(distances).withAlpha(Alpha.STRAIGHT);
    }
}
