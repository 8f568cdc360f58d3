package dev.texel.cli;

import dev.texel.io.BadFileException;
import dev.texel.io.FileOptions;
import dev.texel.io.ImageFile;
import dev.texel.io.Images;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Finds the images that some files and folders stand for. A dataset of several files counts once. */
final class FolderScan {
    /** The endings of the kinds whose files may name others as their parts. */
    private static final Pattern GATHERING = Pattern.compile(".*tiff?|n?hdr");

    private static final int MOST_NAMED = 20;

    private FolderScan() {}

    /** Returns these files, with each folder replaced by the images in it, in the order of their names. */
    static List<Path> images(List<Path> operands, Consumer<String> warnings) {
        List<Path> images = new ArrayList<>();
        List<Path> others = new ArrayList<>();
        for (Path operand : operands) {
            if (isFolder(operand)) {
                var entries = entries(operand).collect(Collectors.partitioningBy(FolderScan::isImage));
                if (entries.getOrDefault(true, List.of()).isEmpty()) {
                    throw new CommandFailedException(operand + ": the folder holds no image file");
                }
                images.addAll(entries.getOrDefault(true, List.of()));
                others.addAll(entries.getOrDefault(false, List.of()));
            } else {
                images.add(operand);
            }
        }
        // The list shrinks as datasets claim their parts.
        for (int i = 0; i < images.size() && images.size() + others.size() > 1; i++) {
            dropParts(images.get(i), images.subList(i + 1, images.size()), others);
        }
        if (!others.isEmpty()) {
            warnings.accept("these are no image files, and are passed over: " + some(others));
        }
        return images;
    }

    /** Returns what a folder holds, hidden files aside. */
    static Stream<Path> entries(Path folder) {
        try (Stream<Path> entries = Files.list(folder)) {
            return entries
                    .filter(file -> !String.valueOf(file.getFileName()).startsWith("."))
                    .sorted()
                    .toList()
                    .stream();
        } catch (IOException e) {
            throw new CommandFailedException(
                    folder + ": the folder cannot be read: " + CommandFailedException.reason(e));
        }
    }

    /** Tells whether a path is a folder of images. A store is one image. */
    static boolean isFolder(Path path) {
        return Files.isDirectory(path) && !Images.isStore(path);
    }

    static boolean isImage(Path file) {
        return Files.isDirectory(file)
                ? Images.isStore(file)
                : FileEndings.of(file).isPresent();
    }

    private static void dropParts(Path image, List<Path> later, List<Path> others) {
        Set<Path> claimed = parts(image);
        if (!claimed.isEmpty()) {
            later.removeIf(other -> !other.equals(image)
                    && claimed.contains(other.toAbsolutePath().normalize()));
            others.removeIf(other -> claimed.contains(other.toAbsolutePath().normalize()));
        }
    }

    /** Returns the other files that an image names as its parts. */
    static Set<Path> parts(Path image) {
        if (FileEndings.of(image).filter(GATHERING.asMatchPredicate()).isEmpty()) {
            return Set.of();
        }
        try (ImageFile file = Images.open(image, FileOptions.defaults().withWarnings(_ -> {}))) {
            return file.otherFiles();
        } catch (BadFileException _) {
            return Set.of(); // It is reported when its turn comes.
        }
    }

    private static String some(List<Path> files) {
        String more = files.size() > MOST_NAMED ? " and %,d more".formatted(files.size() - MOST_NAMED) : "";
        return files.stream().limit(MOST_NAMED).map(Path::toString).collect(Collectors.joining(", ")) + more;
    }
}
