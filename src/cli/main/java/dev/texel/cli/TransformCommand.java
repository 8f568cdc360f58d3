package dev.texel.cli;

import dev.texel.data.Source;
import dev.texel.ops.Transform;
import dev.texel.ops.Warp;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

/** The commands that take the user's own matrix. */
abstract class TransformCommand extends MatrixWarpCommand {
    private static final String CONVENTION =
            "As in OpenCV, it takes the input to the result, acts on (x, y), and has pixel centres on integers.";

    @Option(names = "--matrix", paramLabel = "NUMBERS", required = true, order = 1, description = "Row by row.")
    String matrix;

    @Option(names = "--inverse", order = 2, description = "The matrix takes the result to the input.")
    boolean inverse;

    abstract Transform transform(double[] numbers);

    @Override
    final void checkOptions() {
        super.checkOptions();
        var _ = matrix();
    }

    private Transform matrix() {
        return UsageException.check(() -> transform(OptionValues.numbers(matrix)));
    }

    @Override
    final Warp warp(Source source) {
        return Warp.transform(source, inverse ? matrix().inverse() : matrix());
    }

    @Command(
            name = "affine",
            header = "Shifts, scales, turns and shears a picture or a volume by a matrix.",
            description = "The matrix has 6 numbers, or 12 for a volume. " + CONVENTION,
            footer = {
                "  texel affine in.png shifted.png --matrix=1,0,10.5,0,1,-3",
                "  texel affine stack.tif deskewed.tif --matrix=1,0,1.7,0,0,1,0,0,0,0,1,0 --expand"
            })
    static final class Affine extends TransformCommand {
        @Override
        Transform transform(double[] numbers) {
            return Transform.affine(numbers);
        }
    }

    @Command(
            name = "perspective",
            header = "Projects a picture by a homography.",
            description = "The matrix has 9 numbers. " + CONVENTION,
            footer = "  texel perspective page.jpg flat.png --matrix=1.2,0.1,-40,0,1.4,-25,0,0.0004,1 --size 1200x1600")
    static final class Perspective extends TransformCommand {
        @Override
        Transform transform(double[] numbers) {
            return Transform.perspective(numbers);
        }
    }
}
