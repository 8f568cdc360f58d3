package dev.texel.cli;

import dev.texel.data.Image;
import dev.texel.ops.Transform;
import dev.texel.ops.Warp;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

/** The commands that take the user's own matrix. */
abstract class TransformCommand extends MatrixWarpCommand {
    private static final String CONVENTION =
            "As in OpenCV, the matrix takes the input to the result, is given row by row, acts on (x, y), and has "
                    + "pixel centres on integers.";

    @Option(names = "--inverse", order = 2, description = "The matrix takes the result to the input.")
    boolean inverse;

    abstract Transform matrix();

    @Override
    final Warp warp(Image source) {
        return Warp.transform(source, inverse ? matrix().inverse() : matrix());
    }

    @Command(
            name = "affine",
            header = "Shifts, scales, turns and shears a picture or a volume by a matrix.",
            description = CONVENTION,
            footer = {
                "  texel affine in.png shifted.png --matrix=1,0,10.5,0,1,-3",
                "  texel affine stack.tif deskewed.tif --matrix=1,0,1.7,0,0,1,0,0,0,0,1,0 --expand"
            })
    static final class Affine extends TransformCommand {
        @Option(
                names = "--matrix",
                paramLabel = "NUMBERS",
                required = true,
                order = 1,
                converter = SixOrTwelve.class,
                description = "6 numbers, or 12 for a volume.")
        Transform matrix;

        @Override
        Transform matrix() {
            return matrix;
        }

        static final class SixOrTwelve extends Values.Checked<Transform> {
            @Override
            Transform parse(String text) {
                return Transform.affine(Values.numbers(text));
            }
        }
    }

    @Command(
            name = "perspective",
            header = "Projects a picture by a homography.",
            description = CONVENTION,
            footer = "  texel perspective page.jpg flat.png --matrix=1.2,0.1,-40,0,1.4,-25,0,0.0004,1 --size 1200x1600")
    static final class Perspective extends TransformCommand {
        @Option(
                names = "--matrix",
                paramLabel = "NUMBERS",
                required = true,
                order = 1,
                converter = Nine.class,
                description = "9 numbers.")
        Transform matrix;

        @Override
        Transform matrix() {
            return matrix;
        }

        static final class Nine extends Values.Checked<Transform> {
            @Override
            Transform parse(String text) {
                return Transform.perspective(Values.numbers(text));
            }
        }
    }
}
