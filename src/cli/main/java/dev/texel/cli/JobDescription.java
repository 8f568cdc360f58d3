package dev.texel.cli;

import dev.texel.io.BadFileException;
import dev.texel.io.FileOptions;
import dev.texel.io.Images;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;

/**
 * All of a command line, but its operands, that bears on a result. {@code --resume} refuses if any of it has changed.
 *
 * @param files those that the options name, such as a colour table
 */
record JobDescription(String text, List<Path> files) {
    /**
     * These say only how the work is done, or are noted by the store itself, as its chunks and its device's filter are.
     * Any other counts, so that a new option is safe until it is listed.
     */
    private static final Set<String> WITHOUT_BEARING = Set.of(
            "--device",
            "--exact",
            "--memory",
            "--max-size",
            "--jobs",
            "--verify",
            "--print-kernel",
            "--stack-trace",
            "--overwrite",
            "--resume",
            "--format",
            "--chunk",
            "--levels",
            "--ome-version",
            "--compression",
            "--compression-level");

    static JobDescription of(CommandSpec command) {
        List<OptionSpec> given = command.commandLine().getParseResult().matchedOptionsSet().stream()
                .filter(option -> !WITHOUT_BEARING.contains(option.longestName()))
                .filter(option -> !isDefault(option))
                .sorted(Comparator.comparing(OptionSpec::longestName))
                .toList();
        String text = given.stream()
                .map(option -> option.stringValues().stream()
                        .map(value -> describe(option, value))
                        .collect(Collectors.joining(" ", option.longestName() + " ", "")))
                .collect(Collectors.joining("\n", command.name() + "\n", ""));
        return new JobDescription(
                text,
                given.stream()
                        .flatMap(option -> option.stringValues().stream().flatMap(value -> file(option, value)))
                        .toList());
    }

    private static boolean isDefault(OptionSpec option) {
        Object value = option.getValue();
        return (value instanceof Number || value instanceof Enum) && value.equals(option.initialValue());
    }

    /** A store may be published, so it gets no file's folder. The whole path counts among the inputs, as a digest. */
    private static String describe(OptionSpec option, String value) {
        return file(option, value)
                .map(path -> String.valueOf(path.getFileName()))
                .findFirst()
                .orElseGet(() -> canonical(value));
    }

    /** Numbers are the same however they are spelled. */
    private static String canonical(String value) {
        return Stream.of(value.split(",", -1))
                .map(word -> OptionValues.isDecimal(word)
                        ? String.valueOf(Double.parseDouble(word)).replaceFirst("\\.0$", "")
                        : word)
                .collect(Collectors.joining(","));
    }

    /** Some options take either numbers or a file. */
    private static Stream<Path> file(OptionSpec option, String value) {
        try {
            Path path = WorkingFolder.resolve(value);
            boolean named = List.of(option.auxiliaryTypes()).contains(Path.class)
                    || (option.type() == String.class && !OptionValues.areNumbers(value) && Files.exists(path));
            return named ? Stream.of(path) : Stream.empty();
        } catch (InvalidPathException _) {
            return Stream.empty();
        }
    }

    /** Returns options that say what a store is computed from: this, and the files of its own inputs. */
    FileOptions applyTo(FileOptions options, List<Path> inputs, Path store) {
        List<Path> images = Stream.concat(inputs.stream(), files.stream())
                .flatMap(input -> imagesOf(input, store))
                .toList();
        Set<Path> parts = new TreeSet<>();
        for (Path image : images) {
            // Each file of a set names all the others, so one is asked.
            if (!parts.contains(image.toAbsolutePath().normalize())) {
                parts.addAll(FolderScan.parts(image));
            }
        }
        return options.withJob(
                text,
                Stream.concat(images.stream(), parts.stream())
                        .filter(Files::exists)
                        .toList());
    }

    /** A log or a trial result beside a folder's slices is no part of the input. */
    private static Stream<Path> imagesOf(Path input, Path store) {
        return FolderScan.isFolder(input)
                ? slicesIn(input).filter(file -> !Destination.isSamePlace(store, file))
                : Stream.of(input);
    }

    private static Stream<Path> slicesIn(Path folder) {
        try {
            return Images.slicesIn(folder).stream();
        } catch (BadFileException _) {
            // It is not, or no longer, one series, so any of its images may have been read.
            return FolderScan.entries(folder).filter(FolderScan::isImage);
        }
    }
}
