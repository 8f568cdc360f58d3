package dev.texel.cli;

import dev.texel.io.BadFileException;
import dev.texel.io.FileOptions;
import dev.texel.io.ImageFile;
import dev.texel.io.Images;
import java.io.Serializable;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.function.Function;
import java.util.regex.Pattern;

/** Where one input lies: in a file, or, as a sequence, in a folder or in several files. */
record InputPaths(List<Path> paths, boolean isSequence) implements Serializable {
    private static final Pattern NUMBER = Pattern.compile("[0-9]+");

    static InputPaths of(Path file) {
        return new InputPaths(List.of(file), false);
    }

    /** Returns a sequence for each folder, or one of all the files. */
    static List<InputPaths> sequences(List<Path> operands) {
        if (operands.stream().allMatch(FolderScan::isFolder)) {
            return operands.stream()
                    .map(folder -> new InputPaths(List.of(folder), true))
                    .toList();
        }
        UsageException.require(
                operands.stream().noneMatch(FolderScan::isFolder), "--sequence takes a folder or files, not both");
        return List.of(new InputPaths(inNaturalOrder(operands), true));
    }

    /** Puts z2 before z10, which a shell's wildcard does not. */
    private static List<Path> inNaturalOrder(List<Path> files) {
        int digits = files.stream()
                .flatMap(file -> NUMBER.matcher(file.toString()).results())
                .mapToInt(number -> number.group().length())
                .max()
                .orElse(0);
        Function<Path, String> padded = file -> NUMBER.matcher(file.toString().toLowerCase(Locale.ROOT))
                .replaceAll(number -> "0".repeat(digits - number.group().length()) + number.group());
        return files.stream().sorted(Comparator.comparing(padded)).toList();
    }

    /** Returns the path by which messages call this input. */
    Path name() {
        return paths.getFirst();
    }

    ImageFile open(FileOptions options) throws BadFileException {
        if (!isSequence) {
            return Images.open(name(), options);
        }
        return FolderScan.isFolder(name()) ? Images.openSequence(name(), options) : Images.openSequence(paths, options);
    }
}
