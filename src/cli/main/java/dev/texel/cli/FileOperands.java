package dev.texel.cli;

import dev.texel.io.Images;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import picocli.CommandLine.Parameters;

/** Any number of inputs, and then the output. */
final class FileOperands {
    @Parameters(
            paramLabel = "IN... OUT",
            hideParamSyntax = true,
            arity = "1..*",
            description = "TIFF, Zarr, NIfTI, NRRD, .npy, PNG, JPEG, PNM, BMP, GIF or WebP files. "
                    + "A folder stands for the images in it.")
    List<String> paths = List.of();

    List<Path> inputs() {
        UsageException.require(paths.size() >= 2, "OUT is missing: give the input, and then where the result goes");
        return paths.subList(0, paths.size() - 1).stream()
                .map(FileOperands::input)
                .toList();
    }

    /** Refuses a stray number: else {@code --fill 255 0 0} would take one 0 for an input and one for a folder. */
    private static Path input(String name) {
        UsageException.require(
                !OptionValues.isDecimal(name) || Files.exists(WorkingFolder.resolve(name)),
                "there is no file %s: if it belongs to an option, join the numbers with commas".formatted(name));
        return WorkingFolder.resolve(name);
    }

    /** Returns the output as it was typed, since a last slash means a folder. */
    String output() {
        return paths.getLast();
    }

    /** Tells whether the output is a folder already, or was typed as one. A store is a file. */
    boolean outputIsFolder() {
        Path target = WorkingFolder.resolve(output());
        return (Files.isDirectory(target) || output().endsWith("/")) && !Images.isStore(target);
    }
}
