package dev.texel.cli;

import dev.texel.io.FileOptions;
import dev.texel.io.Images;
import dev.texel.io.Vectors;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.Locale;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/**
 * The rule for where results go: an output that is not empty needs {@code --overwrite}. With OUT forgotten, the last
 * name that a wildcard gives would otherwise be taken for it.
 */
final class Destination {
    private static final Path STANDARD_OUTPUT = Path.of("/dev/stdout");

    @Option(
            names = "--overwrite",
            order = 60,
            description = "Replace an output that exists, or write into a folder that is not empty.")
    boolean overwrite;

    /** It is an option only of the commands that write images. */
    boolean resume;

    /** Returns options under which writing keeps to the rule, also for a file that appears meanwhile. */
    FileOptions applyTo(FileOptions options) {
        return options.withOverwrite(overwrite).withResume(resume);
    }

    void checkResumable(Path file) {
        UsageException.require(!resume || Images.isStore(file), "--resume is for Zarr results, not for " + file);
    }

    void checkImage(Path file) throws IOException {
        checkResumable(file);
        refuseStandardOutput(file);
        Images.checkWritable(file, applyTo(FileOptions.defaults()));
    }

    void checkVector(Path file) throws IOException {
        refuseStandardOutput(file);
        Vectors.checkWritable(file, applyTo(FileOptions.defaults()));
    }

    void checkFolder(Path folder) {
        if (!overwrite
                && !resume
                && Files.isDirectory(folder)
                && FolderScan.entries(folder).findAny().isPresent()) {
            throw new CommandFailedException(folder + ": the output folder is not empty: name another, "
                    + "or give --overwrite to replace the files that have the results' names");
        }
    }

    /** The shell may have sent it to a file, which passes for empty until the command reports there. */
    private static void refuseStandardOutput(Path file) {
        if (isSamePlace(file, STANDARD_OUTPUT)) {
            throw new CommandFailedException(file + ": is where the command prints its report: name another file");
        }
    }

    /** Tells whether writing to one path would replace the file at another. */
    static boolean isSamePlace(Path output, Path other) {
        return place(output)
                .filter(real -> place(other).equals(Optional.of(real)))
                .isPresent();
    }

    /** Returns where a file is, if it exists. */
    static Optional<Place> place(Path file) {
        try {
            Path real = file.toRealPath();
            Object key = Files.readAttributes(real, BasicFileAttributes.class).fileKey();
            return Optional.of(new Place(real.toString().toLowerCase(Locale.ROOT), key));
        } catch (IOException _) {
            return Optional.empty();
        }
    }

    /**
     * A file's path behind all symbolic links. A hard link is a place of its own, since a result replaces only the
     * name. Many file systems ignore letter case, so it is left to the key to tell A.png from a.png.
     */
    record Place(String lowerCasePath, @Nullable Object key) {}
}
