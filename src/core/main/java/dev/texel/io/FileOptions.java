package dev.texel.io;

import dev.texel.io.spi.FileSettings;
import java.lang.System.Logger.Level;
import java.nio.file.Path;
import java.util.Locale;
import java.util.Objects;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.function.Consumer;

/**
 * Immutable settings for reading and writing.
 *
 * {@snippet :
 * FileOptions options = FileOptions.defaults().withJpegQuality(80).withWarnings(System.err::println);
 * }
 */
public final class FileOptions {
    private static final FileOptions DEFAULTS = new FileOptions(new FileSettings(
            16L << 30,
            Optional.empty(),
            OptionalInt.empty(),
            92,
            Optional.empty(),
            /* overwrite= */ true,
            FileOptions::log));

    private final FileSettings settings;

    private FileOptions(FileSettings settings) {
        this.settings = settings;
    }

    private static void log(String warning) {
        System.getLogger("dev.texel.io").log(Level.WARNING, warning);
    }

    /** Returns a limit of 16 GiB, a JPEG quality of 92, and warnings to the system logger {@code dev.texel.io}. */
    public static FileOptions defaults() {
        return DEFAULTS;
    }

    /** Returns the most memory that a file's contents may take when they are held whole. */
    public long maxBytes() {
        return settings.maxBytes();
    }

    /** Returns the quality of the JPEG files that are written. */
    public int jpegQuality() {
        return settings.jpegQuality();
    }

    /** Returns options that refuse to hold more than this of one file. What is streamed by parts has no limit. */
    public FileOptions withMaxBytes(long bytes) {
        if (bytes < 1) {
            throw new IllegalArgumentException("the size limit must be at least 1 byte, not " + bytes);
        }
        return new FileOptions(settings.withMaxBytes(bytes));
    }

    /** Returns options with this JPEG quality, on libjpeg's scale of 1 to 100. */
    public FileOptions withJpegQuality(int quality) {
        if (quality < 1 || quality > 100) {
            throw new IllegalArgumentException("JPEG quality runs from 1 to 100, not " + quality);
        }
        return new FileOptions(settings.withJpegQuality(quality));
    }

    /** Returns options that pack TIFF and NRRD outputs so. By default they are packed if their input was. */
    public FileOptions withCompression(Compression compression) {
        return new FileOptions(settings.withCompression(compression));
    }

    /**
     * Returns options under which an output may replace a file, as by default, or only an empty one. A file is then
     * safe even if it appears while the output is being computed.
     */
    public FileOptions withOverwrite(boolean overwrite) {
        return new FileOptions(settings.withOverwrite(overwrite));
    }

    /**
     * Returns options that take an input's axes to be these, slowest first, whatever the file says.
     *
     * @param letters X and any of Y, Z, C (channels), T (time), P (positions), I (pages) and S (channels within a
     *     pixel), as in {@code TZYX}
     */
    public FileOptions withAxes(String letters) {
        String axes = letters.toUpperCase(Locale.ROOT);
        if (!axes.matches("[XYZCTPIS]*X[XYZCTPIS]*") || axes.chars().distinct().count() < axes.length()) {
            throw new IllegalArgumentException(
                    "axes are X and any of Y, Z, C, T, P, I and S, each once and the slowest first, not " + letters);
        }
        return new FileOptions(settings.withAxes(axes));
    }

    /** Returns options that read one of a file's several images, counted from 0. */
    public FileOptions withImage(int index) {
        if (index < 0) {
            throw new IllegalArgumentException("images are counted from 0, so there is no image " + index);
        }
        return new FileOptions(settings.withImage(index));
    }

    /** Returns options that send each warning here, perhaps from several threads. One starts with the file's path. */
    public FileOptions withWarnings(Consumer<String> sink) {
        return new FileOptions(settings.withWarnings(Objects.requireNonNull(sink, "sink")));
    }

    FileSettings settingsFor(Path file) {
        return settings.withWarnings(warning -> settings.warnings().accept(file + ": " + warning));
    }
}
