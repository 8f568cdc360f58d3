package dev.texel.cli;

import dev.texel.io.Images;
import java.net.URI;
import java.nio.file.Path;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.regex.Pattern;

/** The endings of image files' names, which may be double, as {@code .ome.tif} is, and in either case. */
final class FileEndings {
    /** The endings of files that can only be read, each with the nearest that can be written. */
    private static final Map<String, String> SUBSTITUTES = Map.of(
            "pbm", "pgm", "stk", "tif", "btf", "tif", "tf2", "tif", "tf8", "tif", "hdr", "nii", "bmp", "png", "gif",
            "png", "webp", "png");

    private FileEndings() {}

    /** Returns a name's ending in lower case, if it is that of an image. */
    static Optional<String> of(Path file) {
        return Images.extensionOf(file).or(() -> Optional.of(last(file)).filter(SUBSTITUTES::containsKey));
    }

    /** Returns the ending that a result gets because its input's cannot be written. */
    static Optional<String> substitute(Path file) {
        return of(file).filter(ending -> !Images.extensions().contains(ending))
                .map(ending -> SUBSTITUTES.getOrDefault(ending, "tif"));
    }

    /** Returns a file's name with another ending in place of its own. */
    static Path replace(Path file, String ending) {
        String own = of(file).map(Pattern::quote).orElse("[^./]*");
        return named(uri(file).replaceFirst("(?i)(?<=[^/])\\." + own + "$", ""), ending);
    }

    /** Returns a file's name with a further ending. */
    static Path append(Path file, String ending) {
        return named(uri(file), ending);
    }

    /** That of a store ends with a slash. */
    private static String uri(Path file) {
        return file.toAbsolutePath().normalize().toUri().toString().replaceFirst("/$", "");
    }

    /** Works on the URI, since a string would lose the bytes of a name that are not valid in the locale's encoding. */
    private static Path named(String uri, String ending) {
        return Objects.requireNonNull(Path.of(URI.create(uri + "." + ending)).getFileName());
    }

    private static String last(Path file) {
        String name = String.valueOf(file.getFileName());
        int dot = name.lastIndexOf('.');
        return dot < 0 ? "" : name.substring(dot + 1).toLowerCase(Locale.ROOT);
    }
}
