package dev.texel.cli;

import dev.texel.io.Images;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A file to read, and where its result goes. */
record FileJob(Path in, Path out) {
    /** The endings of files that can only be read, each with the nearest that can be written. */
    private static final Map<String, String> SUBSTITUTES =
            Map.of("pbm", "pgm", "stk", "tif", "btf", "tif", "tf2", "tif", "tf8", "tif");

    /**
     * Pairs inputs with outputs, and makes the output folder if there is to be one.
     *
     * @param out as it was typed, since a last slash means a folder
     * @param format the ending of the files in a folder, if not their inputs'
     */
    static List<FileJob> plan(List<Path> inputs, String out, @Nullable String format) {
        Path target = Path.of(out);
        boolean namedAsFolder = Files.isDirectory(target) || out.endsWith("/");
        if (!namedAsFolder && inputs.size() == 1 && !Files.isDirectory(inputs.getFirst())) {
            if (format != null) {
                throw new UsageException(
                        "--format is for an output folder: end %s with /, or name a .%s file".formatted(out, format));
            }
            return List.of(new FileJob(inputs.getFirst(), target));
        }
        if (Files.isRegularFile(target) || (!namedAsFolder && isImage(target))) {
            throw new UsageException("the last argument must be the folder for the results, not the file " + out);
        }
        List<FileJob> jobs = files(inputs).stream()
                .map(in -> new FileJob(in, target.resolve(resultName(in, format))))
                .toList();
        refuseCollisions(jobs);
        makeFolder(target);
        return jobs;
    }

    /** Returns these files, with each folder replaced by the images in it, in the order of their names. */
    static List<Path> files(List<Path> inputs) {
        List<Path> files = new ArrayList<>();
        for (Path input : inputs) {
            files.addAll(Files.isDirectory(input) ? imagesIn(input) : List.of(input));
        }
        return files;
    }

    private static List<Path> imagesIn(Path folder) {
        try (Stream<Path> entries = Files.list(folder)) {
            List<Path> images = entries.filter(
                            file -> isImage(file) && !name(file).startsWith(".") && !Files.isDirectory(file))
                    .sorted()
                    .toList();
            if (images.isEmpty()) {
                throw new CommandFailedException(folder + ": the folder holds no image file");
            }
            return images;
        } catch (IOException e) {
            throw new CommandFailedException(
                    folder + ": the folder cannot be read: " + CommandFailedException.reason(e));
        }
    }

    private static void refuseCollisions(List<FileJob> jobs) {
        Map<String, FileJob> byName = new HashMap<>();
        for (FileJob job : jobs) {
            // Letter case is ignored, as many file systems do.
            FileJob earlier = byName.put(name(job.out).toLowerCase(Locale.ROOT), job);
            if (earlier != null) {
                throw new UsageException(
                        "%s and %s would both be written to %s: rename one, or give them different folders"
                                .formatted(earlier.in, job.in, job.out));
            }
        }
    }

    private static void makeFolder(Path folder) {
        try {
            Files.createDirectories(folder);
        } catch (IOException e) {
            throw new CommandFailedException(
                    folder + ": the folder cannot be made: " + CommandFailedException.reason(e));
        }
    }

    private static boolean isImage(Path file) {
        return Images.extensions().contains(ending(file)) || SUBSTITUTES.containsKey(ending(file));
    }

    /** Works on the URI, since a string would lose the bytes of a name that are not valid in the locale's encoding. */
    private static Path resultName(Path in, @Nullable String format) {
        String ending = format == null ? SUBSTITUTES.get(ending(in)) : format;
        String stem = in.toUri().toString().replaceFirst("(?<=[^/])\\.[^./]*$", "");
        return (ending == null ? in : Path.of(URI.create(stem + "." + ending))).getFileName();
    }

    private static String ending(Path file) {
        int dot = name(file).lastIndexOf('.');
        return dot < 0 ? "" : name(file).substring(dot + 1).toLowerCase(Locale.ROOT);
    }

    private static String name(Path file) {
        return String.valueOf(file.getFileName());
    }
}
