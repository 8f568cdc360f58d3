package dev.texel.io;

import java.lang.System.Logger.Level;
import java.nio.file.Path;
import java.util.Objects;
import java.util.function.Consumer;

/**
 * Immutable settings for reading and writing.
 *
 * {@snippet :
 * FileOptions options = FileOptions.defaults().withJpegQuality(80).withWarnings(System.err::println);
 * }
 */
public final class FileOptions {
    private static final FileOptions DEFAULTS = new FileOptions(16L << 30, 92, FileOptions::log);

    private final long maxBytes;
    private final int jpegQuality;
    private final Consumer<String> warnings;

    private FileOptions(long maxBytes, int jpegQuality, Consumer<String> warnings) {
        this.maxBytes = maxBytes;
        this.jpegQuality = jpegQuality;
        this.warnings = warnings;
    }

    private static void log(String warning) {
        System.getLogger("dev.texel.io").log(Level.WARNING, warning);
    }

    /** Returns a limit of 16 GiB, a JPEG quality of 92, and warnings to the system logger {@code dev.texel.io}. */
    public static FileOptions defaults() {
        return DEFAULTS;
    }

    /** Returns the most memory that the contents of one file may take. */
    public long maxBytes() {
        return maxBytes;
    }

    /** Returns the quality of the JPEG files that are written. */
    public int jpegQuality() {
        return jpegQuality;
    }

    /** Returns options that refuse a file whose contents would take more memory than this. */
    public FileOptions withMaxBytes(long bytes) {
        if (bytes < 1) {
            throw new IllegalArgumentException("the size limit must be at least 1 byte, not " + bytes);
        }
        return new FileOptions(bytes, jpegQuality, warnings);
    }

    /** Returns options with this JPEG quality, on libjpeg's scale of 1 to 100. */
    public FileOptions withJpegQuality(int quality) {
        if (quality < 1 || quality > 100) {
            throw new IllegalArgumentException("JPEG quality runs from 1 to 100, not " + quality);
        }
        return new FileOptions(maxBytes, quality, warnings);
    }

    /** Returns options that send each warning here, on the calling thread. A warning starts with the file's path. */
    public FileOptions withWarnings(Consumer<String> sink) {
        return new FileOptions(maxBytes, jpegQuality, Objects.requireNonNull(sink, "sink"));
    }

    void warn(Path file, String warning) {
        warnings.accept(file + ": " + warning);
    }
}
