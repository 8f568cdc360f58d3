package dev.texel.cli;

import dev.texel.ops.Warp;
import java.util.Arrays;
import java.util.stream.Collectors;
import picocli.CommandLine.Option;

/** The option that shows the matrix of a warp. */
final class MatrixReport {
    @Option(
            names = "--print-matrix",
            order = 25,
            description = "Show the matrix from the input's pixels to the result's, as --matrix of affine takes it.")
    boolean wanted;

    /** Has a warp's matrix printed with its result, if that was asked; returns the warp. */
    Warp of(Warp warp, ResultFile file) {
        if (wanted) {
            file.note(Arrays.stream(warp.transform().orElseThrow().matrix())
                    .mapToObj(OptionValues::full)
                    .collect(Collectors.joining(",", "matrix ", "")));
        }
        return warp;
    }
}
